import { command, pullsToChange, required, shown, toggle } from "../../core/mod.ts";
import { commentFlag } from "../../domain/comments/flags.ts";
import { already, ok } from "../../domain/pulls/answers.ts";
import { changePulls } from "../../domain/pulls/change.ts";
import { deleteHead } from "../../domain/pulls/head_branch.ts";
import { stateOf } from "../../gitea/pulls/pull.ts";

export default command({
  summary: "Close PRs",
  scope: "repo",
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
    changePulls(context, numbers, { state: "closed", comment }, {
      // A stack is closed from its top, so that no open PR loses its base.
      follows: ({ head }, { base }) =>
        deleteBranch && base.label === head.label && base.repo_id === head.repo_id,
      alsoWrite: deleteBranch
        ? (pull, above) => deleteHead(context.repo, pull, context.dryRun ? above : [])
        : undefined,
      answer({ after, already: wasClosed }, deletion) {
        const more = { branch_deleted: deletion && shown(true, "yes") };
        return wasClosed
          ? already(context.repo, after, { state: stateOf(after) }, more)
          : ok(context.repo, "closed", after, more);
      },
    }),
});
