import { type ActionClass, beforeDashes } from "../core/mod.ts";
import type { Jq } from "../render/jq.ts";
import type { Format } from "../render/mod.ts";
import type { Config } from "../tea/mod.ts";
import type { Split } from "./argv.ts";
import type { Carried } from "./carry.ts";
import type { Session } from "./session.ts";

/** What is known of a call so far, which is what an error can be told with. */
export interface CallState {
  format: Format;
  /** With `-q` or `--json a,b`, a program takes stdout as a value. */
  wantsValue: boolean;
  /** The words after the verb. */
  split?: Split;
  /** The answer has errors among its rows. */
  hasErrors?: boolean;
  dryRun?: boolean;
  /** The flags that the call took from its host's options. */
  inherited: readonly string[];
  /** The repository and the login as they were typed, for a call that never resolves them. */
  typed?: Carried;
  action?: ActionClass;
  config?: Config;
  session?: Session;
  jq?: Jq;
}

/** What the call's suggested commands take from it. Following one must not turn a trial into a write. */
export function carriedBy({ session, typed, dryRun }: CallState): Carried {
  return { ...typed, ...session?.scope(), dryRun: dryRun ? ["--dry-run"] : undefined };
}

/** The command line with all that it inherited spelt out. */
export function repeated(argv: readonly string[], { session, inherited }: CallState): string[] {
  return beforeDashes(argv, [...inherited, ...session?.inheritedRepo() ?? []]);
}
