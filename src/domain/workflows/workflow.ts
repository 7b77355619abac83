import {
  aka,
  fetched,
  field,
  type Fields,
  type Outcome,
  type Param,
  plan,
  refFlag,
  type Repo,
  required,
  word,
} from "../../core/mod.ts";
import { isEnabled, pickWorkflow, type Workflow } from "../../gitea/actions/workflow.ts";
import { switchWrite } from "../../gitea/actions/workflow_writes.ts";
import { fileUrl, getRepo } from "../../gitea/repo.ts";

/** It keeps a full name, which tells a tag from a branch. */
export const workflowRef: Param<string | undefined> = {
  ...refFlag("Branch or tag"),
  ref: "branch",
};

export const workflowTarget: Param<string> = required(
  word("File name or name", { label: "workflow" }),
);

export const workflowFields = {
  id: aka(field((workflow) => workflow.id), "file"),
  name: field((workflow) => workflow.name),
  state: field((workflow) => workflow.state ? isEnabled(workflow) ? "active" : "disabled" : null),
  path: field((workflow) => workflow.path),
  // One request serves every row, so a list's JSON has it too.
  url: {
    ...fetched(async ({ path }: Workflow, repo) => fileUrl(await getRepo(repo), path)),
    fetched: false,
  },
} satisfies Fields<Workflow>;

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
