import { at, type Endpoint, realTime, type Repo } from "../../core/mod.ts";

/** What a run and a job have alike. */
export interface Progress {
  /** `queued`, `waiting`, `in_progress` or `completed`. Gitea 28 adds `pending` and `requested`. */
  status: string;
  /** Once completed: `success`, `failure`, `cancelled` or `skipped`. */
  conclusion?: string;
  /** Gitea tells it of a job, and Forgejo of a run. */
  created_at?: string;
  started_at: string;
  completed_at: string;
}

export interface Job extends Progress {
  id: number;
  run_id: number;
  name: string;
  html_url: string;
  runner_name?: string;
  labels: string[] | null;
  /** Null on Gitea 1.25 and on Forgejo. */
  steps: { name: string; conclusion?: string; started_at?: string }[] | null;
  /** Whether a runner has taken it. Only set for Forgejo, which tells no times. */
  isTaken?: boolean;
}

export function hasStarted({ isTaken, started_at }: Job): boolean {
  return isTaken ?? realTime(started_at) !== null;
}

/** Whether it has this status or conclusion. As in Gitea's filter, a blocked one has three names. */
export function hasState(one: Pick<Progress, "status" | "conclusion">, state: string): boolean {
  const isBlocked = one.status === "waiting" && ["pending", "requested"].includes(state);
  return isBlocked || state === one.status || state === one.conclusion;
}

/** One word: the conclusion once there is one, and else the status. */
export function progressOf({ status, conclusion }: Progress): string {
  return conclusion || status;
}

export function isDone({ status }: Progress): boolean {
  return status === "completed";
}

/** A cancelled job has not passed. */
export function isRed({ conclusion }: Progress): boolean {
  return conclusion === "failure" || conclusion === "cancelled";
}

/** The numbers in a link to a run or a job: ids on Gitea since 1.26, else a number and an index. */
export function linked(url: string): { run: number; job: number | undefined } | undefined {
  const [, run, job] = /\/actions\/runs\/(\d+)(?:\/jobs\/(\d+))?\/?$/.exec(url) ?? [];
  return run ? { run: Number(run), job: job ? Number(job) : undefined } : undefined;
}

export function logOf(job: Job): Endpoint {
  return at`actions/jobs/${job.id}/logs`;
}

/** The address from which a job's web page offers its log. `job` is its place in the run. */
export function pageLogOf({ owner, name }: Repo, run: number, job: number): Endpoint {
  return at`/${owner}/${name}/actions/runs/${run}/jobs/${job}/logs`;
}

export function failedStep({ steps }: Job): NonNullable<Job["steps"]>[number] | undefined {
  return steps?.find(({ conclusion }) => conclusion === "failure");
}
