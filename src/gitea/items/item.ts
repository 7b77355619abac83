import {
  at,
  type AxiError,
  type Body,
  checkedByJudge,
  confirmedByStatus,
  created,
  type Endpoint,
  hasStatus,
  type Hint,
  hint,
  type Repo,
  type RequestWrite,
  type Word,
  type Write,
  type WriteOptions,
} from "../../core/mod.ts";
import { can } from "../capabilities.ts";
import { labelsOnOldTea } from "../compat/old_tea.ts";
import { removal } from "../removal.ts";
import type { User } from "../user.ts";
import { dayOf, endOfDay } from "./due.ts";
import type { Label } from "./label.ts";
import type { Milestone } from "./milestone.ts";

/** An issue or a PR, as far as its filing goes. */
export interface Metadata {
  labels: Label[] | null;
  assignees: User[] | null;
  milestone: Milestone | null;
}

/** What the replies for an issue and for a PR have in common. */
export interface ItemBase extends Metadata {
  id: number;
  number: number;
  title: string;
  body: string;
  state: "open" | "closed";
  user: User;
  html_url: string;
  comments: number;
  is_locked: boolean;
  pin_order: number;
  due_date: string | null;
  created_at: string;
  updated_at: string;
  closed_at: string | null;
}

/** By name, since Gitea's order depends on the route. Concurrent writes can leave a user in it twice. */
export function loginsOf({ assignees }: Pick<Metadata, "assignees">): string[] {
  return [...new Set(assignees?.map(({ login }) => login))].sort();
}

export function labelNames({ labels }: Pick<Metadata, "labels">): string[] {
  return labels?.map(({ name }) => name) ?? [];
}

/** Whether an item has this label, or another of its name. */
export function wears(item: Pick<Metadata, "labels">, { name }: { name: string }): boolean {
  return labelNames(item).includes(name);
}

/** An issue or a PR, with the noun that reads it. */
export interface ItemRef {
  noun: "issue" | "pr";
  number: number;
}

export function itemEndpoint({ noun, number }: ItemRef): Endpoint {
  return noun === "pr" ? at`pulls/${number}` : at`issues/${number}`;
}

/** The command that shows whether a write to an item happened. */
export function checkItem({ noun, number }: ItemRef, ...flags: Word[]): Hint {
  return hint([noun, "view", number, ...flags], "to check");
}

/** The PATCH of an issue or a PR. */
export function editItem<T>(repo: Repo, ref: ItemRef, body: Body, what: string): Write<T> {
  const options = { what, check: checkItem(ref), expects: confirmedByStatus };
  return repo.write("PATCH", itemEndpoint(ref), body, options);
}

/** Whether a PR's PATCH would take this field for no change, so that its issue's must clear it. */
export function clearsOnlyAsIssue({ noun }: ItemRef, [key, value]: [string, unknown]): boolean {
  return noun === "pr" && ["assignee", "milestone"].includes(key) && !value;
}

export function getItem<T>(repo: Repo, ref: ItemRef): Promise<T> {
  return repo.get<T>(itemEndpoint(ref));
}

/** The POST that makes an issue or a PR. */
export function postItem<T>(
  repo: Repo,
  noun: ItemRef["noun"],
  body: Body & { head?: string },
  options: Pick<WriteOptions<T>, "expects" | "twins" | "byCommand" | "inSteps">,
): Write<T> {
  return repo.write<T>("POST", noun === "pr" ? at`pulls` : at`issues`, body, {
    what: noun === "pr" ? "open the PR" : "create the issue",
    check: hint([noun, "list", ...body.head ? ["--head", body.head] : ["--limit", 5]], "to check"),
    ...options,
  });
}

/** Sets or removes the due date. Unlike PATCH, this route goes by the server's zone. */
export function setDue(
  repo: Repo,
  ref: ItemRef,
  day: string | null,
): Write<{ due_date: string | null }> {
  const { number } = ref;
  const body = { due_date: day && endOfDay(day) };
  return repo.write("POST", at`issues/${number}/deadline`, body, {
    what: `${day ? "set" : "remove"} the due date of #${number}`,
    check: checkItem(ref),
    expects: created(({ due_date }) => (dayOf(due_date) ?? null) === day ? [] : ["due date"]),
  });
}

/** An item's text. From Gitea 1.26 on it has a version, which each edit raises. */
export interface Bodied {
  body: string;
  content_version?: number;
}

/** Puts a new body in place of the one that was read. A server with versions refuses any other. */
export function replaceBody<T>(
  repo: Repo,
  ref: ItemRef,
  { content_version }: Bodied,
  body: string,
  what: string,
): Write<T> {
  return editItem(repo, ref, { body, content_version }, `${what} #${ref.number}`);
}

/** Whether an edit was refused, with nothing written, because another changed the body first. */
export function wasOvertaken(error: AxiError): boolean {
  return hasStatus(error, 400, 409) && /already changed/i.test(error.message);
}

/** Whether the server can add and remove single assignees. An item without a version says no for free. */
export async function hasAssigneeRoutes(repo: Repo, item: Bodied): Promise<boolean> {
  return item.content_version !== undefined && await can(repo.api, "assigneeRoutes");
}

/** Adds or removes some assignees, and leaves the others alone. The reply is the item's issue. */
export function changeAssignees(
  repo: Repo,
  { noun, number }: ItemRef,
  how: "add" | "remove",
  assignees: readonly string[],
): Write<Metadata> {
  const method = how === "add" ? "POST" : "DELETE";
  return repo.write(method, at`issues/${number}/assignees`, { assignees }, {
    what: `${how === "add" ? "assign" : "unassign"} ${assignees.join(", ")} on #${number}`,
    check: checkItem({ noun, number }),
    expects: how === "add" ? confirmedByStatus : checkedByJudge,
  });
}

/** Adds labels and leaves the others alone. The reply has all of them, or is null on tea 0.12. */
export function addLabels(
  repo: Repo,
  { noun, number }: ItemRef,
  labels: readonly Label[],
  item: ItemBase,
): RequestWrite<Label[] | null> {
  const body = { labels: labels.map(({ id, name }) => id || name) };
  return repo.write("POST", at`issues/${number}/labels`, body, {
    what: `label #${number} ${labels.map(({ name }) => name).join(", ")}`,
    check: checkItem({ noun, number }),
    expects: checkedByJudge,
    onOldTea: labelsOnOldTea(item, labels),
  });
}

export function removeLabel(repo: Repo, { noun, number }: ItemRef, label: Label): Write<null> {
  const what = `remove the label ${label.name} from #${number}`;
  return removal(repo, at`issues/${number}/labels/${label.id}`, what, checkItem({ noun, number }));
}

/** Words a write that was built with the number 0, for an item that is not made yet. */
export function unnumbered(write: Write): Write {
  const what = write.what.replace("#0", "it");
  if (!("method" in write)) return { ...write, what };
  return { ...write, what, endpoint: write.endpoint.replace(/\/0\b/, "/NEW") as Endpoint };
}
