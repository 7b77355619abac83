import {
  type Answer,
  choice,
  type Context,
  fromHome,
  hint,
  homeOf,
  isRecord,
  note,
  type Param,
  readText,
  shown,
  slot,
  unlessThrown,
} from "../../core/mod.ts";

const AGENTS = ["claude", "codex", "opencode"] as const;

export type Agent = typeof AGENTS[number];

export function agentFlag(): Param<Agent | undefined> {
  return choice("The agent host; all by default", AGENTS, { short: "a" });
}

/** The folders in which hosts keep their settings. */
export interface Folders {
  home: string;
  config: string;
  project: string;
}

export function foldersOf({ host, checkout }: Context): Folders {
  const home = homeOf(host) || "~";
  const config = host.env("XDG_CONFIG_HOME") ?? `${home}/.config`;
  return { home, config, project: checkout?.root ?? host.cwd };
}

/** What one host needs, and how to tell that it has it. */
export interface Recipe {
  /** The first is where the snippet goes. The host reads the others too. */
  files(folders: Folders): string[];
  snippet: string;
  /** Whether a file's text already has the snippet, in any wording. */
  isIn(text: string, folders: Folders): boolean;
  /** What else the user must do. */
  remark?: string;
}

/** What a JSON text holds at these keys. Undefined where it is not JSON. */
export function dig(text: string, ...keys: string[]): unknown {
  const json: unknown = unlessThrown(() => JSON.parse(text));
  return keys.reduce((value, key) => isRecord(value) ? value[key] : undefined, json);
}

/** A host's files are only searched. They may hold keys, so nothing of them is ever shown. */
export function advice(
  verb: string,
  recipes: Readonly<Record<Agent, Recipe>>,
  agent: Agent | undefined,
  context: Context,
  flags: readonly string[] = [],
): Answer {
  const { host } = context;
  const folders = foldersOf(context);
  const agents = agent ? [agent] : AGENTS;
  const rows = agents.map((name) => {
    const { files, snippet, isIn } = recipes[name];
    const found = files(folders).find((path) =>
      host.files.info(path)?.kind === "file" && isIn(readText(host.files, path) ?? "", folders)
    );
    const file = fromHome(host, found ?? files(folders)[0]);
    return {
      agent: name,
      file,
      installed: shown(Boolean(found), found ? "already" : "no"),
      snippet,
    };
  });
  const missing = rows.filter(({ installed }) => !installed.typed);
  const bare = ["setup", verb, "--agent", agent ?? slot("agent"), ...flags, "-q", ".snippet"];
  const remarks = missing.flatMap((row) => recipes[row.agent].remark ?? []);
  const hints = !missing.length ? [] : [
    note(["Nothing was changed: merge the snippet into its file", ...remarks].join(". ")),
    hint(bare, "for the bare snippet"),
  ];
  return agent
    ? { block: verb, data: rows[0], hints }
    : { block: verb, rows, total: rows.length, hints };
}
