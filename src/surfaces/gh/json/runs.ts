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
import { always, copied, lacking, type Shape, utc, utcOrZero } from "./shape.ts";

export const NO_STEPS = "steps is not filled in: this server does not tell a job's steps";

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
async function nameOfWorkflow(run: Run, repo: Repo): Promise<string> {
  const all = await ifVisible(repo.api, "the workflows' names", listWorkflows(repo));
  return all?.find(({ id }) => id === workflowOf(run))?.name ?? workflowOf(run);
}

async function headBranchOf(run: Run, repo: Repo): Promise<string> {
  const number = pullOf(run);
  const pull = number && await ifVisible(repo.api, "a run's PR", getPull(repo, number));
  return pull && pull.head.label || refOf(run);
}

export const runShape: Shape<Run> = {
  ...copied("displayTitle headSha number=run_number status url=html_url"),
  attempt: (run) => run.run_attempt || 1,
  conclusion: (run) => run.conclusion ?? "",
  createdAt: (run) => utcOrZero(run.started_at),
  databaseId: handleOf,
  event: eventOf,
  headBranch: (run, { context }) => headBranchOf(run, context.repo),
  async jobs(run, { context, query }): Promise<Json> {
    const jobs = await jobsOf(context.repo, run);
    if (jobs.some(({ steps }) => !steps) && (query ?? "steps").includes("steps")) {
      context.api.warn(NO_STEPS);
    }
    return jobs.map(ghJob);
  },
  name: (run, { context }) => nameOfWorkflow(run, context.repo),
  startedAt: (run) => utcOrZero(run.started_at),
  updatedAt: (run) => utc(run.completed_at) ?? utcOrZero(run.started_at),
  workflowDatabaseId: workflowOf,
  workflowName: (run, { context }) => nameOfWorkflow(run, context.repo),
};

export const workflowShape: Shape<Workflow> = {
  ...copied("id name path"),
  state: (workflow) => workflow.state ?? "active",
};

const NO_TIMES = lacking("The server keeps no times of a label or a variable", {
  createdAt: utcOrZero(null),
  updatedAt: utcOrZero(null),
});

/** Gitea shares an organisation's secrets and variables with all of its repositories. */
const settingShape: Shape<unknown> = {
  ...always({ numSelectedRepos: 0, selectedReposURL: "" }),
  visibility: (_, { input }) => input.org ? "all" : "",
};

export const secretShape: Shape<Secret> = {
  ...settingShape,
  ...copied("name updatedAt=created_at"),
};

export const variableShape: Shape<Variable> = {
  ...settingShape,
  ...NO_TIMES,
  ...copied("name value=data"),
};

export const labelShape: Shape<Label> = {
  ...{ ...copied("color description id name"), ...always({ isDefault: false }), ...NO_TIMES },
  url: (label, { context: { api, repo } }) =>
    `${api.login.url}/${repo.fullName}/issues?labels=${label.id}`,
};
