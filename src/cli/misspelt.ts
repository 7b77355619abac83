import {
  asAxiError,
  type AxiError,
  beforeDashes,
  type Command,
  fix,
  fixWith,
  flagName,
  flagsOf,
  type Hint,
  hint,
  invalid,
  knownFlags,
  type Login,
  nearest,
  note,
  own,
  quoted,
  retype,
  sameName,
  slips,
} from "../core/mod.ts";
import { lackOf } from "../surfaces/gh/lacking.ts";
import {
  meantFlag,
  meantVerb,
  OTHER_NOUNS,
  OTHER_PHRASES,
  TEA_ONLY,
} from "../surfaces/other_words.ts";
import { nouns } from "../surfaces/registry.ts";
import { dashed, isOn, type Line, quotedStray, spellings, splitArgv } from "./argv.ts";
import { follow, nextWord, type Route, type Stray } from "./dispatch.ts";
import { readInput, splitFor } from "./input.ts";
import { type Ask, routesForNoun } from "./noun_routes.ts";

/** `actions runs ls` takes two corrections, and no spelling takes more than this. */
const MOST_CORRECTIONS = 4;

/** As the first word, these lack their noun. They are not misspelt nouns: "list" is no "gist". */
const COMMON_VERBS =
  /^(list|ls|view|show|get|create|new|edit|close|reopen|delete|review|diff|checks)$/i;

/** A command line with each flag that the verb lacks replaced by the one meant, if there is one. */
function properFlags(argv: readonly string[], command: Command): string[] {
  const known = spellings(knownFlags(command));
  const taken = [...spellings(flagsOf(command)).keys()];
  const [firstArg] = Object.entries(command.args ?? {});
  const line = [...argv];
  for (let at = 0; at < line.length && line[at] !== "--"; at++) {
    const [, name, glued = ""] = /^--?([^=]+)(=.*)?$/s.exec(line[at]) ?? [];
    if (!name) continue;
    const isTeaFormat = /^o(utput)?$/.test(name) && !known.has(name);
    if (isTeaFormat && (glued.slice(1) || line[at + 1]) === "json") {
      line.splice(at, glued ? 1 : 2, "--json");
      continue;
    }
    if (!known.has(name) && firstArg && [firstArg[0], firstArg[1].label].includes(name)) {
      line.splice(at, 1, ...glued ? [glued.slice(1)] : []);
      continue;
    }
    if (!known.has(name) && !glued && known.get(name.replace(/^no-/, ""))?.isSwitch) {
      line[at] = `--${name.slice(3)}=false`;
      continue;
    }
    // Several letters after one dash are switches, or a flag with its value.
    const isCluster = name.length > 1 && !line[at].startsWith("--");
    const meant = known.has(name) ? name : !isCluster && meantFlag(flagName(name), taken);
    if (!meant) continue;
    line[at] = dashed(meant) + glued;
    if (!glued && !known.get(meant)?.isSwitch) at++;
  }
  return line;
}

/** Puts a phrase in place of some words. What follows its `…` goes after the line's own words. */
function reworded(argv: readonly string[], places: readonly number[], phrase: string): string[] {
  const [head, tail = []] = phrase.split("…").map((part) => part.split(" ").filter(Boolean));
  const line = argv.flatMap((word, at) =>
    at === places[0] ? head : places.includes(at) ? [] : word
  );
  return beforeDashes(line, tail);
}

function knownNoun(given: string): string | undefined {
  const word = given.toLowerCase();
  return own(OTHER_NOUNS, word) ??
    [word, word.replace(/s$/, "")].find((one) => one && own(nouns, one));
}

function swapped(argv: readonly string[], a: number, b: number): string[] {
  return argv.with(a, argv[b]).with(b, argv[a]);
}

function mendNoun(argv: readonly string[], { at, choices }: Stray): string[] | undefined {
  const given = argv[at];
  const [, kind] = /^https?:.*\/(issue|pull)s\/\d+/.exec(given) ?? [];
  if (kind) return argv.toSpliced(at, 0, kind, "view");
  const next = nextWord(argv, at + 1, () => true);
  const known = knownNoun(given);
  const isNounNext = next > 0 && own(nouns, knownNoun(argv[next]) || " ") !== undefined;
  if (isNounNext && (COMMON_VERBS.test(given) || known?.includes(" "))) {
    return swapped(argv, at, next);
  }
  // `branch` stands for `repo branches`, which lists already.
  const lists = known?.includes(" ") && /^(list|ls)$/i.test(argv[next]) && /e?s$/.test(known);
  if (known !== undefined) return reworded(argv, lists ? [at, next] : [at], known);
  if (COMMON_VERBS.test(given)) return undefined;
  const [, first, second] = /^([a-z]+)[\s:_.-]+([a-z-]+)$/i.exec(given) ?? [];
  if (first && knownNoun(first)) return argv.toSpliced(at, 1, first, second);
  const [near] = nearest(given, [...choices, ...Object.keys(OTHER_NOUNS).filter((w) => w[3])], 1);
  return near ? argv.with(at, near) : undefined;
}

function mendVerb(
  argv: readonly string[],
  { at, words, taken, choices }: Stray,
): string[] | undefined {
  const given = argv[at].toLowerCase();
  if (choices.includes(given)) return argv.with(at, given);
  const phrase = own(OTHER_PHRASES, [...words, given].join(" "));
  if (phrase) return reworded(argv, [...taken, at], phrase);
  if (/^(#?\d+$|https?:|[\w.-]+\/[\w.-]+$)/.test(given)) {
    const next = nextWord(argv, at + 1, () => true);
    if (choices.includes(argv[next])) return swapped(argv, at, next);
    if (choices.includes("view")) return argv.toSpliced(at, 0, "view");
  }
  const meant = meantVerb(given, choices);
  return meant ? argv.with(at, meant) : undefined;
}

/** tea takes a comment's text, and a secret's value, as the last argument. */
function withBody({ words, rest }: Route, command: Command): string[] {
  const line = properFlags(rest, command);
  const args = Object.values(command.args ?? {});
  const { positionals, flags } = splitArgv(line, knownFlags(command));
  const extra = args.some(({ schema }) => schema.type === "array")
    ? []
    : positionals.slice(args.length);
  const without = extra.reduce((left, word) => left.toSpliced(left.lastIndexOf(word), 1), line);
  if (extra.length && args.length && command.flags?.body && !flags.has("body")) {
    return [...words, ...beforeDashes(without, ["--body", extra.join(" ")])];
  }
  // A stray word beside a secret may be a part of it.
  return [...words, ...words[0] === "secret" ? without : line];
}

/** What is wrong with a command line, as far as can be told without running it. */
async function faultOf(argv: readonly string[]): Promise<AxiError | undefined> {
  const found = await follow(argv);
  if (!("rest" in found)) return invalid("Unknown command");
  const { words, command, rest } = found;
  const split = splitFor(rest, command, argv);
  if (!command || command.unsupported || isOn(split, "help") || isOn(split, "version")) return;
  const source = { now: Date.now(), readText: () => Promise.resolve("[]") };
  return await readInput({ argv, words, command, split }, source).then(() => undefined, asAxiError);
}

/** Suggests a mended line only if it parses. Otherwise it points to the verb's help. */
async function suggested(line: readonly string[], words: readonly string[]): Promise<Hint> {
  const fault = await faultOf(line);
  if (!fault) return retype(line);
  const [next] = fault.help;
  const isMended = next?.kind === "retype" && !await faultOf(next.words.map(String));
  return isMended ? next : fix([...words, "--help"]);
}

/** The error for a flag that the verb does not have. */
export async function unknownFlag({ argv, words, command, split }: Line): Promise<AxiError> {
  const [flag] = split.unknown;
  const [negated] = argv.find((word) => word.startsWith(flag))?.match(/^-[a-z][a-z-]+:/) ?? [];
  if (negated && (command.args?.query ?? command.flags?.search)) {
    return invalid(
      `${negated} was taken for a flag. Put the text after --, or in a list's --search`,
    );
  }
  const meant = properFlags(argv, command);
  const isMended = !splitFor(meant, command).unknown.includes(flag);
  const visible = Object.entries(command.flags ?? {}).filter(([, param]) => !param.hidden);
  // Beside a secret, a word that is no flag at all may be its value.
  const isPlain = isMended || words[0] !== "secret" || /^--[a-z]{2,12}$/.test(flag);
  return invalid(
    isPlain ? `Unknown flag ${/^[\w-]{1,40}$/.test(flag) ? flag : quoted(flag)}` : "Unknown flag",
    isMended
      ? await suggested(meant, words)
      : visible.length
      ? note(`Flags: ${visible.map(([key]) => dashed(flagName(key))).join(", ")}`)
      : hint([...words, "--help"], "for usage"),
  );
}

/** gh's `-l` is a label, and ours a login. This is the error for one that names no login. */
export function labelForLogin(
  { argv, command }: Line,
  logins: readonly Login[],
): AxiError | undefined {
  const key = ["label", "addLabel"].find((one) => command.flags?.[one]);
  const labels: string[] = [];
  const meant = argv.flatMap((word, at) => {
    const [, glued] = /^-l=?(.*)$/s.exec(word) ?? [];
    const value = glued || argv[at + 1];
    if (glued === undefined || !value || logins.some(({ name }) => sameName(name, value.trim()))) {
      return word;
    }
    labels.push(value);
    return [dashed(flagName(key ?? "")), ...glued ? [glued] : []];
  });
  if (!key || !labels.length) return undefined;

  return invalid(
    `no login named ${quoted(labels[0])} (-l is --login)`,
    retype(meant),
    ...logins.length ? [note(`Logins: ${logins.map(({ name }) => name).join(", ")}`)] : [],
  );
}

/** The command that a misspelt one stands for, or the help of as much of it as is understood. */
async function meantBy(argv: readonly string[], stray: Stray, tries: number): Promise<Hint[]> {
  const { at, words, choices } = stray;
  const teaCommand = own(TEA_ONLY, [...words, argv[at].toLowerCase()].join(" "));
  if (teaCommand) return [fixWith("tea", teaCommand.split(" "))];
  // A command of gh is no slip for one of ours: "ruleset" is no "release".
  const lack = !words.length && knownNoun(argv[at]) === undefined && lackOf(argv[at]);
  if (lack) return lack.map((one) => typeof one === "string" ? note(one) : one);
  const line = tries ? (words.length ? mendVerb : mendNoun)(argv, stray) : undefined;
  if (!line) {
    if (!words.length) return [fix(["--help"])];
    const isFirst = tries === MOST_CORRECTIONS;
    return [
      isFirst ? note(`Available subcommands: ${choices.join(", ")}`) : fix([...words, "--help"]),
    ];
  }
  let found = await follow(line);
  if (!("rest" in found)) return await meantBy(line, found, tries - 1);
  // In tea, a noun alone lists.
  if (!found.command && found.noun?.verbs.list && !found.rest.includes("--help")) {
    found = await follow([...found.words, "list", ...found.rest]) as Route;
  }
  return [await suggested(found.command ? withBody(found, found.command) : line, found.words)];
}

/** Whether a first word may name a thing that only `api` reaches, and is no slip for one of ours. */
function mayBeRoute(word: string, choices: readonly string[]): boolean {
  const isOurs = knownNoun(word) !== undefined || own(TEA_ONLY, word) || COMMON_VERBS.test(word) ||
    choices.some((noun) => slips(word, noun) <= 1 || word.startsWith(`${noun}-`));
  return !isOurs && /^[a-z][a-z-]{2,30}$/.test(word);
}

/** The error for a noun or a verb that does not exist. With `ask`, it may name the server's routes. */
export async function unknownWord(
  argv: readonly string[],
  stray: Stray,
  ask?: Ask,
): Promise<AxiError> {
  const { at, words } = stray;
  const given = /^[\w-]{1,40}$/.test(argv[at]) ? argv[at] : quotedStray(argv[at]);
  const word = argv[at].toLowerCase();
  const routes = ask && !words.length && mayBeRoute(word, stray.choices)
    ? await routesForNoun(word, argv, ask)
    : [];
  const help = routes.length ? routes : await meantBy(argv, stray, MOST_CORRECTIONS);
  if (!words.length) return invalid(`Unknown command: ${given}`, ...help);
  const usage = hint(
    [...words, "--help"],
    words.join(" ") === "pr" ? "to see available subcommands" : "for usage",
  );
  return invalid(`Unknown ${words.at(-1)} subcommand: ${given}`, ...help, usage);
}

/** The error for a noun with flags and no verb. In tea, that lists. */
export async function missingVerb(
  words: readonly string[],
  rest: readonly string[],
): Promise<AxiError> {
  const line = [...words, "list", ...rest];
  const fits = !await faultOf(line);
  return invalid(
    `${words.join(" ")} needs a subcommand`,
    fits ? retype(line) : hint([...words, "--help"], "for usage"),
  );
}

/**
 * Refuses a `-v` or `-h` that was meant as gh's `--verbose`, `--visibility` or `--homepage`. The
 * version or the help, with exit 0, would pass for success.
 */
export function checkAsked(
  argv: readonly string[],
  { words, command, rest }: Route,
  isVersion: boolean,
): void {
  if (isVersion && (rest.length > 1 || command?.action !== "read")) {
    throw invalid(
      "-v and --version print tea-axi's version, and go alone",
      hint([...words, "--help"], "for the flags"),
    );
  }
  const at = argv.indexOf("-h");
  if (
    at < 0 || !command?.flags?.homepage ||
    !/^(https?:|\w[\w-]*\.[\w.-]+$|$)/.test(argv[at + 1] ?? "-")
  ) return;
  throw invalid("-h is --help", retype(argv.with(at, "--homepage")));
}
