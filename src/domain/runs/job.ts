import {
  again,
  AxiError,
  invalid,
  type Repo,
  sameName,
  slot,
  unknownName,
} from "../../core/mod.ts";
import { type Job, linked } from "../../gitea/actions/job.ts";
import { getJob } from "../../gitea/actions/run_reads.ts";
import { culprits } from "./logs.ts";
import type { RunTarget } from "./target.ts";

const listed = (jobs: readonly Job[]): string =>
  jobs.map(({ id, name }) => `${id} (${name})`).join(", ");

/** gh takes `--job <id>` without its run. */
export async function runOfJob(repo: Repo, id: string): Promise<RunTarget> {
  const job = await getJob(repo, id);
  return { place: undefined, label: job.run_id, by: "id", value: job.run_id };
}

/** The jobs that `--job` names, by id or name, or else the one in the run's URL, or else all. */
export function pickJobs(
  jobs: readonly Job[],
  given: string | undefined,
  inLink: number | undefined,
): readonly Job[] {
  if (given === undefined) {
    if (inLink === undefined) return jobs;
    const job = jobs.find(({ html_url }) => linked(html_url)?.job === inLink);
    if (job) return [job];
    throw new AxiError("NOT_FOUND", `The URL's job is not among the run's: ${listed(jobs)}`);
  }
  const found = [
    jobs.filter(({ id }) => String(id) === given),
    jobs.filter(({ name }) => name === given),
    jobs.filter(({ name }) => sameName(name, given)),
    // The jobs of a matrix are called `test (20, linux)`.
    jobs.filter(({ name }) => sameName(name.replace(/ \(.*/s, ""), given)),
  ].find((some) => some.length);
  if (found) return found;
  if (/^\d+$/.test(given)) throw invalid(`Job ${given} is not among the run's: ${listed(jobs)}`);
  throw unknownName("job", given, jobs.map(({ name }) => name));
}

/** The job whose log goes to a file: the only one, or the only one that failed. */
export function soleJob(jobs: readonly Job[], named: boolean): Job {
  const some = culprits(jobs).length ? culprits(jobs) : jobs;
  if (some.length === 1) return some[0];
  if (!some.length) throw new AxiError("NOT_FOUND", "No job has failed, so no log was saved");
  throw invalid(
    `--output takes one job's log, so give --job one of: ${listed(some)}`,
    ...named ? [] : [again(["--job", slot("id")])],
  );
}
