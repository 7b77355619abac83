import {
  beforeDashes,
  type Command,
  type Hint,
  PROGRAM,
  type Reference,
  sharedParams,
  withoutCredentials,
  type Word,
} from "../core/mod.ts";
import type { Split } from "./argv.ts";
import { follow } from "./dispatch.ts";
import { splitFor } from "./input.ts";

/** The flags that another command needs to act as this call did, by their keys. */
export type Carried = Partial<Record<"repo" | "login" | "dryRun", readonly string[]>>;

/** The flags that name a repository and a login on a command line. */
export function typedScope({ flags }: Split): Carried {
  const typed = (key: string, flag: string): string[] | undefined => {
    const value = flags.get(key)?.values[0];
    return value ? [flag, withoutCredentials(value)] : undefined;
  };
  return {
    repo: typed("repo", "-r") ?? typed("remote", "--remote"),
    login: typed("login", "-l") ?? typed("hostname", "--hostname"),
  };
}

/** Whether an argument names a repository, as a URL does. */
async function namesRepo({ args = {} }: Command, { positionals }: Split): Promise<boolean> {
  const source = { name: "", now: 0, full: false, readText: () => Promise.resolve("") };
  const param = Object.values(args)[0];
  try {
    const value = param?.refers && await param.read(positionals.slice(0, 1), source);
    return ([value || []].flat() as Reference[]).some(({ place }) => place);
  } catch {
    // The argument is a placeholder.
    return false;
  }
}

async function carriedTo(words: readonly Word[], carried: Carried): Promise<Word[]> {
  const found = await follow(words.map((word) => typeof word === "object" ? word.bare : `${word}`));
  if (!("rest" in found) || !found.command) return [...words];
  const split = splitFor(found.rest, found.command);
  if (split.flags.has("help")) return [...words];
  const taken = sharedParams(found.command);
  const has = (...keys: string[]): boolean => keys.some((key) => split.flags.has(key));
  const isSettled = {
    repo: has("repo", "remote", "org") || await namesRepo(found.command, split),
    login: has("login", "hostname"),
    dryRun: has("dryRun"),
  };
  const more = (["repo", "login", "dryRun"] as const)
    .flatMap((key) => taken[key] && !isSettled[key] ? carried[key] ?? [] : []);
  return beforeDashes(words, more);
}

/** Gives each suggested command those of the call's `-r`, `-l` and `--dry-run` that its verb takes. */
export function carry(
  hints: readonly (Hint | undefined | false)[],
  carried: Carried,
): Promise<Hint[]> {
  const isIdle = !Object.values(carried).some(Boolean);
  return Promise.all(
    hints.filter((hint): hint is Hint => Boolean(hint)).map(async (hint) =>
      isIdle || hint.kind !== "command" || hint.program !== PROGRAM
        ? hint
        : { ...hint, words: await carriedTo(hint.words, carried) }
    ),
  );
}
