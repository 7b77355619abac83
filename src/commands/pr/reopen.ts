import { AxiError, command, plan, pullsToChange } from "../../core/mod.ts";
import { commentBeside } from "../../domain/comments/commenting.ts";
import { commentFlag } from "../../domain/comments/flags.ts";
import { already, ok } from "../../domain/pulls/answers.ts";
import { checkReopening } from "../../domain/pulls/reopening.ts";
import { eachPull, resolvePull } from "../../domain/targets/pull.ts";
import { editPull } from "../../gitea/pull.ts";

export default command({
  summary: "Reopen PRs",
  action: "remote_mutation",
  args: { numbers: pullsToChange() },
  flags: { comment: commentFlag },
  examples: ["pr reopen 42"],
  run: ({ numbers, comment }, context) =>
    eachPull(numbers, async (target) => {
      const { repo } = context;
      const pull = await resolvePull(context, target);
      const { number } = pull;
      const isOpen = pull.state === "open";
      await checkReopening(repo, pull);
      return plan([
        isOpen ? undefined : editPull(repo, number, { state: "open" }, `reopen #${number}`),
        await commentBeside(repo, { noun: "pr", number }, comment, !isOpen),
      ], ([after]) => {
        if (after?.state === "closed") {
          throw new AxiError("UNKNOWN", `Gitea left #${number} closed`);
        }
        return after ? ok("reopened", after) : already(repo, pull, { state: "open" });
      });
    }),
});
