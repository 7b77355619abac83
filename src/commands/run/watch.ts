import { command, type Context, hint, type Reading, row, toggle } from "../../core/mod.ts";
import { runFields } from "../../domain/runs/fields.ts";
import { checkNoSource, findLatest, settled, worst } from "../../domain/runs/latest.ts";
import { excerpts } from "../../domain/runs/logs.ts";
import { otherRuns } from "../../domain/runs/pick.ts";
import { type RunQuery, sourceFlags } from "../../domain/runs/query.ts";
import { LATEST, locateRun, type RunTarget, runTarget } from "../../domain/runs/target.ts";
import { isDone, isRed, type Job, progressOf } from "../../gitea/actions/job.ts";
import type { Run } from "../../gitea/actions/run.ts";
import { getRun, listJobs } from "../../gitea/actions/run_reads.ts";
import { ifSupported } from "../../gitea/capabilities.ts";

/** Gitea makes a push's runs in the background, a moment after the push. */
const PAUSES_FOR_A_PUSH = [1000, 2000, 3000];

async function awaited(
  context: Context,
  target: RunTarget | undefined,
  query: RunQuery,
): Promise<{ ids: number[]; warnings: string[] }> {
  if (target) {
    checkNoSource(query);
    return { ids: [(await locateRun(context, target)).id], warnings: [] };
  }
  let latest = await findLatest(context, query);
  for (const ms of PAUSES_FOR_A_PUSH) {
    if (latest.runs.length && !latest.pushed) break;
    await context.pause(ms);
    latest = await findLatest(context, query);
  }
  const { runs, warnings } = settled(context, query, latest);
  return { ids: runs.map(({ id }) => id), warnings };
}

interface Seen {
  run: Run;
  jobs: Job[];
}

/** Gitea calls a run cancelled or failed while jobs of it still go on. */
async function look({ repo }: Context, id: number): Promise<Seen> {
  const run = await getRun(repo, id);
  return { run, jobs: isRed(run) ? await ifSupported(repo.api, listJobs(repo, id)) ?? [] : [] };
}

/** The commit's runs by now, if there is a new one: a workflow's end may start another. */
async function followers(
  context: Context,
  query: RunQuery,
  seen: readonly Seen[],
): Promise<number[] | undefined> {
  const { runs } = await findLatest(context, query);
  const isNew = ({ id, head_sha }: Run): boolean =>
    head_sha === seen[0].run.head_sha && !seen.some(({ run }) => run.id === id);
  return runs.some(isNew) ? runs.map(({ id }) => id) : undefined;
}

export default command({
  summary: "Wait for a run, and show why it failed",
  scope: "repo",
  action: "read",
  args: { id: runTarget(LATEST) },
  flags: {
    exitStatus: toggle("Exit 1 if it failed"),
    compact: toggle("The answer is always compact", { hidden: true }),
    ...sourceFlags,
  },
  fields: runFields,
  examples: ["run watch", "run watch 128 --exit-status --timeout 1800"],
  async run({ id, exitStatus, compact: _, ...query }, context): Promise<Reading> {
    const { ids: first, warnings } = await awaited(context, id, query);
    let ids = first;
    const ended = await context.poll<Seen[]>(async () => {
      const seen = await Promise.all(ids.map((one) => look(context, one)));
      const open = seen.flatMap(({ run, jobs }) => {
        const going = isDone(run) ? jobs.find((job) => !isDone(job)) : run;
        return going ? `run ${run.id} (${progressOf(going)})` : [];
      });
      if (open.length) return { waiting: open.join(", ") };
      const later = id ? undefined : await followers(context, query, seen);
      if (!later) return { done: seen };
      ids = later;
      return { waiting: "the commit's later runs" };
    });
    const runs = ended.map(({ run }) => run);
    const run = worst(runs);
    const { jobs } = ended[runs.indexOf(run)];
    const isWanted = context.showing(["jobs"]).has("jobs");
    const logs = isWanted && jobs.some(isRed) ? await excerpts(context, jobs) : undefined;
    const others = runs.filter((one) => one !== run);
    const alsoRed = others.find(isRed);
    const picks = ["id", "title", "status", "workflow", "branch", "seconds"] as const;
    return {
      block: "run",
      data: row(runFields, run, picks, { repo: context.repo }),
      beside: { ...logs?.beside, ...otherRuns(context, others) },
      hints: [
        ...logs?.hints ?? [],
        alsoRed && hint(["run", "view", alsoRed.id, "--log-failed"], "for that run's error"),
      ],
      warnings,
      failed: exitStatus && isRed(run),
    };
  },
});
