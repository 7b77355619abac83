import type { Context } from "../../../core/mod.ts";
import { getPull, type Pull } from "../../../gitea/pulls/pull.ts";
import { assess } from "./mergeability.ts";

// Gitea tests a branch after each push to either end, and retargets a PR after its base was
// deleted. It does both in the background.

const FIRST_PAUSE_MS = 250;

/** Reads a PR again while Gitea is behind, for `ms` at the most. `testing` says how that ended. */
export function caughtUp(
  { repo, poll, api }: Context,
  first: Pull,
  ms: number,
): Promise<{ pull: Pull; testing: boolean }> {
  const deadline = api.now() + ms;
  return poll<{ pull: Pull; testing: boolean }>(async (pausedMs) => {
    const pull = pausedMs ? await getPull(repo, first.number) : first;
    const testing = pull.state === "open" && (await assess(repo, pull)).testing;
    return testing && api.now() < deadline
      ? { waiting: `The server's test of #${pull.number}` }
      : { done: { pull, testing } };
  }, FIRST_PAUSE_MS);
}
