import { sameName } from "../../core/mod.ts";
import { hasState } from "./job.ts";
import { eventOf, isOfRef, pullOf, type Run, workflowOf } from "./run.ts";

export interface RunFilter {
  /** The file's name. */
  workflow?: string;
  /** A status or a conclusion. */
  status?: string;
  event?: string;
  /** A whole sha. */
  sha?: string;
  actor?: string;
  /** With `branch` and `pulls` both, a run may be of either. */
  branch?: string;
  pulls?: readonly { number: number; created_at: string }[];
  /** A branch's or a tag's full ref, which the server cannot filter by. */
  ref?: string;
}

function isOfSource(run: Run, { branch, pulls }: RunFilter): boolean {
  if (branch === undefined && !pulls) return true;
  const pull = pullOf(run);
  return pull
    ? (pulls ?? []).some(({ number }) => number === pull)
    : branch !== undefined && isOfRef(run, `refs/heads/${branch}`);
}

export function fits(run: Run, filter: RunFilter): boolean {
  const { workflow, status, event, sha, actor, ref } = filter;
  return isOfSource(run, filter) &&
    (!workflow || sameName(workflowOf(run), workflow)) &&
    (!status || hasState(run, status)) &&
    (!event || event === eventOf(run)) &&
    (!sha || sha === run.head_sha) &&
    (!actor || sameName(run.trigger_actor?.login ?? "", actor)) &&
    (!ref || isOfRef(run, ref));
}

/** Whether a run began before any of the PRs was opened, so that no older one can be theirs. */
export function predates(started: string, pulls: NonNullable<RunFilter["pulls"]>): boolean {
  const time = Date.parse(started);
  return time > 0 && pulls.every(({ created_at }) => time < Date.parse(created_at));
}
