import { counted } from "../../core/mod.ts";
import { shortSha } from "../../git/object.ts";
import { pushOf, reference, type TimelineEvent } from "../../gitea/items/timeline.ts";
import { type Review, VERDICTS } from "../../gitea/pulls/review.ts";
import type { ItemEvent } from "./event.ts";

type Told = [what: string, text?: string];

function pushed(body: string): Told {
  const { isForced, shas } = pushOf(body);
  const tip = shortSha(shas.at(-1) ?? "");
  return isForced
    ? ["force_push", `to ${tip}`]
    : ["push", `${counted(shas.length, "commit")}, to ${tip}`];
}

/** A later Gitea records the new commits of a force push as a plain push just before it. */
export function isPartOfForcePush(entry: TimelineEvent, next: TimelineEvent | undefined): boolean {
  if (entry.type !== "pull_push" || next?.type !== "pull_push") return false;
  const [one, two] = [entry, next].map(({ body }) => pushOf(body));
  return !one.isForced && two.isForced && one.shas.at(-1) === two.shas.at(-1) &&
    Date.parse(next.created_at) - Date.parse(entry.created_at) <= 1000;
}

/** What follows a reference, by what it does. Gitea neuters one that was edited away. */
const REF_ACTIONS: Readonly<Record<string, string>> = {
  closes: ", which closes it when merged",
  reopens: ", which reopens it when merged",
  neutered: ", which no longer names it",
};

function referenced({ ref_issue: other, ref_action }: TimelineEvent, here: string): Told {
  const text = other && `by ${reference(other, here)}${REF_ACTIONS[ref_action] ?? ""}`;
  return ["referenced", text ?? undefined];
}

function dependency(what: string): (event: TimelineEvent, here: string) => Told {
  return ({ dependent_issue: other }, here) => [what, other ? reference(other, here) : undefined];
}

/** Our word for each of Gitea's types of event, and its text. Any other type keeps its name. */
const TOLD: Readonly<Record<string, (event: TimelineEvent, here: string) => Told>> = {
  comment: ({ body }) => ["comment", body],
  close: () => ["closed"],
  reopen: () => ["reopened"],
  merge_pull: () => ["merged"],
  pull_push: ({ body }) => pushed(body),
  label: ({ body, label }) => [body === "1" ? "labeled" : "unlabeled", label?.name],
  assignees: (event) => [event.removed_assignee ? "unassigned" : "assigned", event.assignee?.login],
  review_request: ({ removed_assignee, assignee, assignee_team }) => [
    removed_assignee ? "review_request_removed" : "review_requested",
    assignee_team ? `team ${assignee_team.name}` : assignee?.login,
  ],
  milestone: ({ milestone, old_milestone }) =>
    milestone ? ["milestoned", milestone.title] : ["demilestoned", old_milestone?.title],
  change_title: ({ new_title }) => ["renamed", new_title],
  change_target_branch: ({ new_ref }) => ["retargeted", new_ref],
  delete_branch: ({ old_ref }) => ["branch_deleted", old_ref],
  dismiss_review: ({ body }) => ["review_dismissed", body],
  commit_ref: ({ ref_commit_sha }) => ["referenced", `by ${shortSha(ref_commit_sha)}`],
  issue_ref: referenced,
  pull_ref: referenced,
  comment_ref: referenced,
  add_dependency: dependency("dependency_added"),
  remove_dependency: dependency("dependency_removed"),
};

/** An entry of Gitea's timeline as an event. A review that only holds inline comments is none. */
export function fromTimeline(
  entry: TimelineEvent,
  reviews: readonly Review[],
  here: string,
): ItemEvent[] {
  const base = { key: String(entry.id), at: entry.created_at, who: entry.user?.login ?? "ghost" };
  if (entry.type !== "review") {
    const [what, text] = TOLD[entry.type]?.(entry, here) ?? [entry.type];
    return [{ ...base, what, text }];
  }
  const review = reviews.find(({ id }) => id === entry.review_id);
  // It is still pending, or was deleted.
  if (!review) return [];
  const what = VERDICTS[review.state as keyof typeof VERDICTS] ?? VERDICTS.COMMENT;
  const isOnlyInline = what === VERDICTS.COMMENT && !entry.body && review.comments_count > 0;
  return isOnlyInline ? [] : [{ ...base, what, text: entry.body }];
}
