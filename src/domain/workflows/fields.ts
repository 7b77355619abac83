import { aka, field, type Fields } from "../../core/mod.ts";
import { isEnabled, type Workflow } from "../../gitea/actions/workflow.ts";

export const workflowFields = {
  id: aka(field((workflow) => workflow.id), "file"),
  name: field((workflow) => workflow.name),
  state: field((workflow) => workflow.state ? isEnabled(workflow) ? "active" : "disabled" : null),
  path: field((workflow) => workflow.path),
  url: field((workflow) => workflow.html_url),
} satisfies Fields<Workflow>;
