import {
  at,
  AxiError,
  type Body,
  created,
  hint,
  type Repo,
  slot,
  type Write,
} from "../../core/mod.ts";
import { needs } from "../capabilities.ts";
import { removal } from "../removal.ts";
import type { Issue } from "./issue.ts";
import { getItem, type ItemRef } from "./item.ts";

// Locking, pinning and deleting issues.

/** The states that an issue can be put in and taken out of, each by a route of its own. */
export const MARKS = {
  lock: { field: "locked", method: "PUT", has: (issue: Issue): boolean => issue.is_locked },
  pin: { field: "pinned", method: "POST", has: (issue: Issue): boolean => issue.pin_order > 0 },
} as const;

/** Locks or pins an issue, or undoes that. Gitea's reply is empty, so the issue is read back. */
export function setMark(
  repo: Repo,
  number: number,
  kind: keyof typeof MARKS,
  on: boolean,
  body?: Body,
  noun: ItemRef["noun"] = "issue",
): Write {
  const { field, method, has } = MARKS[kind];
  return repo.write(on ? method : "DELETE", at`issues/${number}/${kind}`, body, {
    what: `${on ? "" : "un"}${kind} #${number}`,
    check: hint([noun, "view", number, "--only", field], "to check"),
    lacking: kind === "lock" ? needs("lockIssue") : undefined,
    expects: created(async () =>
      has(await getItem(repo, { noun: "issue", number })) === on ? [] : [field]
    ),
  });
}

export function deleteIssue(repo: Repo, number: number): Write {
  const check = hint(["issue", "view", number], "to check");
  return removal(repo, at`issues/${number}`, `delete #${number}`, check);
}

/** Gitea answers a pin past its limit with a bare 500. */
export async function checkPinLimit(repo: Repo): Promise<void> {
  const [allowed, pinned] = await Promise.all([
    repo.get<{ issues: boolean }>(at`new_pin_allowed`),
    repo.whole<Issue>(at`issues/pinned`),
  ]);
  if (allowed.issues) return;
  const taken = pinned.map(({ number }) => `#${number}`).join(", ") || "none";
  throw new AxiError("CONFLICT", `No more issues can be pinned (pinned: ${taken})`, [
    hint(["issue", "unpin", slot("number")], "to make room"),
  ]);
}
