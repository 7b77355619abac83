import {
  type Command,
  flagName,
  globalFlags,
  type Noun,
  type Param,
  type Params,
  type Registry,
  sharedParams,
} from "../core/mod.ts";

export interface Verb {
  /** Empty where the noun is the command. */
  name: string;
  /** The noun and the verb, as they are typed. */
  words: string[];
  command: Command;
}

/** A noun with its verbs loaded. */
export interface Group extends Omit<Noun, "verbs"> {
  name: string;
  verbs: Verb[];
}

/** One flag as it is typed. A parameter that can also come from a file has two. */
export interface Flag extends Pick<Param<unknown>, "short" | "label" | "help" | "schema"> {
  name: string;
  aliases: readonly string[];
  param: Param<unknown>;
  isFile: boolean;
}

export async function loadGroup(registry: Registry, name: string): Promise<Group> {
  const noun = (await registry[name]()).default;
  const verbs = await Promise.all(
    Object.entries(noun.verbs).map(async ([verb, load]) => ({
      name: verb,
      words: `${name} ${verb}`.split(" ").filter(Boolean),
      command: (await load()).default,
    })),
  );
  return { ...noun, name, verbs };
}

export function loadGroups(registry: Registry): Promise<Group[]> {
  return Promise.all(Object.keys(registry).map((name) => loadGroup(registry, name)));
}

/** The flags of these parameters, the hidden ones too. */
export function allFlags(params: Params = {}): Flag[] {
  return Object.entries(params).flatMap(([key, param]) => {
    const { short, label, help, schema, aliases = [], file } = param;
    const own = { name: flagName(key), short, label, help, schema, aliases, param, isFile: false };
    if (!file) return own;
    return [own, {
      aliases: [],
      ...file,
      label: "path|-",
      help: `--${own.name} from a file`,
      schema: { type: "string" },
      param,
      isFile: true,
    }];
  });
}

export function shownFlags(params: Params | undefined): Flag[] {
  return allFlags(params).filter(({ param }) => !param.hidden);
}

/** The global flags that any of these verbs takes. */
export function sharedFlags(commands: readonly Command[]): Flag[] {
  const taken = commands.map(sharedParams);
  return shownFlags(globalFlags).filter(({ param }) =>
    taken.some((params) => Object.values(params).includes(param))
  );
}

/** The words that a parameter takes, where they are few. */
export function choicesOf({ schema }: Pick<Flag, "schema">): readonly string[] {
  return (schema.enum ?? []) as readonly string[];
}

/** `<number>...`, or `[<tag>]` for one that may be left out. */
function argUsage([key, param]: [string, Param<unknown>]): string {
  const name = `<${param.label ?? key}>${param.schema.type === "array" ? "..." : ""}`;
  return param.required ? name : `[${name}]`;
}

/** The arguments that help shows, each with what it means. */
export function argEntries({ args = {} }: Command): { usage: string; help: string }[] {
  return Object.entries(args).filter(([, { hidden }]) => !hidden)
    .map((arg) => ({ usage: argUsage(arg), help: arg[1].help }));
}

export function usage(words: readonly string[], command: Command): string {
  return [...words, ...argEntries(command).map(({ usage }) => usage)].join(" ");
}

/** `-t/--title <text>`. */
function flagUsage({ short, name, label, schema }: Flag): string {
  const value = schema.type === "boolean" ? "" : ` <${label ?? "value"}>`;
  return `${short ? `-${short}/` : ""}--${name}${value}${schema.type === "array" ? "..." : ""}`;
}

/** A parameter's help, with its default or that it is required. */
export function explained({ help, required, schema }: Param<unknown>): string {
  if (required) return `${help} (required)`;
  return schema.default === undefined ? help : `${help} (default ${schema.default})`;
}

/** The flags that help shows, a parameter at a time: its spellings, and what it means. */
export function flagEntries(params: Params = {}): { usages: string[]; help: string }[] {
  return Object.entries(params).filter(([, { hidden }]) => !hidden).map(([key, param]) => ({
    usages: allFlags({ [key]: param }).map(flagUsage),
    help: explained(param),
  }));
}
