import { at, type Endpoint, type Page, type Repo } from "../../core/mod.ts";
import type { Run } from "./run.ts";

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
