import { type Json, unicodeEscape } from "../core/mod.ts";

/** What JSON and TOON leave raw although a terminal, or a reader of lines, acts on it. */
const LEFT_RAW = /[\u007f-\u009f\u2028\u2029]/g;

export function isLeftRaw(text: string): boolean {
  return text.search(LEFT_RAW) >= 0;
}

/** Escapes those characters in encoded output, where they stand inside quotes. */
export function escapeLeftRaw(encoded: string): string {
  return encoded.replace(LEFT_RAW, unicodeEscape);
}

/** Text to print bare. Line ends and tabs stay; no other control code does. */
export function printable(text: string): string {
  return text.toWellFormed().replace(/\r(?!\n)|[\0-\x08\v\f\x0e-\x1f\x7f-\x9f]/gu, unicodeEscape);
}

/** Text that must stay on its line. */
export function oneLine(text: string): string {
  return text.toWellFormed().replace(/[\0-\x1f\x7f-\x9f\u2028\u2029]/gu, unicodeEscape);
}

/** The lines of a block. A carriage return is spelt `\r`, since a file may have one on each line. */
export function printableLines(text: string): string {
  return text.toWellFormed().replace(
    /[\0-\x08\v-\x1f\x7f-\x9f\u2028\u2029]/g,
    (code) => code === "\r" ? "\\r" : unicodeEscape(code),
  );
}

export function toJson(value: Json): string {
  return escapeLeftRaw(JSON.stringify(value));
}
