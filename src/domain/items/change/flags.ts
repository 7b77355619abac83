import {
  body,
  choice,
  invalid,
  isList,
  longText,
  names,
  texts,
  toggle,
  type Values,
  word,
} from "../../../core/mod.ts";
import { commentFlag } from "../../comments/flags.ts";
import { attachFlag } from "../attachments.ts";
import { dueFlag } from "../due.ts";
import type { ItemChange } from "./change.ts";
import { titleFlag } from "./title.ts";

/** The flags of `edit`, for issues and PRs alike. */
export const editFlags = {
  title: titleFlag,
  body: body("Replace the body"),
  appendBody: longText("Add a paragraph to the body", { name: "append-body-file" }),
  check: texts("Tick the body's task that has this text"),
  uncheck: texts("Untick one"),
  addLabel: names("Labels to add"),
  removeLabel: names("Labels to remove"),
  createLabels: toggle("Make an unknown --add-label"),
  addAssignee: names("Users to assign, or @me", { label: "login" }),
  removeAssignee: names("Users to unassign", { label: "login" }),
  milestone: word("Milestone", { short: "m", label: "title" }),
  removeMilestone: toggle("Remove the milestone"),
  due: dueFlag(),
  removeDue: toggle("Remove the due date"),
  state: choice("Close or reopen", ["open", "closed"], { short: "s" }),
  comment: commentFlag,
};

/** The flags of `create` that give a new item its labels, assignees and milestone. */
export const metadataFlags = {
  attach: attachFlag,
  label: names("Labels"),
  assignee: names("Assignees, or @me", { short: "a", label: "login" }),
  milestone: word("Milestone", { short: "m", label: "title" }),
};

export function metadataOf(
  { label, assignee, milestone }: Values<typeof metadataFlags>,
): ItemChange {
  return { addLabels: label, addAssignees: assignee, milestone };
}

/** The names of the parts that a change asks for. */
export function askedParts(change: ItemChange): string[] {
  return Object.entries(change)
    .filter(([key, value]) =>
      key !== "createLabels" && value !== undefined && !(isList(value) && !value.length)
    )
    .map(([key]) => key);
}

/** The change that the flags of `edit` ask for, with `more` from the verb's own. */
export function changeOf(input: Values<typeof editFlags>, more: ItemChange = {}): ItemChange {
  const { title, body, appendBody, check, uncheck, state, comment, createLabels } = input;
  const ofBody = Object.entries({
    "--body": body,
    "--append-body": appendBody,
    [check.length ? "--check" : "--uncheck"]: check[0] ?? uncheck[0],
  }).flatMap(([flag, value]) => value === undefined ? [] : flag);
  const clash = ofBody.length > 1
    ? ofBody.slice(0, 2).join(" or ")
    : input.milestone && input.removeMilestone
    ? "--milestone or --remove-milestone"
    : input.due && input.removeDue && "--due or --remove-due";
  if (clash) throw invalid(`Give ${clash}, not both`);
  if (appendBody?.trim() === "") throw invalid("--append-body must not be empty");
  if (createLabels && !input.addLabel.length) throw invalid("--create-labels needs --add-label");
  const change = {
    ...{ title, body, appendBody, check, uncheck, state, comment, createLabels },
    addLabels: input.addLabel,
    removeLabels: input.removeLabel,
    addAssignees: input.addAssignee,
    removeAssignees: input.removeAssignee,
    milestone: input.removeMilestone ? null : input.milestone,
    due: input.removeDue ? null : input.due,
    ...more,
  };
  if (askedParts(change).length) return change;
  throw invalid("Nothing to change: give a flag such as --title, --add-label or --milestone");
}
