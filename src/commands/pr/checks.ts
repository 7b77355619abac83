import {
  again,
  command,
  type Data,
  type Hint,
  pullTarget,
  type Repo,
  row,
  shown,
  toggle,
} from "../../core/mod.ts";
import {
  type Check,
  checkFields,
  checksOf,
  describeTally,
  isOutstanding,
  tally,
} from "../../domain/checks/check.ts";
import { type Checked, watchChecks } from "../../domain/checks/watch.ts";
import { pullNumber, resolvePull } from "../../domain/targets/pull.ts";
import { headSha } from "../../gitea/pull_head.ts";

const ORDER = ["fail", "pending", "skip", "pass"];

const hasFailed = ({ conclusion }: Check): boolean => conclusion === "fail";

async function logsOf(
  repo: Repo,
  { pull, checks }: Checked,
): Promise<{ logs: Data[]; more: Hint | undefined }> {
  const { checkLogs, moreOfLog } = await import("../../domain/checks/check_log.ts");
  const failed = checks.filter(hasFailed);
  const found = await checkLogs(repo, failed, await headSha(repo, pull));
  const job = found.find((one) => one?.job)?.job;
  const logs = failed.map(({ context, target_url }, index) => ({
    check: context,
    ...found[index]?.log ?? { note: `No Actions job${target_url && `: see ${target_url}`}` },
  }));
  return { logs, more: job && moreOfLog(job) };
}

export default command({
  summary: "Show a PR's checks",
  scope: "repo",
  action: "read",
  args: { number: pullTarget() },
  flags: {
    watch: toggle("Wait until none is pending"),
    failFast: toggle("Watch only until one fails"),
    logFailed: toggle("Add failed jobs' errors"),
    all: toggle("Show passing ones too"),
    required: toggle("Only required ones"),
    exitStatus: toggle("Exit 1 unless all pass"),
  },
  fields: checkFields,
  examples: ["pr checks 42", "pr checks --watch --log-failed"],
  async run({ number: target, watch, failFast, logFailed, all, required, exitStatus }, context) {
    const { repo } = context;
    const relevant = (check: Check): boolean => !required || check.required;
    const isOver = ({ checks }: Checked): boolean => failFast && checks.some(hasFailed);
    const seen = watch || failFast
      ? await watchChecks(context, await pullNumber(context, target), isOver, relevant)
      : await resolvePull(context, target).then(async (pull) => (
        { pull, checks: (await checksOf(repo, pull)).filter(relevant) }
      ));
    const counts = tally(seen.checks);
    const line = required && !counts.total ? "no required checks" : describeTally(counts);
    const summary = shown(counts, line);
    if (!counts.total) {
      return {
        data: { summary: shown(counts, undefined), checks: shown([], line) },
        asList: logFailed ? undefined : [],
      };
    }

    const outstanding = seen.checks.filter(isOutstanding);
    const listed = (all || !outstanding.length ? seen.checks : outstanding).toSorted((a, b) =>
      ORDER.indexOf(a.conclusion) - ORDER.indexOf(b.conclusion) || (a.context < b.context ? -1 : 1)
    );
    const picks = [
      ...["name", "conclusion"] as const,
      ...!required && outstanding.some((check) => check.required) ? ["required"] as const : [],
      ...outstanding.length ? ["description"] as const : [],
    ];
    const { logs, more } = logFailed && counts.failed
      ? await logsOf(repo, seen)
      : { logs: undefined, more: undefined };
    const hasJob = seen.checks.some((one) =>
      hasFailed(one) && one.target_url.includes("/actions/runs/")
    );
    return {
      data: { summary, checks: listed.map((check) => row(checkFields, check, picks)), logs },
      asList: logFailed ? undefined : seen.checks.map((check) => row(checkFields, check, picks)),
      hints: [
        more,
        hasJob && !logFailed && again(["--log-failed"], "for the errors"),
        counts.state === "pending" && again(["--watch"], "to wait"),
      ],
      failed: exitStatus && outstanding.length > 0,
    };
  },
});
