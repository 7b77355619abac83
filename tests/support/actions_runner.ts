import { eventually } from "../../scripts/lib/repository.ts";
import { type Result, StandInRunner, workflowFile } from "../../scripts/lib/runner.ts";

export { workflowFile };

export interface JobPlan {
  /** `success` by default. A `running` job is left for the test to finish. */
  result?: Result | "running";
  /** The output of its one step, which the runner frames. */
  log?: string | string[];
  /** In place of that, the whole log. */
  whole?: string[];
  /** Zips by name. */
  artifacts?: Record<string, Uint8Array>;
}

const runners = new WeakMap();

/** The project's stand-in runner. */
export function runnerOf(project): Promise<StandInRunner> {
  if (!runners.has(project)) runners.set(project, StandInRunner.register(project));
  return runners.get(project);
}

/** Takes the jobs of the next queued run of a `workflowFile`, and reports them as planned. */
export async function report(project, jobs: Record<string, JobPlan>) {
  const runner = await runnerOf(project);
  const names = Object.keys(jobs);
  const tasks = {};
  for (const _ of names) {
    const task = await runner.take();
    tasks[names[Number(task.job.slice(3))]] = task;
  }
  // Gitea makes a run's statuses after its jobs, and a late "pending" would hide a result.
  const { runId: id, runNumber: number, sha, context } = tasks[names[0]];
  if (context.event_name !== "workflow_dispatch") {
    await eventually(async () => {
      const head = context.event.pull_request?.head.sha ?? sha;
      const { statuses } = await project.get(`commits/${head}/status?limit=50`);
      const own = statuses?.filter(({ target_url }) => target_url.includes(`/runs/${number}/`));
      return own?.length >= Math.min(names.length, 50);
    });
  }
  for (const [name, { result = "success", log, whole, artifacts = {} }] of Object.entries(jobs)) {
    for (const entry of Object.entries(artifacts)) await runner.upload(tasks[name], ...entry);
    if (whole) await runner.replay(tasks[name], result, whole);
    else if (result !== "running") await runner.finish(tasks[name], result, log);
    else if (log) await runner.log(tasks[name], log);
  }
  return {
    id,
    number,
    sha,
    url: `${project.url}/actions/runs/${number}`,
    tasks,
    /** Ends a job that was left `running`. */
    finish: (name, result: Result, log?) => runner.finish(tasks[name], result, log),
  };
}

let made = 0;

/**
 * Commits a workflow with these jobs, and reports their results and logs:
 * `await actionsRun(project, { test: { result: "failure", log: "..." }, lint: {} }, { pull: {} })`.
 * The run is of a push to `branch` (cut from `main` unless it is that), or with `pull` of a new PR
 * with those fields, which the result has as `pull`. A status is named `CI / test (pull_request)`.
 * A workflow on `main` runs again at each later commit there, and `report` takes that run.
 */
export async function actionsRun(
  project,
  jobs: Record<string, JobPlan>,
  { pull = undefined, branch = "main", file = "ci.yml", name = "CI", message = undefined } = {},
) {
  const on = pull ? "pull_request" : `{push: {branches: [${JSON.stringify(branch)}]}}`;
  const content = `${workflowFile(Object.keys(jobs), { name, on })}# ${++made}\n`;
  const files = { [`.gitea/workflows/${file}`]: content };
  if (pull) {
    const opened = await project.pull({ ...pull, files: { ...files, ...pull.files } });
    return { ...await report(project, jobs), sha: opened.head.sha, pull: opened };
  }
  const isFirst = branch === "main" && !message && (await project.get("")).empty;
  if (isFirst) await project.init(files);
  else {await project.commit(branch, files, {
      from: branch === "main" ? undefined : "main",
      message,
    });}
  return await report(project, jobs);
}
