import {
  type Document,
  ifVisible,
  invalid,
  LIMITS,
  type Outcome,
  type Repo,
  sameName,
} from "../../../core/mod.ts";
import { commitChecks } from "../../../domain/checks/check.ts";
import { jobsOfChecks } from "../../../domain/checks/check_log.ts";
import { annotationsOf } from "../../../domain/runs/annotations.ts";
import { queryRuns } from "../../../domain/runs/query.ts";
import { listArtifacts } from "../../../gitea/actions/artifact.ts";
import { hasStarted, logOf } from "../../../gitea/actions/job.ts";
import { pullOf, type Run } from "../../../gitea/actions/run.ts";
import { getJob, getRun, jobsOf } from "../../../gitea/actions/run_reads.ts";
import { listWorkflows } from "../../../gitea/actions/workflow.ts";
import { type WorkflowFile, workflowFiles } from "../../../gitea/actions/workflow_files.ts";
import { needs } from "../../../gitea/capabilities.ts";
import { commitSha, findCommit } from "../../../gitea/git/commit.ts";
import { getPull, isFromFork, listPulls, type Pull } from "../../../gitea/pulls/pull.ts";
import { getRepo } from "../../../gitea/repo.ts";
import { startedWithin } from "../dates.ts";
import { checkRun } from "../json/checks.ts";
import { runShape } from "../json/runs.ts";
import { exported, utc } from "../json/shape.ts";
import {
  AS_IT_IS,
  named,
  orNotFound,
  type RestCall,
  type Routes,
  type Wire,
  wrapped,
} from "./route.ts";
import { replying, textValue, through } from "./writing.ts";

const RUN_KEYS = "attempt createdAt event headBranch name updatedAt workflowDatabaseId".split(" ");

async function headCommit(repo: Repo, id: string): Promise<unknown> {
  const found = await findCommit(repo, id);
  if (!found) return null;
  const { message, author, committer } = found.commit;
  return { id, message, timestamp: utc(committer.date), author, committer };
}

/** As on GitHub, these are the open PRs from the run's branch, and none from a fork. */
async function pullsOfRun(repo: Repo, run: Run, branch: unknown): Promise<Pull[]> {
  const isIts = (pull: Pull): boolean =>
    !isFromFork(pull) && (pullOf(run) ? pull.number === pullOf(run) : pull.head.label === branch);
  return (await listPulls(repo, { state: "open" }, { keep: isIts })).items;
}

/** A PR's run is of the repository that the PR comes from. */
async function headRepository(repo: Repo, run: Run): Promise<unknown> {
  const number = pullOf(run);
  return number ? (await getPull(repo, number)).head.repo : await getRepo(repo);
}

async function restRun(run: Run, call: RestCall): Promise<unknown> {
  const { context, repo } = call;
  const gh = await exported(runShape, run, RUN_KEYS, { context });
  const known = await ifVisible(repo.api, "the workflows' names", listWorkflows(repo));
  const isIts = ({ id }: WorkflowFile): boolean => id === gh.workflowDatabaseId;
  // A workflow that the default branch lacks is in the run's own commit.
  const file = known &&
    (known.find(isIts) ?? (await workflowFiles(repo, run.head_sha)).find(isIts));
  return {
    ...run,
    path: file?.path ?? run.path,
    ...{ name: gh.name, event: gh.event, head_branch: gh.headBranch, run_attempt: gh.attempt },
    ...{ created_at: gh.createdAt, run_started_at: gh.createdAt, updated_at: gh.updatedAt },
    workflow_id: gh.workflowDatabaseId,
    triggering_actor: run.trigger_actor,
    ...await named(call, {
      head_commit: () => headCommit(repo, run.head_sha),
      head_repository: () => headRepository(repo, run),
      pull_requests: () => pullsOfRun(repo, run, gh.headBranch),
    }),
  };
}

async function restRuns(call: RestCall): Promise<unknown> {
  const { repo, parts: [workflow], limit, paged } = call;
  const { branch, event, status, head_sha: commit, actor: user, created } = call.query;
  const filters = { workflow: workflow || undefined, branch, event, status, commit, user };
  const { items, total } = await queryRuns(repo, filters, created ? LIMITS.scan : limit);
  const kept = created ? items.filter(startedWithin(created, repo.api.now())) : items;
  const total_count = created ? kept.length : total ?? kept.length;
  const page = await paged(kept, created ? kept.length : total);
  return { total_count, workflow_runs: await Promise.all(page.map((run) => restRun(run, call))) };
}

async function restCheckRuns(call: RestCall): Promise<unknown> {
  const { repo, parts: [ref], query } = call;
  const head_sha = await commitSha(repo, ref);
  const checks = await commitChecks(repo, head_sha);
  // On GitHub, the check run of a job has that job's id.
  const namesId = /\bid\b/.test(call.program);
  const jobs = namesId || !call.program ? await jobsOfChecks(repo, checks, head_sha) : undefined;
  const runs = (await Promise.all(checks.map((one) => checkRun(one, repo)))).map((run, at) => ({
    ...jobs && { id: jobs[at]?.id ?? null },
    head_sha,
    output: { title: checks[at].description, summary: null, text: null, annotations_count: 0 },
    name: run.name,
    status: run.status.toLowerCase(),
    conclusion: run.conclusion.toLowerCase() || null,
    ...{ started_at: run.startedAt, completed_at: run.completedAt },
    ...{ html_url: run.detailsUrl || null, details_url: run.detailsUrl || null },
  })).filter(({ name, status }) =>
    name === (query.check_name ?? name) && status === (query.status ?? status)
  );
  if (namesId && runs.some(({ id }) => id === null)) {
    repo.api.warn("Only a job of Actions has an id here");
  }
  return await wrapped(call, "check_runs", runs);
}

/** A job's annotations are lines of its log. One that names no file is GitHub's `.github`. */
async function restAnnotations({ repo, parts: [id], paged }: RestCall): Promise<unknown> {
  return (await paged(annotationsOf(repo, await getJob(repo, id)))).map(
    ({ level, message, place }) => {
      const [, file, line] = /^(.*)#(.*)$/s.exec(place)!;
      return {
        ...{ path: file === "log" ? ".github" : file, start_line: +line, end_line: +line },
        ...{ annotation_level: level === "error" ? "failure" : level, message },
      };
    },
  );
}

async function restJobs(call: RestCall): Promise<unknown> {
  const run = await attemptOf(call);
  const [jobs, more] = await Promise.all([
    jobsOf(call.repo, run),
    named(call, {
      workflow_name: () => runShape.name(run, { context: call.context }),
    }),
  ]);
  return await wrapped(call, "jobs", jobs.map((job) => ({ ...job, ...more })));
}

/** GitHub's zip has a file for each job that ran. Gitea does not split a log into steps. */
async function zippedLogs(call: RestCall): Promise<Uint8Array> {
  const jobs = await jobsOf(call.repo, await attemptOf(call));
  const files = await Promise.all(
    jobs.filter(hasStarted).map(async (job, at) => [
      `${at}_${job.name.replace(/[\\/:]/g, "_")}.txt`,
      (await call.repo.raw(logOf(job), { lacking: needs("jobLogs") })).body,
    ]),
  );
  orNotFound(files[0], "No job of the run has started");
  return (await import("fflate")).zipSync(Object.fromEntries(files));
}

/** A check run becomes a commit status, which has a name, a state, a link and one line of text. */
function reportingCheck(call: RestCall): Promise<Outcome> {
  const { name, head_sha, conclusion, status = "queued", details_url, output } = call.body;
  if (!name || !head_sha) throw invalid("name and head_sha are required");
  if (status === "completed" && !conclusion) throw invalid("A completed check needs a conclusion");
  const { title, ...more } = Object(output);
  if (Object.keys(more).length) call.repo.api.warn("The server keeps only the title of an output");
  const hasPassed = /^(success|neutral|skipped)$/.test(String(conclusion));
  const state = !conclusion ? "pending" : hasPassed ? "success" : "failure";
  const body = { state, context: name, description: title ?? "", target_url: details_url ?? "" };
  const path = `statuses/${encodeURIComponent(String(head_sha))}`;
  return replying(call, call.send({ path, body }), (answer) => ({
    ...call.body,
    id: ((answer as Document).json as Wire).id,
    status: conclusion ? "completed" : status,
  }));
}

function restSettings(key: string): Routes[string] {
  return async (call) => wrapped(call, key, await call.all());
}

function actingOnRun(verb: string, failed = false): Routes[string] {
  return (call) => through(call, verb, { id: call.parts[0], failed }, () => ({}));
}

/** The attempt that the path names. The latest needs no route, which an older server lacks. */
async function attemptOf({ repo, number, parts: [, attempt] }: RestCall): Promise<Run> {
  const run = await getRun(repo, number);
  const isLatest = !attempt || +attempt === (run.run_attempt || 1);
  return isLatest ? run : await getRun(repo, number, +attempt);
}

const RUN_FILTERS = "branch event status head_sha actor created exclude_pull_requests";

export const ACTION_ROUTES: Routes = {
  "GET commits/{path}/check-runs check_name status filter": restCheckRuns,
  "POST check-runs name head_sha status conclusion details_url output": reportingCheck,
  "GET check-runs/{n}": async ({ repo, parts: [id] }) => {
    const { steps: _, ...job } = await getJob(repo, id);
    return { ...job, details_url: job.html_url };
  },
  "GET check-runs/{n}/annotations": restAnnotations,
  "* check-runs/{path}":
    "Here a check is a commit status, and only that of a job is read by id. GET commits/{ref}/check-runs, or POST check-runs again",
  [`GET actions/(runs|workflows/{file}/runs) ${RUN_FILTERS}`]: restRuns,
  "GET actions/runs/{n}(/attempts/{n})?": async (call) => restRun(await attemptOf(call), call),
  "GET actions/runs/{n}(/attempts/{n})?/jobs filter": restJobs,
  "POST actions/jobs/{n}/rerun": async (call) => {
    const { id: job, run_id: id } = await getJob(call.repo, call.parts[0]);
    return await through(call, "run rerun", { id, job }, () => ({}));
  },
  "GET actions/runs/{n}(/attempts/{n})?/logs": zippedLogs,
  "POST actions/runs/{n}/rerun": actingOnRun("run rerun"),
  "POST actions/runs/{n}/rerun-failed-jobs": actingOnRun("run rerun", true),
  "POST actions/runs/{n}/cancel": actingOnRun("run cancel"),
  "POST actions/workflows/{file}/dispatches ref inputs": (call) => {
    const { parts: [workflow], body: { ref, inputs } } = call;
    const rawField = Object.entries(inputs ?? {}).map(([key, one]) =>
      `${key}=${textValue(one, key)}`
    );
    return through(call, "workflow run", { workflow, ref, rawField }, () => null);
  },
  "POST dispatches":
    "The server has no repository_dispatch. Give the workflow a workflow_dispatch, and use gh workflow run",
  "GET (|/orgs/{org}/)actions/secrets": restSettings("secrets"),
  "GET (|/orgs/{org}/)actions/variables": restSettings("variables"),
  "GET /orgs/{org}/actions/variables/{name}": AS_IT_IS,
  "PUT actions/workflows/{file}/(enable|disable)": AS_IT_IS,
  "POST|PATCH actions/variables(/{name})? name value": (call) => {
    const { parts: [old], body: { name = old, value: body } } = call;
    if (old && !sameName(old, String(name))) throw invalid("A variable cannot be renamed here");
    return through(call, "variable set", { name, body: body ?? "" }, () => old ? null : {});
  },
  "GET actions/(workflows(/{file})?|jobs/{n}(/logs)?|artifacts/{n}(/zip)?|variables/{name})":
    AS_IT_IS,
  "GET actions/(runs/{n}/)?artifacts name": async (call) => {
    const all = await listArtifacts(call.repo, call.number);
    return wrapped(call, "artifacts", all.filter(({ name }) => name === (call.query.name || name)));
  },
  "DELETE actions/(runs/{n}|artifacts/{n}|variables/{name}|secrets/{name})": AS_IT_IS,
  "GET|DELETE (|/orgs/{org}/)actions/runners(/{n})?": AS_IT_IS,
  "POST (|/orgs/{org}/)actions/runners/registration-token": AS_IT_IS,
  "* (|/orgs/{org}/)actions/(cache|caches)(/{path})?":
    "On this server each runner keeps its own cache, which has no API",
};
