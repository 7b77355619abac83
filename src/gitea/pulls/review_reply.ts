import { at, created, hint, type Repo, updated, type Write } from "../../core/mod.ts";
import { can } from "../capabilities.ts";
import type { Pull } from "./pull.ts";
import { headSha } from "./pull_head.ts";
import { type InlineComment, lineOf, postReview, type Remark } from "./review.ts";

/** Answers the thread that begins with `first`, which need not be in the diff any more. */
export async function replyWrite(
  repo: Repo,
  pull: Pull,
  first: InlineComment,
  body: string,
): Promise<Write> {
  const remark = { path: first.path, line: lineOf(first), body };
  const about = {
    what: `reply to thread ${first.id}`,
    check: hint(["pr", "review-comment", pull.number], "to check"),
  };
  const stored = { path: first.path, pull_request_review_id: first.pull_request_review_id };
  if (await can(repo.api, "commentReplies")) {
    const replies = at`pulls/${pull.number}/comments/${first.id}/replies`;
    return repo.write<InlineComment>("POST", replies, { body }, {
      ...about,
      expects: created(stored),
    });
  }
  if (!await can(repo.api, "reviewReplies")) return await remarkWrite(repo, pull, remark);
  // Forgejo looks the line up in that review's commit, so the reply follows a line that has moved.
  const endpoint = at`pulls/${pull.number}/reviews/${first.pull_request_review_id}/comments`;
  const side = remark.line < 0 ? "old_position" : "new_position";
  const fields = { path: remark.path, body, [side]: Math.abs(remark.line) };
  return repo.write<InlineComment>("POST", endpoint, fields, {
    ...about,
    expects: updated(stored),
  });
}

/** A review that holds one comment. Before Gitea 1.27, that is also the only way to answer a thread. */
export async function remarkWrite(repo: Repo, pull: Pull, remark: Remark): Promise<Write> {
  const commit_id = await headSha(repo, pull);
  return await postReview(repo, pull.number, { event: "COMMENT", commit_id }, [remark]);
}
