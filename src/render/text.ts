import { charCount, isList, isRecord, type Json } from "../core/mod.ts";
import { oneLine, printable } from "./escape.ts";

function isFlat(value: unknown): boolean {
  return !isList(value) && !isRecord(value) && !String(value).includes("\n");
}

function cell(value: unknown): string {
  return oneLine(String(value ?? ""));
}

function indented(lines: readonly string[]): string[] {
  return lines.map((line) => line && `  ${line}`);
}

function table(rows: readonly Record<string, unknown>[]): string[] {
  const keys = [...new Set(rows.flatMap(Object.keys))];
  const grid = [keys.map((key) => key.toUpperCase()), ...rows.map((row) => keys.map((k) => row[k]))]
    .map((cells) => cells.map(cell));
  const widths = keys.map((_, at) => grid.reduce((most, r) => Math.max(most, charCount(r[at])), 0));
  return grid.map((cells) =>
    cells.map((text, at) => text + " ".repeat(widths[at] - charCount(text))).join("  ").trimEnd()
  );
}

function lines(value: unknown): string[] {
  if (isList(value)) {
    if (value.every(isFlat)) return value.map(cell);
    if (value.every((row) => isRecord(row) && Object.values(row).every(isFlat))) {
      return table(value as Record<string, unknown>[]);
    }
    return value.flatMap((inner, at) => [...(at ? [""] : []), ...lines(inner)]);
  }
  if (!isRecord(value)) {
    return printable(String(value)).replace(/\r?\n$/, "").split(/\r?\n|[\u2028\u2029]/);
  }
  const entries = Object.entries(value);
  const width = Math.max(0, ...entries.map(([key, inner]) => isFlat(inner) ? key.length : 0));
  return entries.flatMap(([key, inner]) =>
    isFlat(inner)
      ? `${`${cell(key)}:`.padEnd(width + 1)} ${
        String(inner ?? "").split("\t").map(oneLine).join("\t")
      }`.trimEnd()
      : [`${cell(key)}:`, ...indented(lines(inner))]
  );
}

/** For people: aligned columns, and bodies as written. Those are indented, so they forge no key. */
export function toText(document: Json): string {
  return lines(document).join("\n");
}
