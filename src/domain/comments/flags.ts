import { integer, type Param, single, text, toggle, wholeNumber } from "../../core/mod.ts";

/** The flags with which a view shows comments. `--last` needs no `--comments`. */
export const commentViewFlags = {
  comments: toggle("Add the comments", { short: "c" }),
  last: integer("Only the newest comments", { label: "k" }),
};

export const commentFlag = text("Leave this comment as well", { short: "c" });

/** A flag that takes a comment's id or URL. */
export function commentId(help: string): Param<number | undefined> {
  return single(
    help,
    { type: "integer" },
    { label: "id" },
    (value, { name }) => wholeNumber(value.replace(/^.*#issuecomment-/, ""), name),
  );
}
