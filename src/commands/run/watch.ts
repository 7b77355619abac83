import { command, hint, type Reading, row, toggle } from "../../core/mod.ts";
import { intervalFlag } from "../../domain/checks/watch.ts";
import { runFields } from "../../domain/runs/fields.ts";
import { checkNoSource, worst } from "../../domain/runs/latest.ts";
import { excerpts } from "../../domain/runs/logs.ts";
import { otherRuns } from "../../domain/runs/pick.ts";
import { sourceFlags } from "../../domain/runs/query.ts";
import { LATEST, locateRun, runTarget } from "../../domain/runs/target.ts";
import { watchLatest, watchRun } from "../../domain/runs/watch.ts";
import { isRed } from "../../gitea/actions/job.ts";

export default command({
  summary: "Wait for a run; exit 1, with its error, if it fails",
  scope: "repo",
  action: "read",
  args: { id: runTarget(LATEST) },
  flags: {
    exitStatus: toggle("A failed run is always exit 1", { hidden: true }),
    interval: intervalFlag,
    compact: toggle("The answer is always compact", { hidden: true }),
    ...sourceFlags,
  },
  fields: runFields,
  examples: ["run watch", "run watch 128 --timeout 1800"],
  async run(
    { id, exitStatus: _exitStatus, compact: _compact, interval: _interval, ...query },
    context,
  ): Promise<Reading> {
    if (id) checkNoSource(query);
    const { seen: ended, warnings, unlisted } = id
      ? await watchRun(context, (await locateRun(context, id)).id)
      : await watchLatest(context, query);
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
      warnings: [
        ...warnings,
        ...unlisted.map((check) =>
          `${check.context} failed on this commit too: ${check.target_url}`
        ),
      ],
      failed: isRed(run) || unlisted.length > 0,
    };
  },
});
