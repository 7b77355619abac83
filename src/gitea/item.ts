import {
  at,
  type Body,
  confirmedByStatus,
  created,
  type Endpoint,
  hint,
  type Repo,
  type Write,
  type WriteOptions,
} from "../core/mod.ts";
import { dayOf, endOfDay } from "./due.ts";
import type { Label } from "./label.ts";
import type { Milestone } from "./milestone.ts";
import type { User } from "./user.ts";

/** An issue or a PR, as far as its filing goes. */
export interface Metadata {
  labels: Label[] | null;
  assignees: User[] | null;
  milestone: Milestone | null;
}

/** Concurrent writes can leave a user in Gitea's list twice. */
export function loginsOf({ assignees }: Pick<Metadata, "assignees">): string[] {
  return [...new Set(assignees?.map(({ login }) => login))];
}

export function labelNames({ labels }: Pick<Metadata, "labels">): string[] {
  return labels?.map(({ name }) => name) ?? [];
}

/** An issue or a PR, with the noun that reads it. */
export interface ItemRef {
  noun: "issue" | "pr";
  number: number;
}

export function itemEndpoint({ noun, number }: ItemRef): Endpoint {
  return noun === "pr" ? at`pulls/${number}` : at`issues/${number}`;
}

/** The PATCH of an issue or a PR. */
export function editItem<T>(repo: Repo, ref: ItemRef, body: Body, what: string): Write<T> {
  return repo.write("PATCH", itemEndpoint(ref), body, {
    what,
    check: hint([ref.noun, "view", ref.number], "to check"),
    expects: confirmedByStatus,
  });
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
  options: Pick<WriteOptions<T>, "expects" | "twins" | "standIn">,
): Write<T> {
  return repo.write<T>("POST", noun === "pr" ? at`pulls` : at`issues`, body, {
    what: noun === "pr" ? "open the PR" : "create the issue",
    check: hint([noun, "list", ...body.head ? ["--head", body.head] : ["--limit", 5]], "to check"),
    ...options,
  });
}

/** Sets or removes the due date. The number 0 stands for an item that a dry run did not make.
 * Unlike PATCH, this route goes by the server's zone. */
export function setDue(
  repo: Repo,
  { noun, number }: ItemRef,
  day: string | null,
): Write<{ due_date: string | null }> {
  return repo.write("POST", at`issues/${number || "NEW"}/deadline`, {
    due_date: day && endOfDay(day),
  }, {
    what: `${day ? "set" : "remove"} the due date of #${number}`,
    check: hint([noun, "view", number], "to check"),
    expects: created(({ due_date }) => (dayOf(due_date) ?? null) === day ? [] : ["due date"]),
  });
}
