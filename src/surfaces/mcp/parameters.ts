import { type Command, knownFlags, type Param, type Params } from "../../core/mod.ts";
import { allFlags } from "../catalog.ts";

/** A verb's argument or flag, as a tool takes it. */
export interface Parameter extends Pick<Param<unknown>, "schema" | "label"> {
  name: string;
  aliases: readonly string[];
  /** How the command line spells it. Undefined for a positional argument. */
  flag: string | undefined;
  /** A text and its file share one. */
  param: Param<unknown>;
  required: boolean;
  /** Whether it names a file that has no twin for the text itself. */
  isDocument: boolean;
}

/** pi-gh-cli's names, where ours differ. */
const SYNONYMS: Readonly<Record<string, readonly string[]>> = {
  method: ["mergeMethod"],
};

export function camel(name: string): string {
  return name.replace(/-(.)/g, (_, letter: string) => letter.toUpperCase());
}

/** Whether it takes numbers as well as URLs. */
export function isTarget({ label = "", schema }: Pick<Parameter, "label" | "schema">): boolean {
  return /^(number|parent|child|id)\b/.test(label) && schema.type !== "integer";
}

function flagParameters(params: Params | undefined): Parameter[] {
  return allFlags(params).map(({ name, aliases, schema, label, param, isFile }) => ({
    name: camel(name),
    aliases: [...aliases.filter((alias) => alias.length > 1), ...SYNONYMS[name] ?? []],
    flag: `--${name}`,
    schema,
    label,
    param,
    required: Boolean(param.required) && !isFile,
    isDocument: !isFile && label === "path|-",
  }));
}

/** An argument goes by its key, unless a caller would sooner guess its label. */
function argName(key: string, { label = key }: Param<unknown>, flags: Params = {}): string {
  const isPlainer = /^(numbers?|target)$/.test(key) || flags[label]?.hidden;
  return isPlainer ? label : key;
}

/** The verb's own parameters, the positional ones first. */
export function ownParameters({ args = {}, flags }: Command): Parameter[] {
  const positional = Object.entries(args).map(([key, param], at): Parameter => ({
    name: argName(key, param, flags),
    aliases: [key, param.label ?? key, ...at === 0 && isTarget(param) ? ["number", "id"] : []],
    flag: undefined,
    schema: param.schema,
    label: param.label,
    param,
    required: Boolean(param.required),
    isDocument: false,
  }));
  return [...positional, ...flagParameters(flags)];
}

/** With the global flags that the verb refuses, so that the command line can say why it does. */
export function allParameters(command: Command): Parameter[] {
  const shared = Object.entries(knownFlags(command)).filter(([key]) => !command.flags?.[key]);
  return [...ownParameters(command), ...flagParameters(Object.fromEntries(shared))];
}

function plain(name: string): string {
  return name.toLowerCase().replace(/[-_\s]/g, "");
}

/** The parameter of that name, in any case, with dashes or underscores, or as its plural. */
export function findParameter(all: readonly Parameter[], given: string): Parameter | undefined {
  const wanted = plain(given);
  const names = ({ name, aliases }: Parameter): string[] => [name, ...aliases].map(plain);
  return all.find(({ name }) => plain(name) === wanted) ??
    all.find((one) => names(one).includes(wanted)) ??
    all.find((one) =>
      one.schema.type === "array" &&
      names(one).some((name) => name === `${wanted}s` || `${name}s` === wanted)
    );
}
