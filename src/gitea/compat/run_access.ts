import { at, AxiError, type Endpoint } from "../../core/mod.ts";

// Gitea 1.25 lists a repository's runs only for its owner. 1.26 lists them for every reader.

export const MAY_LACK_UNTAKEN = "Only the owner is sure to see runs that no runner has taken";

export const TASKS: Endpoint = at`actions/tasks`;

/** One attempt at one job. Anyone who can read the repository may list these. */
export interface Task {
  id: number;
  name: string;
  run_number: number;
  /** A branch, a tag, or `#7` for a PR. */
  head_branch: string;
  head_sha: string;
  event: string;
  display_title: string;
  /** `running`, `success`, `failure`, `cancelled` or `skipped`. */
  status: string;
  workflow_id: string;
  url: string;
  run_started_at: string;
  updated_at: string;
}

/** Undefined where Gitea refuses the list of runs, as 1.25 does to all but the repository's owner. */
export async function ifListed<T>(read: Promise<T>): Promise<T | undefined> {
  try {
    return await read;
  } catch (thrown) {
    const failure = thrown instanceof AxiError ? thrown.failure : undefined;
    if (failure?.status === 403 && /\bowner\b/.test(failure.said)) return undefined;
    throw thrown;
  }
}
