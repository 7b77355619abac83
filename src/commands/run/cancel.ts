import {
  type Answer,
  at,
  AxiError,
  checkedByJudge,
  command,
  type Context,
  hasStatus,
  hint,
  note,
  type Outcome,
  plan,
  required,
  row,
} from "../../core/mod.ts";
import { runFields } from "../../domain/runs/fields.ts";
import { pickRun } from "../../domain/runs/pick.ts";
import { runTarget } from "../../domain/runs/target.ts";
import { isDone, listJobs } from "../../gitea/actions/job.ts";
import { getRun, type Run } from "../../gitea/actions/run.ts";

function verdict(run: Run, message?: string): Answer {
  if (run.conclusion !== "cancelled") {
    throw new AxiError("CONFLICT", `Run ${run.id} had already ended: ${run.conclusion}`);
  }
  return { block: "run", data: row(runFields, run, ["id", "status"], { also: { message } }) };
}

/** A runner may first finish its clean-up. */
function stopped({ repo, poll }: Context, id: number): Promise<Run> {
  return poll<Run>(async () => {
    const run = await getRun(repo, id);
    return isDone(run) ? { done: run } : { waiting: `the cancelled run ${id} to stop` };
  });
}

export default command({
  summary: "Cancel a run (after Gitea 1.26)",
  scope: "repo",
  action: "remote_mutation",
  args: { id: required(runTarget()) },
  examples: ["run cancel 128"],
  async run({ id }, context): Promise<Outcome> {
    const { repo } = context;
    const { run } = await pickRun(context, id, {});
    if (run.conclusion === "cancelled" && (await listJobs(repo, run.id)).every(isDone)) {
      return verdict(run, "Already cancelled");
    }
    const cancel = repo.write("POST", at`actions/runs/${run.id}/cancel`, undefined, {
      what: `cancel run ${run.id}`,
      expects: checkedByJudge,
      check: hint(["run", "view", run.id], "to check"),
      help: [note(`That needs a Gitea after 1.26. Cancel it at ${run.html_url}`)],
    });
    return plan([cancel], async () => verdict(await stopped(context, run.id)), async (error) => {
      const after = hasStatus(error, 400, 409) ? await getRun(repo, run.id) : undefined;
      if (!after || !isDone(after)) throw error;
      return verdict(after, "Already cancelled");
    });
  },
});
