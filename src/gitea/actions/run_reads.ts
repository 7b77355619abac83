import {
  at,
  type Endpoint,
  hint,
  type Page,
  PAGE_SIZE,
  type Repo,
  type RequestOptions,
  slot,
  withQuery,
} from "../../core/mod.ts";
import { needs } from "../capabilities.ts";
import { asJobs, asRun, type ForgejoRun } from "./forgejo.ts";
import type { Job } from "./job.ts";
import type { Run } from "./run.ts";

/** A run, or one attempt of it. */
function runEndpoint(id: number, attempt: number | undefined): Endpoint {
  return attempt ? at`actions/runs/${id}/attempts/${attempt}` : at`actions/runs/${id}`;
}

/** The run as its latest attempt left it, unless an `attempt` is named. */
export function getRun(repo: Repo, id: number, attempt?: number): Promise<Run> {
  const options: RequestOptions = attempt
    ? { missing: `Attempt ${attempt} of run ${id} not found`, lacking: needs("runAttempts") }
    : {
      missing: `Run ${id} not found`,
      help: [hint(["run", "view", `#${id}`], "if that is its number, which is not its id")],
    };
  return repo.get<Run | ForgejoRun>(runEndpoint(id, attempt), options)
    .then((run) => ({ ...asRun(run), askedAttempt: attempt }));
}

/** In the workflow's order. On Gitea 1.25, a run that does not exist has none. */
export async function listJobs(repo: Repo, runId: number, attempt?: number): Promise<Job[]> {
  const endpoint = `${runEndpoint(runId, attempt)}/jobs` as Endpoint;
  const options = {
    missing: `Run ${runId} not found`,
    lacking: needs(attempt ? "runAttempts" : "runJobs"),
  };
  // Forgejo sends all jobs at once, as a bare array. On Gitea, the pager reuses this reply.
  const first = await repo.get(withQuery(endpoint, { limit: PAGE_SIZE, page: 1 }), options);
  if (Array.isArray(first)) return asJobs(first, await getRun(repo, runId));
  const { items } = await repo.list<Job>(endpoint, { ...options, within: "jobs" });
  return items.sort((a, b) => a.id - b.id);
}

/** The jobs of the attempt that this run stands for. */
export function jobsOf(repo: Repo, { id, askedAttempt }: Run): Promise<Job[]> {
  return listJobs(repo, id, askedAttempt);
}

export function getJob(repo: Repo, id: string): Promise<Job> {
  return repo.get(at`actions/jobs/${id}`, {
    missing: `Job ${id} not found`,
    lacking: needs("jobById"),
    help: [hint(["run", "view", slot("run"), "--job", id], "to look for it in a run")],
  });
}

export const RUNS: Endpoint = at`actions/runs`;

/** One page of runs or of tasks: that on which a run's number is or would be, or else the first. */
export function runPage<T>(
  repo: Repo,
  list: Endpoint,
  { number, limit }: { number?: number; limit?: number } = {},
): Promise<Page<T>> {
  const seek = (items: readonly T[]): number => {
    const numbers = items.map((item) => (item as Run).run_number).sort((a, b) => a - b);
    // A rerun puts an old number on a new page, so the middle one speaks for the page.
    return !number || numbers.includes(number) ? 0 : numbers[numbers.length >> 1] - number;
  };
  return repo.list(list, { within: "workflow_runs", limit, seek });
}
