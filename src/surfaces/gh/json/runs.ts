import {
  asAxiError,
  codeOf,
  ifVisible,
  type Json,
  type Repo,
  type VerbContext,
} from "../../../core/mod.ts";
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
import { listWorkflows, pickWorkflow, type Workflow } from "../../../gitea/actions/workflow.ts";
import type { Label } from "../../../gitea/items/label.ts";
import { getPull } from "../../../gitea/pulls/pull.ts";
import { always, copied, type Getter, lacking, type Shape, utc, utcOrZero } from "./shape.ts";

export const NO_STEPS = "steps is not filled in: this server does not tell a job's steps";

/** jq's calls that only choose or order values, with up to three levels of brackets. */
const CHOOSING = /\b(select|[a-z]+_by)\(([^()]|\(([^()]|\([^()]*\))*\))*\)/g;

/** Whether a jq program may print a job's steps: it names them, or passes a job on whole. */
export function showsSteps(program = "."): boolean {
  const ofJobs = codeOf(program).replace(CHOOSING, "").split(/\bjobs\b/).at(-1)!;
  return /\bsteps\b/.test(program) || !/\.\w|\{|\blength\b/.test(ofJobs);
}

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

/** For each call, the names of the workflows that the default branch lacks, by file. */
const namesAtCommits = new WeakMap<VerbContext, Map<string, Promise<string>>>();

async function nameAtCommit(run: Run, repo: Repo): Promise<string> {
  try {
    return (await pickWorkflow(repo, workflowOf(run), run.head_sha)).name;
  } catch (thrown) {
    if (!/NOT_FOUND|VALIDATION_ERROR|FORBIDDEN/.test(asAxiError(thrown).code)) throw thrown;
    return workflowOf(run);
  }
}

/** A run only tells its workflow's file, which also stands for a name that cannot be found. */
const nameOfWorkflow: Getter<Run> = async (run, { context }) => {
  const [{ repo }, file] = [context, workflowOf(run)];
  const all = await ifVisible(repo.api, "the workflows' names", listWorkflows(repo));
  const known = all ? all.find(({ id }) => id === file)?.name : file;
  if (known !== undefined) return known;
  const names = namesAtCommits.get(context) ?? new Map<string, Promise<string>>();
  if (!names.has(file)) namesAtCommits.set(context, names.set(file, nameAtCommit(run, repo)));
  return await names.get(file)!;
};

/** On GitHub a run starts as it is made. Gitea tells that time only of its jobs. */
const startOfRun: Getter<Run> = async (run, { context: { repo } }) => {
  const jobs = async (): Promise<Job[] | undefined> =>
    run.id ? await ifVisible(repo.api, "a run's jobs", jobsOf(repo, run)) : [];
  return utc(run.started_at) ?? utc(run.created_at) ?? utcOrZero((await jobs())?.[0]?.created_at);
};

async function headBranchOf(run: Run, repo: Repo): Promise<string> {
  const number = pullOf(run);
  const pull = number && await ifVisible(repo.api, "a run's PR", getPull(repo, number));
  return pull && pull.head.label || refOf(run);
}

export const runShape: Shape<Run> = {
  ...copied("displayTitle headSha number=run_number status url=html_url"),
  attempt: (run) => run.run_attempt || 1,
  conclusion: (run) => run.conclusion ?? "",
  createdAt: (run, call) => utc(run.created_at) ?? startOfRun(run, call),
  databaseId: handleOf,
  event: eventOf,
  headBranch: (run, { context }) => headBranchOf(run, context.repo),
  async jobs(run, { context, query }): Promise<Json> {
    const jobs = await jobsOf(context.repo, run);
    if (jobs.some(({ steps }) => !steps) && showsSteps(query)) {
      context.api.warn(NO_STEPS);
    }
    return jobs.map(ghJob);
  },
  name: nameOfWorkflow,
  startedAt: startOfRun,
  updatedAt: (run, call) => utc(run.completed_at) ?? startOfRun(run, call),
  workflowDatabaseId: workflowOf,
  workflowName: nameOfWorkflow,
};

export const workflowShape: Shape<Workflow> = {
  ...copied("id name path"),
  state: (workflow) => workflow.state ?? "active",
};

export const TIMELESS = "The server keeps no times of a label or a variable";

const NO_TIMES = lacking(TIMELESS, {
  createdAt: utcOrZero(null),
  updatedAt: utcOrZero(null),
});

/** Gitea shares an organisation's secrets and variables with all of its repositories. */
const settingShape: Shape<unknown> = {
  ...always({ numSelectedRepos: 0, selectedReposURL: "" }),
  visibility: (_, { input }) => input?.org ? "all" : "",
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
