import { invalid, quoted } from "../error.ts";
import type { Hint } from "../hint.ts";
import { LIMITS } from "../limits.ts";
import type { Json } from "../text/json.ts";
import { fold, splitNames } from "../text/names.ts";
import { parseDate, type Side } from "../text/time.ts";

/** A repository of some server. */
export interface RepoName {
  owner: string;
  name: string;
}

/** A repository that an argument names. `server` is the URL before its owner, if one was given. */
export interface Place extends RepoName {
  server?: URL;
}

/** Something that an argument names, with the repository that it names for it, if any. */
export interface Reference {
  place: Place | undefined;
  /** How a row or a message names it. */
  label: string | number;
}

/** What a parameter may use while it reads its values. */
export interface Source {
  /** How messages name the parameter: `--title`, `<number>`. */
  name: string;
  now: number;
  full: boolean;

  /** The text of a file, or of stdin for `-`. */
  readText(path: string): Promise<string>;
}

/** Other ways to type a flag. */
export interface Spelling {
  short?: string;
  aliases?: readonly string[];
  /** What help calls the value. */
  label?: string;
  /** Accepted, but left out of help, completions and tool schemas. */
  hidden?: boolean;
}

/** A flag or positional argument that is read as a `T`. */
export interface Param<T> extends Spelling {
  help: string;
  /** JSON Schema of its value. A boolean is a switch; an array repeats. */
  schema: { type: "string" | "integer" | "boolean" | "array"; [keyword: string]: Json };
  /** True, or the message for when it is missing. */
  required?: boolean | string;
  mayBeEmpty?: boolean;
  /** Its value is a `Reference`, or a list of them, whose repository becomes the call's. */
  refers?: boolean;
  /** It names a ref, which the verb gets as the server knows it: never `HEAD` or `origin/main`. */
  ref?: "branch" | "commit";
  /** A second flag that gives the value as a file's text. */
  file?: Spelling & { name: string };
  /** `values` is empty where the parameter was not given. */
  read(values: readonly string[], source: Source): T | Promise<T>;
}

/** Refuses values that a parameter must not be given to read. `ifMissing` is help for none at all. */
export function checkValues(
  { mayBeEmpty, required, file }: Param<unknown>,
  name: string,
  values: readonly string[],
  ...ifMissing: Hint[]
): void {
  if (!mayBeEmpty && values.some((one) => !one.trim())) throw invalid(`${name} must not be empty`);
  if (values.some((one) => !one.isWellFormed())) throw invalid(`${name} is not valid Unicode`);
  if (!required || values.length) return;
  const either = file ? `${name} or --${file.name}` : name;
  throw invalid(required === true ? `${either} is required` : required, ...ifMissing);
}

/** A parameter with at most one value, which `parse` reads. */
export function single<T>(
  help: string,
  schema: Param<T>["schema"],
  spelling: Spelling,
  parse: (value: string, source: Source) => T | Promise<T>,
): Param<T | undefined> {
  return {
    help,
    schema,
    ...spelling,
    read(values, source): T | undefined | Promise<T> {
      if (new Set(values).size > 1) throw invalid(`${source.name} takes one value, not several`);
      return values.length ? parse(values[0], source) : undefined;
    },
  };
}

/** A parameter that names one thing, by a URL or otherwise. */
export function referring<T extends Reference>(
  help: string,
  label: string,
  parse: (value: string, name: string) => T,
): Param<T | undefined> {
  const base = single(help, { type: "string" }, { label }, (value, { name }) => parse(value, name));
  return { ...base, refers: true };
}

/** Makes a parameter required. */
export function required<T>(param: Param<T | undefined>, message?: string): Param<T> {
  return { ...param, required: message ?? true } as Param<T>;
}

/** Free text, kept as it was typed. */
export function text(help: string, spelling: Spelling = {}): Param<string | undefined> {
  return single(help, { type: "string" }, { label: "text", ...spelling }, (value) => value);
}

/** A name, a title or a ref: text without the spaces around it. */
export function word(help: string, spelling: Spelling = {}): Param<string | undefined> {
  return single(help, { type: "string" }, { label: "name", ...spelling }, (value) => value.trim());
}

/** What a switch's value means. Undefined where it is neither on nor off. */
export function switchValue(value: string): boolean | undefined {
  const given = fold(value);
  return /^(true|yes|on|1)$/.test(given) || (/^(false|no|off|0)$/.test(given) ? false : undefined);
}

/** A switch that is undefined when left out, for settings where `=false` means "turn it off". */
export function setting(help: string, spelling: Spelling = {}): Param<boolean | undefined> {
  return single(help, { type: "boolean" }, spelling, (value, { name }) => {
    const isOn = switchValue(value);
    if (isOn !== undefined) return isOn;
    throw invalid(`${name} is a switch: it takes =true or =false, not ${quoted(value)}`);
  });
}

/** A switch that is off when left out. */
export function toggle(help: string, spelling: Spelling = {}): Param<boolean> {
  const base = setting(help, spelling);
  return { ...base, read: async (values, source) => await base.read(values, source) ?? false };
}

/** One of a few words, in any case and with `-` for `_`. */
export function choice<const C extends string>(
  help: string,
  choices: readonly C[],
  spelling: Spelling = {},
): Param<C | undefined> {
  const plain = (value: string): string => fold(value).replace(/[_ ]/g, "-");
  const schema = { type: "string", enum: choices } as const;
  return single(help, schema, { label: choices.join("|"), ...spelling }, (value, { name }) => {
    const found = choices.find((choice) => plain(choice) === plain(value));
    if (found === undefined) throw invalid(`${name} must be one of: ${choices.join(", ")}`);
    return found;
  });
}

/** Reads digits alone, so that `1e1` and `0x10` are refused. */
export function wholeNumber(
  value: string,
  name: string,
  min = 1,
  max: number = Number.MAX_SAFE_INTEGER,
): number {
  const number = /^\d+$/.test(value.trim()) ? Number(value) : NaN;
  if (number >= min && number <= max) return number;
  const bound = number > max ? `at most ${max}` : `a whole number, ${min} or more`;
  throw invalid(`${name} must be ${bound}, not ${quoted(value)}`);
}

/** A whole number, 1 or more unless `min` says otherwise. */
export function integer(
  help: string,
  { min, max, ...spelling }: Spelling & { min?: number; max?: number } = {},
): Param<number | undefined> {
  const parse = (value: string, { name }: Source): number => wholeNumber(value, name, min, max);
  return single(help, { type: "integer" }, { label: "n", ...spelling }, parse);
}

/** A list's `--limit`. `--full` lifts its default. */
export function limit(fallback = 30): Param<number> {
  const base = integer("Most rows; 0 for only the total", { short: "L", min: 0, max: LIMITS.rows });
  return {
    ...base,
    schema: { ...base.schema, default: fallback },
    read: async (values, source) =>
      await base.read(values, source) ?? (source.full ? LIMITS.rows : fallback),
  };
}

/** A date, absolute or relative. */
export function date(
  help: string,
  side: Side,
  spelling: Spelling = {},
): Param<Date | undefined> {
  const parse = (value: string, { name, now }: Source): Date => parseDate(value, name, now, side);
  return single(help, { type: "string" }, { label: "date", ...spelling }, parse);
}

/** A parameter that repeats. Its values are kept as they were typed. */
export function texts(help: string, spelling: Spelling = {}): Param<readonly string[]> {
  const schema = { type: "array", items: { type: "string" } } as const;
  return { help, schema, label: "text", ...spelling, read: (values) => values };
}

/** Names that repeat or take commas. Split them with `pickByName`, or with `splitNames`. */
export function names(help: string, spelling: Spelling = {}): Param<readonly string[]> {
  return {
    ...texts(help, { label: "name", ...spelling }),
    read(values, { name }): readonly string[] {
      if (values.some((value) => splitNames([value]).length === 0)) {
        throw invalid(`${name} needs a name`);
      }
      return values;
    },
  };
}

/** A long text that may be empty, and that the flag `file` gives from a file or stdin. */
export function longText(
  help: string,
  file: Param<string>["file"],
  spelling: Spelling = {},
): Param<string | undefined> {
  return { ...text(help, spelling), mayBeEmpty: true, file };
}

/** `--body`, with its spellings `--description` and `--body-file`. */
export function body(help = "The body, in Markdown"): Param<string | undefined> {
  return longText(help, { name: "body-file", short: "F" }, {
    short: "b",
    aliases: ["description"],
  });
}

/** A path, or `-` for stdin, that is read as the file's text. */
export function fileText(help: string, spelling: Spelling = {}): Param<string | undefined> {
  const parse = (path: string, source: Source): Promise<string> => source.readText(path);
  return single(help, { type: "string" }, { label: "path|-", ...spelling }, parse);
}
