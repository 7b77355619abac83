import type { Query } from "../../core/mod.ts";
import { hasState, type Job, type Progress } from "./job.ts";
import { MAY_BE_OF_TAG, type Run, runPath } from "./run.ts";
import type { RunFilter } from "./run_filter.ts";

// Forgejo has Gitea's routes for runs and jobs, with other fields and other filters. Its replies
// are told by their shape and turned into Gitea's here, so that nothing else needs to know.

export interface ForgejoRun {
  id: number;
  index_in_repo: number;
  title: string;
  workflow_id: string;
  /** A branch, a tag, or `#7` for a PR. */
  prettyref: string;
  commit_sha: string;
  event: string;
  /** The event as the workflow's `on` names it. */
  trigger_event: string;
  trigger_user: { login: string } | null;
  status: string;
  created: string;
  started: string;
  stopped: string;
  html_url: string;
}

export interface ForgejoJob {
  id: number;
  run_id: number;
  name: string;
  runs_on: string[] | null;
  status: string;
  /** 0 until a runner has taken the job. */
  task_id: number;
}

const CONCLUSIONS = ["success", "failure", "cancelled", "skipped"];

/** Gitea's word for each of Forgejo's states of a run that has not ended. */
const OPEN_STATES: Readonly<Record<string, string>> = {
  waiting: "queued",
  blocked: "waiting",
  running: "in_progress",
};

function stateOf(status: string): Pick<Progress, "status" | "conclusion"> {
  if (CONCLUSIONS.includes(status)) return { status: "completed", conclusion: status };
  return { status: OPEN_STATES[status] ?? status };
}

export function isForgejoRun(run: object): run is ForgejoRun {
  return "index_in_repo" in run;
}

/** A run of either server. */
export function asRun(run: Run | ForgejoRun): Run {
  if (!isForgejoRun(run)) return run;
  return {
    id: run.id,
    run_number: run.index_in_repo,
    display_title: run.title,
    path: runPath(run.workflow_id, run.prettyref),
    [MAY_BE_OF_TAG]: true,
    event: run.trigger_event || run.event,
    head_sha: run.commit_sha,
    html_url: run.html_url,
    trigger_actor: run.trigger_user ?? undefined,
    ...stateOf(run.status),
    created_at: run.created,
    started_at: run.started,
    completed_at: run.stopped,
  };
}

/** Forgejo tells neither a job's times nor its steps. Its page is named by its place in the run. */
export function asJobs(jobs: readonly ForgejoJob[], run: Run): Job[] {
  return jobs.toSorted((a, b) => a.id - b.id).map((job, index) => ({
    id: job.id,
    run_id: job.run_id,
    name: job.name,
    html_url: `${run.html_url}/jobs/${index}`,
    labels: job.runs_on,
    steps: null,
    isTaken: job.task_id > 0,
    ...stateOf(job.status),
    started_at: "",
    completed_at: "",
  }));
}

const PULL_EVENTS = ["", "_sync", "_assign", "_label", "_milestone", "_review_request"]
  .map((change) => `pull_request${change}`);

/** Forgejo filters by the webhook's event. These are the ones that can start a run of each kind. */
const HOOK_EVENTS: Readonly<Record<string, readonly string[]>> = {
  push: ["push"],
  workflow_dispatch: ["workflow_dispatch"],
  pull_request: PULL_EVENTS,
  pull_request_target: PULL_EVENTS,
};

/** A filter as Forgejo's query, and the part of it that is left for the client to apply. */
export function forgejoQuery(filter: RunFilter): { query: Query; rest: RunFilter } {
  const { workflow, status, event, sha, actor, branch, pulls, ref } = filter;
  const pull = pulls?.length === 1 ? pulls[0].number : undefined;
  const states = [...Object.keys(OPEN_STATES), ...CONCLUSIONS];
  return {
    query: {
      status: status && states.filter((one) => hasState(stateOf(one), status)),
      event: event && HOOK_EVENTS[event],
      head_sha: sha,
      ref: pull ? `refs/pull/${pull}/head` : branch && `refs/heads/${branch}`,
      workflow_id: workflow,
    },
    rest: { event, actor, ref, pulls: pull ? undefined : pulls },
  };
}
