import {
  type Checkout,
  type Context,
  type Head,
  type Remote,
  type Repo,
  unlessStatus,
} from "../../core/mod.ts";
import {
  chosenPushRemote,
  pushDestination,
  pushedName,
  trackedName,
  trackingRef,
} from "../../git/push.ts";
import { namesPushedTo, pushesTo } from "../../git/reflog.ts";
import { branchTip } from "../../gitea/git/branch.ts";
import { findOpenPull, isFromHead } from "../../gitea/pulls/pull.ts";
import { namesOwner } from "../../gitea/repo.ts";
import { isSameRepo, isSameServer, ownRemote } from "./remote.ts";

/** A branch on the server, as the checkout knows it. */
export interface ServerBranch {
  /** The remote, with the repository that it pushes to. */
  remote: Remote;
  /** The branch's name there. */
  pushedAs: string;
  /** The commit that the checkout last saw there. */
  pushed: string | undefined;
}

/** A branch of the checkout, and where it is on the server. */
export interface CurrentBranch extends ServerBranch {
  checkout: Checkout;
  /** The remote that is this call's repository. */
  own: Remote;
  /** Its local name. */
  branch: string;
  /** The branch that it tracks. That may be its own, or the one that it was cut from. */
  tracked: ServerBranch | undefined;
  /** Nothing but the name ties it to the server's branch, which may be someone else's work. */
  isOnlyNamesake: boolean;
}

/** The repository that a remote of `own`'s server pushes to. Of several, the one that it fetches. */
export function pushRepo(checkout: Checkout, name: string, own: Remote): Remote | undefined {
  const fetched = checkout.remotes.find((one) => one.name === name && isSameServer(one, own));
  const targets = checkout.pushTargets(name);
  const onServer = targets.filter((one) => isSameServer(one, own));
  // A push URL on a host without a login is most often the same server's ssh address.
  return onServer.find((one) => fetched && isSameRepo(one, fetched)) ?? onServer[0] ??
    (fetched && (targets[0] ?? fetched));
}

/** The repositories of `own`'s server that the checkout pushes to, that of `first` before the rest. */
export function pushRepos(checkout: Checkout, own: Remote, first = own): Remote[] {
  return [first, ...checkout.remotes].flatMap(({ name }) => pushRepo(checkout, name, own) ?? []);
}

/**
 * Where a local branch is on the server: where `git push` takes it, unless the checkout shows that
 * it was pushed elsewhere, or under another name. A branch that merely has the same name never counts.
 */
export function branchBeside(
  { checkout, host }: Context,
  own: Remote | undefined,
  branch: string,
): CurrentBranch | undefined {
  if (!own || !checkout) return undefined;
  const on = (name: string | undefined, as?: string): ServerBranch[] => {
    const remote = name && pushRepo(checkout, name, own);
    if (!remote) return [];
    const pushedAs = as ?? pushedName(checkout, branch, name);
    return [{ remote, pushedAs, pushed: checkout.commit(trackingRef(checkout, name, pushedAs)) }];
  };
  const local = checkout.commit(`refs/heads/${branch}`);
  const isCurrent = ({ pushed }: ServerBranch): boolean => pushed !== undefined && pushed === local;
  const isOwn = ({ remote, pushedAs }: ServerBranch): boolean =>
    pushesTo(host.files, checkout, trackingRef(checkout, remote.name, pushedAs)).length > 0;

  const [tracks, upstream] = [
    checkout.config(`branch.${branch}.remote`),
    trackedName(checkout, branch),
  ];
  const byGit = on(pushDestination(checkout, branch)?.remote);
  const chosen = on(chosenPushRemote(checkout, branch));
  const names = chosen.length
    ? [chosen[0].remote.name]
    : [...new Set(["origin", own.name, ...checkout.remotes.map(({ name }) => name)])];
  const tracked = upstream ? on(tracks, upstream) : [];
  const byName = names.flatMap((name) => on(name, branch));

  const isTracked = (one: ServerBranch): boolean =>
    tracked.some(({ remote, pushedAs }) =>
      pushedAs === one.pushedAs && isSameRepo(remote, one.remote)
    );
  const pushedTo = [...byGit, ...byName].filter(isOwn);

  const [found] = [
    ...[...byGit, ...pushedTo].filter(isCurrent),
    ...pushedTo,
    // A fork's clone often tracks the parent.
    ...on(chosen.length ? undefined : "origin", branch).filter(isCurrent),
    ...byGit.filter(isTracked),
    // Anyone's fork begins with a copy of every branch, so the same commit is a weak sign of a push.
    ...byName.filter(isCurrent),
    ...byGit,
    ...chosen,
    ...tracked.filter(({ pushedAs }) => pushedAs === branch),
    ...byName,
    { remote: own, pushedAs: branch, pushed: undefined },
  ];
  const isOnlyNamesake = Boolean(local) && !isTracked(found) && !isCurrent(found) && !isOwn(found);
  const located = { ...found, checkout, own, branch, tracked: tracked[0], isOnlyNamesake };
  if (!isOnlyNamesake) return located;

  // A branch that tracks another name was mostly cut from that one, but `pr checkout` tracks the PR's.
  const renamed = checkedOutNumber(branch)
    ? tracked
    : names.flatMap((name) =>
      namesPushedTo(host.files, checkout, branch, name).flatMap((as) => on(name, as))
    );
  const [only, rival] = renamed.some(isCurrent) ? renamed.filter(isCurrent) : renamed;
  return only && !rival ? { ...located, ...only, isOnlyNamesake: false } : located;
}

/** The number in the name of a branch that `tea pulls checkout` made. */
export function checkedOutNumber(branch: string): string | undefined {
  return /^pulls\/(\d+)(?:-|$)/.exec(branch)?.[1];
}

/**
 * A local branch, by default the one that is checked out. Undefined on a detached HEAD, and where
 * the checkout is not of this call's repository.
 */
export async function currentBranch(
  context: Context,
  branch = context.checkout?.branch,
): Promise<CurrentBranch | undefined> {
  return branch === undefined ? undefined : branchBeside(context, await ownRemote(context), branch);
}

/** Why there is no current branch to go by. */
export async function noBranchCause(context: Context): Promise<string> {
  return await ownRemote(context)
    ? "HEAD is on no branch"
    : `this is no checkout of ${context.repo.fullName}`;
}

/** A head with an owner only where it is a fork's. */
export async function headIn(repo: Repo, { owner, branch }: Head): Promise<Head> {
  return { owner: owner && await namesOwner(repo, owner) ? undefined : owner, branch };
}

/** A branch on the server as `--head` takes it. */
export function headAt({ repo }: Context, { remote, pushedAs }: ServerBranch): Promise<Head> {
  return headIn(repo, { owner: remote.owner, branch: pushedAs });
}

/** A branch's tip. A fork's branch is in this repository only as the head of an open PR. */
export async function tipOf(repo: Repo, head: Head): Promise<string | undefined> {
  if (!head.owner) return await branchTip(repo, head.branch);
  const finding = findOpenPull(repo, (pull) => isFromHead(pull, head));
  return (await unlessStatus(finding, [403, 404], undefined))?.head.sha;
}
