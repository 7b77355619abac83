/** One run of jq. An empty `input` only compiles the program. */
export interface JqRequest {
  input: string;
  program: string;
  flags: string[];
  /** When the run ends itself, in milliseconds. */
  timeout: number;
}

export interface JqReply {
  stdout: string;
  stderr: string;
  exitCode: number;
}

/** This module's address, in a bundle too, from which `jq.ts` starts it as a worker. */
export const WORKER_URL: string = import.meta.url;

interface WorkerScope {
  name?: string;
  Buffer?: unknown;
  runJq?(): JqReply;
  onmessage(event: { data: JqRequest }): void;
  postMessage(reply: JqReply): void;
}

type Library = { raw(input: string, program: string, flags: string[]): JqReply };

async function load(scope: WorkerScope): Promise<Library> {
  // The library decodes its WebAssembly with `Buffer`, which Deno 1.41 does not have as a global.
  scope.Buffer ??= (await import("node:buffer")).Buffer;
  // It would report its own end, such as a lack of memory, on the program's stderr.
  console.error = (): void => {};
  return await (await import("jq-wasm/inline")).loadJq();
}

function serve(scope: WorkerScope): void {
  const library = load(scope);
  scope.onmessage = async ({ data: { input, program, flags, timeout } }): Promise<void> => {
    try {
      const [jq, vm] = await Promise.all([library, import("node:vm")]);
      scope.runJq = () => jq.raw(input, program, flags);
      // Deno 2 does not stop a busy worker, and Deno 1.41, which does, passes over this timeout.
      scope.postMessage(vm.runInThisContext("runJq()", { timeout }));
    } catch (thrown) {
      scope.postMessage({ stdout: "", stderr: String(thrown), exitCode: -1 });
    }
  };
}

const scope = globalThis as unknown as WorkerScope;
if (scope.name === "tea-axi-jq") serve(scope);
