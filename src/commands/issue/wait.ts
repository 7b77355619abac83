import { command, item } from "../../core/mod.ts";
import { waitFlags, waitForItem } from "../../domain/events/wait.ts";
import { issueFields } from "../../domain/issues/fields.ts";
import { getIssue } from "../../gitea/items/issue.ts";

export default command({
  summary: "Wait until someone else comments or closes, and show what is new",
  scope: "repo",
  action: "read",
  args: { number: item("issue") },
  flags: waitFlags("issue"),
  fields: issueFields,
  examples: ["issue wait 42", "issue wait 42 --for closed --timeout 3600"],
  run: async ({ number: { number }, ...input }, context) =>
    waitForItem(context, await getIssue(context.repo, number, "wait"), input),
});
