import { clipped, CUT, type Data, ifSo, type Repo, shown } from "../../core/mod.ts";
import {
  inlineComments,
  isGiven,
  listReviews,
  type Review,
  reviewerOf,
  VERDICTS,
} from "../../gitea/review.ts";
import { inlineData, listThreads, threadData } from "./thread.ts";

// The parts that `pr view` adds on request. Each needs only the number, so all go beside the PR.
const STATES: Partial<Record<Review["state"], string>> = { ...VERDICTS, PENDING: "pending" };

export async function reviewRows(repo: Repo, number: number): Promise<Data[]> {
  const reviews = (await listReviews(repo, number)).filter(isGiven);
  return await Promise.all(reviews.map(async (review) => {
    const inline = (await inlineComments(repo, number, review)).map(inlineData);
    return {
      id: shown(review.id, undefined),
      author: reviewerOf(review),
      state: review.dismissed ? "dismissed" : STATES[review.state] ?? VERDICTS.COMMENT,
      stale: ifSo(review.stale),
      submitted: review.submitted_at,
      body: clipped(review.body, CUT.comment),
      inline_comments: shown(inline, inline.length ? inline : undefined),
    };
  }));
}

export async function unresolvedRows(repo: Repo, number: number): Promise<Data[]> {
  return (await listThreads(repo, number)).filter(({ resolved }) => !resolved).map(threadData);
}
