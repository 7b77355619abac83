import { command } from "../../core/mod.ts";
import { switchWorkflow } from "../../domain/workflows/switch.ts";
import { workflowTarget } from "../../domain/workflows/target.ts";

export default command({
  summary: "Enable a workflow",
  scope: "repo",
  action: "remote_mutation",
  args: { workflow: workflowTarget },
  examples: ["workflow enable nightly.yml"],
  run: ({ workflow }, { repo }) => switchWorkflow(repo, workflow, "enable"),
});
