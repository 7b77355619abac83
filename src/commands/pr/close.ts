import { command, pullsToChange, required, shown, toggle, type Write } from "../../core/mod.ts";
import { commentFlag } from "../../domain/comments/flags.ts";
import { already, ok } from "../../domain/pulls/answers.ts";
import { changePulls } from "../../domain/pulls/change.ts";
import { deleteHead, isSameBranch } from "../../domain/pulls/head_branch.ts";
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
      // A stack is closed from its top, and a branch of several PRs goes with the newest.
      follows: ({ head, number }, other) =>
        deleteBranch &&
        (isSameBranch(head, other.base) || isSameBranch(head, other.head) && other.number < number),
      async alsoWrite(pull, all, planned): Promise<Write | undefined> {
        if (!deleteBranch) return undefined;
        const sharing = all.filter(({ head, number }) =>
          isSameBranch(head, pull.head) && number !== pull.number
        );
        const newer = sharing.filter(({ number }) => number > pull.number);
        const closed = context.dryRun ? planned : [];
        const deletion = await deleteHead(context.repo, pull, [...closed, ...newer], sharing);
        return newer.length ? undefined : deletion;
      },
      answer({ after, already: wasClosed }, deletion) {
        const more = { branch_deleted: deletion && shown(true, "yes") };
        // It may have been merged since it was read.
        return wasClosed || after.merged
          ? already(context.repo, after, { state: stateOf(after) }, more)
          : ok(context.repo, "closed", after, more);
      },
    }),
});
