import { type Outcome, plan, type Repo } from "../../core/mod.ts";
import { isEnabled, pickWorkflow } from "../../gitea/actions/workflow.ts";
import { switchWrite } from "../../gitea/actions/workflow_writes.ts";

export async function switchWorkflow(
  repo: Repo,
  given: string,
  verb: "enable" | "disable",
): Promise<Outcome> {
  const workflow = await pickWorkflow(repo, given);
  const data = { id: workflow.id, state: verb === "enable" ? "active" : "disabled" };
  if (isEnabled(workflow) === (verb === "enable")) {
    return { block: "workflow", data: { ...data, message: `Already ${verb}d` } };
  }
  return plan([switchWrite(repo, workflow, verb)], () => ({ block: "workflow", data }));
}
