import {
  AxiError,
  command,
  hasStatus,
  hint,
  invalid,
  type Outcome,
  plan,
  required,
  row,
  toggle,
  word,
} from "../../core/mod.ts";
import { runFields } from "../../domain/runs/fields.ts";
import { pickJobs } from "../../domain/runs/job.ts";
import { pickRun } from "../../domain/runs/pick.ts";
import { runTarget } from "../../domain/runs/target.ts";
import { getRun, listJobs } from "../../gitea/actions/run_reads.ts";
import { rerunWrite } from "../../gitea/actions/run_writes.ts";

export default command({
  summary: "Run again (Gitea 1.26+)",
  scope: "repo",
  action: "remote_mutation",
  args: { id: required(runTarget()) },
  flags: {
    failed: toggle("Only the failed jobs"),
    job: word("One job, by id or name", { short: "j" }),
  },
  examples: ["run rerun 128 --failed"],
  async run({ id, failed, job }, context): Promise<Outcome> {
    if (failed && job) throw invalid("Give --failed or --job, not both");
    const { repo } = context;
    const { run } = await pickRun(context, id, {}, { withJobs: job !== undefined });
    const jobs = job ? pickJobs(await listJobs(repo, run.id), job, undefined) : [];
    if (jobs.length > 1) {
      throw invalid(
        `--job names several jobs, so give an id: ${jobs.map(({ id }) => id).join(", ")}`,
      );
    }
    return plan([rerunWrite(repo, run, failed ? "failed" : jobs[0])], async () => {
      const after = await getRun(repo, run.id);
      return {
        block: "run",
        data: row(runFields, after, ["id", "status"]),
        hints: [hint(["run", "watch", run.id], "to wait for its result")],
      };
    }, (error) => {
      if (!hasStatus(error, 400, 422)) throw error;
      throw new AxiError("CONFLICT", error.message, [
        hint(["run", "view", run.id], "for its state"),
      ]);
    });
  },
});
