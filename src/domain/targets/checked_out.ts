import type { Context } from "../../core/mod.ts";
import { shortSha } from "../../git/object.ts";
import { findPull, type Pull } from "../../gitea/pulls/pull.ts";
import { hadCommit, headSha } from "../../gitea/pulls/pull_head.ts";
import type { Repository } from "../../gitea/repo.ts";
import { checkedOutNumber, currentBranch } from "./branch.ts";
import { isSameRepo, remoteOf } from "./remote.ts";

/**
 * The PR that a branch was checked out from, as gh and `tea pulls checkout` record it. Neither
 * number need be this repository's: a fork and its parent each have a #1.
 */
export async function checkedOutPull(context: Context): Promise<Pull | undefined> {
  const current = await currentBranch(context);
  if (!current) return undefined;
  const { checkout: { config, commit, remotes }, branch, own } = current;
  const [merge, source] = ["merge", "remote"].map((key) => config(`branch.${branch}.${key}`));
  const byRef = /^refs\/pull\/(\d+)\/head$/.exec(merge ?? "");
  const number = byRef?.[1] ?? checkedOutNumber(branch);
  const pull = number && await findPull(context.repo, Number(number));
  if (!pull) return undefined;
  const { label, sha, repo: home } = pull.head;
  if (!merge || sha === commit("HEAD")) return pull;
  const remote = remotes.find(({ name }) => name === source);
  const isAt = async (one: Repository | null): Promise<boolean> =>
    !remote || !one || Boolean(await remoteOf(context, [remote], one));
  const fits = byRef
    ? remote === own || await isAt(pull.base.repo)
    : merge === `refs/heads/${label}` && await isAt(home);
  return fits ? pull : undefined;
}

/** The warning for a checkout of this PR's branch whose last commit the PR never had. */
export async function unpushed(context: Context, pull: Pull): Promise<string[]> {
  const current = await currentBranch(context);
  if (!current) return [];
  const { number, head } = pull;
  const { checkout, branch, pushedAs, remote } = current;
  if (pushedAs !== head.label && branch !== `pulls/${number}`) return [];
  const [local, sha] = [checkout.commit("HEAD"), await headSha(context.repo, pull)];
  if (!local || local === sha) return [];
  const home = await remoteOf(context, [remote, ...checkout.remotes], head.repo);
  if (!home) return [];
  // The timeline shows a rebase on the server only after a moment.
  const wasThere = sha === head.sha &&
    [current, current.tracked].some((one) =>
      one?.pushedAs === head.label && isSameRepo(one.remote, home) && one.pushed === local
    );
  if (wasThere || await hadCommit(context.repo, pull, local)) return [];
  const last = shortSha(local);
  return [`Your ${branch} has commits that are not in #${number}: ${last} was not pushed to it`];
}
