import {
  AxiError,
  type Data,
  hasStatus,
  type Hint,
  hint,
  numberedLines,
  realTime,
  type Repo,
  type Shown,
  shown,
  slot,
} from "../../core/mod.ts";
import {
  failedStep,
  hasStarted,
  isDone,
  type Job,
  logOf,
  pageLogOf,
} from "../../gitea/actions/job.ts";
import { isLacking, needs } from "../../gitea/capabilities.ts";
import { Excerpt, type Explanation } from "../../logs/excerpt.ts";
import { type LineReader, LogSink } from "../../logs/lines.ts";

/** Streams a job's log through a reader. A string says why there is no log. */
export async function readLog<R extends LineReader>(
  repo: Repo,
  job: Job,
  reader: () => R,
): Promise<LogSink<R> | string> {
  if (!hasStarted(job)) {
    return isDone(job) ? "The job never ran" : "The job has not started";
  }
  try {
    const sink = (await repo.stream(logOf(job), () =>
      new LogSink(reader()), { lacking: needs("jobLogs") })).end();
    return sink.lines ? sink : "The log is empty";
  } catch (thrown) {
    if (isLacking(thrown)) return `${thrown.message}. See ${job.html_url}`;
    if (hasStatus(thrown, 404)) {
      return "The server has no log of this job: it never ran, or the log expired";
    }
    // Gitea 1.25 answers 500 for a job whose runner has sent no line.
    if (!hasStatus(thrown, 500) || (isDone(job) && job.conclusion !== "cancelled")) throw thrown;
    return isDone(job)
      ? "The job was cancelled, and the server has no log of it"
      : "The job has no log yet";
  }
}

async function explainJob(repo: Repo, job: Job): Promise<Explanation> {
  const started = realTime(failedStep(job)?.started_at) ?? undefined;
  const log = await readLog(repo, job, () => new Excerpt(started));
  return typeof log === "string" ? { note: log } : log.reader.explanation();
}

/** The field `name` of one of several rows, as a block of lines. Where others have one too, the row names its own. */
export function linesField<T>(
  name: string,
  one: T,
  all: readonly T[],
  make: (block: string) => Shown,
): Data {
  const block = all.length > 1 ? `${name}_${all.indexOf(one) + 1}` : name;
  return { block: all.length > 1 ? shown(undefined, block) : undefined, [name]: make(block) };
}

/** Each explanation as the fields of a row. */
export function explanationFields(all: readonly (Explanation | undefined)[]): Data[] {
  const some = all.filter((one) => one?.excerpt);
  return all.map((one) => ({
    note: one?.note,
    ...one?.excerpt &&
      linesField("excerpt", one, some, (block) => numberedLines(block, one.excerpt!)),
  }));
}

/** The excerpt of the log that a job's page offers. It needs no id, but only a public repository's is served. */
export async function explainPage(
  repo: Repo,
  link: { run: number; job: number | undefined },
): Promise<Explanation | undefined> {
  const endpoint = pageLogOf(repo, link.run, link.job ?? 0);
  try {
    const log = (await repo.api.stream(endpoint, () => new LogSink(new Excerpt()))).end();
    return log.lines ? log.reader.explanation() : undefined;
  } catch (thrown) {
    if (thrown instanceof AxiError && thrown.failure) return undefined;
    throw thrown;
  }
}

/** Explains each job. One that fails as an earlier one does, as in a matrix, only says so. */
export async function explainJobs(repo: Repo, jobs: readonly Job[]): Promise<Explanation[]> {
  const all = await Promise.all(jobs.map((job) => explainJob(repo, job)));
  const texts = all.map(({ excerpt }) => excerpt?.map(({ text }) => text).join("\n"));
  return all.map((one, index) => {
    const first = texts.indexOf(texts[index]);
    return one.excerpt && first < index ? { note: `The same lines as ${jobs[first].name}` } : one;
  });
}

/** The way to more of a job's log than its excerpt. */
export function moreOfLog(job: Job): Hint {
  return hint(
    ["run", "view", job.run_id, "--job", job.id, "--output", slot("file")],
    "for the whole log, or --grep <text>",
  );
}
