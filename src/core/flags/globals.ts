import { classesOf, type Command, type GlobalKey, type Params } from "../command.ts";
import { invalid, quoted } from "../error.ts";
import { fieldName, type Fields } from "../field.ts";
import { note } from "../hint.ts";
import { splitNames, unknownName } from "../text/names.ts";
import { choice, integer, names, type Param, single, text, toggle, word } from "./param.ts";
import { parsePlace } from "../place.ts";

const LONGEST_WAIT = 24 * 3600;

/** The flags that verbs share; `sharedParams` says which a verb takes. A verb's own flag of the same name or letter wins. */
export const globalFlags = {
  repo: single(
    "The repository; by default the checkout's",
    { type: "string" },
    { short: "r", aliases: ["R"], label: "owner/name" },
    (value, { name }) => parsePlace(value, name),
  ),
  login: word("The tea login to use", { short: "l" }),
  hostname: word("Use the login of this host", { label: "host" }),
  remote: word("Take the repository from this Git remote"),
  json: toggle("Print one typed, uncut JSON document"),
  format: choice("Output format", ["toon", "json", "text"]),
  jq: text("Run jq on the JSON, and print bare values", { short: "q", label: "program" }),
  full: toggle("Cut nothing, and lift a list's default limit"),
  page: integer("Show this page of a long answer", { label: "k", min: 1 }),
  timeout: single(
    "Deadline of a request (30), or of a wait (600)",
    { type: "integer" },
    { label: "seconds" },
    (value, { name }) => {
      const [, amount, unit] = /^(\d+(?:\.\d+)?)([sm]?)$/.exec(value.trim()) ?? [];
      const seconds = Number(amount) * (unit === "m" ? 60 : 1);
      if (seconds > 0 && seconds <= LONGEST_WAIT) return seconds;
      throw invalid(`${name} must be seconds, above 0 and up to a day, not ${quoted(value)}`);
    },
  ),
  dryRun: toggle("Print the requests that a write would send"),
  yes: toggle("Accepted on writes: tea-axi never prompts", { short: "y", hidden: true }),
  help: toggle("Show help", { short: "h" }),
  version: toggle("Print the version", { short: "v", aliases: ["V"] }),
} satisfies Params;

function columns(help: string, table: Fields<never>): Param<readonly string[]> {
  const base = names(help, { label: "a,b" });
  return {
    ...base,
    read: async (values, source) =>
      splitNames(await base.read(values, source)).map((given) => {
        const known = Object.keys(table);
        const name = fieldName(table, given);
        if (name) return name;
        const { message, help } = unknownName("field", given, known);
        const near = help.filter((line) => line.kind === "note" && line.text.startsWith("Did"));
        throw invalid(message, ...near, note(`Valid: ${known.join(", ")}`));
      }),
  };
}

/** `--fields` and `--only`, for a verb that has a field table. */
export function columnFlags({ fields }: Command): Params {
  if (!fields) return {};
  return {
    fields: columns("Add these fields", fields),
    only: columns("Print just these fields", fields),
  };
}

interface Rule {
  fits(command: Command): boolean;
  /** Why a verb that it does not fit has no use for the flag. */
  otherwise: string;
}

const ASKS_SERVER: Rule = { fits: ({ scope }) => scope !== "none", otherwise: "it asks no server" };

const WRITES: Rule = {
  fits: (command) => classesOf(command).some((one) => one !== "read"),
  otherwise: "it only reads",
};

const PRINTS: Rule = { fits: () => true, otherwise: "its output has one form" };

const RULES: Readonly<Record<GlobalKey, Rule>> = {
  repo: {
    fits: ({ scope }) => scope === "repo" || scope === "either",
    otherwise: "it is not about one repository",
  },
  login: ASKS_SERVER,
  hostname: ASKS_SERVER,
  remote: ASKS_SERVER,
  timeout: ASKS_SERVER,
  json: PRINTS,
  format: PRINTS,
  jq: PRINTS,
  full: {
    fits: (command) =>
      Boolean(command.flags?.limit) ||
      (ASKS_SERVER.fits(command) && classesOf(command).includes("read")),
    otherwise: "it cuts nothing",
  },
  page: {
    fits: (command) => ASKS_SERVER.fits(command) && classesOf(command).includes("read"),
    otherwise: "its answer has no pages",
  },
  dryRun: WRITES,
  yes: WRITES,
};

/** Why a verb does not take a global flag. */
export function whyIdle({ scope }: Command, key: GlobalKey): string {
  return (key === "repo" && scope === "none" ? ASKS_SERVER : RULES[key]).otherwise;
}

/** The flags that a verb has without declaring them. With no verb, they are all the global ones. */
export function sharedParams(command: Command | undefined): Params {
  if (!command) return globalFlags;
  const takes = (key: GlobalKey): boolean =>
    !command.flags?.[key] && (command.takes?.[key] ?? RULES[key]?.fits(command) ?? true);
  const all: Params = { ...globalFlags, ...columnFlags(command) };
  return Object.fromEntries(Object.entries(all).filter(([key]) => takes(key as GlobalKey)));
}

/** The flags that a verb takes, and the global ones that it refuses by name. */
export function knownFlags(command: Command | undefined): Params {
  const taken = flagsOf(command);
  const idle = Object.entries(globalFlags).filter(([key]) => !taken[key]);
  return { ...Object.fromEntries(idle), ...taken };
}

/** Every flag that a verb takes. */
export function flagsOf(command: Command | undefined): Params {
  return { ...sharedParams(command), ...command?.flags };
}
