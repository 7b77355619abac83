import {
  type Answer,
  type Context,
  type ItemReference,
  type Outcome,
  row,
  slot,
  type Word,
} from "../../core/mod.ts";
import { getIssue, type Issue } from "../../gitea/items/issue.ts";
import type { ItemChange } from "../items/change/change.ts";
import { type Changed, changeItems } from "../items/change/edit.ts";
import { issueFields } from "./fields.ts";

/** Changes issues. `prWords` are the verb and the flags to suggest where a number is a PR's. */
export function changeIssues(
  context: Context,
  targets: readonly ItemReference[],
  change: ItemChange,
  prWords: [verb: string, ...rest: Word[]],
  answer: (changed: Changed<Issue>) => Answer | Promise<Answer>,
): Promise<Outcome> {
  const resolve = ({ number }: ItemReference): Promise<Issue> =>
    getIssue(context.repo, number, ...prWords);
  return changeItems(context, change, { noun: "issue", targets, resolve, answer });
}

/** Closes or reopens issues. */
export function setIssueState(
  context: Context,
  targets: readonly ItemReference[],
  change: Pick<ItemChange, "state" | "comment">,
): Promise<Outcome> {
  const verb = change.state === "open" ? "reopen" : "close";
  const flags = change.comment ? ["--comment", slot("text")] : [];
  return changeIssues(context, targets, change, [verb, ...flags], ({ after, already }) => ({
    block: "issue",
    data: row(issueFields, after, ["number", "state"], {
      also: { message: already ? `Already ${change.state}` : undefined },
    }),
  }));
}
