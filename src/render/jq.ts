import {
  AxiError,
  codeOf,
  interrupted,
  invalid,
  LIMITS,
  megabytes,
  note,
  quoted,
} from "../core/mod.ts";
import type { JqReply, JqRequest } from "./jq_worker.ts";

const DOES_NOT_COMPILE = 3;

/** The same program, which fails once it has put out more than is held in memory. */
function bounded(program: string): string {
  const tooMuch = `error("it put out more than ${megabytes(LIMITS.reply)}")`;
  const each = `if . > ${LIMITS.reply} then ${tooMuch} else $value end`;
  return `foreach (${program}\n) as $value (0; . + 1 + ($value | tojson | utf8bytelength); ${each})`;
}

/** jq's first complaint, without the words that frame it. */
function complaint({ stderr }: JqReply): string {
  const line = stderr.split("\n").find((one) => one.startsWith("jq: ")) ?? stderr;
  return line.replace(/^jq: error( \(at [^)]*\))?:? | at <top-level>(?=,)|:$/g, "").slice(0, 300);
}

/**
 * A jq program. It runs in a worker, which loads while tea runs and can be stopped. jq has a file
 * system and variables of its own there, so it sees nothing but the document.
 */
export class Jq {
  /** Rejects with `VALIDATION_ERROR` where the program does not compile. */
  readonly compiled: Promise<void>;
  readonly #worker: Promise<Worker>;

  constructor(readonly program: string, readonly seconds: number, readonly signal: AbortSignal) {
    // jq would give null for each variable, where gh gives its value.
    if (/\$ENV\b|(?<![\w$.])env\b(?!\s*:)/.test(codeOf(program))) {
      throw invalid(
        "A jq program cannot read environment variables here",
        note("Let the shell put the value into the program, or pipe --json into jq"),
      );
    }
    this.#worker = import("./jq_worker.ts").then(({ WORKER_URL }) =>
      new Worker(WORKER_URL, { type: "module", name: "tea-axi-jq" })
    );
    this.compiled = this.#ask("", program, []).then(() => {});
    this.compiled.catch(() => {});
  }

  /** The program's outputs for one document, each as compact JSON. */
  async run(document: string, sortKeys: boolean): Promise<string[]> {
    await this.compiled;
    const stdout = await this.#ask(document, bounded(this.program), sortKeys ? ["-S"] : []);
    return stdout ? stdout.split("\n") : [];
  }

  async close(): Promise<void> {
    (await this.#worker).terminate();
    this.#abandon?.();
  }

  #abandon: (() => void) | undefined;

  async #ask(input: string, program: string, flags: string[]): Promise<string> {
    const worker = await this.#worker;
    const { seconds, signal } = this;
    let timer: ReturnType<typeof setTimeout> | undefined;
    const reply = await new Promise<JqReply>((resolve, reject) => {
      const late = `The jq program did not end within ${seconds} s`;
      const more = note("--timeout <seconds> gives it longer");
      // Loading is not the program's doing, so a short --timeout does not count it.
      if (input) {
        timer = setTimeout(() => reject(new AxiError("TIMEOUT", late, [more])), seconds * 1e3);
      }
      this.#abandon = () => reject(interrupted());
      if (signal.aborted) this.#abandon();
      signal.addEventListener("abort", this.#abandon);
      worker.onmessage = ({ data }) => resolve(data);
      worker.onerror = (event) => {
        event.preventDefault();
        reject(new AxiError("UNKNOWN", `jq could not be started: ${event.message}`));
      };
      const timeout = Math.ceil(seconds * 1e3) + (input ? 500 : 30e3);
      const request: JqRequest = { input, program, flags: ["-c", ...flags, "--"], timeout };
      worker.postMessage(request);
    }).finally(() => {
      clearTimeout(timer);
      signal.removeEventListener("abort", this.#abandon!);
    });
    if (reply.exitCode === 0) return reply.stdout;
    if (!input && reply.exitCode === DOES_NOT_COMPILE) {
      throw invalid(`${quoted(program)} is no jq program: ${complaint(reply)}`);
    }
    const isFull = /cannot allocate memory|Aborted|RangeError|out of bounds/.test(reply.stderr);
    const cause = reply.exitCode < 0 && isFull ? "it ran out of memory" : complaint(reply);
    throw new AxiError("UNKNOWN", `The jq program failed: ${cause}`);
  }
}
