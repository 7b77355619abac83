import type { Repo } from "../../../core/mod.ts";
import { pullTimeline } from "../../../gitea/items/timeline.ts";
import { isGiven, listReviews, type Review, reviewerOf } from "../../../gitea/pulls/review.ts";
import { utc } from "./shape.ts";

const VERDICTS: Readonly<Record<string, string>> = {
  APPROVED: "APPROVED",
  REQUEST_CHANGES: "CHANGES_REQUESTED",
};

export function reviewState({ state, dismissed }: Review): string {
  if (state in VERDICTS) return dismissed ? "DISMISSED" : VERDICTS[state];
  return state === "PENDING" ? state : "COMMENTED";
}

/** Gitea gives a pending review the time at which it was begun. */
export function submittedAt({ state, submitted_at }: Review): string | null {
  return state === "PENDING" ? null : utc(submitted_at);
}

/**
 * A PR's reviews without the requests for one. Gitea also calls a verdict dismissed once its author
 * gives another. On GitHub it keeps its state, unless somebody has dismissed it.
 */
export async function givenReviews(repo: Repo, number: number): Promise<Review[]> {
  const all = (await listReviews(repo, number)).filter(isGiven);
  const isReplaced = (one: Review): boolean =>
    one.dismissed &&
    all.some((later) =>
      later.id > one.id && later.state in VERDICTS && reviewerOf(later) === reviewerOf(one)
    );
  const events = all.some(isReplaced) ? await pullTimeline(repo, number) : [];
  const byHand = events.filter(({ type }) => type === "dismiss_review").map((one) => one.review_id);
  return all.map((one) => isReplaced(one) ? { ...one, dismissed: byHand.includes(one.id) } : one);
}
