import { globMatcher, type Repo, unlessForbidden } from "../../../core/mod.ts";
import { blockers as dependencies } from "../../../gitea/dependency.ts";
import {
  type BranchProtection,
  protectionOf,
  type Rule,
  ruleOf,
} from "../../../gitea/protection.ts";
import { isBehind, type Pull, reviewsOf } from "../../../gitea/pull.ts";
import { readDiff } from "../../../gitea/pull_diff.ts";
import { hasHeadBranch } from "../../../gitea/pull_head.ts";
import { type Review, reviewerOf, standing } from "../../../gitea/review.ts";
import { reference } from "../../../gitea/timeline.ts";
import { type Check, checksOf, isOutstanding, MISSING } from "../../checks/check.ts";
import { conflictsOf } from "./conflict.ts";

type Kind = "conflict" | "draft" | "branch" | "check" | "review" | "behind" | "dependency";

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
  /** What stops the merge, or may. */
  blockers: Finding[];
  /** What Gitea would merge past. */
  cautions: Finding[];
  /** What could not be seen. */
  unseen: string[];
  /** The part of `unseen` that names the blockers that may not block. */
  doubt: string | undefined;
  /** The files that conflict. */
  conflicts: string[];
  /** Whether Gitea has yet to find a branch mergeable in which no conflict was shown. */
  testing: boolean;
}

/** Whether the base's rule has a switch on. Undefined where there is a rule and it is hidden. */
type Enforces = (name: keyof Rule) => boolean | undefined;

function finding(kind: Kind, text: string, blocks: boolean | undefined): Finding {
  return { kind, text, blocks };
}

export const isFailedCheck = ({ kind, rejects = false }: Finding): boolean =>
  kind === "check" && rejects;

export const isObjection = ({ kind, rejects = false }: Finding): boolean =>
  kind === "review" && rejects;

export function describeCheck({ context, required, status, conclusion }: Check): string {
  const how = status === MISSING ? "missing" : conclusion === "fail" ? "failed" : "pending";
  return `${required ? "required " : ""}check ${context} ${how}`;
}

function reviewFindings(
  reviews: Review[],
  protection: BranchProtection | undefined,
  enforces: Enforces,
): Finding[] {
  const last = standing(reviews);
  const having = (state: Review["state"]): Review[] => last.filter((one) => one.state === state);
  const approvals = having("APPROVED").filter(({ official }) => official);
  const fresh = approvals.filter(({ stale }) => !stale).length;
  const ignoresStale = enforces("ignore_stale_approvals");
  const needed = protection?.required_approvals ?? 0;
  const counted = ignoresStale ? fresh : approvals.length;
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

async function protectedFiles(repo: Repo, pull: Pull, rule: Rule | undefined): Promise<Finding[]> {
  const patterns = rule?.protected_file_patterns.toLowerCase().split(";")
    .filter((pattern) => pattern.trim()).map((pattern) => globMatcher(pattern.trim(), "./"));
  if (!patterns?.length) return [];
  return (await readDiff(repo, pull.number)).map(({ path }) => path)
    .filter((path) => patterns.some((fits) => fits(path.toLowerCase())))
    .map((path) => finding("branch", `protected file ${path} changed`, true));
}

/** Undefined for a token without the issue scope. */
async function openDependencies(repo: Repo, pull: Pull): Promise<Finding[] | undefined> {
  const all = await unlessForbidden(dependencies(repo, pull.number), undefined);
  return all?.filter(({ state }) => state === "open").map((issue) => {
    const name = issue.number ? reference(issue, pull.base.repo.full_name) : "(hidden)";
    return finding("dependency", `open dependency ${name}`, true);
  });
}

function ownFindings(pull: Pull): Finding[] {
  const faults: [boolean, Kind, string][] = [
    [pull.draft, "draft", "draft"],
    [pull.base.repo.archived, "branch", "repository archived"],
    [Boolean(pull.head.label) && !hasHeadBranch(pull), "branch", "head branch deleted"],
    [isBehind(pull) && pull.merge_base === pull.head.sha, "branch", "base has all its commits"],
  ];
  return faults.filter(([is]) => is).map(([, kind, text]) => finding(kind, text, true));
}

async function gather(repo: Repo, pull: Pull): Promise<Assessment> {
  const protecting = protectionOf(repo, pull);
  const ruling = protecting.then((protection) => protection && ruleOf(repo, protection));
  const [protection, rule, checks, reviews, waitsOn, conflicts, files] = await Promise.all([
    protecting,
    ruling,
    checksOf(repo, pull),
    reviewsOf(repo, pull),
    openDependencies(repo, pull),
    conflictsOf(repo, pull),
    ruling.then((rule) => protectedFiles(repo, pull, rule)),
  ]);
  const enforces: Enforces = (name) => protection ? rule && Boolean(rule[name]) : false;
  const conflicted = conflicts.paths.length > 0 || (!conflicts.complete && !pull.draft);
  const findings = [
    ...conflicted ? [finding("conflict", "conflict", true)] : [],
    ...ownFindings(pull),
    ...checks.filter(isOutstanding).map((one) => ({
      ...finding("check", describeCheck(one), one.required),
      rejects: one.conclusion === "fail",
    })),
    ...reviewFindings(reviews, protection, enforces),
    ...isBehind(pull)
      ? [finding("behind", "behind base", enforces("block_on_outdated_branch"))]
      : [],
    ...files,
    ...waitsOn ?? [],
    ...protection?.user_can_merge === false
      ? [finding("branch", `you may not merge into ${pull.base.label}`, false)]
      : [],
  ];
  const doubtful = findings.filter(({ blocks }) => blocks === undefined).map(({ text }) => text);
  const blocked = findings.some(({ blocks }) => blocks);
  const testing = !pull.mergeable && !pull.draft && !conflicts.paths.length;
  const hidden = `only admins can read the rule of ${pull.base.label}`;
  const doubt = doubtful.length
    ? `${hidden}, so these may not block: ${doubtful.join("; ")}`
    : undefined;
  return {
    mergeable: blocked ? false : testing || doubtful.length || !waitsOn ? null : true,
    blockers: findings.filter(({ blocks }) => blocks !== false),
    cautions: findings.filter(({ blocks, kind }) => blocks === false && kind !== "behind"),
    unseen: [
      testing &&
      (conflicted
        ? "the conflict is not confirmed: Gitea may still be testing the branch"
        : "Gitea is still testing the branch"),
      !conflicts.complete && (conflicts.paths.length || pull.draft) &&
      "some files were not compared for conflicts",
      doubt,
      protection && !rule && !blocked && !doubtful.length && `${hidden}, which may protect files`,
      !waitsOn && "this token cannot read dependencies",
    ].filter((text) => typeof text === "string"),
    doubt,
    conflicts: conflicts.paths,
    testing,
  };
}

/** The blockers that are certain, and that Gitea's test of the branch will not lift. */
export function firmBlockers({ blockers, testing }: Assessment): Finding[] {
  return blockers.filter(({ kind, blocks }) => blocks && !(testing && kind === "conflict"));
}

/** Several fields show one assessment, and its reads of the diff are not shared. */
const assessed = new WeakMap<Pull, Promise<Assessment>>();

/** Whether an open PR can merge, and all that stands against it. */
export function assess(repo: Repo, pull: Pull): Promise<Assessment> {
  if (!assessed.has(pull)) assessed.set(pull, gather(repo, pull));
  return assessed.get(pull)!;
}
