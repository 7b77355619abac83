import { command, firstPage, limit, listing, type Reading, toggle } from "../../core/mod.ts";
import { workflowFields } from "../../domain/workflows/workflow.ts";
import { listWorkflows } from "../../gitea/actions/workflow.ts";

export default command({
  summary: "List workflows",
  scope: "repo",
  action: "read",
  flags: {
    limit: limit(50),
    all: toggle("Disabled ones are always listed", { short: "a", hidden: true }),
  },
  fields: workflowFields,
  examples: ["workflow list"],
  async run({ limit }, { repo }): Promise<Reading> {
    const page = firstPage(await listWorkflows(repo), limit);
    return listing("workflows", workflowFields, page, ["id", "name", "state"], repo);
  },
});
