// What real runners print around a job's steps, in their default set-ups with Docker. The lines
// follow each runner's source and its public logs.

/** What a runner knows of its task. */
export interface Assignment {
  id: string;
  /** The job's key in the workflow. */
  job: string;
  event: string;
}

/** A step that ran. One with a `code` has failed with that exit code. */
export interface Step {
  name: string;
  output: readonly string[];
  code?: number;
}

export interface Framing {
  opening(task: Assignment): string[];
  start(name: string, index: number): string[];
  failure(name: string, code: number): string[];
  closing(task: Assignment, hasFailed: boolean): string[];
}

const IMAGE = "docker.gitea.com/runner-images:ubuntu-latest";

const cleanUp = ({ job }: Assignment, network: string): string[] => [
  `Cleaning up services for job ${job}`,
  `Cleaning up network for job ${job}, and network name is: ${network}`,
];

const networkOf = ({ id, job }: Assignment): string =>
  `GITEA-ACTIONS-TASK-${id}_JOB-${job}-network`;

/** The clean-up comes before the first step too. */
function actOpening(task: Assignment, version: string, network: string): string[] {
  const { id, job, event } = task;
  const container =
    `image=${IMAGE} platform= entrypoint=["/bin/sleep" "10800"] cmd=[] network="${network}"`;
  return [
    `stand-in(version:${version}) received task ${id} of job ${job}, be triggered by event: ${event}`,
    "workflow prepared",
    `🚀  Start image=${IMAGE}`,
    `  🐳  docker pull image=${IMAGE} platform= username= forcePull=false`,
    ...cleanUp(task, network),
    `  🐳  docker create ${container}`,
    `  🐳  docker run ${container}`,
  ];
}

/** Once a step has printed a line, the runner's own are dropped until the last step ends, errors aside. */
const actStart = (name: string, index: number): string[] => index ? [] : [`⭐ Run Main ${name}`];

const actResult = ({ job }: Assignment, hasFailed: boolean): string[] =>
  hasFailed ? ["🏁  Job failed", `Job '${job}' failed`] : ["🏁  Job succeeded"];

export const FRAMINGS = {
  /** Versions 0.2 to 0.4. */
  act_runner: {
    opening: (task) => actOpening(task, "v0.2.13", networkOf(task)),
    start: actStart,
    failure: (name, code) => [`  ❌  Failure - Main ${name}`, `exitcode '${code}': failure`],
    closing: (task, hasFailed) => [
      `Cleaning up container for job ${task.job}`,
      ...cleanUp(task, networkOf(task)),
      ...actResult(task, hasFailed),
    ],
  },
  /** Gitea's later runner, which frames steps as GitHub's does. */
  gitea: {
    opening: (task) => [
      "stand-in(version:v3.1.0)",
      "::group::Runner Information",
      "Runner labels: ubuntu-latest",
      `Task: ${task.id}`,
      `Job: ${task.job}`,
      `Triggered by event: ${task.event}`,
      "::endgroup::",
      "::group::Starting job container",
      `image: ${IMAGE}`,
      `network: ${networkOf(task)}`,
      "::endgroup::",
    ],
    start: (
      name,
    ) => [
      `::group::Run ${name}`,
      name,
      "shell: bash --noprofile --norc -e -o pipefail {0}",
      "::endgroup::",
    ],
    failure: (_, code) => [`##[error]Process completed with exit code ${code}.`],
    closing: (
      { job },
      hasFailed,
    ) => [`Cleaning up container for job ${job}`, `Job ${hasFailed ? "failed" : "succeeded"}`],
  },
  forgejo: {
    opening: (task) => actOpening(task, "v12.5.3", `WORKFLOW-${task.id.padStart(32, "0")}`),
    start: actStart,
    failure: (_, code) => [`⚙️ [runner]: exitcode '${code}': failure`],
    closing: actResult,
  },
} satisfies Record<string, Framing>;

export type RunnerKind = keyof typeof FRAMINGS;

/** The whole log of a job with these steps. */
export function jobLog(kind: RunnerKind, task: Assignment, steps: readonly Step[]): string[] {
  const { opening, start, failure, closing }: Framing = FRAMINGS[kind];
  return opening(task).concat(
    ...steps.map(({ name, output, code }, index) =>
      start(name, index).concat(output, code ? failure(name, code) : [])
    ),
    closing(task, steps.some(({ code }) => code)),
  );
}
