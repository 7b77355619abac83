import {
  type Answer,
  AxiError,
  type Data,
  globMatcher,
  hasStatus,
  invalid,
  type List,
  type Outcome,
  type Param,
  quoted,
  shellWord,
  texts,
  toggle,
  word,
} from "../../../core/mod.ts";
import { runOfJob } from "../../../domain/runs/job.ts";
import { runFilterFlags, type RunQuery } from "../../../domain/runs/query.ts";
import { locateRun, type RunTarget, runTarget } from "../../../domain/runs/target.ts";
import type { Pair } from "../../../domain/workflows/inputs.ts";
import { type Artifact, listArtifacts } from "../../../gitea/actions/artifact.ts";
import { isDone, type Job } from "../../../gitea/actions/job.ts";
import type { Run } from "../../../gitea/actions/run.ts";
import { getRun } from "../../../gitea/actions/run_reads.ts";
import { isEnabled, type Workflow } from "../../../gitea/actions/workflow.ts";
import { accountNamed, userName } from "../../../gitea/user.ts";
import { type FaceCall, type Middleware, overriding } from "../adapt.ts";
import { startedWithin } from "../dates.ts";
import {
  type Derived,
  elapsed,
  type GhRow,
  ghRows,
  leftUndone,
  narrowing,
  partOf,
  repoPage,
  table,
  withWeb,
} from "../print.ts";
import { planOf } from "../rest/writing.ts";
import type { Habits } from "./mod.ts";
import { chosenJobs, logText, runSummary, runText, shownRun } from "./run_text.ts";

function timeTaken({ startedAt, updatedAt, conclusion }: GhRow, { context }: FaceCall): string {
  const end = conclusion ? updatedAt : new Date(context.api.now()).toISOString();
  return elapsed(startedAt, end) ?? "0s";
}

const RUN_COLUMNS = "status conclusion displayTitle workflowName headBranch event";

const TOOK: Derived = { took: ["startedAt updatedAt", timeTaken] };

async function workflowText(answer: Answer, call: FaceCall): Promise<string> {
  if (call.input.yaml) return String(await partOf(answer, "yaml")).replace(/\n?$/, "\n");
  const [{ name, id }] = await ghRows(answer, call, "name id");
  const runs = await planOf(call.context, "run list", { workflow: id, limit: 5 }) as List;
  const asList = { ...call, words: ["run", "list"] };
  const lines = await table(`${RUN_COLUMNS} took databaseId`, TOOK)(runs, asList);
  const file = shellWord(String(id));
  return [
    `${name} - ${id}\nID: ${id}\n\nTotal runs ${runs.total ?? `${runs.rows.length}+`}\n`,
    lines && `Recent runs\n${lines}`,
    "\n",
    lines && `To see more runs for this workflow, try: gh run list --workflow ${file}\n`,
    `To see the YAML for this workflow, try: gh workflow view ${file} --yaml\n`,
  ].join("");
}

/**
 * gh wants only that some name or pattern fits. Without a run, it takes the newest artifact of each
 * name, where one call here saves those of one run.
 */
const downloadingAsGh: Middleware = async (input, context, next) => {
  const [names, globs, { repo }] = [input.name as string[], input.pattern as string[], context];
  const isWanted = ({ name, expired }: Artifact): boolean =>
    !expired && (!names.length && !globs.length || names.includes(name) ||
      globs.some((glob) => globMatcher(glob)(name)));
  const runId = input.id ? (await locateRun(context, input.id as RunTarget)).id : undefined;
  const all = (await listArtifacts(repo, runId)).filter(isWanted).sort((a, b) => b.id - a.id);
  if (runId) {
    return await next(
      all.length ? { ...input, name: all.map((one) => one.name), pattern: [] } : input,
    );
  }
  if (!all.length) throw new AxiError("NOT_FOUND", "no valid artifacts found to download");
  const runOf = (one: Artifact): number | undefined => one.workflow_run?.id ?? one.run_id;
  const value = runOf(all[0]);
  const name = all.filter((one) => runOf(one) === value).map((one) => one.name);
  const left = new Set(all.map((one) => one.name).filter((one) => !name.includes(one)));
  if (left.size) {
    repo.api.warn(
      `Not saved, since only older runs have them: ${[...left].join(", ")}. Use --name`,
    );
  }
  return await next({ ...input, name, pattern: [], id: { by: "id", value, label: value } });
};

const RUN_SOURCES = ["workflow", "branch", "pr", "commit"];

/** Without a terminal, gh fails where it is not told which run. */
function noteGuess({ id }: Run, { input, ending }: FaceCall): void {
  if (["id", "job", ...RUN_SOURCES].some((key) => input[key])) return;
  ending.notes.push(`warning: gh would need a run ID. This is the latest run, ${id}`);
}

async function workflowPage(answer: Answer, call: FaceCall): Promise<string> {
  const [{ id }] = await ghRows(answer, call, "id");
  return repoPage(call, `actions?workflow=${encodeURIComponent(String(id))}`);
}

/** The job that a view is about, or else its run. */
async function viewed(answer: Answer, call: FaceCall): Promise<Job | Run> {
  const run = shownRun(answer);
  if (!call.input.job) return run;
  const jobs = await chosenJobs(run, call);
  return jobs.find(({ conclusion }) => conclusion === "failure") ?? jobs[0];
}

/** The states and the events of GitHub that no run here can have. */
const FOREIGN = (
  "action_required neutral stale startup_failure timed_out branch_protection_rule check_run " +
  "check_suite deployment deployment_status discussion discussion_comment dynamic label merge_group " +
  "milestone page_build public repository_dispatch status watch workflow_call"
).split(" ");

function orForeign(param: Param<string | undefined>): Param<string | undefined> {
  const read: typeof param.read = (values, source) =>
    FOREIGN.includes(values[0]) ? values[0] : param.read(values, source);
  return { ...param, read };
}

const createdWithin = narrowing<Run>(
  (all, { created }, { api }) => all.filter(startedWithin(String(created), api.now())),
  "created",
);

/** As on GitHub, a filter that no run can meet gives an empty list. */
const listingAsGh: Middleware = async (input, context, next) => {
  const [{ status, event, user }, { api, repo }] = [input as RunQuery, context];
  const stranger = user && !await accountNamed(api, await userName(api, user), repo) && user;
  const unmet = [status, event].find((one) => FOREIGN.includes(one!)) ?? stranger;
  if (!unmet) return await createdWithin(input, context, next);
  api.warn(`The server does not know ${quoted(unmet)}, so no run matches`);
  return { block: "runs", rows: [], total: 0 };
};

/** The answers about a run that had ended before it was watched. */
const notWatched = new WeakSet<Outcome>();

export default {
  "run list": {
    flags: {
      ...{ all: toggle("", { short: "a" }), created: word("") },
      ...{ status: orForeign(runFilterFlags.status), event: orForeign(runFilterFlags.event) },
    },
    defaults: { limit: "20" },
    blanks: "workflow branch commit user event created",
    run: listingAsGh,
    print: table(`${RUN_COLUMNS} databaseId took startedAt`, TOOK),
    differs:
      "On Gitea, `createdAt` is the run's start once it has one. `--created` goes by the start, and reads every run. `number` counts the runs of all workflows. `displayTitle` is the server's title, which may be the commit's where GitHub has the PR's or the workflow's",
  },
  "run view": withWeb({
    flags: { verbose: toggle("", { short: "v" }) },
    heeds: ["job", "log", "logFailed", "attempt", "exitStatus", ...RUN_SOURCES],
    async run(input, { api }, next): Promise<Outcome> {
      if (input.log && input.logFailed) throw invalid("specify only one of --log or --log-failed");
      const plain = { ...input, log: false, logFailed: false };
      const id = input.id as RunTarget | undefined;
      try {
        return await next(plain);
      } catch (thrown) {
        if (id?.by !== "id" || !hasStatus(thrown, 404)) throw thrown;
        // Scripts take the id from a check's link, which before Gitea 1.26 has the run's number.
        const found = await Promise.resolve(next({ ...plain, id: { ...id, by: "link" } })).catch(
          () => Promise.reject(thrown),
        );
        api.warn(`No run here has the id ${id.value}, so this is the run whose link has it`);
        return found;
      }
    },
    async inspect(answer, call): Promise<void> {
      noteGuess(shownRun(answer), call);
      const tellsResult = call.input.exitStatus && !call.wantsJson;
      call.ending.exit = tellsResult && (await viewed(answer, call)).conclusion === "failure"
        ? 1
        : 0;
    },
    print: (answer, call) =>
      (call.input.log || call.input.logFailed ? logText : runText)(answer, call),
    differs:
      "A log's lines have `UNKNOWN STEP`, and `--log-failed` has the whole log of each failed job. `ANNOTATIONS` has those in the logs of failed jobs. Gitea 1.25 tells no `steps`, and a run's link there has its number, which is tried where it is no run's id",
  }, async (answer, call) => (await viewed(answer, call)).html_url),
  "run watch": {
    heeds: ["exitStatus", "interval", "compact", ...RUN_SOURCES],
    async run(input, context, next): Promise<Outcome> {
      const before = input.id && await (await locateRun(context, input.id as RunTarget)).fetch();
      const answer = await next(input);
      if (before && isDone(before as Run)) notWatched.add(answer);
      return answer;
    },
    inspect(answer, call): void {
      const [run, { input, ending }] = [shownRun(answer), call];
      noteGuess(run, call);
      ending.exit = input.exitStatus && (answer.failed || run.conclusion !== "success") ? 1 : 0;
    },
    async print(answer, call): Promise<string> {
      if (!notWatched.has(answer)) return await runSummary(answer, call, !call.input.compact);
      const [run] = await ghRows(answer, call, "workflowName databaseId conclusion");
      return `Run ${run.workflowName} (${run.databaseId}) has already completed with '${run.conclusion}'\n`;
    },
    differs: "Prints the run once, when it has ended",
  },
  "run rerun": {
    args: { id: runTarget() },
    flags: { debug: toggle("", { short: "d" }) },
    warns: { debug: "The server has no debug logging for a rerun" },

    async run(given, { repo }, next): Promise<Outcome> {
      const input: typeof given = { ...given, failed: given.failed && !given.job };
      if (input.id) return await next(input);
      if (!input.job) {
        throw invalid("`<run-id>` or `--job` required when not running interactively");
      }
      return await next({ ...input, id: await runOfJob(repo, String(input.job)) });
    },
  },
  "run cancel": {
    warns: { force: "The server has one way to cancel, so --force adds nothing" },
    async print(answer): Promise<string> {
      if (await partOf(answer, "message")) {
        throw new AxiError("CONFLICT", "Cannot cancel a workflow run that is completed");
      }
      return `✓ Request to cancel workflow ${shownRun(answer).id} submitted.\n`;
    },
  },
  "run delete": { print: () => "✓ Request to delete workflow run submitted.\n" },
  "run download": {
    run: downloadingAsGh,
    inspect(answer, call): void {
      const { input } = call;
      const isOne = (input.name as unknown[]).length === 1 && !(input.pattern as unknown[]).length;
      for (const { file } of (answer as List).rows as Data[]) {
        const folder = isOne ? String(input.dir ?? ".") : String(file).replace(/\.zip$/i, "");
        const unzip = ["unzip", String(file), "-d", folder];
        leftUndone(call, "The artifact was not unpacked. To do so", unzip);
      }
    },
    differs:
      "Saves zips into a folder that exists, or that the script of `setup gh` makes; stderr gives the command that unpacks each. Without an id, it saves those of the newest run that has a fitting one, and names the rest",
  },
  "workflow list": {
    run: narrowing<Workflow>((all, input) =>
      all.filter((one) => input.all || isEnabled(one) !== false)
    ),
    print: table("name state id"),
    differs:
      "A workflow's id is its file's name. With `--json`, no workflows are `[]`, where gh prints nothing",
  },
  "workflow run": {
    args: { spare: texts("") },
    flags: { jsonInputs: toggle("") },
    blanks: "ref",
    run(input, context, next): Outcome | Promise<Outcome> {
      const [spare] = input.spare as string[];
      if (spare) context.api.warn(`As in gh, ${quoted(spare)} is ignored. An input needs -f`);
      // Of two values of one input, the later holds.
      const field = [...new Map([input.rawField, input.field].flat() as Pair[])];
      if (input.jsonInputs && field.length) {
        throw invalid("only one of STDIN or -f/-F can be passed");
      }
      const json = Boolean(input.jsonInputs);
      return next({ ...input, field, rawField: [] }, overriding(context, { json }));
    },
    async print(answer, { context }): Promise<string> {
      const id = await partOf(answer, "id");
      return typeof id === "number" ? `${(await getRun(context.repo, id)).html_url}\n` : "";
    },
  },
  "workflow view": withWeb(
    { heeds: ["yaml", "ref"], blanks: "ref", print: workflowText },
    workflowPage,
  ),
} satisfies Habits;
