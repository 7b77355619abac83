import {
  columnFlags,
  type Command,
  command,
  globalFlags,
  PROGRAM,
  type Reading,
  type Registry,
  VERB_ALIASES,
} from "../../core/mod.ts";
import {
  choicesOf,
  type Flag,
  type Group,
  loadGroups,
  sharedFlags,
  shownFlags,
} from "../catalog.ts";

/** A flag, as a shell needs to know it. */
export interface Option {
  name: string;
  short: string | undefined;
  help: string;
  takes: "nothing" | "text" | "file" | "choice" | "list";
  /** What a `choice` is one of, or a `list` several of. */
  values: readonly string[];
}

/** A place on the command line: the program, a noun or a verb. */
export interface Node {
  /** The words that lead here, the program's name first. Further spellings follow the first. */
  paths: string[];
  next: { word: string; help: string }[];
  /** A verb's flags, or all the global ones where no verb is named yet. */
  options: Option[];
  /** Whether its arguments are local files. */
  files: boolean;
}

export interface Tree {
  nodes: Node[];
  /** The global flags that take a value, in each spelling. */
  valued: string[];
}

const namesFile = (label: string | undefined): boolean =>
  /path\|-|file|dir|folder/.test(label ?? "");

function option(flag: Flag, fields: readonly string[] = []): Option {
  const { name, short, help, schema, label } = flag;
  const values = fields.length ? fields : choicesOf(flag);
  const kinds = {
    nothing: schema.type === "boolean",
    list: fields.length > 0,
    choice: values.length > 0,
    file: namesFile(label),
  };
  const takes = Object.entries(kinds).find(([, fits]) => fits)?.[0] ?? "text";
  return { name, short, help, values, takes: takes as Option["takes"] };
}

function verbOptions(verb: Command): Option[] {
  const fields = Object.keys(verb.fields ?? {});
  return [
    ...shownFlags(verb.flags).map((flag) => option(flag)),
    ...shownFlags(columnFlags(verb)).map((flag) => option(flag, fields)),
    ...sharedFlags([verb]).map((flag) => option(flag)),
  ];
}

const GLOBALS = shownFlags(globalFlags).map((flag) => option(flag));

function grow(nodes: Map<string, Node>, group: Group): void {
  const aliases = Object.entries({ ...VERB_ALIASES, ...group.aliases });
  for (const { words, command: verb } of group.verbs) {
    let node = nodes.get("") as Node;
    for (const [at, word] of words.entries()) {
      const key = words.slice(0, at + 1).join(" ");
      if (!nodes.has(key)) {
        const others = aliases.filter(([, meant]) => at > 0 && meant === word).map(([one]) => one);
        const paths = node.paths.flatMap((path) =>
          [word, ...others].map((one) => `${path} ${one}`)
        );
        const help = at > 0 && at === words.length - 1 ? verb.summary : group.summary;
        if (!verb.unsupported) node.next.push({ word, help });
        nodes.set(key, { paths, next: [], options: GLOBALS, files: false });
      }
      node = nodes.get(key) as Node;
    }
    if (words.length) node.options = verbOptions(verb);
    node.files = Object.entries(verb.args ?? {}).some(([key, arg]) => namesFile(arg.label ?? key));
  }
}

async function loadTree(registry: Registry): Promise<Tree> {
  const nodes = new Map<string, Node>();
  nodes.set("", { paths: [PROGRAM], next: [], options: GLOBALS, files: false });
  for (const group of await loadGroups(registry)) grow(nodes, group);
  const valued = GLOBALS.filter(({ takes }) => takes !== "nothing")
    .flatMap(({ name, short }) => [`--${name}`, ...short ? [`-${short}`] : []]);
  return { nodes: [...nodes.values()], valued };
}

/** The verb that prints one shell's script. `install` is the line that puts it to use. */
export function completion(
  shell: string,
  install: string,
  script: (tree: Tree) => string,
): Command {
  return command({
    summary: `Print the completions for ${shell}`,
    scope: "none",
    action: "read",
    examples: [`completion ${shell}`],
    async run(_, { program }): Promise<Reading> {
      const [first, ...rest] = script(await loadTree(program.nouns)).split("\n");
      // zsh looks for its `#compdef` on the first line.
      return {
        verbatim: [first, `# To install: ${install}`, ...rest].join("\n"),
        about: { shell },
      };
    },
  });
}

/** A text as one word of bash or zsh. */
export function quote(text: string): string {
  return `'${text.replaceAll("'", `'\\''`)}'`;
}
