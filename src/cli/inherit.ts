import { type CallOptions, type Command, sharedParams } from "../core/mod.ts";
import type { Input } from "./input.ts";

/**
 * Fills in the flags that a call left out from the host's options, where its verb takes them.
 * Returns them as words, for a suggestion that repeats the call. The repository is the session's
 * to fill in, since it gives way to an argument's.
 */
export function inherit(options: CallOptions, command: Command, { globals }: Input): string[] {
  const taken = sharedParams(command);
  const namesLogin = globals.login !== undefined || globals.hostname !== undefined;
  const words: string[] = [];
  for (const key of ["login", "hostname"] as const) {
    const value = options[key];
    if (!taken[key] || namesLogin || value === undefined) continue;
    globals[key] = value;
    words.push(`--${key}`, value);
  }
  if (taken.timeout) globals.timeout ??= options.timeout;
  // No call can lift a dry run.
  if (taken.dryRun && options.dryRun && !globals.dryRun) {
    globals.dryRun = true;
    words.push("--dry-run");
  }
  return words;
}

/** What the calls that a verb makes inherit from it. */
export function optionsOf(outer: CallOptions, { globals, place }: Input): CallOptions {
  const { login, hostname, remote, timeout = outer.timeout, dryRun } = globals;
  return {
    ...outer,
    ...place || remote ? { repo: place, remote } : {},
    login,
    hostname,
    timeout,
    dryRun: dryRun || outer.dryRun,
  };
}
