import {
  AxiError,
  invalid,
  type Outcome,
  own,
  plan,
  type Repo,
  required,
  text,
  textOf,
} from "../../../core/mod.ts";
import { listThreads, type ReviewThread } from "../../../domain/reviews/thread.ts";
import { contentBytes, findContent } from "../../../gitea/git/content.ts";
import { type Comment, editComment } from "../../../gitea/items/comment.ts";
import { getPull, listPulls } from "../../../gitea/pulls/pull.ts";
import { headSha } from "../../../gitea/pulls/pull_head.ts";
import { type InlineComment, lineOf, listReviews } from "../../../gitea/pulls/review.ts";
import { givenReviews } from "../json/reviews.ts";
import { partOf } from "../print.ts";
import {
  associated,
  ordered,
  orNotFound,
  type RestCall,
  type Routes,
  type Wire,
  withReactions,
} from "./route.ts";
import { inputOf, replying, through } from "./writing.ts";

/** The head at which a comment was written. Gitea's `commit_id` is the last commit of its line. */
export async function reviewedCommit(
  repo: Repo,
  number: number,
  { pull_request_review_id: review }: InlineComment,
): Promise<string | undefined> {
  return (await listReviews(repo, number)).find(({ id }) => id === review)?.commit_id;
}

/** Beyond this many changed lines, a file counts as written anew. */
const MOST_EDITS = 5000;

/**
 * Where a thread's line is at the PR's head, or null where that line has changed. Only then does
 * GitHub call a thread outdated, while Gitea calls every review stale after any push.
 */
export async function lineNow(
  repo: Repo,
  number: number,
  { first, isEarlier }: ReviewThread,
): Promise<number | null> {
  const line = lineOf(first);
  // A removed line is counted in the base.
  if (!isEarlier || line < 0) return Math.abs(line);
  const heads = [reviewedCommit(repo, number, first), headSha(repo, await getPull(repo, number))];
  const [then, now] = await Promise.all(heads.map(async (head) => {
    const file = await findContent(repo, first.path, await head);
    return !file || Array.isArray(file) ? "" : textOf(await contentBytes(repo, file, await head));
  }));
  const { diffLines } = await import("diff");
  let [read, shift] = [0, 0];
  for (const part of diffLines(then, now, { maxEditLength: MOST_EDITS }) ?? []) {
    if (!part.added) read += part.count;
    if (read >= line) return part.removed ? null : line + shift;
    shift += part.added ? part.count : part.removed ? -part.count : 0;
  }
  return null;
}

/** A PR's inline comments, oldest first. Gitea hangs them on reviews, and has no replies. */
async function reviewComments(repo: Repo, number: number): Promise<InlineComment[]> {
  const all = (await listThreads(repo, number)).flatMap((thread) => {
    const [{ first, replies }, place] = [thread, lineNow(repo, number, thread)];
    return [first, ...replies].map(async (comment) => {
      const [line, head] = await Promise.all([place, reviewedCommit(repo, number, comment)]);
      const [commit_id, written] = [head ?? comment.commit_id, Math.abs(lineOf(comment))];
      return {
        ...{ ...comment, commit_id, original_commit_id: commit_id },
        in_reply_to_id: comment === first ? undefined : first.id,
        ...{ line, original_line: written, position: line!, original_position: written },
        side: lineOf(comment) < 0 ? "LEFT" : "RIGHT",
        ...{ start_line: null, original_start_line: null, start_side: null, subject_type: "line" },
      };
    });
  });
  return await associated(repo, (await Promise.all(all)).sort((a, b) => a.id - b.id));
}

/** How many PRs are searched for a review comment. Gitea cannot say which one it is on. */
const PULLS_SEARCHED = 30;

async function findReviewComment({ repo, number: id }: RestCall): Promise<[InlineComment, number]> {
  const { items } = await listPulls(repo, { state: "all", sort: "recentupdate" }, {
    limit: PULLS_SEARCHED,
  });
  for (const { number } of items) {
    const found = (await reviewComments(repo, number)).find((comment) => comment.id === id);
    if (found) return [found, number];
  }
  const message = `No review comment ${id} is on the ${PULLS_SEARCHED} PRs that were last updated`;
  throw new AxiError("NOT_FOUND", message);
}

/** Gitea acts on the PR's head, so a call whose body names another commit is refused. */
export async function checkHead(
  { repo, number, body }: RestCall,
  key = "commit_id",
): Promise<void> {
  const { sha } = body[key] ? (await getPull(repo, number)).head : { sha: "" };
  if (sha.startsWith(String(body[key] ?? ""))) return;
  throw new AxiError("CONFLICT", `${key} is not the head of #${number}, which is ${sha}`);
}

function withoutRange(repo: Repo, { start_line, start_side: _, ...remark }: Wire): Wire {
  if (start_line) repo.api.warn("The server has no ranges, so the comment is on the last line");
  return remark;
}

async function commentingOnLine(call: RestCall): Promise<Outcome> {
  const { repo, number, parts } = call;
  const { body, path, line, side, in_reply_to } = withoutRange(repo, call.body);
  const replyTo = parts[1] ?? in_reply_to;
  if (call.body.subject_type === "file") {
    throw new AxiError("NOT_SUPPORTED", "The server has no comments on a whole file. Give a line");
  }
  if (!replyTo) await checkHead(call);
  const place = replyTo ? { replyTo } : { path, line: side === "LEFT" ? `-${line}` : line };
  const made = async (): Promise<unknown> =>
    (await reviewComments(repo, number)).findLast((one) => one.body === String(body));
  return await through(call, "pr review-comment", { number, body: body ?? "", ...place }, made);
}

const VERDICT_FLAGS = { APPROVE: "approve", REQUEST_CHANGES: "requestChanges", COMMENT: "comment" };

async function reviewing(call: RestCall): Promise<Outcome> {
  const { repo, number, body: { event, body, comments } } = call;
  const verdict = own(VERDICT_FLAGS, String(event));
  if (!verdict) {
    throw invalid(
      "event must be APPROVE, REQUEST_CHANGES or COMMENT: a pending review is not supported",
    );
  }
  await checkHead(call);
  const remarks = [comments ?? []].flat().map((one) => withoutRange(repo, Object(one)));
  const given = { number, body, [verdict]: true, inlineFile: JSON.stringify(remarks) };
  return await through(call, "pr review", given, async (answer) => {
    const url = await partOf(answer, "url");
    return (await listReviews(repo, number)).findLast(({ html_url }) => html_url === url);
  });
}

export const REVIEW_ROUTES: Routes = {
  "GET pulls/{n}/comments sort direction since": async (call) =>
    withReactions(
      call,
      await call.paged(ordered(await reviewComments(call.repo, call.number), call)),
    ),
  "GET pulls/comments/{n}": async (call) =>
    (await withReactions(call, [(await findReviewComment(call))[0]]))[0],
  "GET pulls/{n}/reviews": async ({ repo, number, paged }) =>
    associated(repo, await paged(givenReviews(repo, number))),
  "GET pulls/{n}/reviews/{n}": async ({ repo, number, parts: [, id] }) => {
    const found = (await givenReviews(repo, number)).filter((one) => one.id === +id);
    return orNotFound((await associated(repo, found))[0], `#${number} has no review ${id}`);
  },
  "GET pulls/{n}/reviews/{n}/comments": async ({ repo, number, parts: [, id], paged }) =>
    paged((await reviewComments(repo, number)).filter((one) => one.pull_request_review_id === +id)),
  "POST pulls/{n}/comments/{n}/replies body": commentingOnLine,
  "POST pulls/{n}/comments body path line side commit_id in_reply_to start_line start_side subject_type":
    commentingOnLine,
  "PATCH pulls/comments/{n} body": async (call) => {
    const { body } = await inputOf({ body: required(text("")) }, call.body, call.context);
    const [before, number] = await findReviewComment(call);
    const edit = editComment(call.repo, { noun: "pr", number }, before as unknown as Comment, body);
    return await replying(call, plan([edit], () => ({ data: {} })), () => ({ ...before, body }));
  },
  "DELETE pulls/comments/{n}":
    "The server's API deletes a review, but not one of its comments. Edit it with PATCH",
  "POST pulls/{n}/reviews body event comments commit_id": reviewing,
  "PUT pulls/{n}/reviews/{n}/dismissals message event": ({ send, body: { message } }) =>
    send({ method: "POST", body: { message } }),
};
