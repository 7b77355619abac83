import { at, AxiError, type Endpoint, type Query, type Repo, withQuery } from "../../core/mod.ts";
import { ofGitea } from "./job.ts";

export const RUNS: Endpoint = at`actions/runs`;
export const TASKS: Endpoint = at`actions/tasks`;

/** One attempt at one job. Anyone who can read the repository may list these. */
export interface Task {
  id: number;
  name: string;
  run_number: number;
  /** A branch, a tag, or `#7` for a PR. */
  head_branch: string;
  head_sha: string;
  event: string;
  display_title: string;
  /** `running`, `success`, `failure`, `cancelled` or `skipped`. */
  status: string;
  workflow_id: string;
  url: string;
  run_started_at: string;
  updated_at: string;
}

/** Undefined where Gitea refuses the list of runs, as 1.25 does to all but the repository's owner. */
export async function ifListed<T>(read: Promise<T>): Promise<T | undefined> {
  try {
    return await read;
  } catch (thrown) {
    const failure = thrown instanceof AxiError ? thrown.failure : undefined;
    if (failure?.status === 403 && /\bowner\b/.test(failure.said)) return undefined;
    throw thrown;
  }
}

/** One page of runs or of tasks, newest first. */
export async function readPage<T extends object>(
  repo: Repo,
  list: Endpoint,
  page: number,
  query: Query = {},
): Promise<{ items: T[]; total: number }> {
  const reply = await repo.get<{ workflow_runs: T[] | null; total_count: number }>(
    withQuery(list, { ...query, limit: 50, page }),
  );
  return { items: reply.workflow_runs?.map(ofGitea) ?? [], total: reply.total_count };
}

/** The page on which a run's number is, or would be. */
export async function pageAround<T extends { run_number: number }>(
  repo: Repo,
  list: Endpoint,
  number: number,
): Promise<T[]> {
  let { items, total } = await readPage<T>(repo, list, 1);
  for (let low = 1, high = Math.ceil(total / (items.length || 1)), page = 1;;) {
    const numbers = items.map((item) => item.run_number).sort((a, b) => a - b);
    if (numbers.includes(number)) return items;
    // A rerun puts an old number on a new page, so the middle one speaks for the page.
    if (number < numbers[numbers.length >> 1]) low = page + 1;
    else high = page - 1;
    if (low > high) return items;
    page = (low + high) >> 1;
    ({ items } = await readPage<T>(repo, list, page));
  }
}
