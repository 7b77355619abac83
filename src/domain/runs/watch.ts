import { AxiError, type Context, hint, type Repo } from "../../core/mod.ts";
import { shortSha } from "../../git/object.ts";
import { isDone, isRed, type Job, linked, progressOf } from "../../gitea/actions/job.ts";
import type { Run } from "../../gitea/actions/run.ts";
import { getRun, listJobs } from "../../gitea/actions/run_reads.ts";
import { ifSupported } from "../../gitea/capabilities.ts";
import { getRepo } from "../../gitea/repo.ts";
import { type Check, commitChecks, hasFailed } from "../checks/check.ts";
import { signOfCi } from "../checks/ci_sign.ts";
import { sightChecks, watchCommit } from "../checks/watch.ts";
import { unlessPushed } from "../commits/current.ts";
import { latestRuns, noRun, sourceOf } from "./latest.ts";
import { commitOf, queryRuns, type RunQuery } from "./query.ts";

/** A run, with its jobs where it is red. */
export interface SeenRun {
  run: Run;
  jobs: Job[];
}

/** Runs that have all ended. */
export interface Ended {
  seen: SeenRun[];
  warnings: string[];
  /** The failed checks of runs that this caller could not find. */
  unlisted: Check[];
}

/** Gitea calls a run cancelled or failed while jobs of it still go on. */
async function withJobs(repo: Repo, run: Run): Promise<SeenRun> {
  return { run, jobs: isRed(run) ? await ifSupported(repo.api, listJobs(repo, run.id)) ?? [] : [] };
}

function goingOn({ run, jobs }: SeenRun): string[] {
  const going = isDone(run) ? jobs.find((job) => !isDone(job)) : run;
  return going ? [`run ${run.id} (${progressOf(going)})`] : [];
}

/** Waits for one run. */
export async function watchRun(context: Context, id: number): Promise<Ended> {
  const { seen } = await watchCommit(context, async () => {
    const seen = await withJobs(context.repo, await getRun(context.repo, id));
    return { seen, reported: 1, pending: goingOn(seen), pushedAt: 0 };
  });
  return { seen: [seen], warnings: [], unlisted: [] };
}

/** Gitea hides a run that no runner has taken from all but the owner, but not the checks that it made. */
async function checksOfUnlisted(repo: Repo, sha: string, listed: readonly Run[]): Promise<Check[]> {
  const numbers = new Set(listed.map(({ html_url }) => linked(html_url)?.run));
  return (await commitChecks(repo, sha)).filter(({ target_url }) => {
    const link = linked(target_url);
    return link && !numbers.has(link.run);
  });
}

function noRunOf(sha: string, other: Run | undefined): AxiError {
  return new AxiError("NOT_FOUND", `No run has come for ${shortSha(sha)}`, [
    other?.id
      ? hint(
        ["run", "watch", other.id],
        `for the latest run, which is of ${shortSha(other.head_sha)}`,
      )
      : hint(["run", "list"], "for all runs"),
  ]);
}

/** Waits for every run of the commit that the flags or the checkout mean, and never for another's. */
export async function watchLatest(context: Context, asked: RunQuery): Promise<Ended> {
  const { repo } = context;
  const source = await sourceOf(context, asked);
  let meant = await commitOf(repo, source);
  const { seen, unlisted, doubts } = await watchCommit(context, async () => {
    const [home, found] = await Promise.all([
      getRepo(repo),
      latestRuns(repo, { ...source, commit: meant }),
    ]);
    const sha = meant ??= found.runs[0]?.head_sha;
    const [seen, hidden] = await Promise.all([
      Promise.all(found.runs.map((run) => withJobs(repo, run))),
      sha && found.partial && !(source.workflow && found.runs.length)
        ? checksOfUnlisted(repo, sha, found.all)
        : [],
    ]);
    return {
      seen,
      doubts: found.cut,
      unlisted: hidden.filter(hasFailed),
      reported: seen.length,
      pending: [...seen.flatMap(goingOn), ...sightChecks(hidden).pending],
      pushedAt: Date.parse(home.updated_at),
      sign: async () => sha && await signOfCi(repo, sha, home),
    };
  });
  if (seen.length) {
    const unpushed = source === asked ? [] : await unlessPushed(context, seen[0].run.head_sha);
    return { seen, unlisted, warnings: [...doubts, ...unpushed] };
  }
  const [other] = (await queryRuns(repo, { ...source, commit: asked.commit }, 1)).items;
  throw meant && (other || unlisted.length) ? noRunOf(meant, other) : await noRun(context, asked);
}
