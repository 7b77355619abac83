import { type Command, fieldName, globalFlags, splitNames } from "../core/mod.ts";
import { type Split, splitArgv } from "./argv.ts";

/** Names with commas between them. A number, a URL or a path is none. */
const FIELD_LIST = /^\s*[a-z_]\w*\s*(,\s*\w*\s*)*$/i;

const SWITCH_VALUE = /^\s*(true|yes|on|1|false|no|off|0)\s*$/i;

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
  return !isFreeText || fieldName(command.fields, word) !== undefined;
}

/** Reads gh's `--json a,b` and `--json=a,b`, which are `--json --only a,b` in gh's shape. */
export function takeJsonFields(argv: readonly string[], command: Command, split: Split): void {
  const json = split.flags.get("json");
  if (!json) return;
  const lists = json.values.filter((value) =>
    value.trim() && !SWITCH_VALUE.test(value) && (command.fields || value.includes(","))
  );
  json.values = json.values.map((value) => lists.includes(value) ? "true" : value);
  const word = argv[argv.indexOf("--json") + 1];
  const at = argv.includes("--json") ? split.positionals.lastIndexOf(word) : -1;
  if (at >= 0 && !split.loose && namesFields(word, command, split)) {
    lists.push(...split.positionals.splice(at, 1));
  }
  if (!lists.length) return;
  split.jsonFields = splitNames(lists);
  const values = [...split.flags.get("only")?.values ?? [], ...lists];
  split.flags.set("only", { values, files: [], dangling: false });
}

/** Whether a line that names no verb seems to ask for a bare value. */
export function seemsToWantValue(argv: readonly string[]): boolean {
  const { flags, positionals } = splitArgv(argv, globalFlags);
  const word = argv[argv.indexOf("--json") + 1];
  return flags.has("jq") || flags.has("json") &&
      (positionals.indexOf(word) > 1 && FIELD_LIST.test(word) ||
        flags.get("json")!.values.some((value) => !SWITCH_VALUE.test(value)));
}
