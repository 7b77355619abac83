import {
  type Answer,
  type Body,
  choice,
  each,
  hasStatus,
  type ItemReference,
  type Outcome,
  plan,
  type Repo,
  row,
} from "../../core/mod.ts";
import { getIssue, type Issue } from "../../gitea/items/issue.ts";
import { checkPinLimit, MARKS, setMark } from "../../gitea/items/issue_admin.ts";
import { issueFields } from "./fields.ts";

/** Locks or pins issues, or undoes that. */
export function mark(
  repo: Repo,
  numbers: readonly ItemReference[],
  kind: keyof typeof MARKS,
  on: boolean,
  body?: Body,
): Outcome {
  const { field, has } = MARKS[kind];
  const batch = each("issues", numbers, async ({ number }): Promise<Outcome> => {
    const answer = (issue: Issue, message?: string): Answer => ({
      block: "issue",
      data: row(issueFields, issue, ["number", "state"], { also: { [field]: on, message } }),
    });
    const already = `Already ${on ? "" : "un"}${field}`;
    const before = await getIssue(repo, number, kind === "pin" ? "view" : on ? "lock" : "unlock");
    if (has(before) === on) return answer(before, already);
    const write = setMark(repo, number, kind, on, body);
    return plan([write], async () => answer(await getIssue(repo, number)), async (error) => {
      if (kind !== "pin" || !on || !hasStatus(error, 400, 500)) throw error;
      const now = await getIssue(repo, number).catch(() => Promise.reject(error));
      if (has(now)) return answer(now, already);
      await checkPinLimit(repo);
      throw error;
    });
  });
  // Gitea shows pins in the order in which they arrive, and refuses those that come past its limit.
  return kind === "pin" && on ? { ...batch, stages: batch.jobs.map((_, at) => at) } : batch;
}

const REASONS = {
  off_topic: "Off-topic",
  resolved: "Resolved",
  spam: "Spam",
  too_heated: "Too heated",
};

export const lockReasonFlag = choice("Why", ["off_topic", "resolved", "spam", "too_heated"]);

/** The body of the request that locks. */
export function lockBody(reason: keyof typeof REASONS | undefined): Body {
  return { lock_reason: reason ? REASONS[reason] : "" };
}
