import { clipped, CUT, type Data, ifAny, ifSo, type Repo, shown, when } from "../../core/mod.ts";
import { getPull } from "../../gitea/pulls/pull.ts";
import { headSha } from "../../gitea/pulls/pull_head.ts";
import {
  type InlineComment,
  inlineComments,
  isSubmitted,
  lineOf,
  listReviews,
  type Review,
} from "../../gitea/pulls/review.ts";

/** The comments on one line. */
export interface ReviewThread {
  first: InlineComment;
  replies: InlineComment[];
  resolved: boolean;
  /** Whether it is of an earlier head, which Gitea calls stale only some seconds after the push. */
  isEarlier: boolean;
  /** It is at the line number of an open thread, so it may be a reply to that one. */
  mayBeReply: boolean;
}

/** The line that a comment is on. Gitea keeps no hunk for some, such as one of a renamed file. */
function codeOf({ diff_hunk }: InlineComment): string | undefined {
  return diff_hunk.split("\n").findLast((line) => /^[ +-]/.test(line))?.slice(1).trim();
}

/**
 * Gitea 1.25 has no thread ids: comments on one line are one thread. Where that is resolved, or the
 * line has other code now, a reviewer's comment in a later review starts another, so that no new
 * objection is hidden.
 */
export async function listThreads(repo: Repo, number: number): Promise<ReviewThread[]> {
  const reviews = (await listReviews(repo, number)).filter(({ state }) => state !== "PENDING");
  const [head, comments] = await Promise.all([
    reviews.some(({ stale, comments_count }) => comments_count && !stale) &&
    getPull(repo, number).then((pull) => headSha(repo, pull)),
    Promise.all(reviews.map((review) => inlineComments(repo, number, review))),
  ]);
  const threads: ReviewThread[] = [];
  const latest = new Map<string, ReviewThread>();
  // Forgejo ties a comment to a line of the commit that wrote it, wherever that line has moved.
  const isBlamed = comments.flat().some(({ blamedLine }) => blamedLine);
  for (const comment of comments.flat().sort((a, b) => a.id - b.id)) {
    const { commit_id, blamedLine = lineOf(comment), path } = comment;
    const place = `${isBlamed ? commit_id : ""} ${blamedLine} ${path}`;
    const { pull_request_review_id: review, resolver, user } = comment;
    const thread = latest.get(place);
    const isNew = !thread ||
      (thread.resolved || codeOf(thread.first) !== codeOf(comment)) &&
        thread.first.pull_request_review_id !== review &&
        user?.id !== (await getPull(repo, number)).user.id;
    if (!isNew) thread.replies.push(comment);
    else {
      const { stale = false, commit_id } = reviews.find(({ id }) => id === review) ?? {};
      const isEarlier = stale || commit_id !== head;
      threads.push({
        first: comment,
        replies: [],
        resolved: !!resolver,
        isEarlier,
        mayBeReply: thread?.resolved === false,
      });
      latest.set(place, threads.at(-1)!);
    }
  }
  return threads;
}

function said({ id, user, body, created_at }: InlineComment): Data {
  return {
    id: shown(id, undefined),
    author: user?.login ?? "ghost",
    body: clipped(body, CUT.comment),
    created: shown(created_at, undefined),
  };
}

/** An inline comment as a review shows it. */
export function inlineData(comment: InlineComment): Data {
  const { id, path, created_at } = comment;
  const { author, body } = said(comment);
  return { id, author, path, line: lineOf(comment), body, created: when(created_at) };
}

export function threadData({ first, replies, resolved, isEarlier }: ReviewThread): Data {
  const { id, path, html_url } = first;
  const code = codeOf(first);
  const { author, body, created } = said(first);
  return {
    id,
    path,
    line: lineOf(first),
    code: shown(code ?? null, isEarlier && code !== undefined ? clipped(code, 200) : undefined),
    resolved: ifSo(resolved),
    author,
    body,
    created,
    url: shown(html_url, undefined),
    replies: ifAny(replies.map(said)),
  };
}

/** The submitted reviews, less those that Gitea made only to hold a reply in a thread. */
export async function reviewsProper(
  repo: Repo,
  number: number,
  known?: Promise<ReviewThread[]>,
): Promise<Review[]> {
  const reviews = (await listReviews(repo, number)).filter(isSubmitted);
  const speaks = ({ state, body }: Review): boolean => state !== "COMMENT" || body.trim() !== "";
  const threads = reviews.every(speaks) ? [] : await (known ?? listThreads(repo, number));
  const starters = new Set(
    threads.filter(({ mayBeReply }) => !mayBeReply).map(({ first }) =>
      first.pull_request_review_id
    ),
  );
  return reviews.filter((review) => speaks(review) || starters.has(review.id));
}
