import { createHash } from "node:crypto";
import { gunzipSync } from "node:zlib";
import { stripVTControlCharacters } from "node:util";
import { FRAMINGS, jobLog } from "../../../scripts/lib/framing.ts";

// A folder of labelled logs has `labels.json`, a list of `{file, project, cause}`. `cause` is the
// lines that tell what failed. A log may be gzipped, and is framed as act's or GitHub's are.

export const ROWS = 15;

/** A third of the projects are never looked at while the ranking is tuned. */
const isSetAside = (project) => createHash("sha256").update(project).digest()[0] % 3 === 0;

/** A line, up to what an excerpt may change: spaces, rules and a long line's middle. */
const key = (text) =>
  stripVTControlCharacters(text).replace(/([-=_.*─━])\1{2,}/g, "$1").replace(/\s+/g, " ").trim()
    .slice(0, 100);

/** The steps up to the one that failed, with their output alone. */
function stepsOf(lines) {
  const steps = [];
  let isEcho = false;
  for (const line of lines) {
    const start = /^(?:⭐ Run Main |(##\[group\])Run )(.*)/.exec(line);
    const end = /^(?:exitcode '(\d+)': failure|##\[error\]Process completed with exit code (\d+))/
      .exec(line);
    if (end || /^Post job cleanup|^⭐ Run Post /.test(line)) {
      steps.at(-1).code = Number(end?.[1] ?? end?.[2] ?? 1);
      break;
    }
    if (start) {
      steps.push({ name: start[2], output: [] });
      isEcho = Boolean(start[1]);
    } else if (isEcho) isEcho = !line.startsWith("##[endgroup]");
    else if (!/^ {2}(✅ {2}Success|❌ {2}Failure) - Main /.test(line)) {
      steps.at(-1)?.output.push(line);
    }
  }
  steps.at(-1).code ??= 1;
  return steps;
}

const TASK = { id: "1", job: "test", event: "push" };

/** Each log, read when its turn comes, with its text under each runner's framing and as it was given. */
export function* labelledLogs(folder, part = undefined) {
  for (
    const { file, project, cause } of JSON.parse(Deno.readTextFileSync(`${folder}/labels.json`))
  ) {
    const own = isSetAside(project) ? "set aside" : "tuned on";
    if (part && part !== own) continue;
    const bytes = Deno.readFileSync(`${folder}/${file}`);
    const given = new TextDecoder().decode(file.endsWith(".gz") ? gunzipSync(bytes) : bytes)
      .trimEnd().split("\n");
    const steps = stepsOf(given);
    const causes = new Set(cause.map(key));
    yield {
      file,
      part: own,
      failedStep: steps.at(-1).output,
      framed: {
        ...Object.fromEntries(
          Object.keys(FRAMINGS).map((kind) => [kind, jobLog(kind, TASK, steps)]),
        ),
        given: [...FRAMINGS.act_runner.opening(TASK), ...given],
      },
      /** Whether one of at most 15 lines is a labelled one. */
      isHit: (texts) => texts.length <= ROWS && texts.some((text) => causes.has(key(text))),
    };
  }
}
