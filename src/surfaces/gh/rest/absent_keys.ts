import { codeOf, isList, isRecord, type Json } from "../../../core/mod.ts";

/** Keys that GitHub leaves out too where they do not apply. */
const MAY_LACK = /^(in_reply_to_id|pull_request|previous_filename|patch|parent|submitted_at)$/;

const KEY_BELOW_KEY = /\.(\w+)\??(\[-?\d*\]\??(?:\s*\|\s*)?)?(?=\.(\w+))/g;

const MADE_BY_JQ = ["key", "value", "captures", "string"];

/** The keys that a jq program reads and that a reply lacks, with a warning where that is odd. */
export function absentKeys(program: string, json: Json): { absent: string[]; note?: string } {
  if (json === null || isList(json) && !json.length) return { absent: [] };
  const code = codeOf(program);
  const read = new Set(code.match(/(?<=\.)[a-z_]\w*|(?<=[{,]\s*)[a-z_]\w*(?=\s*[,}])/g));
  // The program's own keys count too, unless it takes the same name from the reply.
  const made = code.replace(/\b(\w+)\s*:\s*[\w.[\]]*\.\1\b/g, "").match(
    /\w+(?=\s*(:|[|+]?=(?!=)))/g,
  );
  const isReadFirst = (key: string): boolean =>
    new RegExp(`\\.${key}\\b[^]*\\b${key}\\s*:`).test(code);
  const present = new Set([...MADE_BY_JQ, ...made?.filter((key) => !isReadFirst(key)) ?? []]);
  const goesBelow = (key: string): boolean =>
    read.has(key) && new RegExp(`\\b${key}\\??\\s*([.[|)/]|as\\b)`).test(code);
  let isBlind = false;
  const roams = /\.\.|[.\]]\[\]|entries|map_values|recurse|paths/.test(
    code.replace(/^\W*\.\[\]/, isList(json) ? "" : "$&"),
  );
  const keysBelow = new Map<string, Set<string>>();
  /** Goes only where the program can: below the keys that it names, and into what it iterates over. */
  function visit(value: Json, isIterated: boolean, parent = ""): void {
    if (isList(value)) return value.forEach((one) => visit(one, false, `${parent}[]`));
    for (const [key, inner] of Object.entries(isRecord(value) ? value : {})) {
      if (inner === undefined) continue;
      present.add(key);
      keysBelow.set(parent, (keysBelow.get(parent) ?? new Set<string>()).add(key));
      // What would stand below an empty list or a null cannot be known.
      if ((inner === null || isList(inner) && !inner.length) && goesBelow(key)) {
        isBlind = true;
        const paths = code.match(new RegExp(`\\.${key}\\b[\\w.[\\]?]*`, "g"));
        String(paths).match(/\w+/g)?.forEach((below) => present.add(below));
      }
      if (roams || isIterated || read.has(key)) visit(inner as Json, code.includes(`${key}[`), key);
    }
  }
  visit(json, false);
  // An item's own `number` does not stand for that of its milestone.
  const misplaced = [...code.matchAll(KEY_BELOW_KEY)].filter(([, parent, each, key]) =>
    keysBelow.get(each ? `${parent}[]` : parent)?.has(key) === false && !made?.includes(parent) &&
    !MADE_BY_JQ.includes(key)
  ).map(([, , , key]) => key);
  const absent = [...read].filter((key) => !present.has(key) || misplaced.includes(key));
  const odd = isBlind ? [] : absent.filter((key) => !MAY_LACK.test(key));
  return { absent, note: odd.length ? `The server's reply has no ${odd.join(", ")}` : undefined };
}
