import { command } from "../../core/mod.ts";
import { switchWorkflow, workflowTarget } from "../../domain/workflows/workflow.ts";

export default command({
  summary: "Enable a workflow",
  scope: "repo",
  action: "remote_mutation",
  args: { workflow: workflowTarget },
  examples: ["workflow enable nightly.yml"],
  run: ({ workflow }, { repo }) => switchWorkflow(repo, workflow, "enable"),
});
