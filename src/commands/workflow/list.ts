import { command, limit, type Reading, row, toggle } from "../../core/mod.ts";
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
    const all = await listWorkflows(repo);
    const rows = all.slice(0, limit).map((one) =>
      row(workflowFields, one, ["id", "name", "state"])
    );
    return { block: "workflows", rows, total: all.length };
  },
});
