import { ifVisible, type Json, type Repo } from "../../../core/mod.ts";
import type { Job, Progress } from "../../../gitea/actions/job.ts";
import {
  eventOf,
  handleOf,
  pullOf,
  refOf,
  type Run,
  workflowOf,
} from "../../../gitea/actions/run.ts";
import { jobsOf } from "../../../gitea/actions/run_reads.ts";
import type { Secret, Variable } from "../../../gitea/actions/setting.ts";
import { listWorkflows, type Workflow } from "../../../gitea/actions/workflow.ts";
import type { Label } from "../../../gitea/items/label.ts";
import { getPull } from "../../../gitea/pulls/pull.ts";
import { always, lacking, type Shape, utc, utcOrZero } from "./shape.ts";

export function ghJob(job: Job): Record<string, Json> {
  const times = ({ started_at, completed_at }: Partial<Progress>): Record<string, Json> => (
    { completedAt: utcOrZero(completed_at), startedAt: utcOrZero(started_at) }
  );
  return {
    ...times(job),
    conclusion: job.conclusion ?? "",
    databaseId: job.id,
    name: job.name,
    status: job.status,
    steps: job.steps?.map((step: Partial<Progress> & { name: string }, at) => ({
      ...times(step),
      conclusion: step.conclusion ?? "",
      name: step.name,
      number: at + 1,
      status: step.status ?? "",
    })) ?? [],
    url: job.html_url,
  };
}

/** A run only tells its workflow's file. That stands for one that the default branch lacks. */
export async function nameOfWorkflow(run: Run, repo: Repo): Promise<string> {
  const all = await ifVisible(repo.api, "the workflows' names", listWorkflows(repo));
  return all?.find(({ id }) => id === workflowOf(run))?.name ?? workflowOf(run);
}

export async function headBranchOf(run: Run, repo: Repo): Promise<string> {
  const number = pullOf(run);
  const pull = number && await ifVisible(repo.api, "a run's PR", getPull(repo, number));
  return pull && pull.head.label || refOf(run);
}

export const runShape: Shape<Run> = {
  attempt: (run) => run.run_attempt || 1,
  conclusion: (run) => run.conclusion ?? "",
  createdAt: (run) => utcOrZero(run.started_at),
  databaseId: handleOf,
  displayTitle: (run) => run.display_title,
  event: eventOf,
  headBranch: (run, { context }) => headBranchOf(run, context.repo),
  headSha: (run) => run.head_sha,
  async jobs(run, { context, query }): Promise<Json> {
    const jobs = await jobsOf(context.repo, run);
    if (jobs.some(({ steps }) => !steps) && (query ?? "steps").includes("steps")) {
      context.api.warn("steps is not filled in: this server does not tell a job's steps");
    }
    return jobs.map(ghJob);
  },
  name: (run, { context }) => nameOfWorkflow(run, context.repo),
  number: (run) => run.run_number,
  startedAt: (run) => utcOrZero(run.started_at),
  status: (run) => run.status,
  updatedAt: (run) => utc(run.completed_at) ?? utcOrZero(run.started_at),
  url: (run) => run.html_url,
  workflowDatabaseId: workflowOf,
  workflowName: (run, { context }) => nameOfWorkflow(run, context.repo),
};

export const workflowShape: Shape<Workflow> = {
  id: (workflow) => workflow.id,
  name: (workflow) => workflow.name,
  path: (workflow) => workflow.path,
  state: (workflow) => workflow.state ?? "active",
};

const NO_TIMES = "Gitea keeps no times of a label or a variable";

/** Gitea shares an organisation's secrets and variables with all of its repositories. */
const settingShape: Shape<{ name: string }> = {
  name: (setting) => setting.name,
  numSelectedRepos: always(0),
  selectedReposURL: always(""),
  visibility: (_, { input }) => input.org ? "all" : "",
};

export const secretShape: Shape<Secret> = {
  ...settingShape,
  updatedAt: (secret) => utcOrZero(secret.created_at),
};

export const variableShape: Shape<Variable> = {
  ...settingShape,
  createdAt: lacking(utcOrZero(null), NO_TIMES),
  updatedAt: lacking(utcOrZero(null), NO_TIMES),
  value: (variable) => variable.data,
};

export const labelShape: Shape<Label> = {
  color: (label) => label.color,
  createdAt: lacking(utcOrZero(null), NO_TIMES),
  description: (label) => label.description,
  id: (label) => String(label.id),
  isDefault: always(false),
  name: (label) => label.name,
  updatedAt: lacking(utcOrZero(null), NO_TIMES),
  url: (label, { context: { api, repo } }) =>
    `${api.login.url}/${repo.fullName}/issues?labels=${label.id}`,
};
