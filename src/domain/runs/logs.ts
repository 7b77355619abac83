import {
  again,
  type Context,
  type Data,
  estimateTokens,
  type Hint,
  numberedLines,
  numberedText,
  type Shown,
  shown,
} from "../../core/mod.ts";
import { failedStep, isRed, type Job, progressOf } from "../../gitea/actions/job.ts";
import { patternNote, Search } from "../../logs/search.ts";
import { Tail } from "../../logs/tail.ts";
import { explainJobs, explanationFields, linesField, moreOfLog, readLog } from "./job_log.ts";

/** A part of an answer that comes from jobs' logs. */
export interface Logs {
  beside: Data;
  hints: (Hint | false | undefined)[];
}

const MOST_MATCHES = 40;

/** The most characters and tokens of the logs' ends. They fit one page, so the last line is on it. */
const TAIL = { characters: 8000, tokens: 3000 };

/** The ends of logs that fit in so many tokens, taking a line from each in turn, the last first. */
function endsWithin(logs: readonly string[][], tokens: number): string[][] {
  let kept = 0;
  for (; logs.some(({ length }) => length > kept); kept++) {
    for (const lines of logs.filter(({ length }) => length > kept)) {
      tokens -= estimateTokens(`000000:${lines.at(-1 - kept)}\n`);
    }
    if (tokens < 0) break;
  }
  return logs.map((lines) => lines.slice(-Math.max(kept, 1)));
}

function about(job: Job): Data {
  return {
    id: job.id,
    name: job.name,
    status: shown(job.status, progressOf(job)),
    conclusion: shown(job.conclusion ?? null, undefined),
    failed_step: failedStep(job)?.name,
  };
}

/** Beside a failed job, a cancelled one was only stopped by it. */
export function culprits(jobs: readonly Job[]): Job[] {
  const failed = jobs.filter((job) => job.conclusion === "failure");
  return failed.length ? failed : jobs.filter(isRed);
}

/** Every job that has not passed, with the lines that say why. */
export async function excerpts({ repo }: Context, jobs: readonly Job[]): Promise<Logs> {
  const blamed = culprits(jobs);
  const logs = await explainJobs(repo, blamed);
  const rows = [
    ...explanationFields(logs).map((fields, index) => ({ ...about(blamed[index]), ...fields })),
    ...jobs.filter((job) => isRed(job) && !blamed.includes(job)).map(about),
  ];
  const first = blamed.find((_, index) => logs[index].excerpt);
  return { beside: { jobs: rows }, hints: [first && moreOfLog(first)] };
}

/** The end of each log. The jobs share one limit, and a short log leaves its rest to the others. */
export async function tails({ repo, uncut }: Context, jobs: readonly Job[]): Promise<Logs> {
  const limit = uncut ? Infinity : TAIL.characters;
  const logs = await Promise.all(jobs.map((job) => readLog(repo, job, () => new Tail(limit))));
  const sizes = logs.map((log) => typeof log === "string" ? 0 : log.reader.total);
  let [share, left] = [limit, limit];
  for (const [index, size] of sizes.toSorted((a, b) => a - b).entries()) {
    share = Math.floor(left / (sizes.length - index));
    if (size > share) break;
    left -= size;
  }
  const read = logs.filter((log) => typeof log !== "string");
  const longest = logs.map((log) => typeof log === "string" ? [] : log.reader.last(share));
  const ends = uncut ? longest : endsWithin(longest, TAIL.tokens);
  const rows = logs.map((log, index) => {
    if (typeof log === "string") return { ...about(jobs[index]), note: log };
    const lines = ends[index];
    const first = log.lines - lines.length + 1;
    return {
      ...about(jobs[index]),
      note: first > 1 ? `The last ${lines.length} of ${log.lines} lines` : undefined,
      ...linesField("log", log, read, (block) => numberedText(block, lines.join("\n"), first)),
    };
  });
  const cut = jobs.filter((_, at) => sizes[at] > share || ends[at].length < longest[at].length);
  return {
    beside: { jobs: rows },
    hints: [cut.length > 0 && moreOfLog(culprits(cut)[0] ?? cut[0])],
  };
}

/** The lines of each log that hold one of the texts. */
export async function matches(
  { repo, uncut }: Context,
  jobs: readonly Job[],
  texts: readonly string[],
  around: number,
): Promise<Logs> {
  const options = { around, most: uncut ? Infinity : MOST_MATCHES, whole: uncut };
  const logs = await Promise.all(
    jobs.map((job) => readLog(repo, job, () => new Search(texts, options))),
  );
  const counts = logs.map((log) => typeof log === "string" ? 0 : log.reader.matches);
  const matched = jobs.filter((_, index) => counts[index]);
  const rows = logs.flatMap((log, index): Data | [] => {
    const job = jobs[index];
    if (typeof log === "string") {
      return job.conclusion === "skipped" ? [] : { ...about(job), note: log };
    }
    const count = counts[index];
    const note = count > options.most ? `The first ${options.most} of ${count}` : undefined;
    const make = (block: string): Shown => numberedLines(block, log.reader.found);
    return count ? { ...about(job), note, ...linesField("lines", job, matched, make) } : [];
  });
  const total = counts.reduce((sum, count) => sum + count, 0);
  return {
    beside: { matches: total, jobs: rows.length || uncut ? rows : undefined },
    hints: [
      counts.some((count) => count > options.most) && again(["--full"], "for every match"),
      !total && patternNote(texts),
    ],
  };
}
