import { AxiError, type Context, hint } from "../../core/mod.ts";
import { getPull, type Pull } from "../../gitea/pulls/pull.ts";
import { headSha, lastPushTo } from "../../gitea/pulls/pull_head.ts";
import { type Check, ruledChecksOf } from "../checks/check.ts";
import { signOfPullCi } from "../checks/ci_sign.ts";
import { sightChecks, watchCommit, type Watched } from "../checks/watch.ts";

/** A PR with the checks of its head. */
export interface Checked {
  pull: Pull;
  checks: Check[];
}

/** Refuses a PR whose head is no longer the commit that was meant. `wanted` may be shortened. */
export function checkHead({ number, head }: Pull, wanted: string | undefined): void {
  if (!wanted || head.sha.startsWith(wanted)) return;
  throw new AxiError(
    "CONFLICT",
    `The head of #${number} has moved: it is ${head.sha}, not ${wanted}`,
    [hint(["pr", "view", number, "--commits"], "to see what is new")],
  );
}

/**
 * Waits until none of the `relevant` checks of a PR's head is pending, or `isOver` says so. It is
 * about the head that the PR has at first, and fails if a push replaces that.
 */
export function watchPull(
  context: Context,
  number: number,
  isOver: (seen: Checked) => boolean | Promise<boolean>,
  relevant?: (check: Check) => boolean,
): Promise<Watched<Checked>> {
  const { repo } = context;
  let meant: string | undefined;
  return watchCommit(context, async () => {
    const pull = await getPull(repo, number);
    const sha = await headSha(repo, pull);
    checkHead({ ...pull, head: { ...pull.head, sha } }, meant ??= sha);
    const seen = { pull, ...sightChecks(await ruledChecksOf(repo, pull), relevant) };
    return {
      ...seen,
      isOver: await isOver(seen),
      pushedAt: pull.state === "open" ? lastPushTo(pull) : 0,
      sign: () => signOfPullCi(repo, pull),
    };
  });
}
