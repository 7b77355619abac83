import { codeOf, type Dialect, type Fields } from "../core/mod.ts";
import type { Jq } from "./jq.ts";
import type { Step } from "./select.ts";

// Which fields an answer will show. A verb asks before its first request, when the rest of `render`
// is not loaded yet.

/** All that the caller has said of which fields are wanted. */
export interface Choice extends Columns {
  query: JqQuery | undefined;
  isList: boolean;
  /** `--limit 0`. */
  countOnly: boolean;
}

/** The fields that will be rendered of a row with these picks. `-q` needs only those it names. */
export function showing(picks: readonly string[], style: Choice): ReadonlySet<string> {
  const { query, table, dialect, countOnly } = style;
  const usual = countOnly ? [] : chosen(picks, style);
  if (!query || !table || style.only.length) return new Set(usual);
  // A pick may also be a part beside the row, whose own keys are then no fields of the row.
  const named = namesIn(query).flatMap((key) =>
    dialect.field(table, key) ?? picks.filter((one) => one === key)
  );
  if (!("jq" in query)) return new Set(named.length ? named.slice(0, 1) : usual);
  // A list chooses its route by these, and with it what each row has for free.
  return new Set([...named, ...style.isList || looksAtAll(query, false, style) ? usual : []]);
}

/** The caller's choice of columns, which applies to the rows of the verb's own table. */
export interface Columns {
  table: Fields<never> | undefined;
  fields: readonly string[];
  only: readonly string[];
  dialect: Dialect;
}

/** The fields that TOON shows of a row with these picks. */
export function chosen(picks: readonly string[], { fields, only }: Columns): string[] {
  return [...new Set([...(only.length ? only : picks), ...fields])];
}

/** jq's words that only choose, order or gather values, and so pass an unread field on whole. */
const PASSES_ON = new RegExp(
  "^(select|map|length|has|keys|not|and|or|if|then|elif|else|end|true|false|null|empty|first|last|" +
    "limit|reverse|sort|unique|add|join|min|max|[a-z]+_by|@[ct]sv)$",
);

/** What makes a key of a string or of an object's own key: `.[$key]`, `has("a")`, `contains({a: 1})`. */
const INDIRECT =
  /\.\s*"|[\w.\])"?]\[(?![-\d:]*\])|[{,]\s*""\s*[,}]|\bas\s*[[{]|\b(contains|inside)\((?!")|\b(has|in|\w*paths?|\w+_entries|keys\w*|tostream)\b/;

/** The names by which a query may reach a field or a part. */
export function namesIn(query: JqQuery): string[] {
  if ("steps" in query) return query.steps.filter((step) => typeof step === "string");
  const code = codeOf(query.text);
  const naming = INDIRECT.test(code) ? query.text : code.replace(/[{,]\s*\w+\s*:/g, ",");
  return [...new Set(naming.match(/[a-z_]\w*/gi))];
}

/** Whether a program may depend on fields that it does not name. In doubt, it does. */
export function looksAtAll(
  { text }: JqQuery,
  isList: boolean,
  { table, dialect }: Columns,
): boolean {
  const isField = (key: string): boolean => Boolean(table && dialect.field(table, key));
  // What a field is piped into sees only that field.
  const code = codeOf(text)
    .replace(/\.(\w+)(\[\])?(\s*\|\s*@?\w+)+/g, (all, key) => isField(key) ? `.${key}` : all);
  // A list's first `.[]` gives its rows. Any later one may give a row's values.
  const rest = isList ? code.replace(/(?<![\w\])])\.\[-?[\d:]*\]|\bmap\(/, "") : code;
  const words = rest.match(/(?<![.\w])@?[a-z_]\w*\b(?!\s*:)/gi) ?? [];
  return /\$|\.(?![\w"])|(?<!\w)\[\]|\[\(/.test(rest) ||
    (!isList && /^[\s[(]*(map|add)\b/.test(rest)) ||
    words.some((word) => !PASSES_ON.test(word) && !isField(word));
}

// `-q`: a plain path is followed field by field, and any other program is given to jq.

/** What `-q` was given. */
export type JqQuery = { text: string; steps: readonly Step[] } | { text: string; jq: Jq };
