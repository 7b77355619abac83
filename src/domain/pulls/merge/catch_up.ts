import type { Context } from "../../../core/mod.ts";
import { getPull, type Pull } from "../../../gitea/pulls/pull.ts";
import { assess } from "./mergeability.ts";

// Gitea tests a branch after each push to either end, and retargets a PR after its base was
// deleted. It does both in the background.

const FIRST_PAUSE_MS = 250;

/** Reads a PR again while Gitea is behind, for `ms` at the most. `testing` says how that ended. */
export function caughtUp(
  { repo, poll, host }: Context,
  first: Pull,
  ms: number,
): Promise<{ pull: Pull; testing: boolean }> {
  const deadline = host.now() + ms;
  return poll<{ pull: Pull; testing: boolean }>(async (pausedMs) => {
    const pull = pausedMs ? await getPull(repo, first.number) : first;
    // While its base is gone, the PR alone shows that.
    const testing = pull.state === "open" && (!pull.base.sha || (await assess(repo, pull)).testing);
    return testing && host.now() < deadline
      ? { waiting: `The server's test of #${pull.number}` }
      : { done: { pull, testing } };
  }, FIRST_PAUSE_MS);
}
