import {
  at,
  AxiError,
  command,
  confirmedByStatus,
  fix,
  hint,
  invalid,
  type Outcome,
  plan,
  word,
} from "../../core/mod.ts";
import { inputFlags, pickInputs, pipedInputs } from "../../domain/workflows/inputs.ts";
import { workflowTarget } from "../../domain/workflows/target.ts";
import { isDone, progressOf } from "../../gitea/actions/job.ts";
import { handleOf, refOf } from "../../gitea/actions/run.ts";
import { listRuns } from "../../gitea/actions/run_list.ts";
import {
  dispatchRef,
  homeBranch,
  isEnabled,
  pickWorkflow,
  workflowText,
} from "../../gitea/actions/workflow.ts";
import { triggersOf } from "../../gitea/actions/workflow_triggers.ts";

const EVENT = "workflow_dispatch";

export default command({
  summary: "Start a workflow",
  scope: "repo",
  action: "remote_mutation",
  args: { workflow: workflowTarget },
  flags: { ref: word("Branch or tag", { label: "ref" }), ...inputFlags },
  examples: ["workflow run deploy.yml --ref main -f env=staging"],
  async run(input, context): Promise<Outcome> {
    const { repo } = context;
    const workflow = await pickWorkflow(repo, input.workflow);
    const { id } = workflow;
    if (!isEnabled(workflow)) {
      throw new AxiError("CONFLICT", `${id} is disabled`, [
        fix(["workflow", "enable", workflow.path]),
      ]);
    }
    const given = input.ref ?? await homeBranch(repo, workflow);
    const name = given.replace(/^refs\/(heads|tags)\//, "");
    const [{ events, inputs, fault }, ref] = await Promise.all([
      workflowText(repo, workflow, name).then(triggersOf),
      input.ref ? dispatchRef(repo, given) : given,
    ]);
    if (fault) throw invalid(`${id} on ${name} is not valid YAML: ${fault}`);
    // Gitea 1.25 would start it all the same.
    if (!events.includes(EVENT)) {
      throw invalid(`${id} cannot be started by hand: add ${EVENT} to its "on" in ${name}`);
    }
    const typed = [...input.rawField, ...input.field];
    const picked = [
      ...pickInputs(typed.length || !inputs.length ? typed : await pipedInputs(context), inputs),
    ];
    const values = Object.fromEntries(picked.map(([{ name }, value]) => [name, value]));
    const list = hint(["run", "list", `--workflow=${id}`, "--limit", 3], "to see its run");
    const body = { ref, inputs: picked.length ? values : undefined };
    const start = repo.write("POST", at`actions/workflows/${id}/dispatches`, body, {
      what: `start ${id}`,
      check: list,
      expects: confirmedByStatus,
      missing: `${name} is no branch or tag`,
      // In a query, Gitea takes an empty value for a missing one.
      onOldTea: picked.some(([known, value]) => value === "" && known.default)
        ? "send an empty input in place of its default"
        : undefined,
    });
    return plan([start], async () => {
      const filter = { workflow: id, event: EVENT, ref: name };
      const { items: [run], partial } = await listRuns(repo, filter, 1);
      // A partial list may lack the new run, and show the one before it.
      if (!run || (partial && isDone(run))) {
        return {
          block: "run",
          data: { workflow: id, branch: name, status: "queued" },
          hints: [list],
        };
      }
      return {
        block: "run",
        data: { id: handleOf(run), workflow: id, branch: refOf(run), status: progressOf(run) },
        hints: [hint(["run", "watch", handleOf(run)], "to wait for its result")],
      };
    });
  },
});
