import { at, AxiError, type Endpoint, hint, type Repo } from "../../core/mod.ts";

/** What a run and a job have alike. */
export interface Progress {
  /** `queued`, `waiting`, `in_progress` or `completed`. */
  status: string;
  /** Once completed: `success`, `failure`, `cancelled` or `skipped`. */
  conclusion?: string;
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
  /** Null on Gitea 1.25. */
  steps: { name: string; conclusion?: string }[] | null;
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

/** Forgejo has the same routes for runs and jobs, with other fields and other filters. */
export function ofGitea<T extends object>(one: T): T {
  if (!("index_in_repo" in one || "runs_on" in one)) return one;
  throw new AxiError("NOT_SUPPORTED", "Forgejo's runs and jobs differ from Gitea's", [
    hint(["api", "repos/{owner}/{repo}/actions/runs"], "to read them as they are"),
  ]);
}

/** In the workflow's order. A run that does not exist has none, with status 200. */
export async function listJobs(repo: Repo, runId: number): Promise<Job[]> {
  const { items } = await repo.list<Job>(at`actions/runs/${runId}/jobs`, { within: "jobs" });
  return items.map(ofGitea).sort((a, b) => a.id - b.id);
}

/** The numbers in a link to a run or a job: a number and an index on Gitea 1.25, ids later. */
export function linked(url: string): { run: number; job: number | undefined } | undefined {
  const [, run, job] = /\/actions\/runs\/(\d+)(?:\/jobs\/(\d+))?\/?$/.exec(url) ?? [];
  return run ? { run: Number(run), job: job ? Number(job) : undefined } : undefined;
}

export function logOf(job: Job): Endpoint {
  return at`actions/jobs/${job.id}/logs`;
}
