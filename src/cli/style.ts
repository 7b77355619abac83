import { flagsOf, type Host, invalid, knownFlags, sameName } from "../core/mod.ts";
import type { Format, Style } from "../render/mod.ts";
import { parsePath } from "../render/select.ts";
import type { JqQuery } from "../render/showing.ts";
import { ghDialect } from "../surfaces/gh/names.ts";
import { isOn, type Line, type Split, withoutFlags } from "./argv.ts";
import type { Input } from "./input.ts";

const JQ_SECONDS = 30;

/** The format of an error, which may come before any flag is checked. */
export function formatOf(split: Split): Format {
  const isJson = split.flags.get("format")?.values.some((value) => sameName(value, "json"));
  return isJson || isOn(split, "json") ? "json" : "toon";
}

export function styleOf({ argv, command, split }: Line, input: Input, now: number): Style {
  const { json, format, jq, full, page, dryRun, fields = [], only = [] } = input.globals;
  if (json && format && format !== "json") throw invalid(`--json and --format ${format} disagree`);
  const repeatable = (command.actionFor?.(input.own) ?? command.action) === "read";
  const hasLimit = split.flags.has("limit");
  if (page !== undefined && !repeatable) {
    throw invalid("--page is for reads: this call would write again");
  }
  if (page !== undefined && (full || hasLimit || json || format === "json" || jq !== undefined)) {
    throw invalid("--page does not go with --full, --limit, --json or -q, which print one page");
  }
  return {
    // A hint names another page, or lifts the bound.
    argv: page === undefined ? argv : withoutFlags(argv, knownFlags(command), ["page"]),
    format: json ? "json" : format ?? "toon",
    query: undefined,
    isRaw: false,
    dialect: ghDialect,
    table: command.fields,
    fields,
    only,
    full,
    isList: "limit" in input.own,
    countOnly: input.own.limit === 0,
    repeatable,
    rest: repeatable && flagsOf(command).page ? "page" : repeatable || dryRun ? "json" : "none",
    page,
    hasLimit,
    now,
  };
}

/** A plain path needs no jq. Any other program starts it at once, so that it loads while tea runs. */
export async function queryOf({ globals }: Input, host: Host): Promise<JqQuery | undefined> {
  const { jq: text, timeout = JQ_SECONDS } = globals;
  if (text === undefined) return undefined;
  const steps = parsePath(text);
  if (steps) return { text, steps };
  return { text, jq: new (await import("../render/jq.ts")).Jq(text, timeout, host.signal) };
}
