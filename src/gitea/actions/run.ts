import type { Progress } from "./job.ts";

/** A symbol, so that it stays out of a run's JSON. */
export const MAY_BE_OF_TAG: unique symbol = Symbol("may be of a tag");

export interface Run extends Progress {
  /** 0 where only the run's tasks are known; see `compat/run_search.ts`. */
  id: number;
  run_number: number;
  /** Counted from 1, by Gitea since 1.27. */
  run_attempt?: number;
  display_title: string;
  /** `ci.yml@refs/heads/main`, or `ci.yml@refs/pull/7/head`. */
  path: string;
  /** Set where the server gave only a bare name, which `path` then spells as a branch's. */
  [MAY_BE_OF_TAG]?: true;
  event: string;
  head_sha: string;
  html_url: string;
  trigger_actor?: { login: string };
  /** Set where one attempt was asked for, in place of the latest. */
  askedAttempt?: number;
}

/** A run's `path`, from a ref as `refOf` spells it. */
export function runPath(workflow: string, ref: string): string {
  const pull = /^#(\d+)$/.exec(ref)?.[1];
  return `${workflow}@refs/${pull ? `pull/${pull}/head` : `heads/${ref}`}`;
}

export function workflowOf(run: Run): string {
  return run.path.replace(/@refs\/.*/s, "");
}

/** The branch or the tag. A PR's run has neither, and is spelt `#7`, as Gitea's pages spell it. */
export function refOf(run: Run): string {
  const ref = run.path.slice(workflowOf(run).length + 1);
  return ref.replace(/^refs\/pull\/(\d+)\/head$/, "#$1").replace(/^refs\/(heads|tags)\//, "");
}

/** Whether a run is of this full ref, as far as the server has told. */
export function isOfRef(run: Run, ref: string): boolean {
  const name = run[MAY_BE_OF_TAG] ? ref.replace(/^refs\/tags\//, "refs/heads/") : ref;
  return run.path === `${workflowOf(run)}@${name}`;
}

export function pullOf(run: Run): number | null {
  return Number(/@refs\/pull\/(\d+)\/head$/.exec(run.path)?.[1]) || null;
}

/** What names a run in a command. */
export function handleOf(run: Run): number | string {
  return run.id || `#${run.run_number}`;
}

/**
 * Gitea has an event of its own for each kind of change to a PR. 1.25 gives a scheduled run that of
 * the push that brought the schedule, but as its actor the Actions user, whose pushes start no run.
 */
export function eventOf({ event, trigger_actor }: Run): string {
  if (event === "push" && trigger_actor?.login === "gitea-actions") return "schedule";
  return event.replace(
    /^pull_request_(sync|assign|label|milestone|review_request)$/,
    "pull_request",
  );
}
