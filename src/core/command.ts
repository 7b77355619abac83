import type { ActionClass } from "./action.ts";
import type { Context } from "./context.ts";
import type { AxiError } from "./error.ts";
import type { Fields } from "./field.ts";
import type { CallOptions } from "./host.ts";
import type { Param } from "./flags/param.ts";
import type { Outcome, Reading } from "./writes/plan.ts";
import type { Caller, Result } from "./result.ts";

/** What a verb is about, which decides whether it takes `--repo`, `--login` and their like. */
export type CommandScope = "repo" | "server" | "either" | "none";

/** The global flags that a verb takes only where they do something. */
export type GlobalKey =
  | "repo"
  | "login"
  | "hostname"
  | "remote"
  | "json"
  | "format"
  | "jq"
  | "full"
  | "page"
  | "timeout"
  | "dryRun"
  | "yes";

export type Params = Readonly<Record<string, Param<unknown>>>;

/** What these parameters are read as. */
export type Values<P> = { [K in keyof P]: P[K] extends Param<infer T> ? T : never };

interface Declaration<A extends Params, F extends Params> {
  summary: string;
  scope: CommandScope;
  /** Exceptions to the global flags that follow from the scope and the action class. */
  takes?: Partial<Record<GlobalKey, boolean>>;
  /** Positional parameters, in order. */
  args?: A;
  /** `addLabel` is typed as `--add-label`. */
  flags?: F;
  /** The table of the answer's rows, which gives the verb `--fields` and `--only`. */
  fields?: Fields<never>;
  /** Command lines without the program's name. */
  examples: readonly string[];
  /** The class of a plain call. */
  action: ActionClass;
  /** The class of this call, where its arguments change it. */
  actionFor?(input: Values<A & F>): ActionClass;
  /** Every class that `actionFor` can return, for help and tool schemas. */
  actions?: readonly ActionClass[];
  run(input: Values<A & F>, context: VerbContext): Outcome | Promise<Outcome>;
}

/** A verb as the rest of the program sees it. */
export interface Command extends Declaration<Params, Params> {
  /** Gitea has no such thing, so the arguments are not read. */
  unsupported?: boolean;
}

type None = Record<never, never>;

/** Declares a verb. Its parser, types, help and tool schema all come from this. */
export function command<A extends Params = None, F extends Params = None>(
  declaration:
    & Declaration<A, F>
    & (
      | { action: Exclude<ActionClass, "read"> }
      | { actions: readonly ActionClass[] }
      | {
        action: "read";
        run(input: Values<A & F>, context: VerbContext): Reading | Promise<Reading>;
      }
    ),
): Command {
  return declaration as unknown as Command;
}

export type Lazy<T> = () => Promise<{ default: T }>;

/** A group of verbs. */
export interface Noun {
  /** It exists only to say what to use in its place. */
  unsupported?: true;
  summary: string;
  /** By name. A name may be two words (`subissue add`), or empty where the noun is the command. */
  verbs: Readonly<Record<string, Lazy<Command>>>;
  /** Other words for a verb, or for the first word of one. */
  aliases?: Readonly<Record<string, string>>;
}

/** Every noun, by name. */
export type Registry = Readonly<Record<string, Lazy<Noun>>>;

/** The flag that a key of `flags` is typed as, without its dashes. */
export function flagName(key: string): string {
  return key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
}

/** Other words that every noun takes for a verb. */
export const VERB_ALIASES: Readonly<Record<string, string>> = { show: "view", ls: "list" };

/** What a table holds for a word that a caller typed, which may be `constructor`. */
export function own<T>(table: Readonly<Record<string, T>> | undefined, key: string): T | undefined {
  return table && Object.hasOwn(table, key) ? table[key] : undefined;
}

/** Every class that a call of this verb can have. */
export function classesOf({ action, actions = [] }: Command): ActionClass[] {
  return [...new Set([action, ...actions])];
}

/** tea-axi itself, for a verb that runs other commands: the MCP server and the hook. */
export interface Program {
  /** Every noun. A verb cannot import the registry, which imports it. */
  nouns: Registry;
  /** What inner calls inherit: this call's global flags, over those that it inherited itself. */
  options: CallOptions;
  /** A call of its own, which shares no reply with this one and cannot read its stdin. */
  run(argv: readonly string[], caller: Caller): Promise<Result>;
  /** What a call gives that fails with this error. */
  fail(error: AxiError): Promise<Result>;
  /** Aborted when this call's caller gives up. That ends the inner calls too. */
  signal: AbortSignal;
}

/** What `run` is given. Only a verb needs the program, which holds every verb. */
export interface VerbContext extends Context {
  program: Program;
}
