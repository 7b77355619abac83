import {
  type Answer,
  AxiError,
  ifVisible,
  PAGE_SIZE,
  realTime,
  relativeTime,
  type Repo,
  unlessStatus,
} from "../../../core/mod.ts";
import { annotationsOf } from "../../../domain/runs/annotations.ts";
import { pickJobs } from "../../../domain/runs/job.ts";
import { readLog } from "../../../domain/runs/job_log.ts";
import { listArtifacts } from "../../../gitea/actions/artifact.ts";
import { hasStarted, isDone, type Job } from "../../../gitea/actions/job.ts";
import { handleOf, pullOf, refOf, type Run } from "../../../gitea/actions/run.ts";
import { jobsOf } from "../../../gitea/actions/run_reads.ts";
import { isFromHead, type Pull, recentPulls } from "../../../gitea/pulls/pull.ts";
import type { FaceCall } from "../adapt.ts";
import { ghJob } from "../json/runs.ts";
import { elapsed, type GhRow, ghRows, rowsOf } from "../print.ts";

// A run, its jobs and their logs, as gh prints them.

function mark({ status, conclusion }: GhRow): string {
  if (status !== "completed") return "*";
  return conclusion === "success" ? "✓" : conclusion === "skipped" ? "-" : "X";
}

/** The run of a view or a watch. */
export function shownRun(answer: Answer): Run {
  return rowsOf(answer)[0].entity as Run;
}

export async function chosenJobs(run: Run, { context, input }: FaceCall): Promise<readonly Job[]> {
  return pickJobs(await jobsOf(context.repo, run), input.job as string | undefined, undefined);
}

/** gh names the PR of a run's branch, for a push too. It is looked for on one page of PRs. */
async function pullOfBranch(repo: Repo, run: Run): Promise<number | undefined> {
  const keep = (pull: Pull): boolean => isFromHead(pull, { owner: undefined, branch: refOf(run) });
  const recent = recentPulls(repo, "all", PAGE_SIZE - 1, { keep, limit: 1 });
  return (await unlessStatus(recent, [403, 404], undefined))?.pulls[0]?.number;
}

async function heading(answer: Answer, call: FaceCall): Promise<string> {
  const [entity, { repo, api }] = [shownRun(answer), call.context];
  const [[run], number] = await Promise.all([
    ghRows(answer, call, "status conclusion headBranch workflowName databaseId event startedAt"),
    pullOf(entity) ?? pullOfBranch(repo, entity),
  ]);
  const pull = number ? ` ${repo.fullName}#${number}` : "";
  const attempt = entity.askedAttempt ? ` (Attempt #${entity.askedAttempt})` : "";
  const started = realTime(String(run.startedAt));
  const when = started ? ` ${relativeTime(started, api.now())}` : "";
  const ago = when.replace(/ (?=\d)/, " about ").replace(
    /just now|in .*/,
    "less than a minute ago",
  );
  return `${
    mark(run)
  } ${run.headBranch} ${run.workflowName}${pull} · ${run.databaseId}${attempt}\n` +
    `Triggered via ${run.event}${ago}\n\n`;
}

function jobLines(jobs: readonly Job[], withAllSteps: unknown): string {
  return jobs.map(ghJob).map((job) => {
    const took = elapsed(job.startedAt, job.completedAt);
    const steps = withAllSteps || job.conclusion === "failure" ? job.steps as GhRow[] : [];
    return `${mark(job)} ${job.name}${took ? ` in ${took}` : ""} (ID ${job.databaseId})\n` +
      steps.map((one) => `  ${mark(one)} ${one.name}\n`).join("");
  }).join("");
}

const LEVEL_MARKS: Readonly<Record<string, string>> = { error: "X", warning: "!", notice: "-" };

/** Each job's would take the whole of its log, so only those of the failed ones are read. */
async function annotationLines(repo: Repo, jobs: readonly Job[]): Promise<string> {
  const failed = jobs.filter(({ conclusion }) => conclusion === "failure");
  const lines = (await Promise.all(failed.map((job) => annotationsOf(repo, job)))).flatMap((
    all,
    at,
  ) =>
    all.map(({ level, message, place }) =>
      `${LEVEL_MARKS[level]} ${message}\n${failed[at].name}: ${place}\n\n`
    )
  );
  return lines.length ? `\nANNOTATIONS\n${lines.join("")}` : "";
}

async function artifactLines(repo: Repo, run: Run): Promise<string> {
  const all = await ifVisible(repo.api, "the run's artifacts", listArtifacts(repo, run.id)) ?? [];
  const lines = all.map(({ name, expired }) => `${name}${expired ? " (expired)" : ""}\n`);
  return lines.length ? `\nARTIFACTS\n${lines.join("")}` : "";
}

/** The command with which gh ends the view of a run, or of one of its jobs. */
function nextStep(run: Run, [job, second]: readonly Job[], isOfJob: boolean): string {
  const [what, words] = isOfJob
    ? job.conclusion === "failure"
      ? ["To see the logs for the failed steps", `--log-failed --job=${job.id}`]
      : ["To see the full job log", `--log --job=${job.id}`]
    : run.conclusion === "failure"
    ? ["To see what failed", `${handleOf(run)} --log-failed`]
    : job && !second
    ? ["For more information about the job", `--job=${job.id}`]
    : ["For more information about a job", "--job=<job-id>"];
  return `${what}, try: gh run view ${words}`;
}

/** What a view and a watch both print. */
export async function runSummary(
  answer: Answer,
  call: FaceCall,
  withAllSteps: unknown,
): Promise<string> {
  const [head, jobs] = await Promise.all([
    heading(answer, call),
    chosenJobs(shownRun(answer), call),
  ]);
  const title = call.input.job || !jobs.length ? "" : "JOBS\n";
  return head + title + jobLines(jobs, withAllSteps) +
    await annotationLines(call.context.repo, jobs);
}

export async function runText(answer: Answer, call: FaceCall): Promise<string> {
  const [run, { job, verbose }] = [shownRun(answer), call.input];
  const [summary, jobs, artifacts] = await Promise.all([
    runSummary(answer, call, job || verbose),
    chosenJobs(run, call),
    job ? "" : artifactLines(call.context.repo, run),
  ]);
  if (!jobs.length && run.conclusion === "failure") {
    const cause = "X This run likely failed because of a workflow file issue.";
    return `\n${summary}${cause}\n\nFor more information, see: ${run.html_url}\n`;
  }
  const next = nextStep(run, jobs, Boolean(job));
  return `\n${summary}${artifacts}\n${next}\nView this run: ${run.html_url}\n`;
}

/** Gitea keeps one log for a job, and does not say where a step begins. */
async function jobLog(repo: Repo, job: Job): Promise<string> {
  const log = await readLog(repo, job, () => {
    const lines: string[] = [];
    const add = (_line: number, _text: string, raw: string): unknown =>
      lines.push(`${job.name}\tUNKNOWN STEP\t${raw.replace(/\r$/, "")}\n`);
    return { lines, add };
  });
  if (typeof log === "object") return log.reader.lines.join("");
  const message = `log not found: ${job.id}. ${log}`;
  if (job.conclusion !== "cancelled") throw new AxiError("NOT_FOUND", message);
  repo.api.warn(message);
  return "";
}

export async function logText(answer: Answer, call: FaceCall): Promise<string> {
  const run = shownRun(answer);
  const jobs = await chosenJobs(run, call);
  if (!isDone(run)) {
    const what = call.input.job && !isDone(jobs[0]) ? `job ${jobs[0].id}` : `run ${run.id}`;
    const message = "is still in progress; logs will be available when it is complete";
    throw new AxiError("CONFLICT", `${what} ${message}`);
  }
  const wanted = jobs
    .filter((job) => hasStarted(job) && (!call.input.logFailed || job.conclusion === "failure"));
  return (await Promise.all(wanted.map((job) => jobLog(call.context.repo, job)))).join("");
}
