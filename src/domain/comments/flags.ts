import {
  integer,
  invalid,
  type Param,
  parseItem,
  type Reference,
  referring,
  text,
  toggle,
  webUrl,
  wholeNumber,
} from "../../core/mod.ts";

/** The flags with which a view shows comments. `--last` needs no `--comments`. */
export const commentViewFlags = {
  comments: toggle("Add the comments", { short: "c" }),
  last: integer("Only the newest comments", { label: "k" }),
};

export const commentFlag = text("Leave this comment as well", { short: "c" });

/** A comment by its id. `on` is the item that its URL names. */
export interface CommentReference extends Reference {
  id: number;
  on: number | undefined;
}

/** A flag that takes a comment's id or URL. */
export function commentId(help: string): Param<CommentReference | undefined> {
  const base = referring(help, "id", (value, name) => {
    const url = webUrl(value) && parseItem(value, name);
    const id = url?.comment ?? wholeNumber(value.replace(/^#?issuecomment-/, ""), name);
    return { place: url?.place, label: id, id, on: url?.number };
  });
  return { ...base, schema: { type: "integer" } };
}

/** The id of a comment that must be on the item `number`. */
export function idOn(number: number, comment: CommentReference | undefined): number | undefined {
  if (comment?.on === undefined || comment.on === number) return comment?.id;
  throw invalid(`That URL names a comment on #${comment.on}, not on #${number}`);
}
