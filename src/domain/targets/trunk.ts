import { type Context, prefetch } from "../../core/mod.ts";
import { followRef } from "../../git/refs.ts";
import { findBranch } from "../../gitea/git/branch.ts";

/**
 * Starts to read the branch that the checkout knows as the remote's default. Most open PRs go into
 * it, and their `review` needs its protection, which would otherwise take a second round.
 */
export function prefetchTrunk({ checkout, origin: { remote }, host, repo }: Context): void {
  if (!checkout || !remote) return;
  const prefix = `refs/remotes/${remote.name}/`;
  const { name } = followRef(host.files, checkout, `${prefix}HEAD`);
  const isKnown = name.startsWith(prefix) && name !== `${prefix}HEAD`;
  if (isKnown) prefetch(findBranch(repo, name.slice(prefix.length)));
}
