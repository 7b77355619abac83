import { at, type Endpoint, PAGE_SIZE, type Query, type Repo, withQuery } from "../../core/mod.ts";

export const RUNS: Endpoint = at`actions/runs`;

/** One page of runs or of tasks, newest first. */
export async function readPage<T>(
  repo: Repo,
  list: Endpoint,
  page: number,
  query: Query = {},
  limit: number = PAGE_SIZE,
): Promise<{ items: T[]; total: number }> {
  const reply = await repo.get<{ workflow_runs: T[] | null; total_count: number }>(
    withQuery(list, { ...query, limit, page }),
  );
  return { items: reply.workflow_runs ?? [], total: reply.total_count };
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
