import { command, hint, invalid, item, plan } from "../../core/mod.ts";
import { getIssue } from "../../gitea/items/issue.ts";
import { deleteIssue } from "../../gitea/items/issue_admin.ts";

export default command({
  summary: "Delete an issue for good",
  scope: "repo",
  action: "destructive",
  args: { number: item("issue") },
  examples: ["issue delete 42"],
  async run({ number: { number, comment } }, { repo }) {
    // Other verbs take a comment's URL for its issue.
    if (comment) {
      throw invalid(
        `That URL names a comment, and this would delete all of #${number}`,
        hint(["issue", "comment", number, "--delete", comment], "to delete the comment"),
      );
    }
    await getIssue(repo, number);
    return plan(
      [deleteIssue(repo, number)],
      () => ({ block: "issue", data: { number, status: "deleted" } }),
    );
  },
});
