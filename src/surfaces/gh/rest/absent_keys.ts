import { codeOf, isList, isRecord, type Json } from "../../../core/mod.ts";

/** Keys that GitHub leaves out too where they do not apply, and those that jq makes itself. */
const MAY_LACK =
  /^(in_reply_to_id|pull_request|previous_filename|patch|key|value|captures|string|parent)$/;

/** The keys that a jq program reads and that are nowhere in a reply, where it could tell. */
function absentKeys(program: string, json: Json): string[] {
  const code = codeOf(program);
  const read = new Set(code.match(/(?<=\.)[a-z_]\w*|(?<=[{,]\s*)[a-z_]\w*(?=\s*[,}])/g));
  // The program's own keys count too, unless it takes the same name from the reply.
  const made = code.replace(/\b(\w+)\s*:\s*[\w.[\]]*\.\1\b/g, "").match(
    /\w+(?=\s*(:|[|+]?=(?!=)))/g,
  );
  const isReadFirst = (key: string): boolean =>
    new RegExp(`\\.${key}\\b[^]*\\b${key}\\s*:`).test(code);
  const present = new Set<string>(made?.filter((key) => !isReadFirst(key)));
  let isBlind = isList(json) && !json.length;
  const roams = /\.\.|[.\]]\[\]|entries|map_values|recurse|paths/.test(
    code.replace(/^\W*\.\[\]/, isList(json) ? "" : "$&"),
  );
  /** Goes only where the program can: below the keys that it names, and into what it iterates over. */
  function visit(value: Json, isIterated: boolean): void {
    if (isList(value)) return value.forEach((one) => visit(one, false));
    for (const [key, inner] of Object.entries(isRecord(value) ? value : {})) {
      if (inner === undefined) continue;
      present.add(key);
      // What would stand below an empty list or a null cannot be known.
      isBlind ||= read.has(key) && (inner === null || isList(inner) && !inner.length);
      if (roams || isIterated || read.has(key)) visit(inner as Json, code.includes(`${key}[`));
    }
  }
  visit(json, false);
  return isBlind || json === null
    ? []
    : [...read].filter((key) => !present.has(key) && !MAY_LACK.test(key));
}

export const ABSENCE = "The server's reply has no";

/** The warning about those keys, if there are any. */
export function absenceNote(program: string, json: Json): string | undefined {
  const absent = absentKeys(program, json);
  return absent.length ? `${ABSENCE} ${absent.join(", ")}` : undefined;
}
