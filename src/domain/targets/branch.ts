import { type Checkout, type Context, type Remote, sameName } from "../../core/mod.ts";
import type { Repository } from "../../gitea/repo.ts";

/** The branch of the checkout, and where it is on the server. */
export interface CurrentBranch {
  checkout: Checkout;
  /** Its local name. */
  branch: string;
  /** The remote that it is pushed to. */
  remote: Remote;
  /** Its name there. */
  pushedAs: string;
  /** The commit that the checkout last saw there. */
  pushed: string | undefined;
}

/** Whether a remote is this repository. A fork that was deleted is null. */
export function isRemoteOf({ owner, repo }: Remote, one: Repository | null | undefined): boolean {
  return sameName(`${owner}/${repo}`, one?.full_name ?? "");
}

/** The name of the branch that a local one tracks. */
export function trackedName({ config }: Checkout, branch: string): string | undefined {
  return /^refs\/heads\/(.+)/.exec(config(`branch.${branch}.merge`) ?? "")?.[1];
}

/** A branch that tracks the parent's `main` is still pushed to the fork, so what was pushed decides. */
function homeOf(checkout: Checkout, branch: string, name: string, own: Remote): Remote {
  const { remotes, config, commit } = checkout;
  const onServer = remotes.filter(({ logins }) =>
    logins.some((login) => own.logins.includes(login))
  );
  const named = (wanted: string | undefined): Remote[] =>
    onServer.filter((one) => one.name === wanted);
  const seenAt = (remote: Remote): string | undefined =>
    commit(`refs/remotes/${remote.name}/${name}`);
  const chosen = named(config(`branch.${branch}.pushRemote`) ?? config("remote.pushDefault"));
  const tracked = named(config(`branch.${branch}.remote`) ?? "origin");
  const having = [...tracked, own, ...onServer].filter(seenAt);
  const upToDate = having.filter((remote) => seenAt(remote) === commit(`refs/heads/${branch}`));
  const twin = trackedName(checkout, branch) === name ? tracked : [];
  return [...chosen, ...upToDate, ...having, ...twin, ...named("origin"), own][0];
}

/** Undefined on a detached HEAD, and where the checkout is not of this call's repository. */
export function currentBranch({ checkout, origin }: Context): CurrentBranch | undefined {
  if (!origin.remote || !checkout?.branch) return undefined;
  const { branch, config, commit } = checkout;
  const pushesToTracked = /^(upstream|tracking)$/.test(config("push.default") ?? "");
  const pushedAs = pushesToTracked && trackedName(checkout, branch) || branch;
  const remote = homeOf(checkout, branch, pushedAs, origin.remote);
  return {
    checkout,
    branch,
    remote,
    pushedAs,
    pushed: commit(`refs/remotes/${remote.name}/${pushedAs}`),
  };
}

/** Why there is no current branch to go by. */
export function noBranchCause({ checkout, origin, repo }: Context): string {
  return checkout && origin.remote
    ? "HEAD is on no branch"
    : `this is no checkout of ${repo.fullName}`;
}
