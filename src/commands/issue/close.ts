import { choice, command, invalid, items } from "../../core/mod.ts";
import { commentFlag } from "../../domain/comments/flags.ts";
import { setIssueState } from "../../domain/issues/change.ts";
import { getOtherIssue, otherIssue } from "../../domain/issues/links.ts";

export default command({
  summary: "Close issues",
  scope: "repo",
  action: "remote_mutation",
  args: { numbers: items("issue") },
  flags: {
    comment: commentFlag,
    reason: choice("Not kept by the server", ["completed", "not_planned", "duplicate"]),
    duplicateOf: otherIssue("Say in a comment that it repeats this issue"),
  },
  examples: ['issue close 42 --comment "Fixed in 1.4"', "issue close 4 7 9"],
  async run({ numbers, comment, reason, duplicateOf }, context) {
    if (duplicateOf) {
      if (reason && reason !== "duplicate") {
        throw invalid(`--duplicate-of and --reason ${reason} disagree`);
      }
      const { number } = await getOtherIssue(context.repo, duplicateOf);
      if (numbers.some((one) => one.number === number)) {
        throw invalid(`#${number} cannot be a duplicate of itself`);
      }
      comment = [`Duplicate of #${number}`, comment].filter(Boolean).join("\n\n");
    }
    if (reason && !duplicateOf) context.api.warn("The server keeps no close reason");
    return await setIssueState(context, numbers, { state: "closed", comment });
  },
});
