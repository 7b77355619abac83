import {
  AxiError,
  command,
  each,
  plan,
  pullsToChange,
  required,
  shown,
  toggle,
} from "../../core/mod.ts";
import { commentBeside } from "../../domain/comments/commenting.ts";
import { commentFlag } from "../../domain/comments/flags.ts";
import { already, ok } from "../../domain/pulls/answers.ts";
import { deleteHead } from "../../domain/pulls/head_branch.ts";
import { resolvePull } from "../../domain/targets/pull.ts";
import { editPull, stateOf } from "../../gitea/pull.ts";

export default command({
  summary: "Close PRs",
  action: "remote_mutation",
  actions: ["remote_mutation", "destructive"],
  actionFor: ({ deleteBranch }) => deleteBranch ? "destructive" : "remote_mutation",
  args: { numbers: required(pullsToChange(), "Missing PR number") },
  flags: {
    comment: commentFlag,
    deleteBranch: toggle("Delete the branch on the server", { short: "d" }),
  },
  examples: ['pr close 42 --comment "Superseded by #43" --delete-branch'],
  run: ({ numbers, comment, deleteBranch }, context) =>
    each("pull_requests", numbers, async (target) => {
      const { repo } = context;
      const pull = await resolvePull(context, target);
      const { number } = pull;
      const isOpen = pull.state === "open";
      const [remark, deletion] = await Promise.all([
        commentBeside(repo, { noun: "pr", number }, comment, isOpen),
        deleteBranch ? deleteHead(repo, pull) : undefined,
      ]);
      const close = isOpen
        ? editPull(repo, number, { state: "closed" }, `close #${number}`)
        : undefined;
      return plan([close, remark, deletion], ([after]) => {
        if (after?.state === "open") throw new AxiError("UNKNOWN", `Gitea left #${number} open`);
        const more = { branch_deleted: deletion && shown(true, "yes") };
        return after
          ? ok("closed", after, more)
          : already(repo, pull, { state: stateOf(pull) }, more);
      });
    }),
});
