import {
  aka,
  compileGlob,
  field,
  type Fields,
  type Matcher,
  prefetch,
  type Repo,
  time,
  yesNo,
} from "../../core/mod.ts";
import { can } from "../../gitea/capabilities.ts";
import type { BranchProtection } from "../../gitea/git/branch.ts";
import { type CommitStatus, listStatuses } from "../../gitea/git/status.ts";
import { checksOfRule } from "../../gitea/protection_rule.ts";
import { protectionOf } from "../../gitea/pulls/protection.ts";
import type { Pull } from "../../gitea/pulls/pull.ts";
import { headSha } from "../../gitea/pulls/pull_head.ts";

export type Conclusion = "pass" | "fail" | "skip" | "pending";

/** A status, or in place of one a required check that has not reported. */
export interface Check extends CommitStatus {
  conclusion: Conclusion;
  required: boolean;
  /** No report can ever satisfy it, so waiting is useless. */
  unreachable?: boolean;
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
  conclusion: field((check: Check) => check.conclusion),
  required: yesNo((check: Check) => check.required),
  description: field((check) => check.description || null),
  status: aka(field((check: Check) => check.status), "state"),
  url: field((check: Check) => check.target_url || null),
  updated_at: time((check: Check) => check.updated_at),
} satisfies Fields<Check>;

/** Gitea reports a cancelled job as a failure. */
function conclusionOf({ status }: CommitStatus, warningFails: boolean): Conclusion {
  if (status === "skipped") return "skip";
  if (status === "warning") return warningFails ? "fail" : "pass";
  if (status === "success") return "pass";
  return status === "failure" || status === "error" ? "fail" : "pending";
}

interface Requirement {
  name: string;
  fits: Matcher;
}

/**
 * Gitea reads each name as a glob, and drops a malformed one unless all are. A rule that names no
 * check requires every one, and that there be one.
 */
function requirementsOf(protection: BranchProtection | undefined): Requirement[] {
  const names = checksOfRule(protection ?? {});
  const sound = names.flatMap((name) => {
    const fits = compileGlob(name);
    return fits ? { name, fits } : [];
  });
  return sound.length ? sound : names.map((name) => ({ name, fits: () => false }));
}

function missingCheck(name: string, statuses: readonly CommitStatus[]): Check {
  const unreachable = statuses.some(({ context }) => context === name);
  return {
    context: name,
    status: MISSING,
    description: unreachable
      ? "The rule reads this name as a pattern, which the check does not fit"
      : "Has not reported",
    target_url: "",
    conclusion: "pending",
    required: true,
    unreachable,
  };
}

/** A status as a check, whose link is absolute. */
export function asCheck(
  { api }: Repo,
  status: CommitStatus,
  conclusion: Conclusion,
  required: boolean,
): Check {
  const sentUrl = status.target_url;
  const origin = sentUrl.startsWith("/") ? new URL(api.login.url).origin : "";
  return { ...status, sentUrl, target_url: origin + sentUrl, conclusion, required };
}

/** The checks of a commit. One that `protection` requires and that has not reported is pending. */
export async function commitChecks(
  repo: Repo,
  sha: string,
  protection?: Promise<BranchProtection | undefined>,
): Promise<Check[]> {
  const [statuses, required] = await Promise.all([
    listStatuses(repo, sha),
    protection?.then(requirementsOf) ?? [] as Requirement[],
  ]);
  const warningFails = statuses.some(({ status }) => status === "warning") &&
    await can(repo.api, "warningFails");
  return [
    ...statuses.map((status) =>
      asCheck(
        repo,
        status,
        conclusionOf(status, warningFails),
        required.some(({ fits }) => fits(status.context)),
      )
    ),
    ...required.filter(({ fits }) => !statuses.some(({ context }) => fits(context)))
      .map(({ name }) => missingCheck(name, statuses)),
  ];
}

/** The checks of a PR's head. */
export async function checksOf(repo: Repo, pull: Pull): Promise<Check[]> {
  return await commitChecks(repo, await headSha(repo, pull), protectionOf(repo, pull));
}

/** `checksOf`, where an ended PR's are `required` by today's rule too. None of its is still to come. */
export async function ruledChecksOf(repo: Repo, pull: Pull): Promise<Check[]> {
  const protection = protectionOf(repo, { ...pull, state: "open" });
  prefetch(protection);
  const checks = await commitChecks(repo, await headSha(repo, pull), protection);
  return checks.filter(({ status }) => pull.state === "open" || status !== MISSING);
}

export function hasFailed({ conclusion }: Check): boolean {
  return conclusion === "fail";
}

/** Whether waiting may bring a result. */
export function isToCome({ conclusion, unreachable }: Check): boolean {
  return conclusion === "pending" && !unreachable;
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
