import { again, AxiError, fix, note, sameName, slot } from "../../../core/mod.ts";
import { dayOf } from "../../../gitea/items/due.ts";
import { labelNames, loginsOf, wears } from "../../../gitea/items/item.ts";
import { isDraft, isPull, type Item } from "../../../gitea/items/item_list.ts";
import { type Label, scopeOfLabel } from "../../../gitea/items/label.ts";
import { awaited, namesOf, type Review, reviewerOf } from "../../../gitea/pulls/review.ts";
import type { ResolvedChange } from "./change.ts";

/** One part of a change, and whether an item has it. */
interface Part {
  name: string;
  met: boolean;
  /** Whether Gitea drops it in silence for a caller without write access. */
  needsAccess: boolean;
}

/** A change, with the title that it comes to and the reviews that show who is asked. */
export interface Wanted extends ResolvedChange {
  reviews?: readonly Review[];
}

export function isAwaited(reviews: readonly Review[], name: string): boolean {
  return awaited(reviews).some((review) => sameName(reviewerOf(review), name));
}

function partsOfChange(item: Item, change: Wanted): Part[] {
  const part = (name: string, isAsked: unknown, met: boolean, needsAccess = true): Part[] =>
    isAsked ? [{ name, met, needsAccess }] : [];
  const each = <T>(
    kind: string,
    adding: boolean,
    all: readonly T[],
    nameOf: (one: T) => string,
    has: (one: T) => boolean,
  ): Part[] =>
    all.flatMap((one) =>
      part(`${adding ? "" : "removal of "}${kind} ${nameOf(one)}`, true, has(one) === adding)
    );
  const isAssigned = (login: string): boolean => loginsOf(item).some((one) => sameName(one, login));
  const { reviews } = change;
  const pull = isPull(item) ? item : undefined;
  const asked = [
    ...pull?.requested_reviewers?.map(({ login }) => login) ?? [],
    ...pull?.requested_reviewers_teams?.map(({ name }) => name) ?? [],
  ];
  const isAsked = (name: string): boolean =>
    reviews ? isAwaited(reviews, name) : asked.some((one) => sameName(one, name));
  return [
    ...part("title", change.title, item.title === change.title, false),
    ...part("body", change.body !== undefined, item.body === change.body, false),
    ...each(
      "label",
      true,
      change.addLabels,
      ({ name }) => name,
      (label) => wears(item, label),
    ),
    ...each("label", false, change.removeLabels, String, (name) => labelNames(item).includes(name)),
    ...each("assignee", true, change.addAssignees, String, isAssigned),
    ...each("assignee", false, change.removeAssignees, String, isAssigned),
    ...part(
      `milestone${change.milestone ? ` ${change.milestone.title}` : ""}`,
      change.milestone !== undefined,
      item.milestone?.id === change.milestone?.id,
    ),
    ...part("due date", change.due !== undefined, (dayOf(item.due_date) ?? null) === change.due),
    ...part("state", change.state, item.state === change.state, false),
    ...part("base", change.base, pull?.base.label === change.base, false),
    ...each("reviewer", true, namesOf(change.addReviewers), String, isAsked),
    ...each("reviewer", false, namesOf(change.removeReviewers), String, isAsked),
  ];
}

/** Names both halves, where the item lacks some of what was asked. */
export function shortfall(item: Item, change: Wanted, namesApplied = true): string | undefined {
  const all = partsOfChange(item, change);
  const [met, unmet] = [true, false].map((side) =>
    all.filter((one) => one.met === side).map(({ name }) => name).join(", ")
  );
  return unmet ? `${unmet}${met && namesApplied ? `. Applied: ${met}` : ""}` : undefined;
}

/** The label of the same exclusive scope that another call put in place of one of ours. */
function rivalLabel(item: Item, { addLabels }: Wanted): Label | undefined {
  const lost = addLabels.filter((label) => !wears(item, label));
  return item.labels?.find((label) =>
    scopeOfLabel(label) && lost.some((one) => scopeOfLabel(one) === scopeOfLabel(label))
  );
}

/**
 * Throws unless the item is as the change wants it. Gitea answers 201 and drops labels, assignees
 * and milestones for a mere author. `before` is undefined for a new item.
 */
export function verifyChange(item: Item, change: Wanted, before: Item | undefined): void {
  const { number } = item;
  const lead = before
    ? `The server dropped from #${number}`
    : `Created #${number}, but the server dropped`;
  const lacks = shortfall(item, change, before !== undefined);
  if (lacks) {
    const rival = before && rivalLabel(item, change);
    if (rival && !labelNames(before).includes(rival.name)) {
      const message =
        `Another call labelled #${number} ${rival.name} meanwhile, which excludes: ${lacks}`;
      throw new AxiError("CONFLICT", message, [again([], "to replace it")]);
    }
    const isAccess = partsOfChange(item, change).some(({ met, needsAccess }) =>
      !met && needsAccess
    );
    const help = isAccess ? [note("Labels, assignees and milestones need write access")] : [];
    throw new AxiError(isAccess ? "FORBIDDEN" : "UNKNOWN", `${lead}: ${lacks}`, help);
  }
  if (change.draft === undefined || isDraft(item) === change.draft) return;
  const done = before ? `Retitled #${number}` : `Created #${number}`;
  throw new AxiError(
    "NOT_SUPPORTED",
    `${done}, but this server marks drafts by other prefixes than WIP:`,
    [
      fix(["pr", "edit", number, "--title", before?.title ?? slot("title")]),
    ],
  );
}
