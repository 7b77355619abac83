import type { Repo } from "../../core/mod.ts";
import { isDone } from "../actions/job.ts";
import type { Run } from "../actions/run.ts";
import { listRuns } from "../actions/run_list.ts";
import { can } from "../capabilities.ts";

/**
 * Before 1.26, Gitea does not name the run that a dispatch starts, so this takes the newest one of
 * that workflow and full ref.
 */
export async function guessDispatchedRun(
  repo: Repo,
  workflow: string,
  ref: string,
): Promise<Run | undefined> {
  const filter = { workflow, event: "workflow_dispatch", ref };
  const { items: [run], partial } = await listRuns(repo, filter, 1);
  // A partial list may lack the new run, and show the one before it.
  return run && partial && isDone(run) ? undefined : run;
}

/** The run that another dispatch would cancel. Before 1.26, Gitea lets only one go on for each ref. */
export async function endangeredRun(
  repo: Repo,
  workflow: string,
  ref: string,
): Promise<Run | undefined> {
  if (await can(repo.api, "dispatchedRun")) return undefined;
  const last = await guessDispatchedRun(repo, workflow, ref);
  return last && !isDone(last) ? last : undefined;
}
