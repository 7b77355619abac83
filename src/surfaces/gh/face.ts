import {
  AxiError,
  type Command,
  command,
  type ErrorCode,
  type Face,
  type Host,
  invalid,
  isRecord,
  type Json,
  knownFlags,
  LIMITS,
  type Outcome,
  own,
  type Params,
  type Result,
  splitNames,
  switchValue,
  unsupportedVerb,
  VERSION,
} from "../../core/mod.ts";
import { printable } from "../../render/escape.ts";
import {
  adapted,
  type Ending,
  type FaceCall,
  type Habit,
  isOverLimit,
  overriding,
} from "./adapt.ts";
import { besideHelp, beyondGh } from "./beyond.ts";
import { habitOf } from "./habits/mod.ts";
import { shapeOf } from "./json/mod.ts";
import { lackOf } from "./lacking.ts";
import { printed } from "./print.ts";
import type { Words } from "./routing.ts";

// `tea-axi gh …`: gh's arguments go to our verbs, and their answers come back as gh prints them.

/** What the face needs of the command line's own machinery, which imports it. */
export interface Cli {
  /** The verb that the words name. Without one, `command` is undefined. */
  find(argv: readonly string[]): Promise<{ words: string[]; rest: string[]; command?: Command }>;
  split(argv: readonly string[], params: Params): Words;
  run(argv: readonly string[], host: Host, face?: Face): Promise<Result>;
}

/** The version of gh whose flags and JSON keys the face follows. */
export const GH_VERSION = "2.102.0";

const VERB_NAMES: Readonly<Record<string, string>> = {
  new: "create",
  co: "checkout",
  remove: "delete",
  "set-default": "default",
};

/** gh waits as long as it takes. */
const WATCH_SECONDS = 24 * 3600;

const BY_ACTIONS =
  /(?<![\w\])?$.])((?:\.\w+)*\.login)\s*([!=]=)\s*("(?:app\/)?github-actions(?:\[bot\])?")/g;

/** Lets a filter, or a jq program's test, for the account of GitHub Actions find that of this server. */
function withOurActions(word: string, at: number, argv: readonly string[]): string {
  if (/^(-A|--author|-S|--search)$/.test(argv[at - 1]) || /^--(author|search)=/.test(word)) {
    return word.replace(
      /(?<=^|author[=:])(app\/github-actions|github-actions\[bot\])/,
      "gitea-actions",
    );
  }
  if (!/^(-q|--jq)$/.test(argv[at - 1]) && !/^(-q|--jq=)/.test(word)) return word;
  return word.replace(BY_ACTIONS, '($1 | IN("gitea-actions", "forgejo-actions")) $2 true');
}

/** Respells gh's other names for verbs, and joins `--json` to its fields, which it always has. */
function respelt(args: readonly string[]): string[] {
  const argv = (args[0] === "co" ? ["pr", ...args] : args).map(withOurActions);
  if (own(VERB_NAMES, argv[1])) argv[1] = VERB_NAMES[argv[1]];
  if (argv[0] === "auth" && argv.slice(0, -1).includes("-h")) {
    argv[argv.indexOf("-h")] = "--hostname";
  }
  // `workflow run --json` is about its input, not its output.
  if (argv[0] === "workflow" && argv[1] === "run") {
    return argv.map((word) => word === "--json" ? "--json-inputs" : word);
  }
  const hasFields = (at: number): boolean =>
    argv[at] === "--json" && /^\s*\w/.test(argv[at + 1] ?? "");
  return argv.flatMap((word, at) =>
    hasFields(at) ? `--json=${argv[at + 1]}` : hasFields(at - 1) ? [] : word
  );
}

/** Our errors about an item, each with the words that gh or GitHub has for it. */
const ITEM_ERRORS: readonly [RegExp, string][] = [
  [/^No .*pull request is from/, "no pull requests found for branch"],
  [
    /^Pull request #(\d+) does not exist/,
    "Could not resolve to a PullRequest with the number of $1",
  ],
  [
    /^Issue #(\d+) does not exist/,
    "Could not resolve to an issue or pull request with the number of $1",
  ],
  [/^Unknown label "(.*)"/, "'$1' not found"],
  [/^#\d+ is your own PR/, "Can not approve or request changes on your own pull request"],
  [/^(\S+) has no commits that (\S+) lacks/, "No commits between $2 and $1"],
];

/** Scripts look for gh's words in an error. */
function errorLine(noun: string, code: ErrorCode, message: string): string {
  if (noun === "api") {
    const status = /NOT_FOUND/.test(code)
      ? "Not Found (HTTP 404)"
      : code === "FORBIDDEN" && "Forbidden (HTTP 403)";
    return `gh: ${status ? `${status}: ` : ""}${message}`;
  }
  if (
    noun === "release" && code === "NOT_FOUND" && /^(No|There is no latest) release/.test(message)
  ) {
    return `release not found: ${message}`;
  }
  const known = /^(pr|issue)$/.test(noun)
    ? ITEM_ERRORS.find(([ours]) => ours.test(message))
    : undefined;
  return known ? `${known[0].exec(message)![0].replace(...known)}: ${message}` : message;
}

/** Moves an error to stderr, and gives gh's exit code. */
function asGhEnds(result: Result, words: readonly string[], { notes, exit }: Ending): Result {
  const { error, code } = (result.code && isRecord(result.data) ? result.data : {}) as Partial<
    { error: string; code: ErrorCode }
  >;
  const lines = (texts: readonly string[]): string =>
    texts.map((text) => `${printable(text)}\n`).join("");
  if (error !== undefined && code) {
    const stderr = lines([errorLine(words[0], code, error), ...result.help]);
    const needsLogin = code === "AUTH_REQUIRED" && words[0] !== "auth";
    return { ...result, code: needsLogin ? 4 : 1, stdout: "", stderr };
  }
  // Of several targets, some failed. The table of all of them says which.
  if (exit === undefined && result.code) {
    return { ...result, code: 1, stdout: "", stderr: result.stdout + result.stderr };
  }
  const stderr = lines([...result.warnings.map((text) => `warning: ${text}`), ...notes]);
  return { ...result, code: exit ?? 0, stderr };
}

/** Runs one of gh's command lines, given without the word `gh`. Only the own face gives `ofOwnFace`. */
export async function runAsGh(
  args: readonly string[],
  host: Host,
  cli: Cli,
  ofOwnFace?: Ending,
): Promise<Result> {
  const ending = ofOwnFace ?? { notes: [] };
  const asksRoute = args[0] === "--handles";
  const argv = respelt(asksRoute ? args.slice(1) : args);
  const found = await cli.find(argv);
  const { words, rest } = found;

  const through = async (
    command: Command,
    given: string[],
    present?: Face["present"],
    on = host,
  ): Promise<Result> =>
    asGhEnds(
      await cli.run(["gh", ...argv], on, { words, command, rest: given, present }),
      words,
      ending,
    );
  const saying = (text: string): Promise<Result> =>
    through(
      command({
        summary: "",
        scope: "none",
        action: "read",
        examples: [],
        run: () => ({ verbatim: text }),
      }),
      [],
    );

  const usual = await habitOf(words);
  const ours = words.length ? found.command : undefined;
  const typed = cli.split(rest, knownFlags(ours && adapted(ours, usual)));
  const habit = ours ? habitWith(typed.flags, ours, usual) : usual;
  const verb = ours && adapted(ours, habit);
  if (asksRoute) {
    const { routing } = await import("./routing.ts");
    return await through(routing(words, typed, ending), []);
  }
  if (argv[0] === "--version" || argv[0] === "version") {
    return await saying(`gh version ${GH_VERSION} (tea-axi ${VERSION})\n`);
  }
  if (!argv.length || (!words.length && /^(help|--help|-h)$/.test(argv.join(" ")))) {
    return await saying(USAGE_OF_FACE);
  }
  const lack = lackOf(argv[argv[0] === "help" ? 1 : 0]);
  if (lack) return await through(unsupportedVerb("", ...lack), []);
  if (!verb || typed.flags.has("help")) {
    ending.notes.push(...besideHelp(words, habit));
    return asGhEnds(await cli.run(argv, host), words, ending);
  }
  if (!ofOwnFace) ending.notes.push(...beyondGh(words, typed, knownFlags(verb), habit));

  const wantsJson = typed.flags.has("json") && words[0] !== "api";
  const isTemplated = typed.flags.has("template") && !found.command!.flags?.template;
  let fill: ((document: Json) => string) | undefined;
  const checked: Command = {
    ...verb,
    async run(input, context): Promise<Outcome> {
      if (!verb.unsupported) await checkFormatFlags(words, verb, typed, isTemplated);
      const [keys, error, beside] = habit.needs ?? [];
      const isGiven = (key: string): boolean =>
        typed.flags.has(key) && switchValue(typed.flags.get(key)!.values[0] ?? "") !== false;
      if (keys && !keys.split(" ").some(isGiven) && (!beside || isGiven(beside))) {
        throw invalid(`${error} when not running interactively`);
      }
      // As in gh, --jq wins over --template.
      if (isTemplated && !typed.flags.has("jq")) {
        const { compileTemplate } = await import("./template/mod.ts");
        fill = compileTemplate(String(input.template), host.now());
      }
      const jq = typed.flags.get("jq")?.values[0];
      const lenient = overriding(context, { takesAnyName: true });
      return await verb.run(words[0] === "api" ? { ...input, jq, ending } : input, lenient);
    },
  };
  const present: Face["present"] = async (answer, context, input) => {
    const call = {
      context,
      input,
      words,
      ending,
      wantsJson,
      query: typed.flags.get("jq")?.values[0],
    };
    if (call.query?.includes("github-actions")) {
      ending.notes.push("warning: Actions' account is not called github-actions here");
    }
    if (words[0] === "issue" && rest.some((word) => /^--(parent|add-sub-issue)(=|$)/.test(word))) {
      context.api.warn((await import("./json/items.ts")).AS_SUB_ISSUES);
    }
    const isCut = "rows" in answer && answer.rows.length === LIMITS.rows &&
      answer.total !== LIMITS.rows;
    if (isCut && isOverLimit(typed.flags.get("limit")?.values[0])) {
      throw invalid(`The list is longer than the limit of ${LIMITS.rows} rows. Add a filter`);
    }
    if (wantsJson) await noteOwnKeys(verb, typed, call);
    ending.exit = answer.failed ? 1 : 0;
    await habit.inspect?.(answer, call);
    return wantsJson ? answer : await printed(answer, call, habit);
  };
  const waits = words[1] === "watch" || typed.flags.has("watch");
  const options = { ...waits && { timeout: WATCH_SECONDS }, ...host.options };
  const result = await through(checked, rest, present, { ...host, options });
  return fill && result.stdout && !typed.flags.has("dryRun") ? filledIn(result, fill) : result;
}

/** A flag of ours for which gh's text has no place gets our own answer, so none is passed over. */
function habitWith(typed: Words["flags"], { action, flags = {} }: Command, habit: Habit): Habit {
  const isList = "limit" in flags;
  const mayBeLost = habit.print && action === "read" && !isList ? Object.keys(flags) : [];
  const isLost = (key: string): boolean => typed.has(key) && !habit.heeds?.includes(key);
  if (!["fields", "only", ...mayBeLost].some(isLost)) return habit;
  return { ...habit, print: undefined, run: isList ? habit.run : undefined };
}

/** gh refuses a key that only we have, and whoever typed it may expect GitHub's values. */
async function noteOwnKeys(
  verb: Command,
  typed: Words,
  { words, ending }: FaceCall,
): Promise<void> {
  const shape = await shapeOf(words, verb.fields);
  const ours = splitNames(typed.flags.get("json")!.values).filter((key) => !own(shape, key));
  if (ours.length && Object.keys(shape).length) {
    ending.notes.push(`warning: gh has no ${ours.join(" or ")} here, so the values are tea-axi's`);
  }
}

function filledIn(result: Result, fill: (document: Json) => string): Result {
  try {
    return { ...result, stdout: fill(JSON.parse(result.stdout)) };
  } catch (thrown) {
    const cause = thrown instanceof AxiError
      ? thrown.message
      : "--template needs a reply that is JSON";
    const done = result.action === "read" ? "" : ", but the write happened";
    return { ...result, code: 1, stdout: "", stderr: `${printable(cause)}${done}\n` };
  }
}

const USAGE_OF_FACE = `usage: tea-axi gh <command> <subcommand> [flags]

Takes gh's arguments, and gives what gh prints into a pipe, with gh's exit codes.
Commands: api, auth, issue, label, pr, release, repo, run, search, secret, variable, workflow
\`tea-axi setup gh\` prints a script that puts this behind the name gh.
`;

/** gh has no document without fields. Ours would be of another shape. */
async function checkFormatFlags(
  words: readonly string[],
  verb: Command,
  { flags }: Words,
  isTemplated: boolean,
): Promise<void> {
  if (flags.has("format") && !flags.has("dryRun")) {
    throw invalid("--format is for tea-axi's own output. Use --json, or leave out the word gh");
  }
  if (words[0] === "api") return;
  const [values, format] = [
    flags.get("json")?.values,
    flags.has("jq") ? "jq" : isTemplated && "template",
  ];
  if (format && !values) throw invalid(`cannot use \`--${format}\` without specifying \`--json\``);
  if (values && flags.has("web")) throw invalid("cannot use `--web` with `--json`");
  if (!values?.includes("true")) return;
  const keys = Object.keys(await shapeOf(words, verb.fields)).sort().join(", ");
  throw invalid(`Specify one or more comma-separated fields for \`--json\`: ${keys}`);
}
