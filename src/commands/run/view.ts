import {
  again,
  type Answer,
  AxiError,
  command,
  hint,
  integer,
  invalid,
  type Outcome,
  row,
  text,
  texts,
  toggle,
  word,
} from "../../core/mod.ts";
import { clobberFlag, toFile } from "../../domain/downloads/destination.ts";
import { download } from "../../domain/downloads/download.ts";
import { jobFields, runFields } from "../../domain/runs/fields.ts";
import { pickJobs, runOfJob, soleJob } from "../../domain/runs/job.ts";
import { excerpts, type Logs, matches, tails } from "../../domain/runs/logs.ts";
import { otherRuns, pickRun } from "../../domain/runs/pick.ts";
import { sourceFlags } from "../../domain/runs/query.ts";
import { attemptFlag, LATEST, runTarget } from "../../domain/runs/target.ts";
import { hasStarted, isDone, isRed, logOf } from "../../gitea/actions/job.ts";
import { jobsOf } from "../../gitea/actions/run_reads.ts";

const BRIEF = ["id", "title", "status", "workflow", "branch"] as const;
const WHOLE = [...BRIEF, "event", "sha", "started", "jobs"] as const;
const OF_JOB = ["id", "name", "status", "failed_step", "started", "seconds", "runner"] as const;

export default command({
  summary: "Show a run, its jobs and their logs",
  scope: "repo",
  action: "read",
  actions: ["read", "local_mutation"],
  actionFor: ({ output }) => output ? "local_mutation" : "read",
  args: { id: runTarget(LATEST) },
  flags: {
    job: word("One job, by id or name", { short: "j" }),
    logFailed: toggle("The lines around each failed job's error"),
    log: toggle("The end of the logs"),
    grep: texts("The log lines that hold this text, or a|b"),
    context: integer("Lines around each match", { short: "C", min: 0, max: 200 }),
    output: text("Save a job's whole log", { short: "o", label: "file" }),
    clobber: clobberFlag,
    attempt: integer("An earlier attempt", { short: "a", min: 1 }),
    exitStatus: toggle("Exit 1 if it failed"),
    ...sourceFlags,
  },
  fields: runFields,
  examples: ["run view --log-failed", "run view 128 --job test --grep timeout -C 3"],
  async run({ id, job, attempt, exitStatus, ...input }, context): Promise<Outcome> {
    const { logFailed, log, grep, context: around, output, clobber, ...query } = input;
    const { repo, host } = context;
    if (around !== undefined && !grep.length) throw invalid("--context needs --grep");
    if (clobber && !output) throw invalid("--clobber needs --output");
    const to = output === undefined ? undefined : toFile(host, output, clobber);
    const target = id ?? (job && /^\d+$/.test(job) ? await runOfJob(repo, job) : undefined);
    const ofLogs = logFailed || log || grep.length > 0 || to !== undefined;
    const ofJobs = ofLogs || job !== undefined || target?.job !== undefined;
    const withJobs = ofJobs || context.showing(WHOLE).has("jobs");
    const { run, others, firstRed, warnings } = await pickRun(context, target, query, {
      withJobs,
      red: logFailed,
      attempt: attempt ?? target?.attempt,
    });
    const answer = (picks: typeof BRIEF | typeof WHOLE, { beside, hints }: Logs): Answer => ({
      block: "run",
      data: row(runFields, run, picks, { repo }),
      beside: { ...beside, ...otherRuns(context, others, firstRed) },
      hints,
      warnings,
      failed: exitStatus && isRed(run),
    });
    const next = isRed(run)
      ? hint(["run", "view", run.id, ...attemptFlag(run), "--log-failed"], "for the error")
      : !isDone(run) && hint(["run", "watch", run.id], "to wait for its result");
    if (!ofJobs) return answer(WHOLE, { beside: {}, hints: [next] });

    const named = pickJobs(await jobsOf(repo, run), job, target?.job);
    if (!ofLogs) {
      const hints = [named.some(isRed) && again(["--log-failed"], "for the error")];
      const jobs = named.map((one) => row(jobFields, one, OF_JOB));
      return answer(BRIEF, { beside: { jobs }, hints });
    }
    const jobs = logFailed ? named.filter(isRed) : named;
    if (!jobs.length && !to) {
      const message = isRed(run) ? "That job has not failed" : "No job has failed";
      return answer(BRIEF, {
        beside: { message, jobs: context.uncut ? [] : undefined },
        hints: [next],
      });
    }
    const logs = grep.length
      ? await matches(context, jobs, grep, around ?? 0)
      : !to && (log || context.full)
      ? await tails(context, jobs)
      : logFailed
      ? await excerpts(context, jobs)
      : undefined;
    if (!to) return answer(BRIEF, logs!);

    const saved = soleJob(jobs, job !== undefined);
    const missing = `Job ${saved.name} has no log: it has not run, or the log expired`;
    if (!hasStarted(saved)) throw new AxiError("NOT_FOUND", missing);
    return await download(repo, host, [{ endpoint: logOf(saved), to, missing }], ([file]) => ({
      ...answer(BRIEF, {
        beside: { ...logs?.beside, saved: { job: saved.name, file: file.shown, bytes: file.size } },
        hints: [],
      }),
      file: file.path,
    }));
  },
});
