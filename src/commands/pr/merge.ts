import { command, each, pullsToChange } from "../../core/mod.ts";
import { askedMethod, checkFitsSeveral, mergeFlags } from "../../domain/pulls/merge/input.ts";
import { disableAuto, land } from "../../domain/pulls/merge/landing.ts";
import { checkStack, deletionOf } from "../../domain/pulls/merge/stack.ts";
import { resolvePull } from "../../domain/targets/pull.ts";

export default command({
  summary: "Merge a PR, or several in order",
  scope: "repo",
  action: "remote_mutation",
  args: { numbers: pullsToChange() },
  flags: mergeFlags,
  examples: [
    "pr merge 42 --squash --delete-branch",
    "pr merge 42 --watch --match-head-commit 8b43161",
    "pr merge 42 43 44 --delete-branch",
  ],
  async run({ numbers, ...input }, context) {
    askedMethod(input);
    if (numbers.length > 1) checkFitsSeveral(input);
    const targets = numbers.length ? numbers : [undefined];
    const found = await Promise.all(targets.map((target) => resolvePull(context, target)));
    const named = new Map(found.map((pull) => [pull.number, pull]));
    const pulls = [...named.values()];
    if (!input.disableAuto) await checkStack(context.repo, pulls, input);
    const jobs = each("pull_requests", [...named.keys()], (number) => {
      const pull = named.get(number)!;
      if (input.disableAuto) return disableAuto(context, pull);
      return land(context, pull, { ...input, deleteBranch: deletionOf(pull, pulls, input) });
    });
    return { ...jobs, inOrder: true };
  },
});
