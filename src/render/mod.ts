import {
  again,
  type Answer,
  type AxiError,
  beforeDashes,
  type Data,
  type Document,
  type Entity,
  type Hint,
  invalid,
  isRecord,
  type Json,
  type List,
  merged,
  note,
  type Value,
} from "../core/mod.ts";
import { blockText, takeBlocks, wholeBlock } from "./blocks.ts";
import { type Bound, bounded, boundedError } from "./bound.ts";
import { toJson } from "./escape.ts";
import { type Call, helpBlock, helpLines } from "./help.ts";
import { compact, resolve, type View } from "./resolve.ts";
import type { Choice } from "./showing.ts";
import { toText } from "./text.ts";
import { toToon } from "./toon.ts";

export { type Call, helpLines } from "./help.ts";

export type Format = "toon" | "json" | "text";

/** How the caller wants the answer. */
export interface Style extends Choice, Bound {
  format: Format;
  /** Control codes in what `-q` prints stay as they are, as in gh. */
  isRaw: boolean;
  full: boolean;
  /** Whether `--limit` was typed, which lifts the bound on an answer's size as `--full` does. */
  hasLimit: boolean;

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

function countLine({ rows: { length }, total }: List, countOnly: boolean): string | number {
  if (total === undefined && countOnly) return "unknown";
  if (total === undefined) return length ? `${length} (showing first ${length})` : 0;
  if (total <= length) return length;
  // With `--limit 0`, "0 of 21" would read as "none".
  return length ? `${length} of ${total} total` : `${total} total`;
}

function briefDocument(answer: Structured, { only, fields, countOnly }: Style): Value {
  if ("json" in answer) return { ...answer.brief, ...warning(answer) };
  if ("rows" in answer) {
    const rows = answer.rows.length ? answer.rows : undefined;
    const order = answer.rows.length > 1 && !only.length ? answer.order : undefined;
    return {
      count: countLine(answer, countOnly),
      order,
      ...answer.beside,
      [answer.block]: rows,
      ...warning(answer),
    };
  }
  const beside = { ...answer.beside, ...warning(answer) };
  if (!answer.block) return merged({ ...answer, beside });
  // A part that is also asked for as a field stands in that field's place, as it does in JSON.
  const part = (isField: boolean): Data =>
    Object.fromEntries(
      Object.entries(beside).filter(([key]) => [...only, ...fields].includes(key) === isField),
    );
  return { [answer.block]: merged({ ...answer, beside: part(true) }), ...part(false) };
}

export async function render(answer: Answer, asked: Style): Promise<Rendered> {
  const style = { ...asked, argv: beforeDashes(asked.argv, answer.pinnedBy ?? []) };
  const typed = style.format === "json" || style.query !== undefined;
  if ("verbatim" in answer) {
    const { verbatim: text, about, bytes } = answer;
    if (style.page !== undefined) throw invalid("This answer is printed whole, and has no --page");
    if (!typed || !about) return { stdout: text, ...bytes && { bytes }, data: null, help: [] };
    return await render({ data: { ...about, text } }, style);
  }
  let wasCut = false;
  const view: View = { ...style, typed, onCut: () => wasCut = true };
  if (style.query) {
    const { selection } = await import("./query.ts");
    const { lines, data } = await selection(
      style.query,
      answer,
      typedDocument(answer),
      view,
      style.isRaw,
    );
    return { stdout: lines.map((line) => `${line}\n`).join(""), data, help: [] };
  }
  if (typed) {
    const data = "json" in answer
      ? answer.json
      : await resolve(typedDocument(answer), view) ?? null;
    return { stdout: `${toJson(data)}\n`, data, help: [] };
  }

  const taken = takeBlocks(
    await resolve(briefDocument(answer, style), view) ?? null,
  );

  const narrowed = answer.narrowed || style.countOnly || style.only.length > 0;
  const isSized = style.full || style.hasLimit;
  // `--full` lifts only a limit that was not typed.
  const helps = (hint: Hint | false | undefined): boolean =>
    !(isSized && hint && hint.kind === "again" && hint.words.join() === "--full");
  const forCut = wasCut && style.repeatable ? [again(["--full"], "for the whole text")] : [];
  const hints = [
    ...forCut,
    "rows" in answer && answer.rows.length > 0 && answer.total === undefined && !narrowed &&
    !answer.isUncountable &&
    note("--limit 0 gives the total"),
    ...(narrowed ? [] : answer.hints?.filter(helps) ?? []),
  ].filter((hint): hint is Hint => Boolean(hint));

  const encode = style.format === "text" ? toText : toToon;
  const whole = { data: compact(taken.data), blocks: taken.blocks, help: helpLines(hints, style) };
  const list = "rows" in answer ? answer : "json" in answer ? answer.list : undefined;
  const { data, blocks, help } = isSized
    ? { ...whole, blocks: whole.blocks.map(wholeBlock) }
    : bounded({ ...whole, list, forCut: helpLines(forCut, style) }, style, encode);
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
