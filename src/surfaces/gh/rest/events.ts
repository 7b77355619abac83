import { fold, type Repo } from "../../../core/mod.ts";
import { hasDraftPrefix } from "../../../domain/items/change/title.ts";
import { pullTimeline, pushOf, type TimelineEvent } from "../../../gitea/items/timeline.ts";
import type { Review } from "../../../gitea/pulls/review.ts";
import { givenReviews, reviewState } from "../json/reviews.ts";

/** GitHub's names for the events that both have. */
const EVENTS: Readonly<Record<string, string>> = {
  ...{ comment: "commented", close: "closed", reopen: "reopened", commit_ref: "referenced" },
  ...{ lock: "locked", unlock: "unlocked", pin: "pinned", unpin: "unpinned" },
  ...{ review: "reviewed", dismiss_review: "review_dismissed", delete_branch: "head_ref_deleted" },
  ...{ change_target_branch: "base_ref_changed", pull_scheduled_merge: "auto_merge_enabled" },
  pull_cancel_scheduled_merge: "auto_merge_disabled",
};

type Named = { event: string; [key: string]: unknown };

/** The events that GitHub has for one of Gitea's, with the keys that are their own. */
function eventsFor(one: TimelineEvent, reviews: readonly Review[]): Named[] {
  const { type, body, removed_assignee: isOff, ref_issue: issue, old_title, new_title } = one;
  if (type === "label") return [{ event: body ? "labeled" : "unlabeled" }];
  if (type === "assignees") return [{ event: isOff ? "unassigned" : "assigned" }];
  if (type === "merge_pull") return [{ event: "merged" }, { event: "closed" }];
  if (type === "milestone") {
    const milestone = one.milestone ?? one.old_milestone;
    return [{ event: one.milestone ? "milestoned" : "demilestoned", milestone }];
  }
  if (type === "review_request") {
    const event = isOff ? "review_request_removed" : "review_requested";
    return [{ event, requested_reviewer: one.assignee, requested_team: one.assignee_team }];
  }
  if (type === "change_title") {
    const [was, is] = [old_title, new_title].map(hasDraftPrefix);
    if (was !== is) return [{ event: is ? "convert_to_draft" : "ready_for_review" }];
    return [{ event: "renamed", rename: { from: old_title, to: new_title } }];
  }
  if (type === "pull_push") {
    const { isForced, shas } = pushOf(body || "{}");
    if (isForced) return [{ event: "head_ref_force_pushed", commit_id: shas.at(-1) }];
    return shas.map((sha) => ({ event: "committed", sha }));
  }
  if (issue) return [{ event: "cross-referenced", source: { type: "issue", issue } }];
  const review = type === "review" && reviews.find(({ id }) => id === one.review_id);
  const verdict = review && { state: fold(reviewState(review)), submitted_at: review.submitted_at };
  return [{ event: EVENTS[type] ?? type, ...verdict }];
}

export type RestEvent = TimelineEvent & { event: string };

/** An item's timeline, as GitHub tells it. */
export async function restEvents(repo: Repo, number: number): Promise<RestEvent[]> {
  const all = await pullTimeline(repo, number);
  const reviews = all.some(({ type }) => type === "review") ? await givenReviews(repo, number) : [];
  return all.flatMap((one) => {
    const common = { ...one, actor: one.user, commit_id: one.ref_commit_sha || null };
    return eventsFor(one, reviews).map((own) => ({ ...common, ...own }));
  });
}
