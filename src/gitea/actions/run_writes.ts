import {
  at,
  created,
  type Hint,
  hint,
  note,
  type Repo,
  updated,
  type Write,
} from "../../core/mod.ts";
import { needs } from "../capabilities.ts";
import { removal } from "../removal.ts";
import { isDone, type Job } from "./job.ts";
import { pullOf, type Run } from "./run.ts";
import { getRun } from "./run_reads.ts";

const checkOf = (id: number): Hint => hint(["run", "view", id], "to check");

/** A workflow that names no types of `pull_request` also runs when a PR is reopened. */
function otherWaysToRerun(run: Run): Hint[] {
  const pull = pullOf(run);
  const page = note(`Push a commit, or rerun it at ${run.html_url}`);
  if (!pull) return [page];
  return [
    page,
    hint(["pr", "close", pull], "first: closing and reopening the PR runs its checks again"),
    hint(["pr", "reopen", pull], "after that"),
  ];
}

/** Runs all jobs again, or only those that failed, or one. */
export function rerunWrite(repo: Repo, run: Run, only?: Job | "failed"): Write {
  const route = typeof only === "object"
    ? ["jobs", String(only.id), "rerun"]
    : [only ? "rerun-failed-jobs" : "rerun"];
  return repo.write("POST", at`actions/runs/${run.id}/${route}`, undefined, {
    what: `rerun run ${run.id}`,
    check: checkOf(run.id),
    lacking: needs("rerun"),
    help: otherWaysToRerun(run),
    expects: created(async () => {
      const after = await getRun(repo, run.id);
      return isDone(after) && after.completed_at === run.completed_at ? ["the restart"] : [];
    }),
  });
}

/** `stopped` waits for the run's end, and throws unless it was cancelled. */
export function cancelRunWrite(repo: Repo, run: Run, stopped: () => Promise<unknown>): Write {
  return repo.write("POST", at`actions/runs/${run.id}/cancel`, undefined, {
    what: `cancel run ${run.id}`,
    check: checkOf(run.id),
    lacking: needs("cancelRun"),
    help: [note(`Cancel it at ${run.html_url}`)],
    expects: updated(() => stopped().then(() => [])),
  });
}

export function deleteRunWrite(repo: Repo, id: number): Write {
  return removal(repo, at`actions/runs/${id}`, `delete run ${id}`, checkOf(id), {
    missing: `Run ${id} not found`,
    lacking: needs("deleteRun"),
  });
}
