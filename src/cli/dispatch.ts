import {
  type Command,
  globalFlags,
  knownFlags,
  type Noun,
  own,
  VERB_ALIASES,
} from "../core/mod.ts";
import { nouns } from "../surfaces/registry.ts";
import { spellings } from "./argv.ts";

/** As much of a command as the words name. Without a verb, the caller gets help. */
export interface Route {
  /** The noun and the verb, by their own names. */
  words: string[];
  noun?: Noun;
  command?: Command;
  /** The command line without those words. */
  rest: string[];
}

/** The place of the next word that is no flag's value. After a verb's flag only `fits` can tell. */
export function nextWord(
  argv: readonly string[],
  from: number,
  fits: (word: string) => boolean,
): number {
  const globals = spellings(globalFlags);
  for (let at = from, unsure = false; at < argv.length && argv[at] !== "--"; at++) {
    const flag = /^--?([^=]+)(=?)/.exec(argv[at]);
    if (!flag && (!unsure || fits(argv[at]))) return at;
    const known = flag && globals.get(flag[1]);
    unsure = flag !== null && !known && !flag[2];
    if (known && !known.isSwitch && !flag[2]) at++;
  }
  return -1;
}

/** The word at which a command line stops naming a command. */
export interface Stray {
  at: number;
  /** The noun and the verb so far, and their places. */
  words: string[];
  taken: number[];
  /** The words that could have stood there. */
  choices: string[];
}

type Walk = Omit<Route, "rest"> & { taken: number[] } | Stray;

async function walk(argv: readonly string[]): Promise<Walk> {
  const first = nextWord(argv, 0, (word) => Object.hasOwn(nouns, word));
  const name = first < 0 ? "" : argv[first];
  const load = first < 0 || name ? own(nouns, name) : undefined;
  if (!load) {
    return { at: first, words: [], taken: [], choices: Object.keys(nouns).filter(Boolean) };
  }
  const noun = (await load()).default;
  const [words, taken] = first < 0 ? [[], []] : [[name], [first]];

  for (let verb = "";;) {
    const loadVerb = own(noun.verbs, verb);
    if (loadVerb) return { words, noun, command: (await loadVerb()).default, taken };
    const prefix = verb && `${verb} `;
    const next = Object.keys(noun.verbs).filter((key) => key.startsWith(prefix))
      .map((key) => key.slice(prefix.length).split(" ")[0]);
    const proper = (word: string): string | undefined =>
      [word, own(noun.aliases, word), own(VERB_ALIASES, word)].find((one) =>
        one && next.includes(one)
      );
    const at = nextWord(argv, Math.max(...taken) + 1, (word) => proper(word) !== undefined);
    if (at < 0) return { words, noun, taken };
    const word = proper(argv[at]);
    if (!word) return { at, words, taken, choices: [...new Set(next)] };
    verb = prefix + word;
    words.push(word);
    taken.push(at);
  }
}

/** Whether a flag is a switch of the verb that was found. Undefined where it is none of its flags. */
function isSwitchOf(found: Walk, flag: string): boolean | undefined {
  const command = "command" in found ? found.command : undefined;
  return spellings(knownFlags(command)).get(flag.replace(/^--?/, ""))?.isSwitch;
}

/** A flag's value may be spelt like a noun or a verb, as in `--label release issue list`. */
async function walkPastValues(argv: readonly string[]): Promise<Walk> {
  const found = await walk(argv);
  const at = found.taken.find((at) =>
    /^--?[^=]+$/.test(argv[at - 1] ?? "") && !isSwitchOf(found, argv[at - 1])
  );
  if (at === undefined) return found;
  const other = await walkPastValues(argv.with(at, "(value)"));
  return "command" in other && isSwitchOf(other, argv[at - 1]) === false ? other : found;
}

/** Finds the noun and the verb. It loads another only where a flag's value has its name. */
export async function follow(argv: readonly string[]): Promise<Route | Stray> {
  const found = await walkPastValues(argv);
  if ("at" in found) return found;
  const { taken, ...route } = found;
  return { ...route, rest: argv.filter((_, at) => !taken.includes(at)) };
}
