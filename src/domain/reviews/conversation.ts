import type { Repo } from "../../core/mod.ts";
import { listComments } from "../../gitea/items/comment.ts";
import { type Review, reviewerOf, verdictOf } from "../../gitea/pulls/review.ts";
import type { Statement } from "../comments/fields.ts";
import { reviewsProper, type ReviewThread } from "./thread.ts";

function asStatement(review: Review): Statement {
  return {
    id: null,
    user: { login: reviewerOf(review) },
    body: review.body,
    html_url: review.html_url,
    created_at: review.submitted_at,
    verdict: verdictOf(review),
    inline_comments: review.comments_count,
  };
}

/** Gitea numbers comments and reviews in one series, which a review shows only in its address. */
function place({ id, html_url }: Statement): number {
  return id ?? Number(/#issuecomment-(\d+)$/.exec(html_url)?.[1]);
}

/** A PR's comments, with its reviews among them, oldest first. */
export async function conversation(
  repo: Repo,
  number: number,
  threads?: Promise<ReviewThread[]>,
): Promise<Statement[]> {
  const [comments, reviews] = await Promise.all([
    listComments(repo, number),
    reviewsProper(repo, number, threads),
  ]);
  const all: Statement[] = [...comments, ...reviews.map(asStatement)];
  // A review's time is that at which its draft was begun, so the numbers are the better order.
  const key = all.every(place) ? place : (one: Statement): number => Date.parse(one.created_at);
  return all.sort((a, b) => key(a) - key(b));
}
