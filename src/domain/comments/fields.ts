import { aka, CUT, field, type Fields, prose, type Row, row, time } from "../../core/mod.ts";
import type { CommentWithFiles } from "../../gitea/items/comment.ts";
import type { User } from "../../gitea/user.ts";
import { attachmentsValue } from "../items/attachments.ts";

/** A comment, or on a PR a review's verdict with its text. */
export interface Statement
  extends Pick<CommentWithFiles, "assets" | "body" | "html_url" | "created_at"> {
  /** Null for a review, which no command that takes a comment's id can act on. */
  id: number | null;
  user: Pick<User, "login">;
  verdict?: string;
  inline_comments?: number;
}

const commentFields = {
  id: field((comment) => comment.id),
  author: field((comment) => comment.user.login),
  created: time((comment) => comment.created_at),
  verdict: field((comment) => comment.verdict),
  inline_comments: field((comment) => comment.inline_comments ?? 0, (count) => count || undefined),
  body: prose((comment) => comment.body, CUT.comment),
  attachments: field((comment) => attachmentsValue(comment.assets)),
  url: aka(field((comment) => comment.html_url), "html_url"),
} satisfies Fields<Statement>;

const COLUMNS = [
  "id",
  "author",
  "created",
  "verdict",
  "inline_comments",
  "body",
  "attachments",
] as const;

/** A row for each comment, or for the `last` few. */
export function commentRows(comments: readonly Statement[], last?: number): Row[] {
  return comments.slice(-(last ?? comments.length))
    .map((comment) => row(commentFields, comment, COLUMNS));
}
