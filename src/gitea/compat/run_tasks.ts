import { type Page, PAGE_SIZE, type Repo } from "../../core/mod.ts";
import { MAY_BE_OF_TAG, type Run, runPath } from "../actions/run.ts";
import { fits, predates, type RunFilter } from "../actions/run_filter.ts";
import { type Task, TASKS } from "./run_access.ts";
import { RunSearch } from "./run_search.ts";

// The list of runs for a caller to whom Gitea 1.25 gives only the list of tasks.

/** A job that still waits has no task, so the state of this many of the newest runs is fetched. */
const UNSETTLED = 10;

/** What a run's tasks tell of it. Of a job's attempts, the last counts. */
function sketch(tasks: readonly Task[]): Run {
  const [last] = tasks;
  const states = tasks.filter((task) => tasks.find(({ name }) => name === task.name) === task)
    .map(({ status }) => status);
  const state = ["cancelled", "running", "failure", "success"].find((one) => states.includes(one));
  return {
    id: 0,
    run_number: last.run_number,
    display_title: last.display_title,
    path: runPath(last.workflow_id, last.head_branch),
    [MAY_BE_OF_TAG]: true,
    event: last.event,
    head_sha: last.head_sha,
    html_url: last.url,
    status: state === "running" ? "in_progress" : "completed",
    conclusion: state === "running" ? undefined : state ?? "skipped",
    started_at: tasks.at(-1)!.run_started_at,
    completed_at: state === "running" ? "" : last.updated_at,
  };
}

function sketches(tasks: readonly Task[]): Run[] {
  const byRun = Map.groupBy(tasks.toSorted((a, b) => b.id - a.id), (task) => task.run_number);
  return [...byRun.values()].map(sketch).sort((a, b) => b.run_number - a.run_number);
}

/** The numbers, from the newest sketch down to `floor`, of runs that have no task. */
function gaps(runs: readonly Run[], floor: number): number[] {
  const seen = new Set(runs.map((run) => run.run_number));
  const top = runs[0]?.run_number ?? 0;
  return Array.from({ length: Math.max(0, top - floor) }, (_, back) => top - back)
    .filter((number) => !seen.has(number));
}

/** Fetches what the tasks show, and the runs without tasks that lie right beside those. */
async function fetchRuns(
  search: RunSearch,
  all: readonly Run[],
  wanted: readonly Run[],
  floor: number,
): Promise<Run[]> {
  const numbers = [...new Set([...all.slice(0, 1), ...wanted].map((run) => run.run_number))];
  await search.find(numbers);
  const untaken = gaps(all, floor).slice(0, 20);
  const [fetched] = await Promise.all([
    Promise.all(wanted.map((run) => search.run(run.run_number))),
    search.findNewer(),
    search.ids.size && search.find(untaken, 0),
  ]);
  const sketched = new Set(all.map((run) => run.run_number));
  const others = [...search.ids.keys()].filter((number) => number > floor && !sketched.has(number));
  const beside = await Promise.all(others.map((number) => search.run(number)));
  // Only a task tells `pull_request_target` from `pull_request`.
  return [...wanted.map((run, at) => ({ ...fetched[at] ?? run, event: run.event })), ...beside]
    .filter((run) => run !== undefined)
    .sort((a, b) => b.run_number - a.run_number);
}

export async function runsFromTasks(
  repo: Repo,
  filter: RunFilter,
  limit: number,
): Promise<Page<Run>> {
  const { status, actor, branch, pulls, ref } = filter;
  const search = new RunSearch(repo);

  // A task does not tell a tag from a branch of its name, so a fetched run may prove to be the other's.
  const strays = new Set<number>();
  const isSure = (index: number): boolean => !actor && !(status && index < UNSETTLED);

  for (let reach = PAGE_SIZE;; reach *= 2) {
    const { items: read, total } = await repo.list<Task>(TASKS, {
      within: "workflow_runs",
      limit: reach,
    });
    search.know(read);
    const isAll = read.length === total ||
      (branch === undefined && !!pulls && predates(read.at(-1)!.run_started_at, pulls));
    // The last run that was read may have more tasks on the next page.
    const oldest = read.at(-1)?.run_number ?? 0;
    const all = sketches(read).filter((run) => isAll || run.run_number > oldest);
    const likely = all.map((run, index) => ({ run, sure: isSure(index) })).filter(({ run, sure }) =>
      !strays.has(run.run_number) &&
      fits(run, { ...filter, actor: undefined, status: sure || actor ? status : undefined })
    );
    if (!isAll && (limit === 0 || likely.length < limit)) continue;

    const sure = likely.filter((one) => one.sure).map(({ run }) => run);
    const wanted = [
      ...likely.filter((one) => !one.sure).map(({ run }) => run),
      ...sure.slice(0, limit),
    ];
    const floor = limit && sure.length > limit ? sure[limit - 1].run_number : isAll ? 0 : oldest;
    const fetched = await fetchRuns(search, all, wanted, floor);
    const stray = fetched.filter((run) =>
      sure.some(({ run_number }) => run_number === run.run_number) &&
      !fits(run, { branch, pulls, ref })
    );
    for (const { run_number } of stray) strays.add(run_number);
    if (stray.length && sure.length > limit) continue;
    const found = fetched.filter((run) => fits(run, filter));
    if (!isAll && found.length < limit) continue;
    const unshown = Math.max(0, sure.length - limit);
    const isCounted = isAll && !(unshown && strays.size) &&
      !(limit && unshown && gaps(all, 0).some((gap) => gap < floor));
    return { items: found.slice(0, limit), total: isCounted ? found.length + unshown : undefined };
  }
}
