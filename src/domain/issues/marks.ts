import {
  type Answer,
  at,
  AxiError,
  type Body,
  confirmedByStatus,
  each,
  hasStatus,
  hint,
  type ItemReference,
  type Outcome,
  plan,
  type Repo,
  row,
  slot,
} from "../../core/mod.ts";
import { getIssue, type Issue } from "../../gitea/issue.ts";
import { issueFields } from "./fields.ts";

const MARKS = {
  lock: { field: "locked", method: "PUT", has: (issue: Issue): boolean => issue.is_locked },
  pin: { field: "pinned", method: "POST", has: (issue: Issue): boolean => issue.pin_order > 0 },
} as const;

/** Gitea answers a pin past its limit with a bare 500. */
async function checkPinLimit(repo: Repo): Promise<void> {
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

/** Locks, pins, or undoes that. Gitea's replies are empty, so each issue is read back. */
export function mark(
  repo: Repo,
  numbers: readonly ItemReference[],
  kind: keyof typeof MARKS,
  on: boolean,
  body?: Body,
): Outcome {
  const { field, method, has } = MARKS[kind];
  const not = on ? "" : "un";
  return each("issues", numbers, async ({ number }): Promise<Outcome> => {
    const answer = (issue: Issue, message?: string): Answer => ({
      block: "issue",
      data: row(issueFields, issue, ["number", "state"], { also: { [field]: on, message } }),
    });
    const already = `Already ${not}${field}`;
    const before = await getIssue(repo, number);
    if (has(before) === on) return answer(before, already);
    const write = repo.write(on ? method : "DELETE", at`issues/${number}/${kind}`, body, {
      what: `${not}${kind} #${number}`,
      check: hint(["issue", "view", number, "--only", field], "to check"),
      expects: confirmedByStatus,
    });
    return plan([write], async () => {
      const after = await getIssue(repo, number);
      if (has(after) !== on) throw new AxiError("UNKNOWN", `Gitea did not ${write.what}`);
      return answer(after);
    }, async (error) => {
      if (kind !== "pin" || !on || !hasStatus(error, 400, 500)) throw error;
      const now = await getIssue(repo, number).catch(() => Promise.reject(error));
      if (has(now)) return answer(now, already);
      await checkPinLimit(repo);
      throw error;
    });
  });
}
