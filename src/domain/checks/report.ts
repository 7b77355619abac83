import {
  again,
  type Context,
  type Data,
  type Entity,
  type Hint,
  type Repo,
  row,
  shown,
  toggle,
  type Values,
} from "../../core/mod.ts";
import {
  type Check,
  checkFields,
  describeTally,
  hasFailed,
  isOutstanding,
  namesWith,
  tally,
} from "./check.ts";
import { describeUnchecked, NONE_REPORTED } from "./ci_sign.ts";
import { intervalFlag } from "./watch.ts";

/** The flags of a verb that shows checks. */
export const checkFlags = {
  watch: toggle("Wait for all; exit 1 unless they pass"),
  failFast: toggle("Watch only until one fails"),
  logFailed: toggle("Add failed jobs' errors"),
  all: toggle("Show passing ones too"),
  interval: intervalFlag,
  exitStatus: toggle("Exit 1 unless all pass"),
};

/** The checks of a commit, as they were last seen. */
export interface SeenChecks {
  sha: string;
  checks: Check[];
  /** Why checks were expected, where none has reported. */
  unchecked: string | undefined;
  /** What to say where there are none and none were expected. */
  none: string;
  warnings: string[];
}

/** Beside checks that have not passed, this many that have are named. */
const MOST_NAMED = 5;

const ORDER = ["fail", "pending", "skip", "pass"];

async function logsOf(
  repo: Repo,
  { sha, checks }: SeenChecks,
): Promise<{ logs: Data[]; more: Hint | undefined }> {
  const { checkLogs, moreOfLog } = await import("./check_log.ts");
  const failed = checks.filter(hasFailed);
  const found = await checkLogs(repo, failed, sha);
  const job = found.find((one) => one?.job)?.job;
  const logs = failed.map(({ context, target_url }, index) => ({
    check: context,
    ...found[index]?.log ?? { note: `No Actions job${target_url && `: see ${target_url}`}` },
  }));
  return { logs, more: job && moreOfLog(job) };
}

/** The answer of `pr checks` and `commit checks`. */
export async function reportChecks(
  { repo, full }: Context,
  seen: SeenChecks,
  { watch, failFast, logFailed, all, exitStatus, required }: Values<typeof checkFlags> & {
    required?: boolean;
  },
): Promise<Entity> {
  const { checks, unchecked, warnings } = seen;
  const watches = watch || failFast;
  const isStrict = watches || exitStatus;
  const counts = tally(checks);
  const passed = namesWith(checks, "pass").sort();
  if (!counts.total) {
    const line = unchecked ? NONE_REPORTED : seen.none;
    return {
      data: { summary: shown(counts, undefined), checks: shown([], line) },
      beside: { passed: shown(passed, undefined) },
      warnings: unchecked ? [describeUnchecked(seen.sha, unchecked), ...warnings] : warnings,
      failed: isStrict && unchecked !== undefined,
    };
  }

  const outstanding = checks.filter(isOutstanding);
  const showsAll = all || full || !outstanding.length;
  const passing = showsAll || logFailed ? [] : passed;
  const listed = checks.toSorted((a, b) =>
    ORDER.indexOf(a.conclusion) - ORDER.indexOf(b.conclusion) || (a.context < b.context ? -1 : 1)
  );
  const picks = [
    ...["name", "conclusion"] as const,
    ...!required && outstanding.some((check) => check.required) ? ["required"] as const : [],
    ...outstanding.length ? ["description"] as const : [],
  ];
  const rows = listed.map((check) => row(checkFields, check, picks));
  const { logs, more } = logFailed && counts.failed
    ? await logsOf(repo, seen)
    : { logs: undefined, more: undefined };
  const hasJob = checks.some((one) => hasFailed(one) && one.target_url.includes("/actions/runs/"));
  return {
    data: {
      summary: shown(counts, describeTally(counts)),
      checks: showsAll ? rows : shown(rows, rows.slice(0, outstanding.length)),
      logs,
    },
    beside: {
      passed: shown(passed, passing.length <= MOST_NAMED && passing.join(", ") || undefined),
    },
    hints: [
      more,
      passing.length > MOST_NAMED && again(["--all"], "for those that passed"),
      hasJob && !logFailed && again(["--log-failed"], "for the errors"),
      counts.state === "pending" && !watches && again(["--watch"], "to wait"),
    ],
    warnings,
    failed: isStrict && outstanding.length > 0,
  };
}
