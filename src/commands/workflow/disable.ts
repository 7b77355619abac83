import { command } from "../../core/mod.ts";
import { switchWorkflow, workflowTarget } from "../../domain/workflows/workflow.ts";

export default command({
  summary: "Disable a workflow",
  scope: "repo",
  action: "remote_mutation",
  args: { workflow: workflowTarget },
  examples: ["workflow disable nightly.yml"],
  run: ({ workflow }, { repo }) => switchWorkflow(repo, workflow, "disable"),
});
