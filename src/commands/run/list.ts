import { command, hint, limit, listing, type Reading } from "../../core/mod.ts";
import { runFields } from "../../domain/runs/fields.ts";
import { queryRuns, runFilterFlags } from "../../domain/runs/query.ts";
import { progressOf } from "../../gitea/actions/job.ts";
import { handleOf, refOf } from "../../gitea/actions/run.ts";
import { MAY_LACK_UNTAKEN } from "../../gitea/compat/run_access.ts";

const COLUMNS = ["id", "title", "status", "workflow", "branch", "event", "started"] as const;

export default command({
  summary: "List runs, newest first",
  scope: "repo",
  action: "read",
  flags: { ...runFilterFlags, limit: limit(10) },
  fields: runFields,
  examples: ["run list --branch main --status failure --fields failed_jobs", "run list --pr 42"],
  async run({ limit, ...query }, { repo }): Promise<Reading> {
    const { items, total, partial } = await queryRuns(repo, query, limit);
    const typed: Partial<Record<typeof COLUMNS[number], unknown>> = {
      workflow: query.workflow,
      event: query.event,
      status: items.every((run) => progressOf(run) === query.status),
      // A PR's runs are found by its branch too, but show its number.
      branch: query.pr ?? (query.branch && items.every((run) => refOf(run) === query.branch)),
    };
    const picks = COLUMNS.filter((name) => !typed[name]);
    const failed = items.find((run) => run.conclusion === "failure");
    return {
      ...listing("runs", runFields, { items, total }, picks, repo),
      warnings: partial ? [MAY_LACK_UNTAKEN] : [],
      hints: [failed && hint(["run", "view", handleOf(failed), "--log-failed"], "for its error")],
    };
  },
});
