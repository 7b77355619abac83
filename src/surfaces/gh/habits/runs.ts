import {
  type Answer,
  AxiError,
  type Data,
  eachLine,
  hasStatus,
  type Json,
  LIMITS,
  type List,
  type Outcome,
  realTime,
  relativeTime,
  shellWord,
  textOf,
  toggle,
} from "../../../core/mod.ts";
import { pickJobs } from "../../../domain/runs/job.ts";
import type { RunTarget } from "../../../domain/runs/target.ts";
import { hasStarted, isDone, type Job, logOf } from "../../../gitea/actions/job.ts";
import type { Run } from "../../../gitea/actions/run.ts";
import { jobsOf } from "../../../gitea/actions/run_reads.ts";
import { isEnabled, type Workflow } from "../../../gitea/actions/workflow.ts";
import { needs } from "../../../gitea/capabilities.ts";
import type { FaceCall, Habit } from "../adapt.ts";
import { ghJob } from "../json/runs.ts";
import { elapsed, type GhRow, ghRows, partOf, rowsOf, table } from "../print.ts";
import type { Habits } from "./mod.ts";

function mark({ status, conclusion }: GhRow): string {
  if (status !== "completed") return "*";
  return conclusion === "success" ? "✓" : conclusion === "skipped" ? "-" : "X";
}

async function chosenJobs(run: Run, { context, input }: FaceCall): Promise<readonly Job[]> {
  return pickJobs(await jobsOf(context.repo, run), input.job as string | undefined, undefined);
}

async function runText(answer: Answer, call: FaceCall): Promise<string> {
  const keys = "status conclusion headBranch workflowName databaseId event startedAt url";
  const [run] = await ghRows(answer, call, keys);
  const jobs = (await chosenJobs(rowsOf(answer)[0].entity as Run, call)).map(ghJob).map((job) => {
    const took = elapsed(job.startedAt, job.completedAt);
    const showsSteps = call.input.verbose || call.input.job || job.conclusion === "failure";
    const steps = showsSteps
      ? (job.steps as GhRow[]).map((step) => `  ${mark(step)} ${step.name}\n`)
      : [];
    return `${mark(job)} ${job.name}${took ? ` in ${took}` : ""} (ID ${job.databaseId})\n${
      steps.join("")
    }`;
  });
  const started = realTime(String(run.startedAt));
  return [
    `\n${mark(run)} ${run.headBranch} ${run.workflowName} · ${run.databaseId}\n`,
    `Triggered via ${run.event}${
      started ? ` ${relativeTime(started, call.context.api.now())}` : ""
    }\n\n`,
    call.input.job ? "" : "JOBS\n",
    ...jobs,
    "\n",
    run.conclusion === "failure"
      ? `To see what failed, try: gh run view ${run.databaseId} --log-failed\n`
      : "",
    `View this run: ${run.url}\n`,
  ].join("");
}

/** Gitea keeps one log for a job, and does not say where a step begins. */
async function logText(answer: Answer, call: FaceCall): Promise<string> {
  const run = rowsOf(answer)[0].entity as Run;
  if (!isDone(run)) {
    throw new AxiError(
      "CONFLICT",
      `run ${run.id} is still in progress; logs will be available when it is complete`,
    );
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

const hasLogFlag = ({ log, logFailed }: FaceCall["input"]): boolean => Boolean(log || logFailed);

const settingLines = (keys: string, cells: (row: GhRow) => Json[]): Habit["print"] =>
  table(`${keys} visibility`, (row) => [...cells(row), ...row.visibility ? ["ALL"] : []]);

export default {
  "run list": {
    flags: { all: toggle("", { short: "a" }) },
    defaults: { limit: "20" },
    print: table(
      "status conclusion displayTitle workflowName headBranch event databaseId startedAt updatedAt",
      (run, { context }) => [
        ...[
          "status",
          "conclusion",
          "displayTitle",
          "workflowName",
          "headBranch",
          "event",
          "databaseId",
        ].map((key) => run[key]),
        elapsed(
          run.startedAt,
          run.conclusion ? run.updatedAt : new Date(context.api.now()).toISOString(),
        ) ?? "0s",
        run.startedAt,
      ],
    ),
    differs: "`createdAt` is the run's start, and Go's zero time before it",
  },
  "run view": {
    flags: { verbose: toggle("", { short: "v" }) },
    async run(input, { api }, next): Promise<Outcome> {
      const [plain, id] = [
        { ...input, log: false, logFailed: false },
        input.id as RunTarget | undefined,
      ];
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
    print: (answer, call) => (hasLogFlag(call.input) ? logText : runText)(answer, call),
    differs:
      "A log's lines have `UNKNOWN STEP`, and `--log-failed` has the whole log of each failed job. Gitea 1.25 tells no `steps`, and a run's link there has its number, which is tried where it is no run's id",
  },
  "run watch": {
    inspect(answer, { input, ending }): void {
      const { conclusion } = rowsOf(answer)[0].entity as Run;
      ending.exit = input.exitStatus && (answer.failed || conclusion !== "success") ? 1 : 0;
    },
    async print(answer, call): Promise<string> {
      const [{ workflowName, databaseId, conclusion }] = await ghRows(
        answer,
        call,
        "workflowName databaseId conclusion",
      );
      return `${await runText(
        answer,
        call,
      )}Run ${workflowName} (${databaseId}) completed with '${conclusion}'\n`;
    },
    differs: "Prints the run once, when it has ended",
  },
  "run download": {
    inspect(answer, { input, ending }): void {
      const isOne = (input.name as unknown[]).length === 1 && !(input.pattern as unknown[]).length;
      for (const { file } of (answer as List).rows as Data[]) {
        const folder = isOne ? String(input.dir ?? ".") : String(file).replace(/\.zip$/i, "");
        ending.notes.push(
          `The artifact was not unpacked. To do so: unzip ${shellWord(String(file))} -d ${
            shellWord(folder)
          }`,
        );
      }
    },
    differs: "Saves zips into a folder that exists; stderr gives the command that unpacks each",
  },
  "workflow list": {
    async run(input, _, next): Promise<Outcome> {
      const list = await next({ ...input, limit: LIMITS.rows }) as List;
      const rows = rowsOf(list).filter(({ entity }) =>
        input.all || isEnabled(entity as Workflow) !== false
      );
      return { ...list, rows: rows.slice(0, input.limit as number) };
    },
    print: table("name state id", ({ name, state, id }) => [name, state, id]),
    differs: "A workflow's id is its file's name",
  },
  "workflow view": {
    async print(answer, call): Promise<string> {
      if (call.input.yaml) return String(await partOf(answer, "yaml"));
      const [{ name, id }] = await ghRows(answer, call, "name id");
      return `${name} - ${id}\nID: ${id}\n\nTo see its runs, try: gh run list --workflow ${
        shellWord(String(id))
      }\n`;
    },
  },
  "secret list": {
    defaults: { limit: String(LIMITS.rows) },
    print: settingLines("name updatedAt", ({ name, updatedAt }) => [name, updatedAt]),
  },
  "variable list": {
    defaults: { limit: String(LIMITS.rows) },
    print: settingLines("name value", ({ name, value }) => [name, value, ""]),
  },
  "variable get": { print: table("value", ({ value }) => [value]) },
} satisfies Habits;
