import { type Command, splitNames, switchValue } from "../core/mod.ts";
import type { Projection } from "../surfaces/gh/json/mod.ts";
import { ghDialect, wantsEveryCheck } from "../surfaces/gh/names.ts";
import type { Line, Split } from "./argv.ts";

/** Names with commas between them. A number, a URL or a path is none. */
const FIELD_LIST = /^\s*[a-z_]\w*\s*(,\s*\w*\s*)*$/i;

/** Whether the word after `--json` names fields, and is no argument. */
function namesFields(word: string, command: Command, { positionals }: Split): boolean {
  const args = Object.values(command.args ?? {});
  const needed = args.filter((param) => param.required).length;
  if (positionals.length <= needed || !FIELD_LIST.test(word)) return false;
  // A misspelt field must never be taken for a branch.
  const isTarget = args.some(({ refers, label }) => refers && label !== "query");
  if (isTarget) return command.fields ? true : args.length === 1;
  if (!command.fields) return !args.length;
  const isFreeText = args.length > 0 && positionals.length === 1 && !/,|[a-z][A-Z]/.test(word);
  return !isFreeText || ghDialect.field(command.fields, word) !== undefined;
}

/** Reads gh's `--json a,b` and `--json=a,b`, which ask for gh's own document. */
export function takeJsonFields(argv: readonly string[], command: Command, split: Split): void {
  const json = split.flags.get("json");
  if (!json) return;
  const lists = json.values.filter((value) =>
    value.trim() && switchValue(value) === undefined && (command.fields || value.includes(","))
  );
  json.values = json.values.map((value) => lists.includes(value) ? "true" : value);
  const word = argv[argv.indexOf("--json") + 1];
  const at = argv.includes("--json") ? split.positionals.lastIndexOf(word) : -1;
  if (at >= 0 && !split.loose && namesFields(word, command, split)) {
    lists.push(...split.positionals.splice(at, 1));
  }
  if (lists.length) split.jsonFields = splitNames(lists);
}

/**
 * Respells gh's names of fields as ours. For `--json a,b` it gives the projection, and tells the
 * verb which fields will be wanted.
 */
export async function takeGhNames(
  { words, command, split }: Line,
): Promise<Projection | undefined> {
  const { flags, jsonFields } = split;
  const table = command.fields;
  if (!table || split.loose) return undefined;
  const set = (key: string, values: string[]): unknown =>
    flags.set(key, { files: [], dangling: false, ...flags.get(key), values });
  const typed = (key: string): string[] => flags.get(key)?.values ?? [];
  const keys = jsonFields && [...jsonFields, ...splitNames([...typed("only"), ...typed("fields")])];
  for (const key of ["fields", "only"].filter((key) => flags.has(key))) {
    const respell = (name: string): string => ghDialect.field(table, name) ?? name;
    set(key, typed(key).map((value) => value.split(",").map(respell).join(",")));
  }
  if (command.flags?.all && wantsEveryCheck(words, Boolean(keys), typed("jq")[0])) {
    set("all", ["true"]);
  }
  if (!keys) return undefined;
  const projection = await (await import("../surfaces/gh/json/mod.ts")).projectionOf(
    words,
    table,
    keys,
  );
  flags.delete("fields");
  set("only", projection.fields);
  return projection;
}

/** Whether a line that names no verb seems to ask for a bare value. */
export function seemsToWantValue(argv: readonly string[], { flags, positionals }: Split): boolean {
  const word = argv[argv.indexOf("--json") + 1];
  return flags.has("jq") || flags.has("json") &&
      (positionals.indexOf(word) > 1 && FIELD_LIST.test(word) ||
        flags.get("json")!.values.some((value) => switchValue(value) === undefined));
}
