import { at, type Page, type Repo, withQuery } from "../../core/mod.ts";
import { ifListed } from "../compat/run_access.ts";
import { asRun, type ForgejoRun, isForgejoRun } from "./forgejo.ts";
import { linked } from "./job.ts";
import type { Run } from "./run.ts";
import { runPage, RUNS } from "./run_reads.ts";

/** What is known of runs that were asked for by their numbers. */
export interface Numbered {
  ids: ReadonlyMap<number, number>;
  /** Those that the server's list showed. Undefined where it refused the list. */
  runs: readonly Run[] | undefined;
}

async function listedRun(repo: Repo, number: number): Promise<Run | undefined> {
  const first = await runPage<Run | ForgejoRun>(repo, RUNS);
  const isIn = ({ items }: Page<Run | ForgejoRun>): Run | undefined =>
    items.map(asRun).find((run) => run.run_number === number);
  return isIn(first) ?? isIn(
    await (first.items.some(isForgejoRun)
      ? runPage(repo, withQuery(RUNS, { run_number: number }))
      : runPage(repo, RUNS, { number })),
  );
}

async function linkedRun(repo: Repo, number: number, sha?: string): Promise<Run | undefined> {
  const isIt = (run: Run | undefined): boolean => linked(run?.html_url ?? "")?.run === number;
  const { items } = await runPage<Run | ForgejoRun>(repo, withQuery(RUNS, { head_sha: sha }));
  const found = items.map(asRun).find(isIt);
  if (found) return found;
  const byNumber = await listedRun(repo, number);
  if (isIt(byNumber)) return byNumber;
  const byId = await repo.find<Run | ForgejoRun>(at`actions/runs/${number}`);
  return byId && [asRun(byId)].find(isIt);
}

/**
 * Finds runs by their `number`, or by the number in their `link`, which is their id after Gitea
 * 1.25. The commit, where it is known, keeps the list short. `effort` bounds a search.
 */
export async function findRuns(
  repo: Repo,
  numbers: readonly number[],
  by: "number" | "link",
  { sha, effort }: { sha?: string; effort?: number } = {},
): Promise<Numbered> {
  const find = by === "link" ? linkedRun : listedRun;
  const runs = await ifListed(Promise.all(numbers.map((number) => find(repo, number, sha))));
  if (runs) {
    const ids = new Map(runs.flatMap((run, index) => run ? [[numbers[index], run.id]] : []));
    return { ids, runs: runs.filter((run) => run !== undefined) };
  }
  const search = new (await import("../compat/run_search.ts")).RunSearch(repo);
  await search.find(numbers, effort);
  return { ids: search.ids, runs };
}
