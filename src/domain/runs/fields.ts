import { aka, fetched, field, type Fields, joined, realTime, row, time } from "../../core/mod.ts";
import { shortSha } from "../../git/object.ts";
import { failedStep, isRed, type Job, type Progress, progressOf } from "../../gitea/actions/job.ts";
import { eventOf, handleOf, pullOf, refOf, type Run, workflowOf } from "../../gitea/actions/run.ts";
import { jobsOf } from "../../gitea/actions/run_reads.ts";
import { ifSupported } from "../../gitea/capabilities.ts";

function seconds({ started_at, completed_at }: Progress): number | null {
  if (!realTime(started_at) || !realTime(completed_at)) return null;
  return Math.max(0, Math.round((Date.parse(completed_at) - Date.parse(started_at)) / 1000));
}

const progressFields = {
  status: field((one) => one.status, (_, one) => progressOf(one)),
  conclusion: field((one) => one.conclusion || null),
  started: aka(time((one) => one.started_at), "created", "created_at"),
  completed: aka(time((one) => one.completed_at), "updated", "updated_at"),
  seconds: aka(field(seconds), "duration"),
} satisfies Fields<Progress>;

export const jobFields = {
  id: field((job) => job.id),
  name: field((job) => job.name),
  ...progressFields,
  failed_step: field((job) => failedStep(job)?.name ?? null),
  runner: field((job) => job.runner_name || null),
  url: field((job) => job.html_url),
} satisfies Fields<Job>;

export const runFields = {
  id: field(handleOf),
  number: field((run) => run.run_number),
  attempt: field((run) => run.run_attempt || null),
  title: field((run) => run.display_title),
  ...progressFields,
  workflow: aka(field(workflowOf), "name"),
  branch: aka(field(refOf), "ref"),
  pr: field(pullOf),
  event: field(eventOf),
  sha: aka(field((run) => run.head_sha, shortSha), "commit"),
  actor: aka(field((run) => run.trigger_actor?.login ?? null), "user"),
  url: field((run) => run.html_url),
  jobs: fetched(async (run, repo) => {
    const jobs = run.id ? await ifSupported(repo.api, jobsOf(repo, run)) : undefined;
    return jobs?.map((job) => row(jobFields, job, ["id", "name", "status", "failed_step"]));
  }),
  failed_jobs: fetched(async (run, repo) => {
    if (!run.id) return null;
    const jobs = run.conclusion === "success" ? [] : await ifSupported(repo.api, jobsOf(repo, run));
    if (!jobs) return null;
    const name = (job: Job): string =>
      job.conclusion === "cancelled" ? `${job.name} (cancelled)` : job.name;
    return joined(jobs.filter(isRed).map(name));
  }),
} satisfies Fields<Run>;
