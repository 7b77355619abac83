import { teaHome } from "../../scripts/lib/account.ts";
import { denoHost } from "../../src/tea/mod.ts";
import { runInProcess } from "./in_process.ts";
import { words } from "./outcome.ts";
import { maintainer, scratch, server } from "./server.ts";
import { checkRequests } from "./swagger.ts";
import { asCurrentTea, asOldTea } from "./tea_kinds.ts";

export interface Options {
  /** Whose login is the only one, and the default. The maintainer's unless `logins` is given. */
  as?: object;
  /** The whole of tea's config. */
  logins?: object[];
  cwd?: string;
  /** Without it, stdin is as a terminal. */
  stdin?: string | Uint8Array;
  env?: Record<string, string>;
  /** `old` refuses `api -d`; `current` takes it, and runs Git. By default the installed tea decides. */
  tea?: "old" | "current";
  /** Runs before each pause of a wait, which then takes a tenth of its time. */
  onPause?(): unknown;
  signal?: AbortSignal;
  /** How many milliseconds the caller's clock is ahead of the server's. */
  clock?: number;
  /** Replaces parts of the host, given the one that would be used. */
  host?(usual): object;
  /** The repository whose endpoints `requests` shortens. */
  here?: string;
}

const homes = new Map();

/** The variables with which tea and tea-axi see only these logins. */
export function environment({ as = maintainer, logins = [as.login()], env }: Options = {}) {
  const key = JSON.stringify(logins);
  if (!homes.has(key)) homes.set(key, teaHome(server, logins));
  return { ...homes.get(key), ...env };
}

let nowhere;

export function hostFor(options: Options) {
  const env = environment(options);
  const real = denoHost(options.signal ?? new AbortController().signal, env);
  const host = {
    ...real,
    env: (name) => env[name] || undefined,
    cwd: options.cwd ?? (nowhere ??= scratch()),
    progress: () => {},
    now: () => Date.now() + (options.clock ?? 0),
    async sleep(ms, signal) {
      await options.onPause?.();
      await real.sleep(ms / 10, signal);
    },
  };
  const kind = options.tea ?? Deno.env.get("TEA_AXI_TEST_TEA");
  if (kind === "old") host.tea = asOldTea(real.tea);
  if (kind === "current") host.tea = asCurrentTea(real.tea, host, env);
  return { ...host, ...options.host?.(host) };
}

/** Runs the CLI in this process, through the real tea, on the real Gitea. */
export async function axi(line, options: Options = {}) {
  const outcome = await runInProcess(line, hostFor(options), options);
  // The requests of `api` are the caller's own.
  if (!words(line).includes("api")) await checkRequests(outcome.spawns);
  return outcome;
}
