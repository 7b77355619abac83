import { command, each, pullsToChange } from "../../core/mod.ts";
import { askedMethod, checkFitsSeveral, mergeFlags } from "../../domain/pulls/merge/input.ts";
import { disableAuto, land } from "../../domain/pulls/merge/landing.ts";
import { checkStack } from "../../domain/pulls/merge/stack.ts";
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
    const pulls = await Promise.all(targets.map((target) => resolvePull(context, target)));
    if (!input.disableAuto) await checkStack(context.repo, pulls, input);
    const named = new Map(pulls.map((pull) => [pull.number, pull]));
    const jobs = each("pull_requests", [...named.keys()], (number) => {
      const pull = named.get(number)!;
      return input.disableAuto ? disableAuto(context, pull) : land(context, pull, input);
    });
    return { ...jobs, inOrder: true };
  },
});
