import { ifVisible, type Repo } from "../../core/mod.ts";
import type { Job } from "../../gitea/actions/job.ts";
import { detached, type LineReader } from "../../logs/lines.ts";
import { readLog } from "./job_log.ts";

/** What a step said with a workflow command such as `::error file=a.c,line=3::text`. */
export interface Annotation {
  level: string;
  message: string;
  /** `file#line`, or else the line of the log, as in `log#40`. */
  place: string;
}

const COMMAND =
  /^(?:(?:❗|🚧) +)?(?:::(error|warning|notice)( .*?)?::|##\[(error|warning|notice)\])(.*)/;

/** GitHub's limit for one job. */
const MOST = 50;

function annotationReader(): LineReader & { found: Annotation[] } {
  const found: Annotation[] = [];
  function add(line: number, text: string): void {
    if (found.length === MOST || !COMMAND.test(text)) return;
    const [, typed, about = "", marked, message] = COMMAND.exec(detached(text))!;
    const given = Object.fromEntries(about.split(",").map((one) => one.trim().split("=")));
    const place = given.file ? `${given.file}#${given.line ?? 0}` : `log#${line}`;
    found.push({ level: typed ?? marked, message, place });
  }
  return { found, add };
}

/** The server keeps a job's annotations only as lines of its log. */
export async function annotationsOf(repo: Repo, job: Job): Promise<Annotation[]> {
  const log = await ifVisible(repo.api, "a job's log", readLog(repo, job, annotationReader));
  return typeof log === "object" ? log.reader.found : [];
}
