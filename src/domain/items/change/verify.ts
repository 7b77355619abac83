import { again, AxiError, fix, note, type Repo, sameName, slot } from "../../../core/mod.ts";
import { dayOf } from "../../../gitea/items/due.ts";
import { labelNames, loginsOf, wears } from "../../../gitea/items/item.ts";
import { isDraft, isPull, type Item, mergedAt } from "../../../gitea/items/item_list.ts";
import { type Label, scopeOfLabel } from "../../../gitea/items/label.ts";
import {
  awaited,
  listReviews,
  type Review,
  reviewerOf,
  type Reviewers,
} from "../../../gitea/pulls/review.ts";
import { askedOn } from "../../reviews/reviewers.ts";
import type { ResolvedChange } from "./change.ts";

/** Gitea drops any other part in silence for a caller without write access. */
const NEEDS_NO_ACCESS = ["title", "body", "state", "base"];

const KINDS = ["reviewers", "team_reviewers"] as const;

function among(all: readonly string[]): (name: string) => boolean {
  return (name) => all.some((one) => sameName(one, name));
}

/** A change, with the title that it comes to and the reviews that show who is asked. */
export interface Wanted extends ResolvedChange {
  reviews?: readonly Review[];
}

/** Who is asked to review. A team and a user can have one name. */
export function askedIn(reviews: readonly Review[]): Reviewers {
  const { users = [], teams = [] } = Object.groupBy(
    awaited(reviews),
    ({ team }) => team ? "teams" : "users",
  );
  return { reviewers: users.map(reviewerOf), team_reviewers: teams.map(reviewerOf) };
}

/**
 * A new PR's reviews, unless its reply shows all who were to be asked. Gitea 1.25 puts only the
 * first request in that reply, which may be a code owner's.
 */
export async function reviewsToVerify(
  repo: Repo,
  made: Item,
  wanted: Reviewers,
): Promise<Review[] | undefined> {
  const shown = askedOn(made);
  const isWhole = KINDS.every((kind) => wanted[kind].every(among(shown[kind])));
  return isWhole ? undefined : await listReviews(repo, made.number);
}

/** Each part of a change by its name, with whether the item has it. */
export function partsOfChange(item: Item, change: Wanted): [name: string, met: boolean][] {
  const { title, body, milestone, due, state, base, reviews } = change;
  const part = (name: string, wanted: unknown, met: boolean): [string, boolean][] =>
    wanted === undefined ? [] : [[wanted === null ? `removal of ${name}` : name, met]];
  type Names = readonly string[];
  const list = (kind: string, add: Names, remove: Names, has: (name: string) => boolean) => [
    ...add.flatMap((name) => part(`${kind} ${name}`, name, has(name))),
    ...remove.flatMap((name) => part(`${kind} ${name}`, null, !has(name))),
  ];
  const asked = reviews ? askedIn(reviews) : askedOn(item);
  const labels = change.addLabels.map(({ name }) => name);
  const filing = milestone ? `milestone ${milestone.title}` : "milestone";
  return [
    ...part("title", title, item.title === title),
    ...part("body", body, item.body === body),
    ...list("label", labels, change.removeLabels, (name) => wears(item, { name })),
    ...list("assignee", change.addAssignees, change.removeAssignees, among(loginsOf(item))),
    ...part(filing, milestone, item.milestone?.id === milestone?.id),
    ...part("due date", due, (dayOf(item.due_date) ?? null) === due),
    ...part("state", state, item.state === state),
    ...part("base", base, isPull(item) && item.base.label === base),
    ...KINDS.flatMap((kind) =>
      list("reviewer", change.addReviewers[kind], change.removeReviewers[kind], among(asked[kind]))
    ),
  ];
}

/** Names both halves, where the item lacks some of what was asked. */
export function shortfall(item: Item, change: Wanted, namesApplied = true): string | undefined {
  const [met, unmet] = [true, false].map((side) =>
    partsOfChange(item, change).flatMap(([name, met]) => met === side ? name : []).join(", ")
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

/** Whether a single value is neither as it was nor as wanted, which only another call brings about. */
function wasReplaced(item: Item, change: Wanted, before: Item): boolean {
  const valuesOf = (
    { title, body, milestone }: Item | Wanted,
  ): unknown[] => [title, body, milestone && milestone.id];
  const [now, wanted, old] = [item, change, before].map(valuesOf);
  return wanted.some((value, at) => value !== undefined && ![value, old[at]].includes(now[at]));
}

/**
 * Throws unless the item is as the change wants it. Gitea answers 201 and drops labels, assignees
 * and milestones for a mere author. `before` is undefined for a new item.
 */
export function verifyChange(item: Item, change: Wanted, before?: Item): void {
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
    // Gitea passes over the base of a PR that is merged.
    const wasMerged = before && change.base && mergedAt(item);
    if (wasMerged || before && wasReplaced(item, change, before)) {
      const message = `Another call ${
        wasMerged ? "merged" : "changed"
      } #${number} meanwhile, so it lacks: ${lacks}`;
      throw new AxiError("CONFLICT", message);
    }
    const isAccess = partsOfChange(item, change).some(([name, met]) =>
      !met && !NEEDS_NO_ACCESS.includes(name)
    );
    const help = isAccess ? [note("All but the title, body and state need write access")] : [];
    throw new AxiError(isAccess ? "FORBIDDEN" : "UNKNOWN", `${lead}: ${lacks}`, help);
  }
  if (change.draft === undefined || isDraft(item) === change.draft) return;
  const done = before ? `Retitled #${number}` : `Created #${number}`;
  const message = `${done}, but this server marks drafts by other prefixes than WIP:`;
  const retitle = fix(["pr", "edit", number, "--title", before?.title ?? slot("title")]);
  throw new AxiError("NOT_SUPPORTED", message, [retitle]);
}
