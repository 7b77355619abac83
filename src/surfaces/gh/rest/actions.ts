import {
  asAxiError,
  type Document,
  ifVisible,
  invalid,
  LIMITS,
  type Outcome,
  type Repo,
  sameName,
} from "../../../core/mod.ts";
import { commitChecks } from "../../../domain/checks/check.ts";
import { queryRuns } from "../../../domain/runs/query.ts";
import type { Run } from "../../../gitea/actions/run.ts";
import { getJob, getRun, jobsOf } from "../../../gitea/actions/run_reads.ts";
import { settingEndpoint } from "../../../gitea/actions/setting.ts";
import { listWorkflows } from "../../../gitea/actions/workflow.ts";
import { commitSha, getCommit } from "../../../gitea/git/commit.ts";
import { startedWithin } from "../dates.ts";
import { checkRun } from "../json/checks.ts";
import { runShape } from "../json/runs.ts";
import { exported, utc } from "../json/shape.ts";
import { AS_IT_IS, type RestCall, type Routes, type Wire, wrapped } from "./route.ts";
import { replying, textValue, through } from "./writing.ts";

const RUN_KEYS = "attempt createdAt event headBranch name updatedAt workflowDatabaseId".split(" ");

async function headCommit(repo: Repo, id: string): Promise<unknown> {
  try {
    const { message, author, committer } = (await getCommit(repo, id)).commit;
    return { id, message, timestamp: utc(committer.date), author, committer };
  } catch (thrown) {
    if (asAxiError(thrown).code !== "NOT_FOUND") throw thrown;
    return null;
  }
}

/** The commit takes a request for each run, so a list has it only where `--jq` names it. */
async function restRun(
  run: Run,
  { context, repo, program }: RestCall,
  hasCommit = program.includes("head_commit"),
): Promise<unknown> {
  const gh = await exported(runShape, run, RUN_KEYS, { context, input: {}, query: undefined });
  const known = await ifVisible(repo.api, "the workflows' names", listWorkflows(repo));
  return {
    ...run,
    path: known?.find(({ id }) => id === gh.workflowDatabaseId)?.path ?? run.path,
    ...{ name: gh.name, event: gh.event, head_branch: gh.headBranch, run_attempt: gh.attempt },
    ...{ created_at: gh.createdAt, run_started_at: gh.createdAt, updated_at: gh.updatedAt },
    workflow_id: gh.workflowDatabaseId,
    triggering_actor: run.trigger_actor,
    ...hasCommit && { head_commit: await headCommit(repo, run.head_sha) },
  };
}

async function restRuns(call: RestCall): Promise<unknown> {
  const { repo, parts: [workflow], limit, paged } = call;
  const { branch, event, status, head_sha: commit, actor: user, created } = call.query;
  const filters = { workflow: workflow || undefined, branch, event, status, commit, user };
  const { items, total } = await queryRuns(repo, filters, created ? LIMITS.scan : limit);
  const kept = created ? items.filter(startedWithin(created, repo.api.now())) : items;
  const workflow_runs = await Promise.all((await paged(kept)).map((run) => restRun(run, call)));
  return { total_count: created ? kept.length : total ?? kept.length, workflow_runs };
}

async function restCheckRuns(call: RestCall): Promise<unknown> {
  const { repo, parts: [ref], query } = call;
  const head_sha = await commitSha(repo, ref);
  const checks = await commitChecks(repo, head_sha);
  const runs = checks.map(checkRun).map((run, at) => ({
    ...{ head_sha, output: { title: checks[at].description } },
    name: run.name,
    status: run.status.toLowerCase(),
    conclusion: run.conclusion.toLowerCase() || null,
    ...{ started_at: run.startedAt, completed_at: run.completedAt },
    ...{ html_url: run.detailsUrl, details_url: run.detailsUrl },
  })).filter(({ name, status }) =>
    name === (query.check_name ?? name) && status === (query.status ?? status)
  );
  return await wrapped(call, "check_runs", runs);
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

async function restSettings(call: RestCall, kind: "secret" | "variable"): Promise<unknown> {
  const { items } = await call.repo.list(settingEndpoint(kind, undefined));
  return await wrapped(call, `${kind}s`, items);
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
  "* check-runs/{path}":
    "Here a check is a commit status, which has no id to address. GET commits/{ref}/check-runs, or POST check-runs again",
  [`GET actions/(runs|workflows/{file}/runs) ${RUN_FILTERS}`]: restRuns,
  "GET actions/runs/{n}(/attempts/{n})?": async (call) =>
    restRun(await attemptOf(call), call, true),
  "GET actions/runs/{n}(/attempts/{n})?/jobs filter": async (call) =>
    wrapped(call, "jobs", await jobsOf(call.repo, await attemptOf(call))),
  "POST actions/jobs/{n}/rerun": async (call) => {
    const { id: job, run_id: id } = await getJob(call.repo, call.parts[0]);
    return await through(call, "run rerun", { id, job }, () => ({}));
  },
  "GET actions/runs/{n}/logs": "The server has no zip of a run's logs. Use gh run view --log",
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
  "GET actions/secrets": (call) => restSettings(call, "secret"),
  "GET actions/variables": (call) => restSettings(call, "variable"),
  "POST|PATCH actions/variables(/{name})? name value": (call) => {
    const { parts: [old], body: { name = old, value: body } } = call;
    if (old && !sameName(old, String(name))) throw invalid("A variable cannot be renamed here");
    return through(call, "variable set", { name, body: body ?? "" }, () => old ? null : {});
  },
  "GET actions/(workflows(/{file})?|jobs/{n}(/logs)?|artifacts/{n}(/zip)?|variables/{name})":
    AS_IT_IS,
  "GET actions/(runs/{n}/)?artifacts name": AS_IT_IS,
  "DELETE actions/(artifacts/{n}|variables/{name}|secrets/{name})": AS_IT_IS,
  "GET (|/orgs/{org}/)actions/runners(/{n})?": AS_IT_IS,
  "* (|/orgs/{org}/)actions/(cache|caches)(/{path})?":
    "On this server each runner keeps its own cache, which has no API",
};
