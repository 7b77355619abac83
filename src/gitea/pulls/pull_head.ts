import { type Repo, unlessForbidden } from "../../core/mod.ts";
import { findCommit, holdsCommit } from "../git/commit.ts";
import { listRefs } from "../git/refs.ts";
import { pullTimeline, pushOf } from "../items/timeline.ts";
import { clientOf } from "../repo.ts";
import { isFromFork, isListed, type Pull } from "./pull.ts";

/** Whether the head branch still exists. A PR that was pushed to `refs/for/` never had one. */
export function hasHeadBranch({ head }: Pull): boolean {
  return !head.ref.startsWith("refs/pull/");
}

/**
 * The PR's last commit. Gitea's `head.sha` follows the branch after the PR has ended, so it would
 * pass later work off as merged. For a list's items, one request serves all.
 */
export async function headSha(repo: Repo, pull: Pull): Promise<string> {
  if (pull.state === "open" || !hasHeadBranch(pull)) return pull.head.sha;
  const name = `pull/${pull.number}/head`;
  const refs = await listRefs(repo, isListed(pull) ? "pull" : name);
  return refs.find(({ ref }) => ref === `refs/${name}`)?.object.sha ?? pull.head.sha;
}

/** Whether an open PR lacks commits of its base. A fork's push reaches the base's repository late. */
export async function isBehind(repo: Repo, pull: Pull): Promise<boolean> {
  const { state, base, head } = pull;
  if (state !== "open" || !base.sha) return false;
  const isLate = isFromFork(pull) && head.repo && !await findCommit(repo, head.sha);
  return !await holdsCommit(isLate ? clientOf(repo.api, head.repo!) : repo, head.sha, base.sha);
}

/** The numbers of the PRs whose last commit this is, newest first. One request serves all commits. */
export async function pullsEndingAt(repo: Repo, sha: string): Promise<number[]> {
  return (await listRefs(repo, "pull")).filter(({ object }) => object.sha === sha)
    .map(({ ref }) => Number(ref.split("/")[2])).sort((a, b) => b - a);
}

/** When the head may last have moved, on the server's clock. No reply dates a push itself. */
export function lastPushTo({ updated_at, head }: Pull): number {
  return Math.max(Date.parse(updated_at), Date.parse(head.repo?.updated_at ?? "") || 0);
}

/** Whether it was closed and reopened, which Gitea does without testing the branch again. */
export async function wasReopened(repo: Repo, { number }: Pull): Promise<boolean> {
  const events = await unlessForbidden(pullTimeline(repo, number), []);
  return events.some(({ type }) => type === "reopen");
}

/** Whether a PR has this commit, or had it until a rebase or another forced push replaced it. */
export async function hadCommit(repo: Repo, pull: Pull, sha: string): Promise<boolean> {
  if (await holdsCommit(repo, await headSha(repo, pull), sha)) return true;
  if (!await findCommit(repo, sha)) return false;
  const events = await unlessForbidden(pullTimeline(repo, pull.number), []);
  return events.some(({ type, body }) => type === "pull_push" && pushOf(body).shas.includes(sha));
}
