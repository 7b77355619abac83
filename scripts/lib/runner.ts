import { Buffer } from "node:buffer";
import type { Loose } from "./account.ts";
import { type Assignment, type Framing, FRAMINGS, type RunnerKind } from "./framing.ts";
import { eventually, type Repository } from "./repository.ts";

export type Result = "success" | "failure" | "cancelled" | "skipped";

/** One job that Gitea has handed to the runner. */
export interface Task extends Assignment {
  runId: number;
  runNumber: number;
  sha: string;
  /** `context.event` holds the inputs of a dispatch. */
  context: Loose;
  secrets: Record<string, string>;
  vars: Record<string, string>;
  /** The rows of its log that Gitea has stored. */
  logged: number;
}

const LABELS = ["ubuntu-latest"];
const STEP = "make";
const ROWS_A_REQUEST = 20_000;

/** A workflow whose jobs this runner takes. A job's key is `job<index>`, and `on` is YAML. */
export function workflowFile(
  jobs: readonly string[],
  { name = "CI", on = "push" }: { name?: string; on?: string } = {},
): string {
  const entries = jobs.map((job, at) =>
    `  job${at}:\n    name: ${JSON.stringify(job)}\n    runs-on: ${LABELS[0]}\n` +
    `    steps:\n      - run: ${STEP}\n`
  );
  return `name: ${JSON.stringify(name)}\non: ${on}\njobs:\n${entries.join("")}`;
}

const linesOf = (log: string | readonly string[]): readonly string[] =>
  typeof log === "string" ? log.replace(/\n$/, "").split("\n") : log;

async function rpc(url: string, method: string, body: object, headers = {}): Promise<Loose> {
  const reply = await fetch(`${url}/api/actions/runner.v1.RunnerService/${method}`, {
    method: "POST",
    headers: { "content-type": "application/json", ...headers },
    body: JSON.stringify(body),
  });
  if (!reply.ok) throw new Error(`${method}: ${reply.status} ${await reply.text()}`);
  return await reply.json();
}

/**
 * Stands in for a runner in one repository. It runs nothing: it reports the logs and results that
 * it is given, so that a real Gitea holds real runs, jobs, logs, artifacts and statuses.
 */
export class StandInRunner {
  /** Whose lines it prints around the output of a job's one step. */
  kind: RunnerKind = "act_runner";

  private constructor(readonly url: string, readonly headers: Record<string, string>) {}

  static async register(repository: Repository): Promise<StandInRunner> {
    const { url } = repository.owner.server;
    const { token } = await repository.rest("POST", "actions/runners/registration-token");
    const { runner } = await rpc(url, "Register", { name: "stand-in", token, labels: LABELS });
    return new StandInRunner(url, { "x-runner-uuid": runner.uuid, "x-runner-token": runner.token });
  }

  #call(method: string, body: object): Promise<Loose> {
    return rpc(this.url, method, body, this.headers);
  }

  /** Waits for the next queued job, which is then running. */
  async take(): Promise<Task> {
    // Echoing the last version can hide a queued job.
    const { id, context, secrets = {}, vars = {} } = await eventually(async () =>
      (await this.#call("FetchTask", { tasksVersion: "0" })).task
    );
    const [runId, runNumber] = [context.run_id, context.run_number].map(Number);
    const { job, sha } = context;
    return {
      id,
      job,
      event: context.event_name,
      runId,
      runNumber,
      sha,
      context,
      secrets,
      vars,
      logged: 0,
    };
  }

  /** Adds the output of its step to a running job's log. */
  async log(task: Task, output: string | readonly string[]): Promise<void> {
    await this.#send(task, this.#opened(task, output), false);
  }

  #opened(task: Task, output: string | readonly string[]): string[] {
    const { opening, start }: Framing = FRAMINGS[this.kind];
    return (task.logged ? [] : [...opening(task), ...start(STEP, 0)]).concat(linesOf(output));
  }

  /** `last` seals the log. */
  async #send(task: Task, lines: readonly string[], last: boolean): Promise<void> {
    const time = new Date().toISOString();
    for (let from = 0; from < lines.length; from += ROWS_A_REQUEST) {
      const rows = lines.slice(from, from + ROWS_A_REQUEST).map((content) => ({ time, content }));
      const noMore = last && from + ROWS_A_REQUEST >= lines.length;
      await this.#call("UpdateLog", { taskId: task.id, index: task.logged, rows, noMore });
      task.logged += rows.length;
    }
  }

  /** Ends a job after its step's last output. The first result is final. */
  async finish(task: Task, result: Result, output: string | readonly string[] = []): Promise<void> {
    const { failure, closing }: Framing = FRAMINGS[this.kind];
    const hasFailed = result === "failure" || result === "cancelled";
    await this.replay(task, result, [
      ...this.#opened(task, output),
      ...result === "failure" ? failure(STEP, 1) : [],
      ...closing(task, hasFailed),
    ]);
  }

  /** Ends a job with a log that has its runner's lines already. */
  async replay(task: Task, result: Result, log: readonly string[]): Promise<void> {
    await this.#send(task, log, true);
    const now = new Date().toISOString();
    const state = { result: `RESULT_${result.toUpperCase()}`, startedAt: now, stoppedAt: now };
    const steps = [{ id: 0, ...state, logIndex: 0, logLength: task.logged }];
    await this.#call("UpdateTask", { state: { id: task.id, ...state, steps } });
  }

  /** Uploads an artifact of a running job, as `actions/upload-artifact@v4` does. */
  async upload(task: Task, name: string, zip: Uint8Array<ArrayBuffer>): Promise<void> {
    const authorization = `Bearer ${task.context.gitea_runtime_token}`;
    const send = async (url: string, method: string, body: BodyInit): Promise<string> => {
      const reply = await fetch(url, { method, headers: { authorization }, body });
      if (!reply.ok) throw new Error(`${url}: ${reply.status} ${await reply.text()}`);
      return await reply.text();
    };
    const service = (method: string, fields: object): Promise<string> =>
      send(
        `${this.url}/twirp/github.actions.results.api.v1.ArtifactService/${method}`,
        "POST",
        JSON.stringify({ workflowRunBackendId: String(task.runId), name, ...fields }),
      );
    const { signedUploadUrl } = JSON.parse(await service("CreateArtifact", { version: 4 }));
    await send(`${signedUploadUrl}&comp=block`, "PUT", zip);
    const hash = Buffer.from(await crypto.subtle.digest("SHA-256", zip)).toString("hex");
    await service("FinalizeArtifact", { size: String(zip.length), hash: `sha256:${hash}` });
  }
}
