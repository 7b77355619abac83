import { aka, field, type Fields, globMatcher, type Repo, time, yesNo } from "../../core/mod.ts";
import { type BranchProtection, protectionOf } from "../../gitea/protection.ts";
import type { Pull } from "../../gitea/pull.ts";
import { headSha } from "../../gitea/pull_head.ts";
import { type CommitStatus, listStatuses } from "../../gitea/status.ts";

export type Conclusion = "pass" | "fail" | "skip" | "pending";

/** A status, or in place of one a required check that has not reported. */
export interface Check extends CommitStatus {
  conclusion: Conclusion;
  required: boolean;
}

/** Counts, with the names of the checks that failed. */
export type Tally = {
  state: "pass" | "fail" | "pending" | "none";
  passed: number;
  failed: number;
  skipped: number;
  pending: number;
  total: number;
  failing: string[];
};

export const MISSING = "missing";

export const checkFields = {
  name: field((check) => check.context),
  conclusion: aka(field((check: Check) => check.conclusion), "bucket"),
  required: aka(yesNo((check: Check) => check.required), "isRequired"),
  description: field((check) => check.description || null),
  status: aka(field((check: Check) => check.status), "state"),
  url: aka(field((check: Check) => check.target_url || null), "link", "detailsUrl", "targetUrl"),
  updated_at: aka(time((check: Check) => check.updated_at), "completedAt"),
} satisfies Fields<Check>;

/** Gitea 1.25 reports a cancelled job as a failure, and lets a `warning` pass. */
function conclusionOf({ status }: CommitStatus): Conclusion {
  if (status === "skipped") return "skip";
  if (status === "success" || status === "warning") return "pass";
  return status === "failure" || status === "error" ? "fail" : "pending";
}

/** A rule that names no check requires every one, and that there be one. */
function requiredPatterns(protection: BranchProtection | undefined): string[] {
  if (!protection?.enable_status_check) return [];
  return protection.status_check_contexts?.length ? protection.status_check_contexts : ["*"];
}

/** The checks of a PR's head. A required one that has not reported is pending. */
export async function checksOf(repo: Repo, pull: Pull): Promise<Check[]> {
  const [statuses, protection] = await Promise.all([
    headSha(repo, pull).then((sha) => listStatuses(repo, sha)),
    protectionOf(repo, pull),
  ]);
  const patterns = requiredPatterns(protection).map((name) => ({ name, fits: globMatcher(name) }));
  const missing = patterns.filter(({ fits }) => !statuses.some(({ context }) => fits(context)));
  return [
    ...statuses.map((status) => ({
      ...status,
      target_url: status.target_url.startsWith("/")
        ? new URL(repo.api.login.url).origin + status.target_url
        : status.target_url,
      conclusion: conclusionOf(status),
      required: patterns.some(({ fits }) => fits(status.context)),
    })),
    ...missing.map(({ name }): Check => ({
      context: name,
      status: MISSING,
      description: "Has not reported",
      target_url: "",
      conclusion: "pending",
      required: true,
    })),
  ];
}

/** Whether a check has failed or is still to come. */
export function isOutstanding({ conclusion }: Check): boolean {
  return conclusion === "fail" || conclusion === "pending";
}

export function namesWith(checks: readonly Check[], wanted: Conclusion): string[] {
  return checks.filter(({ conclusion }) => conclusion === wanted).map(({ context }) => context);
}

export function tally(checks: readonly Check[]): Tally {
  const failing = namesWith(checks, "fail");
  const pending = namesWith(checks, "pending").length;
  return {
    state: failing.length ? "fail" : pending ? "pending" : checks.length ? "pass" : "none",
    passed: namesWith(checks, "pass").length,
    failed: failing.length,
    skipped: namesWith(checks, "skip").length,
    pending,
    total: checks.length,
    failing,
  };
}

export function describeTally({ passed, failed, skipped, pending, total }: Tally): string {
  if (!total) return "0 passed, 0 failed — this PR has no CI checks configured";
  return [
    `${passed} passed`,
    `${failed} failed`,
    skipped && `${skipped} skipped`,
    pending && `${pending} pending`,
    `${total} total`,
  ].filter(Boolean).join(", ");
}
