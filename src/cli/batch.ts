import {
  type Answer,
  AxiError,
  type Batch,
  type Data,
  type List,
  merged,
  type Row,
} from "../core/mod.ts";

const MOST_HINTS = 3;

function rowOf(answer: Answer): Data | Row {
  if ("data" in answer) return merged(answer);
  if ("rows" in answer) return { ...answer.beside, [answer.block]: answer.rows };
  return "json" in answer ? answer.brief : { text: answer.verbatim };
}

/** Runs the jobs of each stage side by side. With `inOrder`, those after a failure are not tried. */
export async function runJobs<O>(
  { jobs, inOrder, stages = jobs.map((_, at) => inOrder ? at : 0) }: Batch<O>,
  attempt: (job: Batch<O>["jobs"][number]) => Promise<Answer | AxiError>,
): Promise<(Answer | AxiError)[]> {
  const results: (Answer | AxiError)[] = [];
  for (const stage of new Set(stages.toSorted((a, b) => a - b))) {
    const failed = inOrder && jobs.find((_, at) => results[at] instanceof AxiError);
    const skipped = failed && new AxiError("CONFLICT", `Not tried, since ${failed.target} failed`);
    await Promise.all(jobs.map(async (job, at) => {
      if (stages[at] === stage) results[at] = skipped || await attempt(job);
    }));
  }
  return results;
}

/** The answer for several targets: a row each. A failure that all share is the call's own. */
export function tabulate(
  { block, key, jobs }: Batch<unknown>,
  results: (Answer | AxiError)[],
): List {
  const errors = results.filter((result) => result instanceof AxiError);
  const answers = results.filter((result): result is Answer => !(result instanceof AxiError));
  if (!answers.length && new Set(errors.map(({ message }) => message)).size === 1) throw errors[0];
  const rows = results.map((result, at) =>
    result instanceof AxiError
      ? { [key]: jobs[at].target, error: result.message, code: result.code }
      : rowOf(result)
  );
  // Repeating the whole call would repeat the writes that went through.
  const hints = errors.flatMap(({ help }) => help).filter(({ kind }) => kind !== "again");
  const unsure = errors.some(({ code }) => code === "OUTCOME_UNKNOWN");
  return {
    block,
    rows,
    total: rows.length,
    hints: unsure ? hints : hints.slice(0, MOST_HINTS),
    warnings: [...new Set(answers.flatMap(({ warnings = [] }) => warnings))],
    failed: errors.length > 0 || answers.some(({ failed }) => failed),
  };
}
