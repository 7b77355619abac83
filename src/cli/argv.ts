import { parseArgs } from "node:util";
import {
  type Command,
  flagName,
  type Param,
  type Params,
  quoted,
  switchValue,
} from "../core/mod.ts";

/** What was typed for one parameter. Any spelling of a switch's value is `true` or `false` here. */
export interface Typed {
  values: string[];
  /** The paths given to its file flag. */
  files: string[];
  /** Whether a spelling that needs a value came last, without one. */
  dangling: boolean;
}

export interface Split {
  /** By the parameter's key. */
  flags: Map<string, Typed>;
  /** The flags that no parameter has, with their dashes. */
  unknown: string[];
  positionals: string[];
  /** The fields of gh's `--json a,b`, as they were typed. */
  jsonFields?: string[];
  /** What was meant by a switch with `true` or `false` as the next word. */
  loose?: string;
  /** The flag that took the word `--dry-run` as its value. */
  beforeDryRun?: string;
}

interface Spelt {
  key: string;
  isSwitch: boolean;
  isFile: boolean;
}

export function dashed(spelling: string): string {
  return spelling.length === 1 ? `-${spelling}` : `--${spelling}`;
}

/** Quotes a word that was not understood. It may hold a URL of any kind, with a password. */
export function quotedStray(word: string): string {
  return quoted(word.replace(/\/\/[^/]*@/, "//"));
}

function ownSpellings(
  name: string,
  { short, aliases = [] }: Pick<Param<unknown>, "short" | "aliases">,
): string[] {
  return [name, ...short ? [short] : [], ...aliases];
}

/** Every way to type each flag, without dashes. Of two that are spelt alike, the later wins. */
export function spellings(params: Params): Map<string, Spelt> {
  return new Map(
    Object.entries(params).flatMap(([key, param]): [string, Spelt][] => {
      const isSwitch = param.schema.type === "boolean";
      const own = ownSpellings(flagName(key), param);
      const files = param.file ? ownSpellings(param.file.name, param.file) : [];
      return [...own, ...files].map((
        name,
      ) => [name, { key, isSwitch, isFile: files.includes(name) }]);
    }),
  );
}

/** Each letter, by the name under which parseArgs lists its values. A list keeps its order so. */
function lettersOf(params: Params, known: ReadonlyMap<string, Spelt>): Map<string, string> {
  return new Map(
    [...known].filter(([name]) => name.length === 1).map(([letter, { key }]) => {
      const { schema, short } = params[key];
      return [schema.type === "array" && short === letter ? flagName(key) : letter, letter];
    }),
  );
}

type Slips = Pick<Split, "unknown" | "loose" | "beforeDryRun">;

/** What parseArgs would take for something else. On Deno 1.41 it gives no tokens to go by. */
function slipsIn(argv: readonly string[], known: ReadonlyMap<string, Spelt>): Slips {
  const slips: Slips = { unknown: [] };
  for (let at = 0; at < argv.length && argv[at] !== "--"; at++) {
    const [, dashes, name, glued] = /^(--?)([^=:]+)([=:]?)/.exec(argv[at]) ?? [];
    const spelt = known.get(name);
    if (!spelt) continue;
    // `-title=x` would be `-t` with the value `itle=x`, and `-label:x` likewise.
    if (dashes === "-" && name.length > 2) slips.unknown.push(`-${name}`);
    if (glued) continue;
    if (!spelt.isSwitch) {
      if (argv[++at] === "--dry-run") slips.beforeDryRun = argv[at - 1];
    } else if (/^(true|false)$/i.test(argv[at + 1])) {
      slips.loose = `${argv[at]}=${argv[at + 1].toLowerCase()}`;
    }
  }
  return slips;
}

/** Sorts a command line into flags and positional words. It never throws. */
export function splitArgv(argv: readonly string[], params: Params): Split {
  const known = spellings(params);
  const letters = lettersOf(params, known);
  const options = Object.fromEntries([...known].map(([name, { isSwitch }]) => [name, {
    type: isSwitch ? "boolean" as const : "string" as const,
    multiple: true,
    ...letters.has(name) ? { short: letters.get(name) } : {},
  }]));
  // Strict mode would refuse a value that starts with a dash.
  const { values, positionals } = parseArgs({
    args: [...argv],
    options,
    strict: false,
    allowPositionals: true,
  });
  const split: Split = { flags: new Map(), positionals, ...slipsIn(argv, known) };
  // parseArgs drops this one without a word.
  if (argv.some((word) => /^--__proto__(=|$)/.test(word))) split.unknown.push("--__proto__");
  for (const [name, given] of Object.entries(values)) {
    const spelt = known.get(name);
    if (!spelt) {
      split.unknown.push(dashed(name));
      continue;
    }
    const typed = split.flags.get(spelt.key) ?? { values: [], files: [], dangling: false };
    split.flags.set(spelt.key, typed);
    for (const one of [given].flat()) {
      const isGlued = letters.has(name) && argv.includes(`-${letters.get(name)}${one}`);
      const value = isGlued ? String(one).replace(/^=/, "") : String(one);
      if (spelt.isSwitch) typed.values.push(String(switchValue(value) ?? value));
      else if (typeof one !== "string") typed.dangling = true;
      else typed[spelt.isFile ? "files" : "values"].push(value);
    }
  }
  // A word such as `-head` asks for no help, which with its exit 0 would pass for success.
  for (const key of split.unknown.length ? ["help", "version"] : []) {
    const isTyped = argv.some((word) =>
      known.get(word.replace(/^--?/, ""))?.key === key && word[0] === "-"
    );
    if (!isTyped) split.flags.delete(key);
  }
  return split;
}

export function isOn({ flags }: Split, key: string): boolean {
  return flags.get(key)?.values.includes("true") ?? false;
}

/** A call as it was typed. */
export interface Line {
  argv: readonly string[];
  words: readonly string[];
  command: Command;
  split: Split;
}

/** A command line without the flags of these keys, and without their values. */
export function withoutFlags(
  argv: readonly string[],
  params: Params,
  keys: readonly string[],
): string[] {
  const known = spellings(params);
  const kept: string[] = [];
  for (let at = 0; at < argv.length; at++) {
    if (argv[at] === "--") return [...kept, ...argv.slice(at)];
    const [, long, short, glued] = /^(?:--([^=]+)|-([^-]))(.*)$/s.exec(argv[at]) ?? [];
    const spelt = known.get(long ?? short);
    const words = spelt && !spelt.isSwitch && !glued ? argv.slice(at, ++at + 1) : [argv[at]];
    if (!spelt || !keys.includes(spelt.key)) kept.push(...words);
  }
  return kept;
}
