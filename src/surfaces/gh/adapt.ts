import {
  type Answer,
  type Command,
  invalid,
  LIMITS,
  type Outcome,
  own,
  type Param,
  type Params,
  type Repo,
  type Result,
  text,
  texts,
  toggle,
  unsupportedFlag,
  type VerbContext,
} from "../../core/mod.ts";
import type { ShapeCall } from "./json/shape.ts";

/** What a call leaves for its end. */
export interface Ending {
  /** Lines for stderr. */
  notes: string[];
  exit?: Result["code"];
  /** `api` has sent the request to a route that is not known to be GitHub's. */
  isPassedOn?: boolean;
  /** The address of the repository that the path of `api` is below. */
  home?: string;
  /** The keys that `--jq` reads and that the reply of `api` lacks. */
  absent?: readonly string[];
}

export interface FaceCall extends ShapeCall {
  input: NonNullable<ShapeCall["input"]>;
  words: readonly string[];
  ending: Ending;
  wantsJson: boolean;
}

type OwnInput = Record<string, unknown>;

export type Middleware = (
  input: OwnInput,
  context: VerbContext,
  next: (input: OwnInput, context?: VerbContext) => Outcome | Promise<Outcome>,
) => Outcome | Promise<Outcome>;

/** Where one of gh's verbs is not simply ours with gh's letters. */
export interface Habit {
  /** gh's flags and arguments that the verb lacks, or reads otherwise. They are for `run`. */
  flags?: Params;
  args?: Params;
  /** gh's other spellings of flags of ours, by our keys. */
  spellings?: Readonly<Record<string, string>>;
  /** The values of flags that were left out, as they would be typed. */
  defaults?: Readonly<Record<string, string>>;
  /** The keys of flags that gh takes for left out where they are empty, as from an unset variable. */
  blanks?: string;
  /** The keys of `--json`, for a verb that has no fields of its own. */
  fields?: Command["fields"];
  /** gh's error without a terminal, where none of `keys` is given, and the flag `beside` is. */
  needs?: readonly [keys: string, error: string, beside?: string];
  /** gh's flags that are passed over, each with its warning. They are switches unless `flags` has them. */
  warns?: Readonly<Record<string, string>>;
  /** Whether a call that the verb would take for a write only reads. */
  isRead?(input: OwnInput): boolean;
  /**
   * Stands between the input and the verb, which `next` runs. The input also has `hasOwnFlag`:
   * whether any flag of the verb's own was given.
   */
  run?: Middleware;
  /** Sees the answer in either format. It throws where gh fails, and leaves notes. */
  inspect?(answer: Answer, call: FaceCall): void | Promise<void>;
  /** What gh prints without `--json`. */
  print?(answer: Answer, call: FaceCall): string | Answer | Promise<string | Answer>;
  /** Which of the verb's own flags that text goes with. A list's need no naming: they pick its rows. */
  heeds?: readonly string[];
  /** For the table in `docs/gh.md`. */
  differs?: string;
}

/** Letters that are global flags of ours, with the flag that gh means by them in a verb that has it. */
const LETTERS: Readonly<Record<string, string>> = {
  label: "l",
  license: "l",
  language: "l",
  list: "l",
  reviewer: "r",
  requestChanges: "r",
  rebase: "r",
  reason: "r",
  ref: "r",
  repos: "r",
  homepage: "h",
  visibility: "v",
};

/** gh's `--template` of a verb that prints JSON. A verb's own flag of that name is another thing. */
const templateOutput: Param<string | undefined> = text("", { short: "t" });

/** gh's flags that are refused, unless a verb has its own of the name: cause, way out, spelling. */
export const REFUSED_FLAGS: readonly [why: string, instead: string, flags: string][] = [
  [
    "tea-axi opens no browser and no editor",
    "Take the address from --json url, and give a text with --body-file",
    "web/w editor/e recover=",
  ],

  [
    "The server's API has no projects",
    "Use milestones or labels",
    "project= add-project= remove-project= no-project",
  ],
  [
    "The server has no discussions, apps or issue types",
    "Leave the flag out",
    "discussion-category= app= type= remove-type",
  ],
  ["tea cannot upload an attachment", "Link to the file in the body", "attach="],
  ["Tokens stay with tea", "Use gh api for a request", "show-token"],
];

function refusedFlags(): Params {
  return Object.fromEntries(
    REFUSED_FLAGS.flatMap(([why, instead, flags]) =>
      flags.split(" ").map((spelt) => {
        const [, name, short, value] = /^([\w-]+)(?:\/(\w))?(=?)$/.exec(spelt)!;
        const base: Param<unknown> = value ? texts("", { short }) : toggle("", { short });
        const key = name.replace(/-(\w)/g, (_, letter) => letter.toUpperCase());
        return [key, unsupportedFlag(base, `--${name}: ${why}`, instead)];
      })
    ),
  );
}

/** Scripts ask for everything with a huge `--limit`, which is refused only if the list is that long. */
export const isOverLimit = (typed: string | undefined): boolean => Number(typed) > LIMITS.rows;

/** A flag with gh's spellings and defaults. If it is given, its key is put into `given`. */
function asGhTypesIt(
  key: string,
  param: Param<unknown>,
  habit: Habit,
  given: Set<string>,
): Param<unknown> {
  const [fallback, spelt] = [own(habit.defaults, key), own(habit.spellings, key)];
  const mayBeBlank = habit.blanks?.split(" ").includes(key);
  return {
    ...param,
    mayBeEmpty: mayBeBlank || param.mayBeEmpty,
    aliases: [...param.aliases ?? [], ...own(LETTERS, key) ?? [], ...spelt?.split(" ") ?? []],
    read(typed, source): unknown {
      const values = mayBeBlank ? typed.filter((value) => value.trim()) : typed;
      if (!values.length) return param.read(fallback ? [fallback] : [], source);
      given.add(key);
      if (key !== "limit") return param.read(values, source);
      if (values[0] === "0") throw invalid("invalid value for --limit: 0");
      return param.read(isOverLimit(values[0]) ? [String(LIMITS.rows)] : values, source);
    },
  };
}

/** A context with other values for some keys. The rest are still found only on first use. */
export function overriding(context: VerbContext, values: Partial<VerbContext>): VerbContext {
  return Object.create(context, Object.getOwnPropertyDescriptors(values));
}

/** The context of a call that names this repository, outside any checkout. */
export function aboutRepo(context: VerbContext, repo: Repo): VerbContext {
  const origin = { login: "flag", repo: "flag", remote: undefined } as const;
  const values = { repo, namedRepo: repo, findRepo: (): Repo => repo, origin, checkout: undefined };
  return overriding(context, values);
}

/** A verb that takes gh's flags, for one call. */
export function adapted(verb: Command, habit: Habit): Command {
  if (verb.unsupported) return verb;
  const fields = verb.fields ?? habit.fields;
  const printsJson = verb.action === "read" && Boolean(fields || verb.flags?.paginate);
  const warns = Object.entries(habit.warns ?? {});
  const theirs = {
    ...refusedFlags(),
    ...printsJson && { template: templateOutput },
    ...Object.fromEntries(warns.map(([key]) => [key, toggle("")])),
  };
  const added = Object.keys({ ...theirs, ...habit.flags }).filter((key) => !verb.flags?.[key]);
  const given = new Set<string>();
  // Of two flags with one letter, the later has it.
  const layers = [theirs, verb.flags ?? {}, habit.flags ?? {}].flatMap((one) =>
    Object.entries(one)
  );
  const flags = layers.filter(([key], at) => layers.findLastIndex(([one]) => one === key) === at)
    .map(([key, param]) => [key, asGhTypesIt(key, param, habit, given)]);
  return {
    ...verb,
    fields,
    args: { ...verb.args, ...habit.args },
    actionFor: (input) => habit.isRead?.(input) ? "read" : verb.actionFor?.(input) ?? verb.action,
    flags: Object.fromEntries(flags),
    run(input, context): Outcome | Promise<Outcome> {
      for (const [key, warning] of warns) if (input[key]) context.api.warn(warning);
      const next = (all: OwnInput, inner = context): Outcome | Promise<Outcome> =>
        verb.run(
          Object.fromEntries(
            Object.entries(all).filter(([key]) => ![...added, "hasOwnFlag"].includes(key)),
          ),
          inner,
        );
      const hasOwnFlag = [...given].some((key) => !added.includes(key));
      return habit.run ? habit.run({ ...input, hasOwnFlag }, context, next) : next(input);
    },
  };
}
