import {
  type Context,
  type Data,
  invalid,
  prefetch,
  row,
  unlessForbidden,
} from "../../core/mod.ts";
import { shortSha } from "../../git/object.ts";
import { isDone } from "../../gitea/actions/job.ts";
import { eventOf, refOf, type Run, workflowOf } from "../../gitea/actions/run.ts";
import { getRun, listJobs } from "../../gitea/actions/run_reads.ts";
import { MAY_LACK_UNTAKEN } from "../../gitea/compat/run_access.ts";
import { currentBranch } from "../targets/branch.ts";
import { runFields } from "./fields.ts";
import { checkNoSource, latestRuns, noRun, sourceOf, worst } from "./latest.ts";
import { commitOf, type RunQuery } from "./query.ts";
import { locateRun, type RunTarget } from "./target.ts";

export interface Picked {
  run: Run;
  /** The same commit's other runs, where no run was named. */
  others: Run[];
  /** For a branch's red run, its workflow's first red one since it last passed there. */
  firstRed?: Run;
  warnings: string[];
}

/** Left out where the caller picked fields. The table is a copy, so that `--fields` passes it by. */
export function otherRuns({ showing }: Context, others: readonly Run[], firstRed?: Run): Data {
  const wanted = showing(["failing_since", "other_runs"]);
  const table = { ...runFields };
  const rows = others.map((run) => row(table, run, ["id", "workflow", "event", "status"]));
  const since = firstRed && row(table, firstRed, ["id", "title", "sha"]);
  return {
    failing_since: wanted.has("failing_since") ? since : undefined,
    other_runs: wanted.has("other_runs") && rows.length ? rows : undefined,
  };
}

/** Undefined unless `all`, which is newest first, reaches back to a push that passed. */
function firstRedOf(run: Run, all: readonly Run[]): Run | undefined {
  const pushes = all.slice(all.indexOf(run)).filter((one) =>
    eventOf(one) === "push" && workflowOf(one) === workflowOf(run) && refOf(one) === refOf(run)
  );
  const passed = pushes.findIndex(({ conclusion }) => conclusion === "success");
  // A push whose run was cancelled or skipped may be the one that broke it.
  const isKnown = pushes.slice(0, passed).every(({ conclusion }) => conclusion === "failure");
  return pushes[0] === run && passed > 0 && isKnown ? pushes[passed - 1] : undefined;
}

/** The latest runs that the flags name, or else those of the current branch, if there is one. */
async function pickLatest(context: Context, query: RunQuery, red: boolean): Promise<Picked> {
  const source = await sourceOf(context, query);
  const [{ runs, all, cut, partial }, pushed] = await Promise.all([
    latestRuns(context.repo, source),
    // The checkout knows where its own branch is, without a request.
    source.branch && !query.branch
      ? currentBranch(context).then((current) => current?.pushed)
      : unlessForbidden(commitOf(context.repo, source), undefined),
  ]);
  if (!runs.length) throw await noRun(context, query);
  const run = red ? worst(runs) : runs[0];
  const unrun = pushed && !all.some(({ head_sha }) => head_sha === pushed) && shortSha(pushed);
  const own = shortSha(run.head_sha);
  const warnings = [
    ...unrun ? [`This run is of ${own}; none was found of the pushed ${unrun}`] : [],
    ...cut,
    ...partial && runs.every(isDone) ? [MAY_LACK_UNTAKEN] : [],
  ];
  const others = runs.filter((one) => one !== run);
  return { run, others, firstRed: firstRedOf(run, all), warnings };
}

/** The run that a call is about. With `red`, a failed one of the latest commit beats the newest. */
export async function pickRun(
  context: Context,
  target: RunTarget | undefined,
  query: RunQuery = {},
  { withJobs, red = false, attempt }: { withJobs?: boolean; red?: boolean; attempt?: number } = {},
): Promise<Picked> {
  if (attempt && !target) throw invalid("--attempt needs a run's id");
  if (!target) return await pickLatest(context, query, red);
  checkNoSource(query);
  const { id, fetch } = await locateRun(context, target);
  if (withJobs) prefetch(listJobs(context.repo, id, attempt));
  const run = await (attempt ? getRun(context.repo, id, attempt) : fetch());
  return { run, others: [], warnings: [] };
}
