import { ifVisible, type Json, type Repo } from "../../../core/mod.ts";
import { type Check, MISSING } from "../../../domain/checks/check.ts";
import { jobsOfChecks } from "../../../domain/checks/check_log.ts";
import { linked } from "../../../gitea/actions/job.ts";
import { type Shape, utcOrZero } from "./shape.ts";

/** Gitea Actions names a status `workflow / job (event)`. On GitHub it would be a check run. */
function jobOf({ context, target_url }: Check): { workflow: string; name: string; event: string } {
  const [, workflow = "", name = context, event = ""] = linked(target_url) &&
      /^(.*?) \/ (.+) \((\w+)\)$/s.exec(context) || [];
  return { workflow, name, event };
}

/** GitHub's word for how a check stands. Of a job, only the description tells some of them. */
function stateOfCheck(check: Check): string {
  const { conclusion, status, description } = check;
  const isJob = jobOf(check).workflow !== "";
  if (conclusion === "fail") {
    return isJob && /cancelled/.test(description)
      ? "CANCELLED"
      : status === "error"
      ? "ERROR"
      : "FAILURE";
  }
  if (conclusion === "skip" || (isJob && /skipped/i.test(description))) return "SKIPPED";
  if (conclusion === "pass") return "SUCCESS";
  if (status === MISSING) return "EXPECTED";
  return !isJob ? "PENDING" : /running/.test(description) ? "IN_PROGRESS" : "QUEUED";
}

/** Gitea 1.25 posts no status when a job starts, so the job of a queued check is asked. */
async function stateNow(check: Check & { url?: string }, repo: Repo): Promise<string> {
  const [state, sha] = [stateOfCheck(check), check.url?.split("/").at(-1)];
  if (state !== "QUEUED" || !sha) return state;
  const jobs = await ifVisible(repo.api, "a check's job", jobsOfChecks(repo, [check], sha));
  return jobs?.[0]?.status === "in_progress" ? "IN_PROGRESS" : state;
}

export function isCancelledJob(check: Check): boolean {
  return stateOfCheck(check) === "CANCELLED";
}

/** A job's last status says how long it took, as in `Successful in 1m5s`. */
function startOf({ updated_at, description }: Check): string | undefined {
  const [, h = 0, m = 0, s = 0] = /(?:in|after) (?:(\d+)h)?(?:(\d+)m)?(\d+)s$/.exec(description) ??
    [];
  const seconds = (Number(h) * 60 + Number(m)) * 60 + Number(s);
  return updated_at && new Date(Date.parse(updated_at) - seconds * 1000).toISOString();
}

function endOf(check: Check): string {
  return utcOrZero(check.conclusion === "pending" ? null : check.updated_at);
}

/** gh reads no time of a status that is no check run. */
function ofJob(timeOf: (check: Check) => string | undefined): (check: Check) => string {
  return (check) => utcOrZero(jobOf(check).workflow ? timeOf(check) : null);
}

const BUCKETS: Readonly<Record<string, string>> = { CANCELLED: "cancel", SKIPPED: "skipping" };

export const checkShape: Shape<Check> = {
  bucket: (check) => BUCKETS[stateOfCheck(check)] ?? check.conclusion,
  completedAt: ofJob(endOf),
  // A check run has no description, and that of a job only repeats its state and its time.
  description: (check) => jobOf(check).workflow ? "" : check.description,
  event: (check) => jobOf(check).event,
  link: (check) => check.target_url,
  name: (check) => jobOf(check).name,
  startedAt: ofJob(startOf),
  state: (check, { context }) => stateNow(check, context.repo),
  workflow: (check) => jobOf(check).workflow,
};

/** A check as GitHub's check runs have it. */
export async function checkRun(check: Check, repo: Repo): Promise<Record<string, string>> {
  const { name, workflow } = jobOf(check);
  const state = await stateNow(check, repo);
  const isOver = check.conclusion !== "pending";
  return {
    __typename: "CheckRun",
    completedAt: endOf(check),
    conclusion: isOver ? state.replace("ERROR", "FAILURE") : "",
    detailsUrl: check.target_url,
    name,
    startedAt: utcOrZero(startOf(check)),
    status: isOver ? "COMPLETED" : state === "IN_PROGRESS" ? state : "QUEUED",
    workflowName: workflow,
  };
}

/** GitHub lists no check that a branch requires and that has not reported. A warning names it. */
export function reported(checks: readonly Check[], { api }: Repo): Check[] {
  for (const { context } of checks.filter(({ status }) => status === MISSING)) {
    api.warn(
      `statusCheckRollup leaves out the required check ${context} where it has not reported`,
    );
  }
  return checks.filter(({ status }) => status !== MISSING);
}

/** One entry of `statusCheckRollup`. */
export async function rollupEntry(check: Check, repo: Repo): Promise<Json> {
  return jobOf(check).workflow ? await checkRun(check, repo) : {
    __typename: "StatusContext",
    context: check.context,
    startedAt: utcOrZero(check.updated_at),
    state: stateOfCheck(check).replace("SKIPPED", "SUCCESS"),
    targetUrl: check.target_url,
  };
}
