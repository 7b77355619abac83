import {
  again,
  AxiError,
  type Context,
  fixWith,
  type Head,
  type Hint,
  invalid,
  parseHead,
  quoted,
  type Repo,
  retarget,
  sameName,
  slot,
  spellHead,
} from "../../core/mod.ts";
import { shortSha } from "../../git/object.ts";
import { pushedName, trackingRef } from "../../git/push.ts";
import { findRelative } from "../../gitea/fork.ts";
import { branchTip, hasBranch } from "../../gitea/git/branch.ts";
import { holdsCommit } from "../../gitea/git/commit.ts";
import type { Pull } from "../../gitea/pulls/pull.ts";
import {
  type CurrentBranch,
  currentBranch,
  headAt,
  headIn,
  noBranchCause,
  pushRepos,
} from "../targets/branch.ts";

/** The branch that a new PR is from. */
export interface NewHead extends Head {
  /** `branch`, or `owner:branch` for a fork. */
  name: string;
  /** The fork's name, where a remote gives it. */
  fork: string | undefined;
  /** What the caller typed, if anything. */
  given: string | undefined;
  /** The local branch that it stands for, and that branch's commit. */
  source: CurrentBranch | undefined;
  local: string | undefined;
}

function isSameHead(head: Head, { owner, branch }: Head): boolean {
  return branch === head.branch && sameName(owner ?? "", head.owner ?? "");
}

/** The head that `--head` names, or else that of the current branch. */
export async function headOf(context: Context, given: string | undefined): Promise<NewHead> {
  const { checkout, repo } = context;
  const typed = given === undefined ? undefined : parseHead(given);
  const source = await currentBranch(context, typed?.branch);
  const head = await (typed ? headIn(repo, typed) : source && headAt(context, source));
  if (!head?.branch) {
    const cause = typed ? `${quoted(given!)} has none` : await noBranchCause(context);
    throw invalid(`--head needs a branch: ${cause}`, again(["--head", slot("branch")]));
  }
  const fork = !typed && head.owner ? source?.remote.repo : undefined;
  const local = source && checkout?.commit(`refs/heads/${source.branch}`);
  return { ...head, name: spellHead(head), fork, given, source, local };
}

/** The repository that has the head branch. Undefined where that owner has no fork or parent. */
export async function headRepo(repo: Repo, { owner, fork }: NewHead): Promise<Repo | undefined> {
  if (!owner) return repo;
  const name = fork ?? (await findRelative(repo, owner))?.name;
  return name ? repo.api.repo(owner, name) : undefined;
}

/** Suggests this call with another head. */
function withHead({ given }: NewHead, other: Head, why: string): Hint {
  const name = spellHead(other);
  return given === undefined ? again(["--head", name], why) : retarget(given, name, why);
}

/** The push that brings the local branch to the head, and other heads that have its commit. */
async function remedies(context: Context, head: NewHead, base: string): Promise<Hint[]> {
  const { source, branch, owner = context.repo.owner, local } = head;
  if (!source) return [fixWith("git", ["push", "-u", "origin", `refs/heads/${branch}`])];
  const { checkout, own } = source;
  const remotes = pushRepos(checkout, own, source.remote);
  const seen = remotes.map((remote) => ({
    remote,
    pushedAs: branch,
    pushed: checkout.commit(trackingRef(checkout, remote.name, branch)),
  }));
  const places = [source, ...source.tracked ? [source.tracked] : [], ...seen].filter((place) =>
    place.pushed && place.pushed === (local ?? place.pushed) && place.pushedAs !== base
  );
  const heads = await Promise.all(places.map((place) => headAt(context, place)));
  const other = heads.find((one) => !isSameHead(head, one));
  const remote = remotes.find((one) => sameName(one.owner, owner));
  const isPlain = source.branch === branch && !branch.startsWith("-") &&
    (!remote || pushedName(checkout, branch, remote.name) === branch) &&
    !checkout.commit(`refs/tags/${branch}`);
  const refspec = isPlain ? branch : `refs/heads/${source.branch}:refs/heads/${branch}`;
  return [
    ...other ? [withHead(head, other, "for where it was pushed")] : [],
    ...local || !other
      ? [fixWith("git", ["push", "-u", remote?.name ?? slot("remote"), refspec])]
      : [],
  ];
}

/** Whether the server's branch at `tip` is the local one, or that with later commits of others. */
async function holdsLocalWork(
  context: Context,
  from: Repo,
  tip: string,
  base: string,
  head: NewHead,
): Promise<boolean> {
  const { local, source, given } = head;
  if (!local || !source || local === tip) return true;
  // A typed head is the server's branch, unless the local one of that name is pushed elsewhere.
  if (given !== undefined) {
    return given.includes(":") || isSameHead(head, await headAt(context, source));
  }
  if (!await holdsCommit(from, tip, local)) return false;
  // A new branch without commits is in the history of many an old one.
  return !source.isOnlyNamesake ||
    !await holdsCommit(context.repo, `refs/heads/${base}`, local);
}

function apart(tip: string, { source, local }: NewHead): string {
  return `is at ${shortSha(tip)}, but your ${source!.branch} at ${shortSha(local!)}`;
}

/** The error for a base that the server lacks, if it does. */
export async function missingBase(repo: Repo, base: string): Promise<AxiError | undefined> {
  return await hasBranch(repo, base)
    ? undefined
    : invalid(`${repo.fullName} has no branch ${quoted(base)} to be the base`);
}

/**
 * Why no PR may be opened from this head: the server lacks it (`NOT_FOUND`), or has other work
 * under its name than the checkout (`CONFLICT`).
 */
export async function headProblem(
  context: Context,
  base: string,
  head: NewHead,
): Promise<AxiError | undefined> {
  const { repo } = context;
  const from = await headRepo(repo, head);
  const tip = from && await branchTip(from, head.branch);
  if (!tip) {
    const where = head.owner ? `${head.owner}'s fork of ${repo.fullName}` : repo.fullName;
    const message = `The branch ${quoted(head.branch)} has not been pushed to ${where}`;
    return new AxiError("NOT_FOUND", message, await remedies(context, head, base));
  }
  if (await holdsLocalWork(context, from, tip, base, head)) return undefined;
  const message = `The branch ${quoted(head.branch)} of ${from.fullName} ${apart(tip, head)}`;
  const asItIs = { owner: from.owner, branch: head.branch };
  return new AxiError("CONFLICT", message, [
    ...await remedies(context, head, base),
    withHead(head, asItIs, "for the server's branch as it is"),
  ]);
}

/** What the caller may not expect of a PR that is there now. */
export function surprises({ head, merge_base }: Pull, from: NewHead): string[] {
  const isApart = from.local && from.local !== head.sha;
  return [
    ...isApart ? [`The PR ${apart(head.sha, from)}: push or pull`] : [],
    ...merge_base === head.sha ? ["The PR has no commits yet"] : [],
  ];
}
