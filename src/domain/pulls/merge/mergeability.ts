import { compileGlob, type Repo, unlessForbidden } from "../../../core/mod.ts";
import { can } from "../../../gitea/capabilities.ts";
import { type BranchProtection, findBranch } from "../../../gitea/git/branch.ts";
import { blockers as dependencies } from "../../../gitea/items/dependency.ts";
import { pullTimeline, reference, showsDependencies } from "../../../gitea/items/timeline.ts";
import type { ProtectionRule } from "../../../gitea/protection_rule.ts";
import { protectionOf, ruleOf } from "../../../gitea/pulls/protection.ts";
import { type Pull, reviewsOf, wasTestedBehind } from "../../../gitea/pulls/pull.ts";
import { readDiff } from "../../../gitea/pulls/pull_diff.ts";
import { hasHeadBranch, wasReopened } from "../../../gitea/pulls/pull_head.ts";
import {
  countApprovals,
  listReviews,
  type Review,
  reviewerOf,
  standing,
} from "../../../gitea/pulls/review.ts";
import { hidesDependencies } from "../../../gitea/repo.ts";
import { type Check, checksOf, hasFailed, isOutstanding, MISSING } from "../../checks/check.ts";
import { type Conflicts, conflictsOf } from "./conflict.ts";
import { allowedMethods, askedMethod, type MergeInput, type Method } from "./input.ts";

type Kind =
  | "conflict"
  | "draft"
  | "branch"
  | "permission"
  | "rule"
  | "check"
  | "review"
  | "behind"
  | "dependency";

/** Something that stands against a merge. */
export interface Finding {
  kind: Kind;
  text: string;
  /** Undefined where that depends on what the caller may not read. */
  blocks: boolean | undefined;
  /** A check has failed or a reviewer has asked for changes, so that waiting will not help. */
  rejects?: boolean;
}

export interface Assessment {
  /** Null where it cannot be told. */
  mergeable: boolean | null;
  /** What stops the merge. */
  blockers: Finding[];
  /** What may stop it, for a reason that `unseen` gives. */
  possible: Finding[];
  /** What Gitea would merge past. */
  cautions: Finding[];
  /** What could not be seen. */
  unseen: string[];

  /** The files that conflict. */
  conflicts: string[];
  /** Whether Gitea has yet to catch up with a push or a retarget. */
  testing: boolean;
}

/** Whether the base's rule has a switch on. Undefined where there is a rule and it is hidden. */
type Enforces = (name: keyof ProtectionRule) => boolean | undefined;

function finding(kind: Kind, text: string, blocks: boolean | undefined): Finding {
  return { kind, text, blocks };
}

const UNTESTED = "The server's last test of the branch may be out of date";

/** Without this, a caller goes on to look for a blocker that no request can show. */
const ALL_CLEAR = ". Nothing in sight blocks it, and only a merge can tell more";

export const DEPENDENCIES_UNSEEN = "this token cannot read dependencies";

const HIDDEN_DEPENDENCY = finding("dependency", "hidden dependency", undefined);

export const isFailedCheck = ({ kind, rejects = false }: Finding): boolean =>
  kind === "check" && rejects;

export const isObjection = ({ kind, rejects = false }: Finding): boolean =>
  kind === "review" && rejects;

export function describeCheck(
  { context, required, status, conclusion, unreachable }: Check,
): string {
  if (unreachable) return `required check ${context} missing (the rule reads that as a pattern)`;
  const how = status === MISSING ? "missing" : conclusion === "fail" ? "failed" : "pending";
  return `${required ? "required " : ""}check ${context} ${how}`;
}

/** The check of an owner's or the site's workflow begins with the repository that holds it. */
const SCOPED_CHECK = /^([\w.-]+\/[\w.-]+|scoped:\d+): .* \(\w+\)$/;

/** The checks that a protected branch may wait for although its rule does not name them. */
async function scopedChecks(repo: Repo, checks: readonly Check[]): Promise<Check[]> {
  const found = checks.filter((one) =>
    isOutstanding(one) && !one.required && SCOPED_CHECK.test(one.context)
  );
  return found.length && await can(repo.api, "scopedWorkflows") ? found : [];
}

function reviewFindings(
  reviews: Review[],
  protection: BranchProtection | undefined,
  enforces: Enforces,
): Finding[] {
  const last = standing(reviews);
  const having = (state: Review["state"]): Review[] => last.filter((one) => one.state === state);
  const fresh = countApprovals(reviews, true);
  const ignoresStale = enforces("ignore_stale_approvals");
  const needed = protection?.required_approvals ?? 0;
  const counted = countApprovals(reviews, ignoresStale);
  const missing = counted < needed
    ? [finding("review", `missing approvals (has ${counted} of ${needed})`, true)]
    : fresh < needed && ignoresStale === undefined
    ? [finding("review", `stale approvals (${fresh} of ${needed} are of this head)`, undefined)]
    : [];
  return [
    ...missing,
    ...having("REQUEST_CHANGES").map((review) => ({
      ...finding(
        "review",
        `changes requested by ${reviewerOf(review)}`,
        review.official && enforces("block_on_rejected_reviews"),
      ),
      rejects: true,
    })),
    ...having("REQUEST_REVIEW").map((review) =>
      finding(
        "review",
        `review awaited from ${reviewerOf(review)}`,
        review.official && enforces("block_on_official_review_requests"),
      )
    ),
  ];
}

async function protectedFiles(repo: Repo, pull: Pull, rule?: ProtectionRule): Promise<Finding[]> {
  const patterns = rule?.protected_file_patterns.toLowerCase().split(";")
    .filter((pattern) => pattern.trim())
    .flatMap((pattern) => compileGlob(pattern.trim(), "./") ?? []);
  if (!patterns?.length) return [];
  return (await readDiff(repo, pull.number)).map(({ path }) => path)
    .filter((path) => patterns.some((fits) => fits(path.toLowerCase())))
    .map((path) => finding("rule", `protected file ${path} changed`, true));
}

/** Of an issue that the caller may not read, Gitea sends an empty shell, without a true state. */
async function openDependencies(repo: Repo, pull: Pull): Promise<Finding[] | undefined> {
  const all = await unlessForbidden(dependencies(repo, pull.number), undefined);
  if (hidesDependencies(pull.base.repo)) {
    const events = await unlessForbidden(pullTimeline(repo, pull.number), undefined);
    return events && (showsDependencies(events) ? [HIDDEN_DEPENDENCY] : []);
  }
  return all?.filter(({ state }) => state !== "closed").map((issue) =>
    issue.number && issue.state
      ? finding("dependency", `open dependency ${reference(issue, pull.base.repo.full_name)}`, true)
      : HIDDEN_DEPENDENCY
  );
}

function ownFindings(pull: Pull, base: BranchProtection | undefined): Finding[] {
  const faults: [boolean, Kind, string][] = [
    [pull.draft, "draft", "draft"],
    [pull.base.repo.archived, "branch", "repository archived"],
    [!base, "branch", `base branch ${pull.base.label} deleted`],
    [Boolean(pull.head.label) && !hasHeadBranch(pull), "branch", "head branch deleted"],
    [pull.merge_base === pull.head.sha, "branch", "base has all its commits"],
    [!allowedMethods(pull.base.repo).length, "branch", "no merge method is allowed"],
    [base?.user_can_merge === false, "permission", `you may not merge into ${pull.base.label}`],
  ];
  return faults.filter(([is]) => is).map(([, kind, text]) => finding(kind, text, true));
}

/** Whether being behind blocks: by the rule, or because the branch can only be fast-forwarded. */
async function judgeBehind(
  repo: Repo,
  pull: Pull,
  enforces: Enforces,
  method: Method | undefined,
): Promise<{ found: Finding[]; doubt?: string }> {
  const behind = (blocks?: boolean): Finding[] => [finding("behind", "behind base", blocks)];
  const [usual, other] = method ? [method] : allowedMethods(pull.base.repo);
  const byRule = enforces("block_on_outdated_branch");
  if (usual === "fast-forward-only" && !other) return { found: behind(true) };
  if (byRule && await wasReopened(repo, pull)) return { found: behind(undefined), doubt: UNTESTED };
  if (byRule || usual !== "fast-forward-only") return { found: behind(byRule) };
  const doubt = "the default method, fast-forward-only, needs a branch that is up to date";
  return { found: behind(undefined), doubt };
}

/** Sets our own comparison against Gitea's last test. Gives the finding, and the doubt about it. */
async function judgeConflicts(
  repo: Repo,
  pull: Pull,
  { paths, complete }: Conflicts,
): Promise<{ found: Finding[]; doubt?: string }> {
  const conflict = (blocks?: true): Finding[] => [finding("conflict", "conflict", blocks)];
  const uncompared = complete ? undefined : "some files were not compared for conflicts";
  if (!paths.length && complete) return { found: [] };
  if (!pull.mergeable) {
    if (paths.length) return { found: conflict(true), doubt: uncompared };
    return pull.draft ? { found: [], doubt: uncompared } : {
      found: conflict(undefined),
      doubt: "The server sees a conflict, or is still testing the branch",
    };
  }
  const isUntested = await wasReopened(repo, pull);
  if (paths.length && isUntested) return { found: conflict(true), doubt: uncompared };
  if (!paths.length && !isUntested) return { found: [] };
  return { found: conflict(undefined), doubt: UNTESTED };
}

async function gather(repo: Repo, pull: Pull, method?: Method): Promise<Assessment> {
  const protecting = protectionOf(repo, pull);
  const ruling = protecting.then((protection) => protection && ruleOf(repo, protection));
  const comparing = conflictsOf(repo, pull);
  const [base, protection, rule, checks, reviews, waitsOn, compared, conflict, files] =
    await Promise.all([
      findBranch(repo, pull.base.label),
      protecting,
      ruling,
      checksOf(repo, pull),
      // A rule may wait for a request to a deleted account, of which a list's item shows no sign.
      Promise.all([protecting, reviewsOf(repo, pull)])
        .then(([isProtected, shown]) => isProtected ? listReviews(repo, pull.number) : shown),
      openDependencies(repo, pull),
      comparing,
      comparing.then((conflicts) => judgeConflicts(repo, pull, conflicts)),
      ruling.then((rule) => protectedFiles(repo, pull, rule)),
    ]);
  const { paths, lagging = false } = compared;
  const enforces: Enforces = (name) => protection ? rule && Boolean(rule[name]) : false;
  const behind = wasTestedBehind(pull) && !lagging
    ? await judgeBehind(repo, pull, enforces, method)
    : undefined;
  const scoped = protection ? await scopedChecks(repo, checks) : [];
  const demands = [
    rule?.require_signed_commits && "the merge must be signed",
    rule?.block_on_codeowner_reviews && "code owners must approve",
  ].filter((text) => typeof text === "string");
  const findings = [
    ...conflict.found,
    ...ownFindings(pull, base),
    ...checks.filter(isOutstanding).map((one) => ({
      ...finding("check", describeCheck(one), scoped.includes(one) ? undefined : one.required),
      rejects: hasFailed(one),
    })),
    ...reviewFindings(reviews, protection, enforces),
    ...behind?.found ?? [],
    ...files,
    ...demands.map((text) => finding("rule", text, undefined)),
    ...waitsOn ?? [],
  ];
  const blockers = findings.filter(({ blocks }) => blocks);
  const possible = findings.filter(({ blocks }) => blocks === undefined);
  const hasEnded = blockers.some(({ kind }) => kind === "branch");
  const testing = !base || lagging ||
    (!pull.mergeable && !pull.draft && !paths.length && !hasEnded);
  const isHidden = protection !== undefined && !rule;
  const unseen = [
    conflict.doubt ?? (testing && base && "The server is still testing the branch"),
    isHidden && (possible.length || !blockers.length) &&
    `only admins can read the rule of ${pull.base.label}`,
    behind?.doubt !== conflict.doubt && behind?.doubt,
    demands.length &&
    `The server tells only at the merge whether this is met: ${demands.join("; ")}`,
    scoped.length && "the API does not say which of an owner's workflows are required",
    possible.includes(HIDDEN_DEPENDENCY) && "the state of a dependency is hidden",
    !waitsOn && DEPENDENCIES_UNSEEN,
  ].filter((text) => typeof text === "string");
  if (isHidden && unseen.length === 1 && !blockers.length && !possible.length) {
    unseen[0] += ALL_CLEAR;
  }
  return {
    mergeable: blockers.length ? false : unseen.length ? null : true,
    blockers,
    possible,
    cautions: findings.filter(({ blocks, kind }) => blocks === false && kind !== "behind"),
    unseen,
    conflicts: paths,
    testing,
  };
}

/** Several fields show one assessment, and its reads of the diff are not shared. */
const assessed = new WeakMap<Pull, Map<Method | undefined, Promise<Assessment>>>();

/** Whether an open PR can merge, by this method or by any, and all that stands against it. */
export function assess(repo: Repo, pull: Pull, method?: Method): Promise<Assessment> {
  if (!assessed.has(pull)) assessed.set(pull, new Map());
  const byMethod = assessed.get(pull)!;
  if (!byMethod.has(method)) byMethod.set(method, gather(repo, pull, method));
  return byMethod.get(method)!;
}

/** The same for the method of one call, which matters only to a branch that is behind. */
export function assessMerge(repo: Repo, pull: Pull, input: MergeInput): Promise<Assessment> {
  const method = askedMethod(input) ?? allowedMethods(pull.base.repo)[0];
  return assess(repo, pull, wasTestedBehind(pull) ? method : undefined);
}
