import {
  again,
  AxiError,
  command,
  fix,
  hasStatus,
  hint,
  invalid,
  note,
  type Outcome,
  plan,
  prefetch,
  toggle,
} from "../../core/mod.ts";
import { inputFlags, pickInputs, pipedInputs } from "../../domain/workflows/inputs.ts";
import { workflowRef, workflowTarget } from "../../domain/workflows/workflow.ts";
import { progressOf } from "../../gitea/actions/job.ts";
import { handleOf, refOf } from "../../gitea/actions/run.ts";
import { getRun } from "../../gitea/actions/run_reads.ts";
import { isEnabled, pickWorkflow } from "../../gitea/actions/workflow.ts";
import { readWorkflow } from "../../gitea/actions/workflow_files.ts";
import { flawOf, triggersOf } from "../../gitea/actions/workflow_triggers.ts";
import { dispatchedId, dispatchRef, dispatchWrite } from "../../gitea/actions/workflow_writes.ts";
import { endangeredRun, guessDispatchedRun } from "../../gitea/compat/dispatched_run.ts";
import { getRepo } from "../../gitea/repo.ts";

const EVENT = "workflow_dispatch";

export default command({
  summary: "Start a workflow",
  scope: "repo",
  action: "remote_mutation",
  args: { workflow: workflowTarget },
  flags: {
    ref: workflowRef,
    ...inputFlags,
    yes: toggle("Even if that cancels an earlier run", { short: "y" }),
  },
  examples: ["workflow run deploy.yml --ref main -f env=staging"],
  async run(input, context): Promise<Outcome> {
    const { repo } = context;

    prefetch(repo.api.version());
    const [workflow, given] = await Promise.all([
      pickWorkflow(repo, input.workflow, input.ref),
      input.ref ?? getRepo(repo).then(({ default_branch }) => default_branch),
    ]);
    const { id } = workflow;
    if (isEnabled(workflow) === false) {
      throw new AxiError("CONFLICT", `${id} is disabled`, [
        fix(["workflow", "enable", workflow.path]),
      ]);
    }
    const name = given.replace(/^refs\/(heads|tags)\//, "");
    const naming = input.ref ? dispatchRef(repo, given) : Promise.resolve(`refs/heads/${name}`);
    const [{ text }, ref, earlier] = await Promise.all([
      readWorkflow(repo, workflow, given),
      naming,
      !input.yes && naming.then((ref) => endangeredRun(repo, id, ref)),
    ]);
    const { events, inputs, fault } = triggersOf(text);
    if (fault) throw invalid(`${id} on ${name} is not valid YAML: ${fault}`);
    // Gitea 1.25 would start it all the same.
    if (!events.includes(EVENT)) {
      throw invalid(`${id} cannot be started by hand: add ${EVENT} to its "on" in ${name}`);
    }
    const typed = [...input.rawField, ...input.field];
    const picked = pickInputs(
      typed.length || !inputs.length ? typed : await pipedInputs(context),
      inputs,
    );
    if (earlier) {
      const message = `The server would cancel run ${
        handleOf(earlier)
      } of ${id} on ${name}, which has not ended`;
      throw new AxiError("CONFLICT", message, [
        hint(["run", "watch", handleOf(earlier)], "to wait for it"),
        again(["--yes"], "to cancel it"),
      ]);
    }
    const list = hint(["run", "list", `--workflow=${id}`, "--limit", 3], "to see its run");
    return plan([await dispatchWrite(repo, workflow, ref, picked, list)], async ([reply]) => {
      const runId = dispatchedId(reply);
      const run = await (runId ? getRun(repo, runId) : guessDispatchedRun(repo, id, ref));
      if (!run) {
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
    }, (error) => {
      const flaw = hasStatus(error, 500) && flawOf(text);
      if (flaw) throw invalid(`The server cannot run ${id} on ${name}: ${flaw}`);
      if (!hasStatus(error, 500) || error.failure?.said) throw error;
      const message = `${error.message}, which is the server's answer where it cannot parse ${id}`;
      const page = note("The repository's Actions page shows what is wrong with the file");
      throw new AxiError(error.code, message, [...error.help, page], error.failure);
    });
  },
});
