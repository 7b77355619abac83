import {
  again,
  type Answer,
  type AxiError,
  type Data,
  type Document,
  type Entity,
  fieldName,
  type Hint,
  invalid,
  isRecord,
  type Json,
  type List,
  note,
  Row,
  type Value,
} from "../core/mod.ts";
import { blockText, takeBlocks, wholeBlock } from "./blocks.ts";
import { type Bound, bounded, boundedError, withoutPage } from "./bound.ts";
import { escapeLeftRaw, printable } from "./escape.ts";
import { type Call, helpBlock, helpLines } from "./help.ts";
import { chosen, type Columns, compact, resolve, type View } from "./resolve.ts";
import { select, type Step } from "./select.ts";
import { toText } from "./text.ts";
import { toToon } from "./toon.ts";

export { type Call, helpLines } from "./help.ts";
export { parsePath, type Step } from "./select.ts";

export type Format = "toon" | "json" | "text";

/** How the caller wants the answer. */
export interface Style extends Columns, Bound {
  format: Format;
  path: { text: string; steps: readonly Step[] } | undefined;
  full: boolean;
  /** Whether `--limit` was typed, which lifts the bound on an answer's size as `--full` does. */
  hasLimit: boolean;
  /** `--limit 0`. */
  countOnly: boolean;
  /** Whether the call may be repeated to see what was cut. */
  repeatable: boolean;
  now: number;
}

export interface Rendered {
  stdout: string;
  /** The bytes that `stdout` was decoded from, where they must be printed exactly. */
  bytes?: Uint8Array;
  /** What was printed before the help, as data. */
  data: Json;
  help: string[];
}

type Structured = Entity | List | Document;

/** An entity with what stands beside it, as one object. */
export function merged({ data, beside }: Pick<Entity, "data" | "beside">): Data | Row {
  if (!(data instanceof Row)) return { ...data, ...beside };
  const { table, picks, names, value, isFetched, also } = data;
  return new Row(table, picks, names, value, isFetched, { ...also, ...beside });
}

/** The fields that will be rendered of a row with these picks. `-q` needs only the one it names. */
export function showing(picks: readonly string[], style: Style): ReadonlySet<string> {
  const named = style.path?.steps.flatMap((step) =>
    typeof step === "string" && style.table ? fieldName(style.table, step) ?? [] : []
  );
  return new Set(named?.length ? named.slice(0, 1) : style.countOnly ? [] : chosen(picks, style));
}

function warning({ warnings = [] }: Answer): Data {
  return { warning: warnings.length ? warnings.join("; ") : undefined };
}

function typedDocument(answer: Structured): Value {
  if ("json" in answer) return answer.json;
  const beside = { ...answer.beside, ...warning(answer) };
  if ("data" in answer) return merged({ data: answer.data, beside });
  const { block, rows, total } = answer;
  return { count: rows.length, total: total ?? null, ...beside, [block]: rows };
}

function countLine({ rows: { length }, total }: List): string | number {
  if (total === undefined) return length ? `${length} (showing first ${length})` : 0;
  return total > length ? `${length} of ${total} total` : length;
}

function briefDocument(answer: Structured): Value {
  if ("json" in answer) return { ...answer.brief, ...warning(answer) };
  if ("rows" in answer) {
    const rows = answer.rows.length ? answer.rows : undefined;
    return { count: countLine(answer), ...answer.beside, [answer.block]: rows, ...warning(answer) };
  }
  const beside = { ...answer.beside, ...warning(answer) };
  return answer.block ? { [answer.block]: answer.data, ...beside } : merged({ ...answer, beside });
}

function toJson(data: Json): string {
  return escapeLeftRaw(JSON.stringify(data));
}

/** gh prints a list as a bare array, so its users write `.[].number`. */
function bareRows(answer: Structured): Value | undefined {
  return "rows" in answer ? answer.rows : "data" in answer ? answer.asList : undefined;
}

async function renderPath(
  answer: Structured,
  { text, steps }: NonNullable<Style["path"]>,
  view: View,
): Promise<Rendered> {
  const rows = steps.length > 0 && typeof steps[0] !== "string" ? bareRows(answer) : undefined;
  const block = "data" in answer ? answer.block : undefined;
  const found = await select(rows ?? typedDocument(answer), steps, text, block);
  const values = await Promise.all(found.map(async (value) => await resolve(value, view) ?? null));
  const lines = values.map((value) => typeof value === "string" ? printable(value) : toJson(value));
  const data = steps.includes(null) ? values : values[0];
  return { stdout: lines.map((line) => `${line}\n`).join(""), data, help: [] };
}

export async function render(answer: Answer, style: Style): Promise<Rendered> {
  const typed = style.format === "json" || style.path !== undefined;
  if ("verbatim" in answer) {
    const { verbatim: text, about, bytes } = answer;
    if (style.page !== undefined) throw invalid("This answer is printed whole, and has no --page");
    if (!typed || !about) return { stdout: text, ...bytes && { bytes }, data: null, help: [] };
    return await render({ data: { ...about, text } }, style);
  }
  let wasCut = false;
  const view: View = { ...style, typed, onCut: () => wasCut = true };
  if (style.path) return await renderPath(answer, style.path, view);
  if (typed) {
    const document = (style.keys && bareRows(answer)) ?? typedDocument(answer);
    const data = "json" in answer ? answer.json : await resolve(document, view) ?? null;
    return { stdout: `${toJson(data)}\n`, data, help: [] };
  }

  const taken = takeBlocks(await resolve(briefDocument(answer), view) ?? null);

  const narrowed = answer.narrowed || style.countOnly || style.only.length > 0;
  const hints = [
    wasCut && style.repeatable && again(["--full"], "for the whole text"),
    "rows" in answer && answer.rows.length > 0 && answer.total === undefined && !narrowed &&
    note("--limit 0 gives the total"),
    ...(narrowed ? [] : answer.hints ?? []),
  ].filter((hint): hint is Hint => Boolean(hint));
  const call = { ...style, argv: withoutPage(style) };
  const encode = style.format === "text" ? toText : toToon;
  const whole = { data: compact(taken.data), blocks: taken.blocks, help: helpLines(hints, call) };
  const { data, blocks, help } = style.full || style.hasLimit
    ? { ...whole, blocks: whole.blocks.map(wholeBlock) }
    : bounded({ ...whole, list: "rows" in answer ? answer : undefined }, call, encode);
  const body = encode(data);
  const lines = blocks.map(blockText).join("");
  const stdout = `${body}${lines && !body ? "" : "\n"}${lines}${helpBlock(help)}`;
  const texts = Object.fromEntries(blocks.map(({ name, text }) => [name, text]));
  return { stdout, data: isRecord(data) ? { ...data, ...texts } : data, help };
}

export function renderError(error: AxiError, format: Format, call: Call): Rendered {
  const whole = { message: error.message, help: helpLines(error.help, call) };
  const { message, help } = format === "json" ? whole : boundedError(whole.message, whole.help);
  const data = { error: message, code: error.code };
  if (format === "json") return { stdout: `${toJson({ ...data, help })}\n`, data, help };
  return { stdout: `${toToon(data)}\n${helpBlock(help)}`, data, help };
}
