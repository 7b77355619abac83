import {
  again,
  at,
  AxiError,
  type Batch,
  type Checkout,
  type Context,
  each,
  hint,
  invalid,
  quoted,
  type Remote,
  type Repo,
  sameName,
  slot,
} from "../../core/mod.ts";
import { shortSha } from "../../git/object.ts";
import { findCommit } from "../../gitea/commit.ts";
import { getPull, headName, isFromFork, type Pull } from "../../gitea/pull.ts";
import type { Repository } from "../../gitea/repo.ts";

/** A number, a head (`branch` or `owner:branch`), or undefined for the current branch. */
export type PullTarget = number | string | undefined;

/** How good a match a PR is. 0 is none. */
type Rank = (pull: Pull) => number;

/** Gitea cannot filter PRs by head, so closed ones are read, the last updated first, this far. */
const CLOSED_READ = 450;
/** As many as one page settles. */
const JUST_CLOSED = 49;

/** Splits `owner:branch`. Git allows no colon in a branch's name. */
export function splitHead(head: string): { owner: string | undefined; branch: string } {
  const [, owner, branch] = /^(?:([^:]+):)?(?:refs\/heads\/)?(.*)$/s.exec(head)!;
  return { owner, branch };
}

/** Whether a PR is from `branch` of any repository, or from `owner:branch`. */
export function isFromHead({ head }: Pull, name: string): boolean {
  const { owner, branch } = splitHead(name);
  return head.label === branch && (!owner || sameName(head.repo?.owner.login ?? "", owner));
}

function rankByHead(name: string): Rank {
  return (pull) => isFromHead(pull, name) ? isFromFork(pull) ? 1 : 2 : 0;
}

/** Whether a remote is this repository. A fork that was deleted is null. */
export function isRemoteOf({ owner, repo }: Remote, one: Repository | null | undefined): boolean {
  return sameName(`${owner}/${repo}`, one?.full_name ?? "");
}

/** The remote that `git push` sends this branch to. */
export function pushRemote({ config }: Checkout, branch: string): string {
  return config(`branch.${branch}.pushRemote`) ?? config("remote.pushDefault") ??
    config(`branch.${branch}.remote`) ?? "origin";
}

/**
 * A branch often tracks the one that it was cut from, so the tracked name counts only where Git
 * pushes to it or the PR is at this very commit. A stranger's branch of the same name never counts.
 */
function rankByCheckout(checkout: Checkout, branch: string): Rank {
  const tracked = checkout.config(`branch.${branch}.merge`)?.replace(/^refs\/heads\//, "");
  const pushesToTracked = /^(upstream|tracking)$/.test(checkout.config("push.default") ?? "");
  const commit = checkout.commit("HEAD");
  return (pull) => {
    const { label, sha, repo } = pull.head;
    const remotes = checkout.remotes
      .filter((remote) => isRemoteOf(remote, repo));
    if (!remotes.length && isFromFork(pull) && sha !== commit) return 0;
    const pushedThere = remotes.some(({ name }) => name === pushRemote(checkout, branch));
    if (label === branch) return pushedThere ? 3 : 2;
    const isOwn = label === tracked && label !== repo?.default_branch;
    return isOwn && (pushesToTracked || sha === commit) ? 1 : 0;
  };
}

/**
 * The PR that a branch was checked out from, as gh and `tea pulls checkout` record it. Neither
 * number need be this repository's: a fork and its parent each have a #1.
 */
export async function checkedOutPull(
  { repo, origin }: Context,
  { config, commit, remotes }: Checkout,
  branch: string,
): Promise<Pull | undefined> {
  const [merge, source] = ["merge", "remote"].map((key) => config(`branch.${branch}.${key}`));
  const byRef = /^refs\/pull\/(\d+)\/head$/.exec(merge ?? "");
  const number = (byRef ?? /^pulls\/(\d+)(?:-|$)/.exec(branch))?.[1];
  const pull = number && await repo.find<Pull>(at`pulls/${number}`);
  if (!pull) return undefined;
  const { label, sha, repo: home } = pull.head;
  if (!merge || sha === commit("HEAD")) return pull;
  const remote = remotes.find(({ name }) => name === source);
  const isAt = (one: Repository): boolean => !remote || isRemoteOf(remote, one);
  const fits = byRef
    ? remote === origin.remote || isAt(pull.base.repo)
    : merge === `refs/heads/${label}` && (!home || isAt(home));
  return fits ? pull : undefined;
}

async function bestOpen(repo: Repo, rank: Rank): Promise<Pull[]> {
  const { items } = await repo.list<Pull>(at`pulls?state=open`, { keep: (pull) => rank(pull) > 0 });
  const best = Math.max(...items.map(rank));
  return items.filter((pull) => rank(pull) === best);
}

/** The last updated closed PR that `keep` wants, among `reach` of them. */
async function lastClosed(
  repo: Repo,
  reach: number,
  keep: (pull: Pull) => boolean,
): Promise<{ closed: Pull | undefined; isCut: boolean }> {
  let read = 0;
  const { items: [closed] } = await repo.list<Pull>(at`pulls?state=closed&sort=recentupdate`, {
    limit: 1,
    keep,
    until: () => ++read > reach,
  });
  return { closed, isCut: read > reach };
}

async function search(repo: Repo, branch: string, rank: Rank): Promise<Pull> {
  const open = await bestOpen(repo, rank);
  if (open.length === 1) return open[0];
  if (open.length) {
    const choices = open.map((pull) =>
      `#${pull.number} (${headName(pull)} into ${pull.base.label})`
    );
    throw invalid(
      `${quoted(branch)} has several open PRs, so give a number: ${choices.join(", ")}`,
    );
  }
  const { closed, isCut } = await lastClosed(repo, CLOSED_READ, (pull) => rank(pull) > 0);
  if (closed) return closed;
  const [which, help] = isCut
    ? ["open or recent ", hint(["pr", "list", "--state", "all", "--head", branch], "for old ones")]
    : ["", hint(["pr", "list"], "to see the open ones")];
  throw new AxiError("NOT_FOUND", `No ${which}pull request is from branch ${quoted(branch)}`, [
    help,
  ]);
}

/** Once the repository's own PR has ended, a repeated call must not go on to a fork's namesake. */
async function searchByHead(repo: Repo, name: string): Promise<Pull> {
  const found = await search(repo, name, rankByHead(name));
  if (!isFromFork(found) || splitHead(name).owner) return found;
  const isOwn = (pull: Pull): boolean => isFromHead(pull, name) && !isFromFork(pull);
  const { closed: own } = await lastClosed(repo, JUST_CLOSED, isOwn);
  const wereBothOpen = own && Date.parse(own.closed_at ?? "") >= Date.parse(found.created_at);
  return wereBothOpen ? own : found;
}

/** The checkout and its branch, where the checkout is of this call's repository. */
export function currentBranch(
  context: Context,
): { checkout: Checkout; branch: string } | undefined {
  const { checkout, origin } = context;
  return origin.remote && checkout?.branch ? { checkout, branch: checkout.branch } : undefined;
}

/** Why there is no current branch to go by. */
export function noBranchCause({ checkout, origin, repo }: Context): string {
  return checkout && origin.remote
    ? "HEAD is on no branch"
    : `this is no checkout of ${repo.fullName}`;
}

/** A number, or the PR where it had to be looked for. */
async function locate(context: Context, target: PullTarget): Promise<number | Pull> {
  if (typeof target === "number") return target;
  if (target !== undefined) return await searchByHead(context.repo, target);
  const current = currentBranch(context);
  if (!current) {
    throw invalid(`Missing PR number: ${noBranchCause(context)}`, again([slot("number")]));
  }
  const { checkout, branch } = current;
  return await checkedOutPull(context, checkout, branch) ??
    await search(context.repo, branch, rankByCheckout(checkout, branch));
}

/** The PR's number, without a request where it was typed. */
export async function pullNumber(context: Context, target: PullTarget): Promise<number> {
  const found = await locate(context, target);
  return typeof found === "number" ? found : found.number;
}

/** The PR that a target names: a branch's open one, or else its latest. */
export async function resolvePull(context: Context, target: PullTarget): Promise<Pull> {
  const found = await locate(context, target);
  if (typeof found === "number") return await getPull(context.repo, found);
  // A list's item does not say who merged it.
  return found.merged ? await getPull(context.repo, found.number) : found;
}

/** Does `run` for every target, or with none for the current branch. */
export function eachPull<O>(
  targets: readonly (number | string)[],
  run: (target: PullTarget) => Promise<O>,
): Batch<O> | Promise<O> {
  return targets.length ? each("pull_requests", targets, run) : run(undefined);
}

/** The current branch's open PR, if it has one. Of several, the newest. */
export async function currentPull(context: Context): Promise<Pull | undefined> {
  const current = currentBranch(context);
  if (!current) return undefined;
  const { checkout, branch } = current;
  const pull = await checkedOutPull(context, checkout, branch) ??
    (await bestOpen(context.repo, rankByCheckout(checkout, branch)))[0];
  return pull?.state === "open" ? pull : undefined;
}

/** The warning for a checkout of this PR's branch whose last commit the server lacks. */
export async function unpushed(context: Context, { number, head }: Pull): Promise<string[]> {
  const { checkout, branch } = currentBranch(context) ?? {};
  const isHome = (remote: Remote): boolean => isRemoteOf(remote, head.repo);
  if (!checkout?.remotes.some(isHome) || ![head.label, `pulls/${number}`].includes(branch!)) {
    return [];
  }
  const local = checkout.commit("HEAD");
  if (!local || local === head.sha) return [];
  const isPushed = await findCommit(context.repo, local);
  return isPushed
    ? []
    : [`Your ${branch} has commits that are not in #${number}: ${shortSha(local)} was not pushed`];
}
