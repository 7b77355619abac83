import { classesOf, globalFlags, type Params, PROGRAM, VERB_ALIASES } from "../core/mod.ts";
import {
  argEntries,
  flagEntries,
  type Group,
  loadGroups,
  sharedFlags,
  usage,
  type Verb,
} from "./catalog.ts";
import { nouns } from "./registry.ts";

const code = (text: string): string => `\`${text}\``;

/** Markdown would take `<name>` for a tag, and `*` for emphasis. */
const prose = (text: string): string => text.replace(/[<*]/g, "\\$&");

const title = ({ name }: Group): string => name || "dashboard";

function flagItems(params: Params | undefined): string[] {
  return flagEntries(params).map(({ usages, help }) =>
    `- ${usages.map(code).join(" or ")}: ${prose(help)}`
  );
}

function aliasLine(aliases: Readonly<Record<string, string>> = {}): string {
  const pairs = Object.entries(aliases).map(([alias, verb]) => `${code(alias)} for ${code(verb)}`);
  return pairs.length ? `Aliases: ${pairs.join(", ")}.` : "";
}

function verbSection({ name, words, command }: Verb): string[] {
  const heading = name && `### ${words.join(" ")}`;
  if (command.unsupported) return [heading, `${code("NOT_SUPPORTED")}. ${prose(command.summary)}.`];
  const fields = Object.keys(command.fields ?? {}).map(code).join(", ");
  const shared = sharedFlags([command]).filter(({ name }) => !["help", "version"].includes(name))
    .map(({ name }) => code(`--${name}`));
  const examples = command.examples.map((example) => `${PROGRAM} ${example}`.trimEnd());
  return [
    heading,
    `${code(usage([PROGRAM, ...words], command))}: ${prose(command.summary)}. Class: ${
      classesOf(command).map(code).join(" or ")
    }.`,
    [
      ...argEntries(command).map(({ usage, help }) => `- ${code(usage)}: ${prose(help)}`),
      ...flagItems(command.flags),
    ].join("\n"),
    `Global flags: ${shared.join(" ")}.`,
    fields && `Fields: ${fields}.`,
    ["```sh", ...examples, "```"].join("\n"),
  ];
}

/** The text of docs/commands.md. */
export async function reference(): Promise<string> {
  const groups = await loadGroups(nouns);
  const parts = [
    "# Commands",
    "Written by `scripts/generate` from the verbs' declarations. `--help` on a noun or a verb says the same.",
    groups.map((group) => `[${title(group)}](#${title(group)})`).join(" · "),
    "## Global flags",
    "Flags go anywhere, as `--flag value` or `--flag=value`. A switch takes `=false`, and a flag marked `...` repeats. Each verb lists the global flags that it takes, and refuses the others. A verb's own flag of the same name wins.",
    flagItems(globalFlags).join("\n"),
    `A verb that lists its fields also takes \`--fields a,b\`, which adds them, and \`--only a,b\`. ${
      aliasLine(VERB_ALIASES)
    }`,
    ...groups.flatMap((group) => [
      `## ${title(group)}`,
      aliasLine(group.aliases),
      ...group.verbs.flatMap(verbSection),
    ]),
  ];
  return `${parts.filter(Boolean).join("\n\n")}\n`;
}
