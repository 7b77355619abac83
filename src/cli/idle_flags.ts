import {
  beforeDashes,
  type Command,
  flagName,
  flagsOf,
  globalFlags,
  type GlobalKey,
  invalid,
  knownFlags,
  parsePlace,
  retype,
  unlessThrown,
  whyIdle,
} from "../core/mod.ts";
import { type Split, type Typed, withoutFlags } from "./argv.ts";

/** The server that `--repo` names, which a verb about a server can still be asked of. */
function serverIn(repo: string | undefined): string[] {
  const server = repo && unlessThrown(() => parsePlace(repo, "--repo"))?.server;
  return server ? ["--hostname", server.host] : [];
}

/** Throws where a global flag is given to a verb for which it would do nothing. */
export function checkNoIdleFlag(
  argv: readonly string[],
  words: readonly string[],
  command: Command,
  { flags }: Split,
): void {
  const taken = flagsOf(command);
  // A switch that is turned off asks for nothing.
  const isOff = (key: string, { values }: Typed): boolean =>
    knownFlags(command)[key]?.schema.type === "boolean" && values.every((one) => one === "false");
  const idle = [...flags].filter(([key, typed]) =>
    key in globalFlags && !taken[key] && !isOff(key, typed)
  )
    .map(([key]) => key as GlobalKey);
  if (!idle.length) return;
  const keepsServer = taken.hostname && !flags.has("hostname") && !flags.has("login");
  const server = keepsServer && idle.includes("repo") ? serverIn(flags.get("repo")?.values[0]) : [];
  const verb = words.join(" ") || "The dashboard";
  throw invalid(
    `${verb} takes no --${flagName(idle[0])}: ${whyIdle(command, idle[0])}`,
    retype(beforeDashes(withoutFlags(argv, knownFlags(command), idle), server)),
  );
}
