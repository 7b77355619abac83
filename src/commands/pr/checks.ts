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
  hasFailed,
  isOutstanding,
  tally,
} from "../../domain/checks/check.ts";
import { describeUnchecked, signOfPullCi } from "../../domain/checks/ci_sign.ts";
import { intervalFlag } from "../../domain/checks/watch.ts";
import { type Checked, watchPull } from "../../domain/pulls/watch.ts";
import { unpushed } from "../../domain/targets/checked_out.ts";
import { pullNumber, resolvePull } from "../../domain/targets/pull.ts";
import { headSha } from "../../gitea/pull_head.ts";

const ORDER = ["fail", "pending", "skip", "pass"];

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
    watch: toggle("Wait for all; exit 1 unless they pass"),
    failFast: toggle("Watch only until one fails"),
    logFailed: toggle("Add failed jobs' errors"),
    all: toggle("Show passing ones too"),
    required: toggle("Only required ones"),
    interval: intervalFlag,
    exitStatus: toggle("Exit 1 unless all pass"),
  },
  fields: checkFields,
  examples: ["pr checks 42", "pr checks --watch --log-failed"],
  async run({ number: target, watch, failFast, logFailed, all, required, exitStatus }, context) {
    const { repo } = context;
    const relevant = (check: Check): boolean => !required || check.required;
    const isOver = ({ checks }: Checked): boolean => failFast && checks.some(hasFailed);
    const watches = watch || failFast;
    const isStrict = watches || exitStatus;
    const seen = watches
      ? await watchPull(context, await pullNumber(context, target), isOver, relevant)
      : await resolvePull(context, target).then(async (pull) => {
        const all = await checksOf(repo, pull);
        const unchecked = all.length ? undefined : await signOfPullCi(repo, pull);
        return { pull, checks: all.filter(relevant), unchecked };
      });
    const warnings = isStrict ? await unpushed(context, seen.pull) : [];
    const counts = tally(seen.checks);
    const line = seen.unchecked
      ? "0 passed, 0 failed"
      : required && !counts.total
      ? "no required checks"
      : describeTally(counts);
    const summary = shown(counts, line);
    if (!counts.total) {
      return {
        data: { summary: shown(counts, undefined), checks: shown([], line) },
        warnings: seen.unchecked
          ? [describeUnchecked(await headSha(repo, seen.pull), seen.unchecked), ...warnings]
          : warnings,
        failed: isStrict && seen.unchecked !== undefined,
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
      hints: [
        more,
        hasJob && !logFailed && again(["--log-failed"], "for the errors"),
        counts.state === "pending" && !watches && again(["--watch"], "to wait"),
      ],
      warnings,
      failed: isStrict && outstanding.length > 0,
    };
  },
});
