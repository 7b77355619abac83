/**
 * Runs tea-axi's commands from a Deno program, which needs the executable's permissions.
 *
 * ```ts
 * import { teaAxi } from "@tea-axi/tea-axi/lib";
 *
 * const { code, data } = await teaAxi(["issue", "close", 42, "--repo", "acme/shop", "--json"]);
 * ```
 *
 * @module
 */
import { type Result, run } from "./src/cli/mod.ts";
import { type CallOptions, globalFlags, type Host } from "./src/core/mod.ts";
import { denoHost } from "./src/tea/mod.ts";

export type { Result } from "./src/cli/mod.ts";
export type { ActionClass, Json } from "./src/core/mod.ts";

/** The surroundings of one call. An option that stands for a flag holds where the verb takes it. */
export interface Options {
  /** `owner/name` or a URL, for a call that names no repository. */
  repo?: string;
  /** The Git remote, for a call that names no repository. */
  remote?: string;
  /** tea's login, for a call that names none. */
  login?: string;
  /** The login's host, for a call that names no login. */
  hostname?: string;
  /** The seconds that a request or a wait may take. */
  timeout?: number;
  /** Sends no write, and prints the requests. `--dry-run=false` does not lift it. */
  dryRun?: boolean;
  /** The folder whose checkout names the repository, and where relative paths start. */
  cwd?: string;
  /** What a file named `-` holds. The program's own stdin is never read. */
  stdin?: string | Uint8Array;
  /** Refuses all but reads. `false` does not lift `TEA_AXI_READ_ONLY`. */
  readOnly?: boolean;
  /** Ends the call, whose result then says what became of its writes. */
  signal?: AbortSignal;
}

/** One for all calls, so that what the installed tea takes is found out once. */
let tea: Host["tea"] | undefined;

/** The checkout is sought upwards, so a missing or linked folder would lead to the wrong one. */
function realFolder(host: Host, cwd: string): string {
  const real = host.files.info(cwd)?.kind === "folder" && host.files.realPath(cwd);
  if (!real) throw new TypeError(`cwd is not a folder: ${cwd}`);
  return real;
}

/** Reads the options as their flags are read. */
async function callOptions(options: Options): Promise<CallOptions> {
  const read: CallOptions = { readOnly: options.readOnly };
  for (const key of ["repo", "remote", "login", "hostname", "timeout", "dryRun"] as const) {
    if (options[key] === undefined) continue;
    const value = `${options[key]}`;
    if (!value.trim()) throw new TypeError(`${key} must not be empty`);
    const source = { name: key, now: Date.now(), full: false, readText: () => Promise.resolve("") };
    try {
      Object.assign(read, { [key]: await globalFlags[key].read([value], source) });
    } catch (thrown) {
      throw new TypeError((thrown as Error).message);
    }
  }
  return read;
}

/**
 * Runs one command, given as the words after `tea-axi`. A command that fails resolves too, with a
 * `code` of 1 or 2 and the error in `data`. Calls may run side by side.
 */
export async function teaAxi(
  args: readonly (string | number)[],
  { cwd, stdin, signal = new AbortController().signal, ...options }: Options = {},
): Promise<Result> {
  if (!Array.isArray(args) || args.some((word) => !["string", "number"].includes(typeof word))) {
    throw new TypeError(`args must be an array of words, not ${JSON.stringify(args)}`);
  }
  const host = denoHost(signal);
  const input = stdin === undefined ? undefined : new Blob([stdin as BlobPart]).stream();
  let printed = "";
  const result = await run(args.map(String), {
    ...host,
    tea: tea ??= host.tea,
    bin: "tea-axi",
    cwd: cwd === undefined ? host.cwd : realFolder(host, cwd),
    options: await callOptions(options),
    stdin: () => input,
    print: (text) => printed += text,
    progress: () => {},
  });
  return { ...result, stdout: printed + result.stdout };
}
