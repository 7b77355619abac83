import { at, type Body, type Endpoint, hint, type Repo, type Write } from "../core/mod.ts";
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
export function editItem<T>(repo: Repo, thread: ItemRef, body: Body, what: string): Write<T> {
  return repo.write("PATCH", itemEndpoint(thread), body, {
    what,
    check: hint([thread.noun, "view", thread.number], "to check"),
    never200: true,
  });
}

/** Whether a PR's PATCH would take this field for no change, so that its issue's must clear it. */
export function clearsOnlyAsIssue({ noun }: ItemRef, [key, value]: [string, unknown]): boolean {
  return noun === "pr" && ["assignee", "milestone"].includes(key) && !value;
}
