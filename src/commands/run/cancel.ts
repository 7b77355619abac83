import {
  type Answer,
  AxiError,
  command,
  hasStatus,
  type Outcome,
  plan,
  required,
  row,
} from "../../core/mod.ts";
import { runFields } from "../../domain/runs/fields.ts";
import { pickRun } from "../../domain/runs/pick.ts";
import { runTarget } from "../../domain/runs/target.ts";
import { isDone } from "../../gitea/actions/job.ts";
import type { Run } from "../../gitea/actions/run.ts";
import { getRun, listJobs } from "../../gitea/actions/run_reads.ts";
import { cancelRunWrite } from "../../gitea/actions/run_writes.ts";
import { ifSupported } from "../../gitea/capabilities.ts";

function verdict(run: Run, message?: string): Answer {
  if (run.conclusion !== "cancelled") {
    throw new AxiError("CONFLICT", `Run ${run.id} had already ended: ${run.conclusion}`);
  }
  return { block: "run", data: row(runFields, run, ["id", "status"], { also: { message } }) };
}

export default command({
  summary: "Cancel a run (Gitea 28+, Forgejo 16+)",
  scope: "repo",
  action: "remote_mutation",
  args: { id: required(runTarget()) },
  examples: ["run cancel 128"],
  async run({ id }, context): Promise<Outcome> {
    const { repo } = context;
    const { run } = await pickRun(context, id);
    const isOver = run.conclusion === "cancelled" &&
      (await ifSupported(repo.api, listJobs(repo, run.id)) ?? []).every(isDone);
    if (isOver) return verdict(run, "Already cancelled");
    let answer: Answer;
    const cancel = cancelRunWrite(repo, run, async () => {
      // A runner may first finish its clean-up.
      answer = verdict(
        await context.poll<Run>(async () => {
          const now = await getRun(repo, run.id);
          return isDone(now) ? { done: now } : { waiting: `the cancelled run ${run.id} to stop` };
        }),
      );
    });
    return plan([cancel], () => answer, async (error) => {
      const after = hasStatus(error, 400, 409) ? await getRun(repo, run.id) : undefined;
      if (!after || !isDone(after)) throw error;
      return verdict(after, "Already cancelled");
    });
  },
});
