import { type AxiError, fold, invalid, quoted, type Repo, word } from "../../../core/mod.ts";
import { type Label, pickLabels, scopeOfLabel } from "../../../gitea/items/label.ts";
import type { IssueTemplate } from "../../../gitea/items/template.ts";
import { pickAssignees } from "../../../gitea/user.ts";
import type { ItemKind } from "../query/query.ts";
import { isInsideWord } from "../query/words.ts";
import type { ResolvedChange } from "./change.ts";
import type { NewItem } from "./create.ts";
import { fittingTitle, hasDraftPrefix, splitDraftPrefix } from "./title.ts";

export const templateFlag = word(
  "Take the body, labels, assignees and title prefix from this template",
  { short: "T" },
);

/** A title with the template's prefix, unless it has it. A PR's mark of a draft stays in front. */
export function prefixedTitle(
  noun: ItemKind,
  title: string,
  template: IssueTemplate | undefined,
): string {
  const prefix = template?.title?.trim() ?? "";
  const hasPrefix = (text: string): boolean =>
    fold(text).startsWith(fold(prefix)) &&
    !isInsideWord(fold(text), fold(prefix).length);
  const [mark, rest] = noun === "pr" ? splitDraftPrefix(title) : ["", title];
  if (hasPrefix(title) || hasPrefix(rest)) return title;
  return `${hasDraftPrefix(prefix) ? "" : mark}${prefix} ${rest}`.trimEnd();
}

/** The same for a title that was typed, which is never shortened. */
export function withTitlePrefix(
  noun: ItemKind,
  title: string,
  template: IssueTemplate | undefined,
): string {
  const whole = prefixedTitle(noun, title, template);
  if (whole === title || fittingTitle(whole, false) === whole) return whole;
  throw invalid(
    "With the template's prefix the title has over 255 characters, which the server would cut",
  );
}

/**
 * Adds a template's labels and assignees to those that were asked for. As on Gitea's page, what the
 * repository lacks or the caller may not set is passed over. A warning names it.
 */
export async function withTemplateMetadata(
  repo: Repo,
  change: ResolvedChange,
  template: IssueTemplate | undefined,
): Promise<Omit<NewItem, "title">> {
  const [labels, assignees] = [template?.labels ?? [], template?.assignees ?? []];
  if (!labels.length && !assignees.length) return change;
  repo.api.expectList();
  const found = async <T>(kind: string, name: string, pick: Promise<T[]>): Promise<T[]> =>
    await pick.catch((thrown: AxiError) => {
      if (thrown.code !== "VALIDATION_ERROR" && thrown.code !== "FORBIDDEN") throw thrown;
      repo.api.warn(`The template's ${kind} ${quoted(name)} was left out: ${thrown.message}`);
      return [];
    });
  const [more, users] = await Promise.all([
    Promise.all(labels.map((name) => found("label", name, pickLabels(repo, [name], () => [])))),
    Promise.all(assignees.map((name) => found("assignee", name, pickAssignees(repo, [name])))),
  ]);
  // Of one exclusive scope, the label that was asked for wins.
  const place = (label: Label): string | number => scopeOfLabel(label) ?? label.id;
  const all = [...change.addLabels, ...more.flat()];
  return {
    ...change,
    required: { addLabels: change.addLabels, addAssignees: change.addAssignees },
    addLabels: all.filter((label, at) =>
      all.findIndex((one) => place(one) === place(label)) === at
    ),
    addAssignees: [...new Set([...change.addAssignees, ...users.flat()])],
  };
}
