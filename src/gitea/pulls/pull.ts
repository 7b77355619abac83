import {
  at,
  AxiError,
  fix,
  type Head,
  hint,
  isMissing,
  type ListOptions,
  type Page,
  type Repo,
  sameName,
  withQuery,
} from "../../core/mod.ts";
import { type Commit, listCommits } from "../git/commit.ts";
import { listComments } from "../items/comment.ts";
import type { Issue } from "../items/issue.ts";
import type { ItemBase } from "../items/item.ts";
import { mayBeOrgOwned, type Repository } from "../repo.ts";
import type { User } from "../user.ts";
import { protectionOf, ruleOf } from "./protection.ts";
import { decide, type Decision, listReviews, type Review } from "./review.ts";

/** One end of a PR. */
export interface PullEnd {
  /** The branch's name. It survives the branch, whose `ref` then becomes `refs/pull/N/head`. */
  label: string;
  ref: string;
  sha: string;
  repo_id: number;
  /** Null where a fork was deleted. */
  repo: Repository | null;
}

export interface Pull extends ItemBase {
  draft: boolean;
  /** False for a conflict, for a draft, and while Gitea tests the branch. */
  mergeable: boolean;
  merged: boolean;
  merged_at: string | null;
  merged_by: User | null;
  merge_commit_sha: string | null;
  merge_base: string;
  allow_maintainer_edit: boolean;
  head: PullEnd;
  base: PullEnd & { repo: Repository };
  /** Past reviewers too, and null for a deleted one. A list's items lack those, and who only commented. */
  requested_reviewers: (User | null)[] | null;
  /** How many reviews were submitted, whoever gave them. It is left out for none. */
  review_comments?: number;
  /** Null in a list's items. */
  requested_reviewers_teams: { name: string }[] | null;
  /** These three are not in a list's items. */
  additions?: number;
  deletions?: number;
  changed_files?: number;
}

/** Whether it is an item of a list, and not the reply to the PR's own request. */
export function isListed({ changed_files }: Pull): boolean {
  return changed_files === undefined;
}

/** A PR's state, or an issue's, from either kind of reply. */
export function stateOf(item: Pull | Issue): "open" | "closed" | "merged" {
  return ("head" in item ? item : item.pull_request)?.merged ? "merged" : item.state;
}

export function isFromFork({ head, base }: Pull): boolean {
  return head.repo_id !== base.repo_id;
}

/** Gitea forgets who owned a deleted fork, so that is taken to be the PR's author. */
function headOwner({ head, user }: Pull): string {
  return (head.repo?.owner ?? user).login;
}

/** Whether a PR is from this branch. One without an owner is the repository's own. */
export function isFromHead(pull: Pull, { owner, branch }: Head): boolean {
  return pull.head.label === branch &&
    (owner ? sameName(headOwner(pull), owner) : !isFromFork(pull));
}

export function isFromDefaultBranch({ head }: Pull): boolean {
  return head.label === head.repo?.default_branch;
}

/** Whether it was made by a push to `refs/for/`, so that it never had a branch. */
export function isPushedForReview({ head }: Pull): boolean {
  return head.label === "";
}

/** The head as `pr create --head` takes it: `branch`, or `owner:branch` for a fork. */
export function headName(pull: Pull): string {
  const { label, ref } = pull.head;
  return isFromFork(pull) ? `${headOwner(pull)}:${label}` : label || ref;
}

/**
 * The base's commit that a PR stands against. Gitea's `base.sha` is the branch's tip of today, which
 * has a merged PR's own commits, and its lists and its view disagree on it for a deleted branch.
 * An open PR's `merge_base` is, for a moment after a push, still that of the earlier head.
 */
export function baseSha({ state, base, merge_base }: Pull): string {
  return state === "open" && base.sha || merge_base;
}

/** Whether the base has moved on from `merge_base`. Only `isBehind` is right straight after a push. */
export function wasTestedBehind({ merge_base, base }: Pull): boolean {
  return Boolean(merge_base && base.sha) && merge_base !== base.sha;
}

/** A list's items leave out the teams that were asked. Only an organisation's repository has any. */
export async function mayAwaitTeam(
  repo: Repo,
  { requested_reviewers_teams: teams }: Pull,
): Promise<boolean> {
  return teams ? teams.length > 0 : await mayBeOrgOwned(repo);
}

function hasReviewers(
  { requested_reviewers: users, requested_reviewers_teams: teams, review_comments }: Pull,
): boolean {
  return Boolean(users?.length || teams?.length || review_comments);
}

/**
 * Only for a decision, since it makes no request for a PR that shows no reviewer. A list's items
 * show no sign of a request to an account that was deleted.
 */
export async function reviewsOf(repo: Repo, pull: Pull): Promise<Review[]> {
  const mayHave = hasReviewers(pull) || await mayAwaitTeam(repo, pull);
  return mayHave ? await listReviews(repo, pull.number) : [];
}

/**
 * The reviewers' decision, given the approvals that the base requires. It is unknown where it
 * depends on whether stale approvals count, which only an admin may read.
 */
export async function decisionOn(repo: Repo, pull: Pull): Promise<Decision> {
  const protecting = protectionOf(repo, pull);
  // Without any reviewer, approvals that are needed are missing, whichever team was asked.
  if (!hasReviewers(pull) && (await protecting)?.required_approvals) return "required";
  const [reviews, protection] = await Promise.all([reviewsOf(repo, pull), protecting]);
  const needed = protection?.required_approvals ?? 0;
  const decision = decide(reviews, needed);
  if (decision === decide(reviews, needed, true)) return decision;
  const rule = await ruleOf(repo, protection!);
  return rule ? decide(reviews, needed, rule.ignore_stale_approvals) : "unknown";
}

/** Gitea's own count takes in the reviews, from the first comment on. */
export async function commentCount(pull: Pull | Issue, repo: Repo): Promise<number> {
  return pull.comments && (await listComments(repo, pull.number)).length;
}

/** A PR. An issue's number is `NOT_FOUND`, with the command that reads the issue. */
export async function getPull(repo: Repo, number: number): Promise<Pull> {
  const missing = `Pull request #${number} does not exist`;
  try {
    const help = [hint(["pr", "list", "--state", "all"], "to see which do")];
    // Gitea leaves the sizes out where it has no head to measure, and only a list's item may lack them.
    return { changed_files: 0, ...await repo.get<Pull>(at`pulls/${number}`, { missing, help }) };
  } catch (thrown) {
    if (!isMissing(thrown)) throw thrown;
    if (!await repo.find(at`issues/${number}`).catch(() => undefined)) throw thrown;
    const help = [hint(["issue", "view", number], "to see it")];
    throw new AxiError("NOT_FOUND", `${missing}: it is an issue`, help, thrown.failure);
  }
}

export function findPull(repo: Repo, number: number): Promise<Pull | undefined> {
  return repo.find<Pull>(at`pulls/${number}`);
}

/** What Gitea's list of PRs can filter and sort by. Labels and milestones go by id. */
export type PullFilters = {
  state: "open" | "closed" | "all";
  /** Newest first by default. */
  sort?: "recentupdate" | "recentclose";
  /** Of several, Gitea would give PRs with any, and some of them twice. */
  labels?: number;
  poster?: string;
  milestone?: number;
  base_branch?: string;
};

export function listPulls(
  repo: Repo,
  filters: PullFilters,
  options?: ListOptions<Pull>,
): Promise<Page<Pull>> {
  // Forgejo's name for the filter is `base`, and each server passes over the other's.
  return repo.list(withQuery(at`pulls`, { ...filters, base: filters.base_branch }), options);
}

/** The open PRs that are `wanted`, newest first, into this base or into any. */
export async function listOpenPulls(
  repo: Repo,
  wanted: (pull: Pull) => boolean,
  base?: string,
  limit?: number,
): Promise<Pull[]> {
  const keep = (pull: Pull): boolean => (!base || pull.base.label === base) && wanted(pull);
  return (await listPulls(repo, { state: "open", base_branch: base }, { keep, limit })).items;
}

/** The newest of them. */
export async function findOpenPull(
  repo: Repo,
  wanted: (pull: Pull) => boolean,
  base?: string,
): Promise<Pull | undefined> {
  return (await listOpenPulls(repo, wanted, base, 1))[0];
}

/** Refuses what only an open PR can do. */
export function mustBeOpen(pull: Pull): void {
  if (pull.state === "open") return;
  const help = pull.merged || !pull.head.repo ? [] : [fix(["pr", "reopen", pull.number])];
  throw new AxiError("CONFLICT", `Pull request #${pull.number} is ${stateOf(pull)}`, help);
}

/**
 * Oldest first. Gitea's own list goes by the base's name, which a tag may share, and which may have
 * been deleted, or have got a closed PR's commits since.
 */
export async function listPullCommits(repo: Repo, pull: Pull): Promise<Commit[]> {
  const not = baseSha(pull) || undefined;
  return (await listCommits(repo, { ref: `refs/pull/${pull.number}/head`, not })).items.reverse();
}

/** Gitea cannot filter PRs by head, so the last updated are read, `reach` at the most. */
export async function recentPulls(
  repo: Repo,
  state: "closed" | "all",
  reach: number,
  options: Pick<ListOptions<Pull>, "keep" | "limit">,
): Promise<{ pulls: Pull[]; isCut: boolean }> {
  let read = 0;
  const until = (): boolean => ++read > reach;
  const { items } = await listPulls(repo, { state, sort: "recentupdate" }, { ...options, until });
  return { pulls: items, isCut: read > reach };
}

/** The latest merged PR that `wants`, among two pages of closed ones. */
export async function findMergedPull(
  repo: Repo,
  wants: (pull: Pull) => boolean,
): Promise<Pull | undefined> {
  const keep = (pull: Pull): boolean => pull.merged && wants(pull);
  return (await recentPulls(repo, "closed", 99, { keep, limit: 1 })).pulls[0];
}
