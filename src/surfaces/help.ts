import {
  classesOf,
  type Command,
  DESCRIPTION,
  globalFlags,
  type Noun,
  PROGRAM,
  sharedParams,
} from "../core/mod.ts";
import {
  argEntries,
  choicesOf,
  type Flag,
  flagEntries,
  loadGroup,
  sharedFlags,
  shownFlags,
  usage,
} from "./catalog.ts";
import { jobLines, NOTES, nounLines } from "./guide.ts";
import { nouns } from "./registry.ts";

const MOST_NOUN_EXAMPLES = 4;

function block(name: string, items: readonly string[]): string[] {
  return items.length ? [`${name}[${items.length}]:`, ...items.map((item) => `  ${item}`)] : [];
}

function examples(lines: readonly string[]): string[] {
  return block("examples", lines.map((line) => `${PROGRAM} ${line}`.trimEnd()));
}

/** A flag without its meaning. A value is named only where it cannot be guessed. */
function brief(flag: Flag): string {
  const choices = choicesOf(flag).join("|");
  return `--${flag.name}${choices && ` ${choices}`}`;
}

function globalsLine(flags: readonly Flag[]): string {
  const named = flags.filter(({ name }) => !["help", "version"].includes(name))
    .map(({ name, short }) => `${short ? `-${short}/` : ""}--${name}`);
  return `global flags: ${named.join(" ")}`;
}

function verbHelp(words: readonly string[], command: Command): string[] {
  const classes = classesOf(command);

  const args = argEntries(command).map(({ usage, help }) => `${usage}: ${help}`);
  const flags = flagEntries(command.flags).map(({ usages, help }) =>
    `${usages.join(" or ")}: ${help}`
  );
  return [
    `usage: ${PROGRAM} ${usage(words, command)} [flags]`,
    `summary: ${command.summary}`,
    `action: ${classes.join(" or ")}`,
    ...block("args", args),
    ...block("flags", flags),
    ...command.fields
      ? [`fields (add with --fields a,b; or --only a,b): ${Object.keys(command.fields).join(" ")}`]
      : [],
    globalsLine(shownFlags(sharedParams(command))),
    ...examples(command.examples),
  ];
}

/** It names each verb's flags, so that one call is enough to start on a noun. */
async function nounHelp(words: readonly string[]): Promise<string[]> {
  const verbs = (await loadGroup(nouns, words[0])).verbs
    .filter((verb) => words.every((word, at) => verb.words[at] === word));
  const lines = verbs.map(({ words: own, command }) => {
    const flags = shownFlags(command.flags).map(brief).join(" ");
    const mark = command.action === "destructive" ? " (destructive)" : "";
    const head = `${usage(own.slice(words.length), command)}: ${command.summary}${mark}`;
    return flags ? `${head}\n    ${flags}` : head;
  });
  const usable = verbs.filter(({ command }) => !command.unsupported).slice(0, MOST_NOUN_EXAMPLES);
  return [
    `usage: ${PROGRAM} ${words.join(" ")} <subcommand> [args] [flags]`,
    ...block("subcommands", lines),
    globalsLine(sharedFlags(verbs.map(({ command }) => command))),
    ...examples(usable.flatMap(({ command }) => command.examples.slice(0, 1))),
  ];
}

/** It loads no verb. */
async function topHelp(): Promise<string[]> {
  const all = await Promise.all(
    Object.entries(nouns).filter(([name]) => name).map(async ([name, load]) => {
      const { default: noun } = await load();
      const firsts = new Set(Object.keys(noun.verbs).map((verb) => verb.split(" ")[0]));
      return { name, verbs: noun.unsupported ? "not supported" : [...firsts].join(" ") };
    }),
  );
  return [
    `usage: ${PROGRAM} <command> <subcommand> [args] [flags]`,
    `description: ${DESCRIPTION}. Flags follow gh's, and most jobs are one call`,
    ...block("jobs", jobLines()),
    ...block("notes", NOTES.map((line) => line.replaceAll("`", ""))),
    ...block("commands", nounLines(all)),
    globalsLine(shownFlags(globalFlags)),
    "more: <command> --help has all its flags",
  ];
}

/** The help of the program, of a noun or of a verb: whichever the words name. */
export async function helpText(
  words: readonly string[],
  noun: Noun | undefined,
  command: Command | undefined,
): Promise<string> {
  const lines = !words.length || !noun
    ? await topHelp()
    : command
    ? verbHelp(words, command)
    : await nounHelp(words);
  return `${lines.join("\n")}\n`;
}
