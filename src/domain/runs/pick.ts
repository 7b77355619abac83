import { type Context, type Data, invalid, prefetch, row } from "../../core/mod.ts";
import type { Run } from "../../gitea/actions/run.ts";
import { getRun, listJobs } from "../../gitea/actions/run_reads.ts";
import { runFields } from "./fields.ts";
import { checkNoSource, findLatest, settled, worst } from "./latest.ts";
import type { RunQuery } from "./query.ts";
import { locateRun, type RunTarget } from "./target.ts";

export interface Picked {
  run: Run;
  /** The same commit's other runs, where no run was named. */
  others: Run[];
  warnings: string[];
}

/** Left out where the caller picked fields. The table is a copy, so that `--fields` passes it by. */
export function otherRuns({ showing }: Context, others: readonly Run[]): Data {
  if (!showing(["other_runs"]).has("other_runs")) return {};
  const rows = others.map((run) =>
    row({ ...runFields }, run, ["id", "workflow", "event", "status"])
  );
  return { other_runs: rows.length ? rows : undefined };
}

/** The run that a call is about. With `red`, a failed one of the latest commit beats the newest. */
export async function pickRun(
  context: Context,
  target: RunTarget | undefined,
  query: RunQuery,
  { withJobs, red, attempt }: { withJobs?: boolean; red?: boolean; attempt?: number } = {},
): Promise<Picked> {
  if (attempt && !target) throw invalid("--attempt needs a run's id");
  if (!target) {
    const { runs, warnings } = settled(context, query, await findLatest(context, query));
    const run = red ? worst(runs) : runs[0];
    return { run, others: runs.filter((one) => one !== run), warnings };
  }
  checkNoSource(query);
  const { id, fetch } = await locateRun(context, target);
  if (withJobs) prefetch(listJobs(context.repo, id, attempt));
  const run = await (attempt ? getRun(context.repo, id, attempt) : fetch());
  return { run, others: [], warnings: [] };
}
