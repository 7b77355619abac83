import {
  at,
  AxiError,
  checkedByJudge,
  command,
  hasStatus,
  hint,
  invalid,
  note,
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
import { isDone, listJobs } from "../../gitea/actions/job.ts";
import { getRun } from "../../gitea/actions/run.ts";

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
    const route = job
      ? ["jobs", String(jobs[0].id), "rerun"]
      : [failed ? "rerun-failed-jobs" : "rerun"];
    const rerun = repo.write("POST", at`actions/runs/${run.id}/${route}`, undefined, {
      what: `rerun run ${run.id}`,
      expects: checkedByJudge,
      check: hint(["run", "view", run.id], "to check"),
      help: [note(`That needs Gitea 1.26. Push a commit, or rerun it at ${run.html_url}`)],
    });
    return plan([rerun], async () => {
      const after = await getRun(repo, run.id);
      if (isDone(after) && after.completed_at === run.completed_at) {
        throw new AxiError(
          "UNKNOWN",
          `Gitea accepted the rerun, but run ${run.id} has not restarted`,
        );
      }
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
