import { command, items } from "../../core/mod.ts";
import { commentFlag } from "../../domain/comments/flags.ts";
import { setIssueState } from "../../domain/issues/change.ts";

export default command({
  summary: "Reopen issues",
  scope: "repo",
  action: "remote_mutation",
  args: { numbers: items("issue") },
  flags: { comment: commentFlag },
  examples: ['issue reopen 42 --comment "Back in 1.5"'],
  run: ({ numbers, comment }, context) =>
    setIssueState(context, numbers, { state: "open", comment }),
});
