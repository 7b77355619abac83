import { choice, command, items } from "../../core/mod.ts";
import { commentFlag } from "../../domain/comments/flags.ts";
import { setIssueState } from "../../domain/issues/change.ts";

export default command({
  summary: "Close issues",
  scope: "repo",
  action: "remote_mutation",
  args: { numbers: items("issue") },
  flags: {
    comment: commentFlag,
    reason: choice("Not kept by Gitea", ["completed", "not_planned", "duplicate"]),
  },
  examples: ['issue close 42 --comment "Fixed in 1.4"', "issue close 4 7 9"],
  run({ numbers, comment, reason }, context) {
    const warnings = reason ? ["Gitea keeps no close reason"] : [];
    return setIssueState(context, numbers, { state: "closed", comment }, warnings);
  },
});
