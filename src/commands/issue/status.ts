import { command, type Reading } from "../../core/mod.ts";
import { issueFields } from "../../domain/issues/fields.ts";
import { myItems } from "../../domain/items/query/mine.ts";

export default command({
  summary: "My open issues here",
  scope: "repo",
  action: "read",
  fields: issueFields,
  examples: ["issue status"],
  async run(_, context): Promise<Reading> {
    const filters = {
      assigned: { assignees: ["@me"] },
      mentioned: { mention: "@me" },
      created_by: { author: "@me" },
    };
    return { data: await myItems(context, "issue", filters, ["number", "title"]) };
  },
});
