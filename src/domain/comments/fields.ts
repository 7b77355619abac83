import { aka, CUT, field, type Fields, prose, type Row, row, time } from "../../core/mod.ts";
import type { Comment } from "../../gitea/comment.ts";

const commentFields = {
  id: field((comment) => comment.id),
  author: field((comment) => comment.user.login),
  created: time((comment) => comment.created_at),
  body: prose((comment) => comment.body, CUT.comment),
  url: aka(field((comment) => comment.html_url), "html_url"),
} satisfies Fields<Comment>;

/** A row for each comment, or for the `last` few. */
export function commentRows(comments: readonly Comment[], last?: number): Row[] {
  return comments.slice(-(last ?? comments.length))
    .map((comment) => row(commentFields, comment, ["id", "author", "created", "body"]));
}
