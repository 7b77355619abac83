import {
  command,
  type Data,
  field,
  type Fields,
  joined,
  numberedText,
  type Reading,
  row,
  shown,
  toggle,
} from "../../core/mod.ts";
import { workflowFields, workflowRef, workflowTarget } from "../../domain/workflows/workflow.ts";
import { pickWorkflow, type Workflow } from "../../gitea/actions/workflow.ts";
import { readWorkflow } from "../../gitea/actions/workflow_files.ts";
import { type Input, type Triggers, triggersOf } from "../../gitea/actions/workflow_triggers.ts";

function inputRow(input: Input): Data {
  const required = shown(input.required, input.required ? "yes" : "no");
  return { ...input, required, options: joined(input.options) };
}

const viewFields = {
  ...workflowFields,
  url: field(({ url }) => url),
  on: field(({ events }) => joined(events)),
  inputs: field(({ inputs }) => inputs.map(inputRow), (rows) => rows.length ? rows : undefined),
} satisfies Fields<Workflow & Triggers & { url: string }>;

export default command({
  summary: "Show a workflow's triggers and inputs",
  scope: "repo",
  action: "read",
  args: { workflow: workflowTarget },
  flags: {
    yaml: toggle("Show its file", { short: "y" }),
    ref: workflowRef,
  },
  fields: viewFields,
  examples: ["workflow view deploy.yml", "workflow view CI --yaml"],
  async run({ workflow: given, yaml, ref }, context): Promise<Reading> {
    const { repo } = context;
    const workflow = await pickWorkflow(repo, given, ref);
    const { text, html_url: url } = await readWorkflow(repo, workflow, ref);
    const triggers = triggersOf(text);
    const { fault } = triggers;
    const parsed = yaml ? [] : ["on", "inputs"] as const;
    const picks = ["id", "name", "state", "path", ...parsed] as const;
    const also = { yaml: yaml ? numberedText("yaml", text) : undefined };
    return {
      block: "workflow",
      data: row(viewFields, { ...workflow, ...triggers, url }, picks, { also }),
      warnings: fault ? [`The file is not valid YAML: ${fault}`] : [],
    };
  },
});
