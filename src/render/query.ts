import {
  type Answer,
  AxiError,
  beforeKey,
  type Counted,
  type Data,
  type Fields,
  isList,
  isRecord,
  type Json,
  readsKey,
  Row,
  Shown,
  Unseen,
  type Value,
} from "../core/mod.ts";
import { escapeLeftRaw, printable, toJson } from "./escape.ts";
import type { Jq } from "./jq.ts";
import { resolve, type View } from "./resolve.ts";
import { select, type Step } from "./select.ts";
import { type Choice, type JqQuery, looksAtAll, namesIn } from "./showing.ts";

/** The two things that a query can start from. */
interface Roots {
  document: Value;
  /** The block under which TOON shows the document, which a path may start with. */
  block?: string;
  /** The bare rows of a list, which is what `.[]`, `map` and `length` mean. */
  rows?: Value;
  /** The document is the server's own JSON, and has no fields to compute. */
  isPlain: boolean;
}

/** What a query prints, and the same as data: one value, or a list where there may be several. */
interface Selection {
  lines: string[];
  data: Json;
}

/** Stands for a field that would cost a request, until the program turns out to print it. */
const UNREAD = "\ue000unread";

/** The bare array that stands for an answer: a list's rows, or an entity's one list of `table`. */
export function bareRows(answer: Answer, table: Fields<never> | undefined): Value | undefined {
  if ("rows" in answer) return answer.rows;
  if (!("data" in answer) || answer.data instanceof Row || !table) return undefined;
  const parts = Object.values(answer.data);
  // A part that was not seen may be another list, and must not change the answer's shape.
  if (parts.some((one) => one instanceof Unseen)) return undefined;
  const lists = parts.map((one) => one instanceof Shown ? one.typed : one)
    .filter((one) => isList(one) && one.every((row) => row instanceof Row && row.table === table));
  return lists.length === 1 ? lists[0] : undefined;
}

/** Whether a program reads a key anywhere, also after it has gone through another part's items. */
function namesKey(program: string, key: string): boolean {
  return beforeKey(program, [key]) !== undefined;
}

const MORE_ROWS = "raise --limit, or add --full";

/** Whether a step goes through every item of a list, or counts from its end. */
function isAcross(step: Step): boolean {
  return step === null || Number(step) < 0;
}

/** A bare value has no count line, so this says where it comes from only the first rows of a list. */
export function unseenRows(
  answer: Answer,
  { query, hasLimit, countOnly }: Choice & { hasLimit: boolean },
): string[] {
  if (!query || (hasLimit && !countOnly)) return [];
  const isOneList = "rows" in answer;
  const readsAll = ({ block }: Counted): boolean => {
    if ("jq" in query) {
      // Once a program is among the rows, a total may be a row's own, as in `.checks.total`.
      if (!("data" in answer)) return !readsKey(query.text.split("[]")[0], ["total"]);
      // A program that names no part may go through all of them.
      return !readsKey(query.text, Object.keys(answer.data)) || namesKey(query.text, block);
    }
    const [first, second = null] = query.steps;
    return first === block ? isAcross(second) : isOneList && (first === "count" || isAcross(first));
  };
  const lists: readonly Counted[] = isOneList ? [answer] : "data" in answer && answer.lists || [];
  return lists.filter(readsAll).flatMap(({ rows: { length }, total, forMore }) =>
    (total === undefined ? length > 0 : total > length)
      ? `-q saw only ${length} of ${total ?? "the"} rows: ${forMore ?? MORE_ROWS}`
      : []
  );
}

function ownLine(value: Json, json = toJson(value)): string {
  return typeof value === "string" ? printable(value) : escapeLeftRaw(json);
}

/** In a reply of `api`, null is an empty line, as it is from `gh api`. */
function lineFor({ isPlain }: Roots): typeof ownLine {
  return (value, json) => isPlain && value === null ? "" : ownLine(value, json);
}

/** gh prints null as an empty line, and a fraction with two decimals. */
function ghLine(value: Json, json: string, isRaw: boolean): string {
  if (typeof value === "number" && !Number.isInteger(value)) return value.toFixed(2);
  if (isRaw && typeof value === "string") return value;
  return value === null ? "" : ownLine(value, json);
}

function selectionOf(outputs: string[], line: (value: Json, json: string) => string): Selection {
  const values = outputs.map((json): Json => JSON.parse(json));
  return {
    lines: values.map((value, at) => line(value, outputs[at])),
    data: values.length === 1 ? values[0] : values,
  };
}

function rootFor({ text }: JqQuery, { document, rows, block }: Roots): Value {
  if (rows === undefined || document instanceof Row) return rows ?? document;
  const keys = [...Object.keys(document as Data), ...block ? [block] : []];
  return /^\s*(keys|has|to_entries)\b/.test(text) || readsKey(text, keys) ? document : rows;
}

/** A program may start with the block that TOON shows, as a path may. */
function underBlock(json: unknown, { text }: JqQuery, { block }: Roots): unknown {
  return block && isRecord(json) && namesKey(text, block) && json[block] === undefined
    ? { ...json, [block]: json }
    : json;
}

/**
 * Runs a program on tea-axi's own document. Of the fields that cost requests it reads those that
 * the program names, and the others that `--json` would have only if the program prints them.
 */
async function runOnOwn(query: JqQuery & { jq: Jq }, roots: Roots, view: View): Promise<Selection> {
  const root = rootFor(query, roots);
  const words = namesIn(query);
  const keys = query.text.match(/(?<=\.)[a-z_]\w*|(?<=[{,]\s*)[a-z_]\w*(?=\s*[,}])/gi) ?? [];
  const tables = new Map<Fields<never>, [key: string, name: string][]>();
  const named = (table: Fields<never>): [string, string][] => {
    const found = tables.get(table) ?? words.flatMap((word): [string, string][] => {
      const isKey = Object.hasOwn(table, word) || (keys as string[]).includes(word);
      const name = isKey && view.dialect.field(table, word);
      return name ? [[word, name]] : [];
    });
    tables.set(table, found);
    return found;
  };
  const attempt = async (unread: string | undefined): Promise<string[]> => {
    const json = roots.isPlain ? root : await resolve(root, { ...view, named, unread });
    return await query.jq.run(JSON.stringify(underBlock(json, query, roots) ?? null), false);
  };
  const outputs = await attempt(looksAtAll(query, root === roots.rows, view) ? undefined : UNREAD);
  const isWhole = !outputs.some((json) => json.includes(UNREAD));
  return selectionOf(isWhole ? outputs : await attempt(undefined), lineFor(roots));
}

/** Answers `-q` from tea-axi's own document, where a missing field on a path is `NOT_FOUND`. */
async function queryOwn(query: JqQuery, roots: Roots, view: View): Promise<Selection> {
  if ("jq" in query) return await runOnOwn(query, roots, view);
  const { steps, text } = query;
  const root = steps.length > 0 && typeof steps[0] !== "string" && roots.rows || roots.document;
  const found = await select(
    root,
    steps,
    text,
    roots.block,
    view.dialect,
    (row) => resolve(row, view),
  );
  const values = await Promise.all(found.map(async (value) => await resolve(value, view) ?? null));
  return {
    lines: values.map((value) => lineFor(roots)(value)),
    data: steps.includes(null) ? values : values[0],
  };
}

/** One step of a path as jq takes it: what is missing is null, and what has no parts is an error. */
function stepInto(value: Json, step: Step): Json[] {
  if (step === null && (isList(value) || isRecord(value))) return Object.values(value) as Json[];
  if (step !== null && value === null) return [null];
  if (typeof step === "number" && isList(value)) return [value.at(step) ?? null];
  if (typeof step === "string" && isRecord(value)) {
    return [Object.hasOwn(value, step) ? value[step] as Json ?? null : null];
  }
  const kind = value === null ? "null" : isList(value) ? "array" : typeof value;
  const cause = step === null
    ? `iterate over ${kind}`
    : `index ${kind} with ${JSON.stringify(step)}`;
  throw new AxiError("UNKNOWN", `The jq program failed: Cannot ${cause}`);
}

function withSortedKeys(_: string, value: unknown): unknown {
  if (!isRecord(value) || (JSON as { isRawJSON?(one: unknown): boolean }).isRawJSON?.(value)) {
    return value;
  }
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => a < b ? -1 : 1));
}

/** Answers `-q` as gh's `--jq` does. With `isRaw`, control codes in a text are printed as they are. */
async function queryAsGh(
  query: JqQuery,
  document: Json,
  isRaw: boolean,
): Promise<Selection> {
  const line = (value: Json, json: string): string => ghLine(value, json, isRaw);
  if ("jq" in query) return selectionOf(await query.jq.run(JSON.stringify(document), true), line);
  const values = query.steps.reduce<Json[]>(
    (found, step) => found.flatMap((value) => stepInto(value, step)),
    [document],
  );
  const { lines } = selectionOf(values.map((value) => JSON.stringify(value, withSortedKeys)), line);
  return { lines, data: query.steps.includes(null) ? values : values[0] };
}

/** A part that the caller names must not pass for null where it could not be seen. */
function checkSeen(names: readonly string[], value: Value): void {
  if (typeof value !== "object" || value === null || value instanceof Shown) return;
  for (const [key, part] of Object.entries(value instanceof Row ? value.also : value)) {
    if (part instanceof Unseen && names.includes(key)) throw part.refusal;
    checkSeen(names, part);
  }
}

/** What `-q` makes of an answer, whose typed form is `document`. */
export function selection(
  query: JqQuery,
  answer: Answer,
  document: Value,
  view: View,
  isRaw: boolean,
): Promise<Selection> {
  if ("json" in answer && answer.asGh) return queryAsGh(query, answer.json, isRaw);
  if (!("json" in answer)) checkSeen(namesIn(query), document);
  const block = "data" in answer ? answer.block : undefined;
  const rows = bareRows(answer, view.table);
  return queryOwn(query, { document, rows, block, isPlain: "json" in answer }, view);
}
