import type { Context, Head, Outcome, PullTarget, Repo, Twins } from "../../core/mod.ts";
import { editItem } from "../../gitea/items/item.ts";
import { isFromHead, listOpenPulls, listPulls, type Pull } from "../../gitea/pulls/pull.ts";
import type { ItemChange } from "../items/change/change.ts";
import { changeItems, type Subject } from "../items/change/edit.ts";
import { resolvePull } from "../targets/pull.ts";

/** Changes PRs, or with no target that of the checkout. */
export function changePulls(
  context: Context,
  targets: readonly NonNullable<PullTarget>[],
  change: ItemChange,
  rest: Pick<Subject<PullTarget, Pull>, "answer" | "alsoWrite" | "follows">,
): Promise<Outcome> {
  const resolve = (target: PullTarget): Promise<Pull> =>
    resolvePull(context, target, { mayBeClosed: change.state === "open" });
  return changeItems<NonNullable<PullTarget>, Pull>(context, change, {
    noun: "pr",
    targets,
    resolve,
    ...rest,
  });
}

/** The open PR from this head that was made first, into this base or into any. */
export async function firstOpenPull(
  repo: Repo,
  head: Head,
  base?: string,
): Promise<Pull | undefined> {
  const pulls = await listOpenPulls(repo, (pull) => isFromHead(pull, head), base);
  return pulls.sort((a, b) => a.number - b.number)[0];
}

/** Gitea looks for an open PR before it makes one, so two calls at once can both get past that. */
export function pullTwins(repo: Repo, head: Head, base: string): Twins<Pull> {
  return {
    async earlier(made): Promise<Pull | undefined> {
      // A twin was made moments ago, so it is among the newest.
      const { items } = await listPulls(repo, { state: "open", base_branch: base }, { limit: 10 });
      return items.findLast((pull) =>
        pull.number < made.number && pull.base.label === base && isFromHead(pull, head)
      );
    },
    undo: ({ number }) =>
      editItem(repo, { noun: "pr", number }, { state: "closed" }, `close the twin #${number}`),
  };
}
