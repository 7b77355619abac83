import type { Data, Repo } from "../../core/mod.ts";
import { type Job, linked } from "../../gitea/actions/job.ts";
import { findRuns } from "../../gitea/actions/run_number.ts";
import { listJobs } from "../../gitea/actions/run_reads.ts";
import { ifSupported } from "../../gitea/capabilities.ts";
import type { CommitStatus } from "../../gitea/git/status.ts";
import { explainJobs, explainPage, explanationFields } from "../runs/job_log.ts";

export interface CheckLog {
  /** Undefined where the job is gone, or its id was not found. There may still be an excerpt. */
  job: Job | undefined;
  /** To spread into an answer: `excerpt`, `note` or both. */
  log: Data;
}

/** The reads that a search for ids gets before a public job's page is tried in its place. */
const GLANCE = 4;

/**
 * Gitea's own statuses have a relative link, with the name that the repository had then. Another
 * repository's Actions are not ours to read.
 */
function linkOf(
  repo: Repo,
  { target_url, sentUrl = target_url }: CommitStatus,
): ReturnType<typeof linked> {
  const isOurs = /^\/[^/]/.test(sentUrl) ||
    target_url?.toLowerCase().startsWith(`${repo.api.login.url}/${repo.fullName}/`.toLowerCase());
  const link = isOurs ? linked(target_url) : undefined;
  return link?.job === undefined ? undefined : link;
}

/** The job of each link, by the ids of their runs. Null where the server lists no jobs. */
function linkedJobs(
  repo: Repo,
  links: readonly ReturnType<typeof linked>[],
  ids: ReadonlyMap<number, number>,
): Promise<(Job | null | undefined)[]> {
  return Promise.all(links.map(async (link) => {
    const id = link && ids.get(link.run);
    const all = id ? await ifSupported(repo.api, listJobs(repo, id)) : [];
    return all ? all.find(({ html_url }) => linked(html_url)?.job === link?.job) : null;
  }));
}

const numbersOf = (links: readonly ReturnType<typeof linked>[]): number[] => [
  ...new Set(links.flatMap((link) => link?.run ?? [])),
];

/** For each status of a commit, in order, its Actions job if that can be found. */
export async function jobsOfChecks(
  repo: Repo,
  checks: readonly CommitStatus[],
  sha: string,
): ReturnType<typeof linkedJobs> {
  const links = checks.map((check) => linkOf(repo, check));
  const { ids } = await findRuns(repo, numbersOf(links), "link", { sha });
  return await linkedJobs(repo, links, ids);
}

/**
 * For each status, in order, its Actions job and the excerpt of its log; undefined for a status
 * that is no Actions job. `sha` is the commit that has the statuses, and makes the reads lighter.
 */
export async function checkLogs(
  repo: Repo,
  checks: readonly CommitStatus[],
  sha?: string,
): Promise<(CheckLog | undefined)[]> {
  const links = checks.map((check) => linkOf(repo, check));

  const glance = await findRuns(repo, numbersOf(links), "link", { sha, effort: GLANCE });
  const unfound = links.map((link) =>
    glance.runs || !link || glance.ids.has(link.run) ? undefined : link
  );
  const paged = await Promise.all(unfound.map((link) => link && explainPage(repo, link)));
  const { ids, runs } = unfound.some((link, index) => link && !paged[index])
    ? await findRuns(repo, numbersOf(links), "link", { sha })
    : glance;

  const jobs = await linkedJobs(repo, links, ids);
  const found = jobs.flatMap((job) => job ?? []);
  const logs = await explainJobs(repo, found);
  const fields = explanationFields(links.map((link, index) => {
    const job = jobs[index];
    if (job) return logs[found.indexOf(job)];
    if (!link) return undefined;
    const page = new URL(checks[index].target_url, repo.api.login.url).href;
    if (job === null) return { note: `Its log is at ${page}` };
    const note = runs || ids.has(link.run)
      ? "The job has been deleted"
      : `This server gives the job's id only to the repository's owner: see ${page}`;
    return paged[index] ?? { note };
  }));
  return links.map((link, index) => link && { job: jobs[index] ?? undefined, log: fields[index] });
}

export { moreOfLog } from "../runs/job_log.ts";
