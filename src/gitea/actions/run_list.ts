import {
  at,
  type Endpoint,
  hasStatus,
  type Page,
  PAGE_SIZE,
  type Repo,
  unitOff,
  unlessStatus,
  withQuery,
} from "../../core/mod.ts";
import { ifListed } from "../compat/run_access.ts";
import { getRepo } from "../repo.ts";
import { asRun, forgejoQuery, type ForgejoRun, isForgejoRun } from "./forgejo.ts";
import { eventOf, type Run, workflowOf } from "./run.ts";
import { fits, predates, type RunFilter } from "./run_filter.ts";
import { runPage, RUNS } from "./run_reads.ts";

export interface Runs extends Page<Run> {
  /** Built from the tasks, so a run that no runner has taken may be missing. */
  partial?: boolean;
}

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

/** Reads a list that the server has narrowed, and applies the `rest` of the filter to it. */
async function sifted(
  repo: Repo,
  endpoint: Endpoint,
  rest: RunFilter,
  limit: number,
): Promise<Page<Run>> {
  const { pulls } = rest;
  const page = await repo.list<Run | ForgejoRun>(endpoint, {
    within: "workflow_runs",
    limit,
    keep: Object.values(rest).some(Boolean) ? (run) => fits(asRun(run), rest) : undefined,
    until: pulls && ((run) => predates(asRun(run).started_at, pulls)),
  });
  return { ...page, items: page.items.map(asRun) };
}

/** The first page is asked for in Gitea's terms, and its shape tells the server at no cost. */
async function query(repo: Repo, filter: RunFilter, limit: number): Promise<Page<Run>> {
  const { workflow, status, event, sha, actor, branch, pulls, ref } = filter;
  const narrowing = { status, event, head_sha: sha, actor, branch };
  const size = { limit: workflow || pulls || ref ? PAGE_SIZE : limit };
  const isForgejo = async (): Promise<boolean> => (await repo.api.version()).kind === "forgejo";
  const first = await runPage<Run>(repo, withQuery(RUNS, narrowing), size).catch(async (thrown) => {
    // Forgejo refuses a status that it has another word for.
    if (!hasStatus(thrown, 400) || !await isForgejo()) throw thrown;
  });
  // These filters mean something else there, so an empty page proves nothing.
  const isInDoubt = !first?.items.length && (status === "waiting" || event && event !== "push");
  if (!first || first.items.some(isForgejoRun) || isInDoubt && await isForgejo()) {
    const { query, rest } = forgejoQuery(filter);
    return await sifted(repo, withQuery(RUNS, query), rest, limit);
  }
  const isShort = (first.total ?? 0) > first.items.length &&
    first.items.filter((run) => fits(run, { workflow, pulls, ref })).length < (limit || Infinity);
  // Gitea 1.27 brought a workflow's own list, and with it a run's `pull_requests`.
  if (workflow && isShort && "pull_requests" in first.items[0]) {
    const own = withQuery(at`actions/workflows/${workflow}/runs`, narrowing);
    const page = await unlessStatus(sifted(repo, own, { pulls, ref }, limit), [404], undefined);
    if (page) return page;
  }
  return await sifted(repo, withQuery(RUNS, narrowing), { workflow, pulls, ref }, limit);
}

/** Gitea answers the owner with an empty list where Actions are turned off. */
export async function checkActionsOn(repo: Repo): Promise<void> {
  const off = unitOff(await getRepo(repo), "actions");
  if (off) throw off;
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

/**
 * Gitea 1.25 shows the event `pull_request_target` as `pull_request`, and only its filter tells them
 * apart. That is asked where a file has two such runs of a commit, or one would pass for a rerun.
 */
async function withTargets(repo: Repo, filter: RunFilter, limit: number): Promise<Page<Run>> {
  const event = "pull_request_target";
  const page = await listed(repo, filter, limit);
  const keys = page.items.filter((run) => eventOf(run) === "pull_request")
    .map((run) => `${run.head_sha} ${workflowOf(run)}`);
  if (filter.event ? filter.event !== event : new Set(keys).size === keys.length) return page;
  const ids = new Set((await listed(repo, { ...filter, event }, limit)).items.map(({ id }) => id));
  return { ...page, items: page.items.map((run) => ids.has(run.id) ? { ...run, event } : run) };
}

/** The newest runs that fit, for the owner and for anyone else. */
export async function listRuns(repo: Repo, filter: RunFilter, limit: number): Promise<Runs> {
  const page = await ifListed(withTargets(repo, filter, limit));
  if (page) return page;
  const { runsFromTasks } = await import("../compat/run_tasks.ts");
  return { ...await runsFromTasks(repo, filter, limit), partial: true };
}
