import type { Caller, Host, Program, Result } from "../core/mod.ts";
import { nouns } from "../surfaces/registry.ts";

function innerHost(host: Host, { limits, ...caller }: Caller): Host {
  const open = (path: string): ReadableStream<Uint8Array> => {
    // `/dev/stdin` and its like lead to the outer call's own pipe.
    if (host.files.info(path)?.kind !== "file") throw new Error("it is not a regular file");
    return host.files.open(path);
  };
  const options = { ...host.options, ...limits };
  return { ...host, ...caller, options, files: { ...host.files, open }, stdin: () => caller.stdin };
}

/** Lets a verb make calls of its own. They share `host.tea`, and so what is known of that tea. */
export function programOn(
  host: Host,
  run: (argv: readonly string[], host: Host) => Promise<Result>,
): Program {
  return {
    nouns,
    options: host.options ?? {},
    signal: host.signal,
    run(argv, caller) {
      const signal = AbortSignal.any([caller.signal, host.signal]);
      return run(argv, innerHost(host, { ...caller, signal }));
    },
    fail: async (error) => ({
      code: error.code === "VALIDATION_ERROR" ? 2 : 1,
      ...(await import("../render/mod.ts")).renderError(error, "toon", { argv: [] }),
      stderr: "",
      warnings: [],
      action: undefined,
      file: undefined,
    }),
  };
}
