import { clipped, CUT, type Data, ifSo, type Repo, shown } from "../../core/mod.ts";
import {
  inlineComments,
  isGiven,
  listReviews,
  type Review,
  reviewerOf,
  standing,
  verdictOf,
} from "../../gitea/pulls/review.ts";
import { inlineData, listThreads, threadData } from "./thread.ts";

export async function reviewRows(repo: Repo, number: number): Promise<Data[]> {
  const reviews = (await listReviews(repo, number)).filter(isGiven);
  return await Promise.all(reviews.map(async (review) => {
    const inline = (await inlineComments(repo, number, review)).map(inlineData);
    return {
      id: shown(review.id, undefined),
      author: reviewerOf(review),
      state: verdictOf(review),
      stale: ifSo(review.stale),
      submitted: review.submitted_at,
      body: clipped(review.body, CUT.comment),
      inline_comments: shown(inline, inline.length ? inline : undefined),
    };
  }));
}

/** A request for changes in the shape of a thread, though it is on no line. */
function requestData(review: Review): Data {
  const absent = shown(null, undefined);
  return {
    id: absent,
    path: absent,
    line: absent,
    code: absent,
    resolved: ifSo(false),
    verdict: verdictOf(review),
    author: reviewerOf(review),
    body: clipped(review.body, CUT.comment),
    created: shown(review.submitted_at, undefined),
    url: shown(review.html_url, undefined),
    replies: shown([], undefined),
  };
}

/** Each request for changes that still stands, and then each open thread. */
export async function unresolvedRows(repo: Repo, number: number): Promise<Data[]> {
  const [reviews, threads] = await Promise.all([
    listReviews(repo, number),
    listThreads(repo, number),
  ]);
  return [
    ...standing(reviews).filter(({ state }) => state === "REQUEST_CHANGES").map(requestData),
    ...threads.filter(({ resolved }) => !resolved).map(threadData),
  ];
}
