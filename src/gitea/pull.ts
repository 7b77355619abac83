import {
  at,
  AxiError,
  type Body,
  fix,
  hasStatus,
  hint,
  type Repo,
  sameName,
  type Write,
} from "../core/mod.ts";
import { listComments } from "./comment.ts";
import { editItem, type Metadata } from "./item.ts";
import { protectionOf } from "./protection.ts";
import type { Repository } from "./repo.ts";
import { decide, type Decision, listReviews, type Review } from "./review.ts";
import type { User } from "./user.ts";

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

export interface Pull extends Metadata {
  id: number;
  number: number;
  title: string;
  body: string;
  state: "open" | "closed";
  user: User;
  html_url: string;
  draft: boolean;
  /** False for a conflict, for a draft, and while Gitea tests the branch. */
  mergeable: boolean;
  merged: boolean;
  merged_at: string | null;
  merged_by: User | null;
  merge_commit_sha: string | null;
  merge_base: string;
  head: PullEnd;
  base: PullEnd & { repo: Repository };
  /** Past reviewers too. A list's items leave out those who only commented. */
  requested_reviewers: User[] | null;
  /** Null in a list's items. */
  requested_reviewers_teams: { name: string }[] | null;
  comments: number;
  due_date: string | null;
  /** These three are not in a list's items. */
  additions?: number;
  deletions?: number;
  changed_files?: number;
  created_at: string;
  updated_at: string;
  closed_at: string | null;
}

export function stateOf(pull: Pull): "open" | "closed" | "merged" {
  return pull.merged ? "merged" : pull.state;
}

export function isFromFork({ head, base }: Pull): boolean {
  return head.repo_id !== base.repo_id;
}

/** The head as `pr create --head` takes it: `branch`, or `owner:branch` for a fork. */
export function headName(pull: Pull): string {
  const { label, ref, repo } = pull.head;
  return repo && isFromFork(pull) ? `${repo.owner.login}:${label}` : label || ref;
}

export function isBehind({ merge_base, base }: Pull): boolean {
  return Boolean(merge_base && base.sha) && merge_base !== base.sha;
}

/** A list's items leave out the teams that were asked. Only an organisation's repository has any. */
export async function mayAwaitTeam(repo: Repo, pull: Pull): Promise<boolean> {
  const { requested_reviewers_teams: teams, state, base } = pull;
  if (teams || state !== "open") return Boolean(teams?.length);
  if (sameName(base.repo.owner.login, repo.api.login.user ?? "")) return false;
  return await repo.raw(at`teams`).then(() => true, (thrown) => !hasStatus(thrown, 405));
}

/** Going by this alone spares a list a request for each row. A team's request is no one's decision. */
export function hasReviewers(
  { requested_reviewers: users, requested_reviewers_teams: teams }: Pull,
): boolean {
  return Boolean(users?.length || teams?.length);
}

/** For a decision. It makes no request where nobody has given or been asked for a review. */
export async function reviewsOf(repo: Repo, pull: Pull): Promise<Review[]> {
  const mayHave = hasReviewers(pull) || await mayAwaitTeam(repo, pull);
  return mayHave ? await listReviews(repo, pull.number) : [];
}

/** With the approvals that the base requires. A list spares a PR without reviewers every request. */
export async function decisionOn(repo: Repo, pull: Pull): Promise<Decision> {
  const [reviews, protection] = await Promise.all([
    reviewsOf(repo, pull),
    protectionOf(repo, pull),
  ]);
  return decide(reviews, protection?.required_approvals);
}

/** Gitea's own count takes in the reviews, from the first comment on. */
export async function commentCount(pull: Pull, repo: Repo): Promise<number> {
  return pull.comments && (await listComments(repo, pull.number)).length;
}

/** A PR. An issue's number is `NOT_FOUND`, with the command that reads the issue. */
export async function getPull(repo: Repo, number: number): Promise<Pull> {
  const missing = `Pull request #${number} does not exist`;
  try {
    return await repo.get<Pull>(at`pulls/${number}`, {
      missing,
      help: [hint(["pr", "list", "--state", "all"], "to see which do")],
    });
  } catch (thrown) {
    if (!hasStatus(thrown, 404) || thrown.code !== "NOT_FOUND") throw thrown;
    if (!await repo.find(at`issues/${number}`).catch(() => undefined)) throw thrown;
    const help = [fix(["issue", "view", number])];
    throw new AxiError("NOT_FOUND", `${missing}: it is an issue`, help, thrown.failure);
  }
}

/** The newest open PR that `keep` wants. */
export async function findOpenPull(
  repo: Repo,
  keep: (pull: Pull) => boolean,
): Promise<Pull | undefined> {
  return (await repo.list(at`pulls?state=open`, { keep, limit: 1 })).items[0];
}

export function editPull(repo: Repo, number: number, body: Body, what: string): Write<Pull> {
  return editItem(repo, { noun: "pr", number }, body, what);
}

/** Refuses what only an open PR can do. */
export function mustBeOpen(pull: Pull): void {
  if (pull.state === "open") return;
  const help = pull.merged || !pull.head.repo ? [] : [fix(["pr", "reopen", pull.number])];
  throw new AxiError("CONFLICT", `Pull request #${pull.number} is ${stateOf(pull)}`, help);
}

export interface PullCommit {
  sha: string;
  author: User | null;
  commit: { message: string; author: { name: string; date: string } };
}

/** Oldest first. */
export async function listPullCommits(repo: Repo, number: number): Promise<PullCommit[]> {
  const endpoint = at`pulls/${number}/commits?verification=false&files=false`;
  return (await repo.list<PullCommit>(endpoint)).items.reverse();
}
