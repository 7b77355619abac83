import {
  type Answer,
  AxiError,
  type Data,
  eachLine,
  globMatcher,
  hasStatus,
  ifVisible,
  invalid,
  LIMITS,
  type List,
  type Outcome,
  quoted,
  realTime,
  relativeTime,
  type Repo,
  shellWord,
  textOf,
  texts,
  toggle,
  word,
} from "../../../core/mod.ts";
import { pickJobs, runOfJob } from "../../../domain/runs/job.ts";
import { locateRun, type RunTarget, runTarget } from "../../../domain/runs/target.ts";
import type { Pair } from "../../../domain/workflows/inputs.ts";
import { type Artifact, listArtifacts } from "../../../gitea/actions/artifact.ts";
import { hasStarted, isDone, type Job, logOf } from "../../../gitea/actions/job.ts";
import type { Run } from "../../../gitea/actions/run.ts";
import { getRun, jobsOf } from "../../../gitea/actions/run_reads.ts";
import { isEnabled, type Workflow } from "../../../gitea/actions/workflow.ts";
import { needs } from "../../../gitea/capabilities.ts";
import { type FaceCall, type Habit, overriding } from "../adapt.ts";
import { startedWithin } from "../dates.ts";
import { ghJob } from "../json/runs.ts";
import {
  type Derived,
  elapsed,
  type GhRow,
  ghRows,
  leftUndone,
  narrowing,
  partOf,
  rowsOf,
  table,
  withWeb,
} from "../print.ts";
import { planOf } from "../rest/writing.ts";
import type { Habits } from "./mod.ts";

function mark({ status, conclusion }: GhRow): string {
  if (status !== "completed") return "*";
  return conclusion === "success" ? "✓" : conclusion === "skipped" ? "-" : "X";
}

async function chosenJobs(run: Run, { context, input }: FaceCall): Promise<readonly Job[]> {
  return pickJobs(await jobsOf(context.repo, run), input.job as string | undefined, undefined);
}

async function artifactLines(repo: Repo, run: Run): Promise<string> {
  const all = await ifVisible(repo.api, "the run's artifacts", listArtifacts(repo, run.id)) ?? [];
  const lines = all.map(({ name, expired }) => `${name}${expired ? " (expired)" : ""}\n`);
  return lines.length ? `\nARTIFACTS\n${lines.join("")}` : "";
}

/** The command with which gh ends the view of a run, or of one of its jobs. */
function nextStep(run: GhRow, [job, second]: readonly Job[], isOfJob: boolean): string {
  const [what, words] = isOfJob
    ? job.conclusion === "failure"
      ? ["To see the logs for the failed steps", `--log-failed --job=${job.id}`]
      : ["To see the full job log", `--log --job=${job.id}`]
    : run.conclusion === "failure"
    ? ["To see what failed", `${run.databaseId} --log-failed`]
    : job && !second
    ? ["For more information about the job", `--job=${job.id}`]
    : ["For more information about a job", "--job=<job-id>"];
  return `${what}, try: gh run view ${words}`;
}

async function runText(answer: Answer, call: FaceCall): Promise<string> {
  const keys = "status conclusion headBranch workflowName databaseId event startedAt url";
  const [run] = await ghRows(answer, call, keys);
  const [{ repo }, entity] = [call.context, rowsOf(answer)[0].entity as Run];
  const showsArtifacts = call.words[1] === "view" && !call.input.job;
  const [chosen, artifacts] = await Promise.all([
    chosenJobs(entity, call),
    showsArtifacts ? artifactLines(repo, entity) : "",
  ]);
  const jobs = chosen.map(ghJob).map((job) => {
    const took = elapsed(job.startedAt, job.completedAt);
    const showsSteps = call.input.verbose || call.input.job || job.conclusion === "failure";
    const steps = (showsSteps ? job.steps as GhRow[] : []).map((one) =>
      `  ${mark(one)} ${one.name}\n`
    );
    const head = `${mark(job)} ${job.name}${took ? ` in ${took}` : ""} (ID ${job.databaseId})\n`;
    return head + steps.join("");
  });
  const started = realTime(String(run.startedAt));
  const when = started ? ` ${relativeTime(started, call.context.api.now())}` : "";
  const next = nextStep(run, chosen, Boolean(call.input.job));
  return [
    `\n${mark(run)} ${run.headBranch} ${run.workflowName} · ${run.databaseId}\n`,
    `Triggered via ${run.event}${when}\n\n${call.input.job ? "" : "JOBS\n"}`,
    `${jobs.join("")}${artifacts}\n${next}\nView this run: ${run.url}\n`,
  ].join("");
}

/** Gitea keeps one log for a job, and does not say where a step begins. */
async function logText(answer: Answer, call: FaceCall): Promise<string> {
  const run = rowsOf(answer)[0].entity as Run;
  if (!isDone(run)) {
    const message = "is still in progress; logs will be available when it is complete";
    throw new AxiError("CONFLICT", `run ${run.id} ${message}`);
  }
  const jobs = (await chosenJobs(run, call))
    .filter((job) => hasStarted(job) && (!call.input.logFailed || job.conclusion === "failure"));
  const logs = await Promise.all(jobs.map(async (job) => {
    const { body } = await call.context.repo.raw(logOf(job), {
      missing: `log not found: ${job.id}`,
      lacking: needs("jobLogs"),
    });
    return Array.from(
      eachLine(textOf(body)),
      (line) => `${job.name}\tUNKNOWN STEP\t${line.replace(/\r?\n$/, "")}\n`,
    );
  }));
  return logs.flat().join("");
}

function settingLines(columns: string): Habit {
  const derived: Derived = { blank: ["", () => ""], scope: ["", () => "ALL"] };
  return {
    defaults: { limit: String(LIMITS.rows) },
    print: (answer, call) =>
      table(call.input.org ? `${columns} scope` : columns, derived)(answer, call),
  };
}

function timeTaken({ startedAt, updatedAt, conclusion }: GhRow, { context }: FaceCall): string {
  const end = conclusion ? updatedAt : new Date(context.api.now()).toISOString();
  return elapsed(startedAt, end) ?? "0s";
}

const RUN_COLUMNS = "status conclusion displayTitle workflowName headBranch event";

const TOOK: Derived = { took: ["startedAt updatedAt", timeTaken] };

async function workflowText(answer: Answer, call: FaceCall): Promise<string> {
  if (call.input.yaml) return String(await partOf(answer, "yaml"));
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

/** Without a run, gh takes the newest artifact of each name. One call here saves those of one run. */
const downloadingAsGh: Habit["run"] = async (input, { repo }, next) => {
  if (input.id) return await next(input);
  const [names, globs] = [input.name as string[], input.pattern as string[]];
  const isWanted = ({ name, expired }: Artifact): boolean =>
    !expired && (!names.length && !globs.length || names.includes(name) ||
      globs.some((glob) => globMatcher(glob)(name)));
  const all = (await listArtifacts(repo)).filter(isWanted).sort((a, b) => b.id - a.id);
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
  const [[{ id }], { api, repo }] = [await ghRows(answer, call, "id"), call.context];
  return `${api.login.url}/${repo.fullName}/actions?workflow=${encodeURIComponent(String(id))}`;
}

/** The answers about a run that had ended before it was watched. */
const notWatched = new WeakSet<Outcome>();

export default {
  "run list": {
    flags: { all: toggle("", { short: "a" }), created: word("") },
    defaults: { limit: "20" },
    run: narrowing<Run>(
      (all, { created }, { api }) => all.filter(startedWithin(String(created), api.now())),
      "created",
    ),
    print: table(`${RUN_COLUMNS} databaseId took startedAt`, TOOK),
    differs:
      "`createdAt` is the run's start, and Go's zero time before it. `--created` goes by the start too, and reads every run",
  },
  "run view": withWeb({
    flags: { verbose: toggle("", { short: "v" }) },
    heeds: ["job", "log", "logFailed", "attempt", "exitStatus", ...RUN_SOURCES],
    async run(input, { api }, next): Promise<Outcome> {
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
    inspect(answer, call): void {
      const [run, { input, ending, wantsJson }] = [rowsOf(answer)[0].entity as Run, call];
      noteGuess(run, call);
      ending.exit = input.exitStatus && !wantsJson && run.conclusion === "failure" ? 1 : 0;
    },
    print: (answer, call) =>
      (call.input.log || call.input.logFailed ? logText : runText)(answer, call),
    differs:
      "A log's lines have `UNKNOWN STEP`, and `--log-failed` has the whole log of each failed job. Gitea 1.25 tells no `steps`, and a run's link there has its number, which is tried where it is no run's id",
  }),
  "run watch": {
    heeds: ["exitStatus", "interval", "compact", ...RUN_SOURCES],
    async run(input, context, next): Promise<Outcome> {
      const before = input.id && await (await locateRun(context, input.id as RunTarget)).fetch();
      const answer = await next(input);
      if (before && isDone(before as Run)) notWatched.add(answer);
      return answer;
    },
    inspect(answer, call): void {
      const [run, { input, ending }] = [rowsOf(answer)[0].entity as Run, call];
      noteGuess(run, call);
      ending.exit = input.exitStatus && (answer.failed || run.conclusion !== "success") ? 1 : 0;
    },
    async print(answer, call): Promise<string> {
      const [run] = await ghRows(answer, call, "workflowName databaseId conclusion");
      const [name, end] = [
        `Run ${run.workflowName} (${run.databaseId})`,
        `completed with '${run.conclusion}'\n`,
      ];
      if (notWatched.has(answer)) return `${name} has already ${end}`;
      return `${await runText(answer, call)}${name} ${end}`;
    },
    differs: "Prints the run once, when it has ended",
  },
  "run rerun": {
    args: { id: runTarget() },
    flags: { debug: toggle("", { short: "d" }) },
    warns: { debug: "The server has no debug logging for a rerun" },

    async run(input, { repo }, next): Promise<Outcome> {
      if (input.id) return await next(input);
      if (!input.job) {
        throw invalid("`<run-id>` or `--job` required when not running interactively");
      }
      return await next({ ...input, id: await runOfJob(repo, String(input.job)) });
    },
  },
  "run cancel": { warns: { force: "The server has one way to cancel, so --force adds nothing" } },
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
      "Saves zips into a folder that exists; stderr gives the command that unpacks each. Without an id, it saves those of the newest run that has a fitting one, and names the rest",
  },
  "workflow list": {
    run: narrowing<Workflow>((all, input) =>
      all.filter((one) => input.all || isEnabled(one) !== false)
    ),
    print: table("name state id"),
    differs: "A workflow's id is its file's name",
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
  "workflow view": withWeb({ heeds: ["yaml", "ref"], print: workflowText }, workflowPage),
  "secret list": settingLines("name updatedAt"),
  "variable list": settingLines("name value blank"),
  "variable get": { print: table("value"), heeds: ["org"] },
} satisfies Habits;
