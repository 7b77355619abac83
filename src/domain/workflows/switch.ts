import {
  at,
  AxiError,
  confirmedByStatus,
  hint,
  type Outcome,
  plan,
  type Repo,
} from "../../core/mod.ts";
import { isEnabled, pickWorkflow, type Workflow } from "../../gitea/actions/workflow.ts";

export async function switchWorkflow(
  repo: Repo,
  given: string,
  verb: "enable" | "disable",
): Promise<Outcome> {
  const workflow = await pickWorkflow(repo, given);
  const { id } = workflow;
  const isSo = (one: Workflow): boolean => isEnabled(one) === (verb === "enable");
  const data = { id, state: verb === "enable" ? "active" : "disabled" };
  if (isSo(workflow)) return { block: "workflow", data: { ...data, message: `Already ${verb}d` } };
  const write = repo.write("PUT", at`actions/workflows/${id}/${verb}`, undefined, {
    what: `${verb} ${id}`,
    check: hint(["workflow", "list"], "to check"),
    expects: confirmedByStatus,
  });
  return plan([write], async () => {
    if (isSo(await repo.get(at`actions/workflows/${id}`))) return { block: "workflow", data };
    throw new AxiError("UNKNOWN", `Gitea did not ${verb} ${id}`);
  });
}
