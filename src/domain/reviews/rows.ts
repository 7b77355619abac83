import { clipped, CUT, type Data, ifAny, ifSo, type Repo, shown } from "../../core/mod.ts";
import {
  inlineComments,
  isGiven,
  listReviews,
  type Review,
  reviewerOf,
  standing,
  verdictOf,
} from "../../gitea/pulls/review.ts";
import type { Statement } from "../comments/fields.ts";
import { inlineData, listThreads, type ReviewThread, threadData } from "./thread.ts";

export async function reviewRows(repo: Repo, number: number): Promise<Data[]> {
  const reviews = (await listReviews(repo, number)).filter(isGiven);
  return await Promise.all(reviews.map(async (review) => ({
    id: shown(review.id, undefined),
    author: reviewerOf(review),
    state: verdictOf(review),
    stale: ifSo(review.stale),
    submitted: review.submitted_at,
    body: clipped(review.body, CUT.comment),
    inline_comments: ifAny((await inlineComments(repo, number, review)).map(inlineData)),
  })));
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

/** What still stands against a PR. */
export interface Feedback {
  requests: Review[];
  threads: ReviewThread[];
}

/** `all` are the PR's threads, for a caller that has them. */
export async function openFeedback(
  repo: Repo,
  number: number,
  all = listThreads(repo, number),
): Promise<Feedback> {
  const [reviews, threads] = await Promise.all([listReviews(repo, number), all]);
  return {
    requests: standing(reviews).filter(({ state }) => state === "REQUEST_CHANGES"),
    threads: threads.filter(({ resolved }) => !resolved),
  };
}

/** Each request for changes that still stands, and then each open thread. */
export function unresolvedRows({ requests, threads }: Feedback): Data[] {
  return [...requests.map(requestData), ...threads.map(threadData)];
}

/** What was said outside the threads since the first open feedback. It may add to that, or withdraw it. */
export function saidSinceFeedback(
  { requests, threads }: Feedback,
  reviews: readonly Review[],
  all: readonly Statement[],
): Statement[] {
  const starters = new Set(threads.map(({ first }) => first.pull_request_review_id));
  const urlsOf = (some: Review[]): string[] => some.map(({ html_url }) => html_url);
  const shownAlready = urlsOf(requests);
  const open = [...shownAlready, ...urlsOf(reviews.filter(({ id }) => starters.has(id)))];
  const first = all.findIndex(({ html_url }) => open.includes(html_url));
  return all.slice(first < 0 ? all.length : first)
    .filter(({ body, html_url }) => body.trim() && !shownAlready.includes(html_url));
}
