import { nouns } from "../../commands/mod.ts";
import {
  type ActionClass,
  type AxiError,
  flagName,
  flagsOf,
  globalFlags,
  invalid,
  isList,
  isRecord,
  note,
  quoted,
  switchValue,
  unknownName,
  VERB_ALIASES,
} from "../../core/mod.ts";
import { type Group, loadGroup, type Verb } from "../catalog.ts";
import { meantFlag, meantVerb } from "../other_words.ts";
import { withoutSecret } from "./hidden.ts";
import { pairWords, withFields, withMore } from "./pairs.ts";
import { allParameters, camel, findParameter, type Parameter } from "./parameters.ts";
import { actionName, shownParameters, signature, toolName } from "./tools.ts";

/** A tool call as a command line. */
export interface Call {
  argv: string[];
  /** `argv` without secrets. */
  shown: string[];
  /** The text that stands in for stdin. */
  piped: string | undefined;
  action: ActionClass;
}

type Given = Map<Parameter, string[]>;

function pickVerb({ verbs, aliases }: Group, action: unknown): Verb {
  const offered = verbs.filter(({ command }) => !command.unsupported);
  if (offered.length === 1 && (action ?? "") === "") return offered[0];
  const known = offered.map(actionName).filter(Boolean);
  const valid = note(known.length ? `Actions: ${known.join(", ")}` : "Leave it out");
  if (typeof action !== "string") throw invalid("action is required, as a string", valid);
  const given = action.trim().replace(/(?<=[a-z])[A-Z]/g, "_$&").toLowerCase().replace(
    /[ -]/g,
    "_",
  );
  const meant = Object.entries({ ...VERB_ALIASES, ...aliases }).reduce(
    (name, [alias, verb]) =>
      `_${name}_`.replace(`_${alias.replaceAll("-", "_")}_`, `_${verb}_`).slice(1, -1),
    given,
  );
  const verb = verbs.find((one) => [given, meant.replaceAll("-", "_")].includes(actionName(one)));
  if (verb) return verb;
  const near = meantVerb(given, known);
  throw invalid(`Unknown action ${quoted(action)}`, near ? note(`Did you mean: ${near}`) : valid);
}

function unknownParameter(group: Group, verb: Verb, all: Parameter[], key: string): AxiError {
  const taken = Object.values(flagsOf(verb.command));
  const offered = all.filter(({ flag, param }) =>
    !param.hidden &&
    (!flag || !Object.values<unknown>(globalFlags).includes(param) || taken.includes(param))
  );
  const flags = offered.map(({ name }) => flagName(name));
  const near = meantFlag(flagName(key).replaceAll("_", "-"), flags);
  const others = group.verbs.filter((other) => findParameter(shownParameters(other), key));
  const remark = near
    ? `Did you mean: ${camel(near)}`
    : others.length && `It belongs to: ${others.map(actionName).join(", ")}`;
  return invalid(
    `Unknown parameter ${quoted(key)}`,
    ...remark ? [note(remark)] : [],
    note(`Usage: ${signature(verb)}`),
  );
}

/** A parameter's value as the words of a command line. */
function wordsOf({ name, schema, label, isDocument }: Parameter, value: unknown): string[] {
  if (isDocument && typeof value === "object") return [JSON.stringify(value)];
  if (name === "json" && isList(value)) return [value.join(",")];
  const isPairs = isRecord(value) && schema.type === "array" && label?.includes("=");
  const values = isPairs ? pairWords(name, value) : isList(value) ? value : [value];
  if (values.length > 1 && schema.type !== "array") {
    throw invalid(`${name} takes one value, not several`);
  }
  return values.map((one) => {
    const isSwitch = schema.type === "boolean";
    if (typeof one === "string" || typeof one === (isSwitch ? "boolean" : "number")) {
      return `${one}`;
    }
    const wanted = isSwitch ? "true or false" : schema.type === "integer" ? "a number" : "text";
    throw invalid(`${name} takes ${wanted}, not ${typeof one === "object" ? "an object" : one}`);
  });
}

function readParameters(group: Group, verb: Verb, input: Record<string, unknown>): Given {
  const all = allParameters(verb.command);
  const given: Given = new Map();
  for (const [key, value] of Object.entries(input)) {
    // Hosts that make a model fill in every property have it write null.
    if (value === null || value === undefined) continue;
    const parameter = findParameter(all, key);
    if (!parameter) throw unknownParameter(group, verb, all, key);
    const words = [...given.get(parameter) ?? [], ...wordsOf(parameter, value)];
    if (words.length > 1 && parameter.schema.type !== "array") {
      throw invalid(`${parameter.name} is given twice, once as ${key}`);
    }
    // With no target, a PR's verb would take the current branch's.
    if (!words.length && !parameter.flag && parameter.label === "number") {
      throw invalid(`${parameter.name} must not be empty`);
    }
    if (words.length) given.set(parameter, words);
  }
  const sorted = [...given].sort(([a], [b]) => all.indexOf(a) - all.indexOf(b));
  const has = ({ param }: Parameter): boolean => sorted.some(([one]) => one.param === param);
  const missing = all.find((one) => one.required && !has(one));
  if (missing && !sorted.some(([{ name }]) => name === "help")) {
    throw invalid(`${missing.name} is required`, note(`Usage: ${signature(verb)}`));
  }
  // A command line cannot leave out an argument and give the next.
  const args = all.filter(({ flag }) => !flag);
  const gap = args.findIndex((one, at) => !has(one) && args[at + 1] && has(args[at + 1]));
  if (gap >= 0) throw invalid(`${args[gap].name} is required with ${args[gap + 1].name}`);
  return new Map(sorted);
}

/** Every flag is `--flag=value`, so no value can pass for a flag. */
function commandLine(
  verb: Verb,
  given: Given,
  spell: (one: Parameter, word: string) => string,
): string[] {
  const args: string[] = [];
  const flags: string[] = [];
  for (const [parameter, words] of given) {
    const { flag, schema } = parameter;
    for (const word of words.map((one) => spell(parameter, one))) {
      if (!flag) args.push(word);
      else flags.push(schema.type === "boolean" && word === "true" ? flag : `${flag}=${word}`);
    }
  }
  const isPlain = !args.some((word) => word.startsWith("-"));
  return [...verb.words, ...isPlain ? [...args, ...flags] : [...flags, "--", ...args]];
}

/** The command line of a tool call. What is wrong with a parameter is said in the tool's terms. */
export async function callOf(
  tool: string,
  { action, ...input }: Record<string, unknown>,
): Promise<Call> {
  const noun = Object.keys(nouns).find((name) => toolName(name) === tool);
  if (noun === undefined) throw unknownName("tool", tool, Object.keys(nouns).map(toolName));
  const group = await loadGroup(nouns, noun);
  if (switchValue(String(input.help)) && (action ?? "") === "") {
    const argv = [...noun ? [noun] : [], "--help"];
    return { argv, shown: argv, piped: undefined, action: "read" };
  }
  const verb = pickVerb(group, action);
  const given: Given = verb.command.unsupported
    ? new Map()
    : readParameters(group, verb, withFields(noun, withMore(input), allParameters(verb.command)));

  // A host may have no files, so a JSON document can stand where its path would.
  const isPiped = ({ isDocument }: Parameter, word: string): boolean =>
    isDocument && /^\s*[[{]/.test(word);
  const spell = (one: Parameter, word: string): string => isPiped(one, word) ? "-" : word;
  const line = [...given.values()].flat();
  return {
    argv: commandLine(verb, given, spell),
    shown: commandLine(
      verb,
      given,
      (one, word) => withoutSecret(noun, one, spell(one, word), line),
    ),
    piped: [...given].find(([one, [word]]) => isPiped(one, word))?.[1][0],
    action: verb.command.action,
  };
}
