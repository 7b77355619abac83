import { type Page, type Repo, withQuery } from "../../core/mod.ts";
import { ofGitea } from "./job.ts";
import type { Run } from "./run.ts";
import { fits, predates, type RunFilter } from "./run_filter.ts";
import { ifListed, RUNS } from "./run_pages.ts";

export interface Runs extends Page<Run> {
  /** Built from the tasks, so a run that no runner has taken may be missing. */
  partial?: boolean;
}

export const MAY_LACK_UNTAKEN = "Only the owner is sure to see runs that no runner has taken";

/** Lists that share no run, as one. */
export function joinRuns(parts: readonly Runs[], limit: number): Runs {
  const totals = parts.flatMap(({ total }) => total ?? []);
  return {
    items: parts.flatMap(({ items }) => items).sort((a, b) => b.run_number - a.run_number)
      .slice(0, limit),
    total: totals.length === parts.length ? totals.reduce((a, b) => a + b, 0) : undefined,
    partial: parts.some(({ partial }) => partial),
  };
}

async function query(repo: Repo, filter: RunFilter, limit: number): Promise<Page<Run>> {
  const { workflow, status, event, sha, actor, branch, pulls, ref } = filter;
  const isSifted = Boolean(workflow || pulls || ref);
  const page = await repo.list<Run>(
    withQuery(RUNS, { status, event, head_sha: sha, actor, branch }),
    {
      within: "workflow_runs",
      // A count also reads one run, which shows whose filters were applied.
      limit: limit || (isSifted ? 0 : 1),
      keep: isSifted ? (run) => fits(ofGitea(run), { workflow, pulls, ref }) : undefined,
      until: pulls && ((run) => predates(run.started_at, pulls)),
    },
  );
  return { ...page, items: page.items.map(ofGitea) };
}

/** A PR's run has no branch, so Gitea's filter by branch misses it. */
async function listed(repo: Repo, filter: RunFilter, limit: number): Promise<Page<Run>> {
  const { branch, pulls, ...rest } = filter;
  const parts = await Promise.all([
    ...branch !== undefined || !pulls ? [query(repo, { ...rest, branch }, limit)] : [],
    ...pulls?.length ? [query(repo, { ...rest, pulls }, limit)] : [],
  ]);
  return joinRuns(parts, limit);
}

/** The newest runs that fit, for the owner and for anyone else. */
export async function listRuns(repo: Repo, filter: RunFilter, limit: number): Promise<Runs> {
  const page = await ifListed(listed(repo, filter, limit));
  if (page) return page;
  const { runsFromTasks } = await import("../compat/run_tasks.ts");
  return { ...await runsFromTasks(repo, filter, limit), partial: true };
}
