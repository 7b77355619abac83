/** The number of characters at which each kind of text is cut. */
export const CUT = { body: 500, comment: 800, value: 4000 } as const;

/** The length of a text in characters, not in UTF-16 units. */
export function charCount(text: string): number {
  let count = text.length;
  for (const _ of text.matchAll(/[\u{10000}-\u{10ffff}]/gu)) count--;
  return count;
}

/** Whether a cut between these two code points would break up what a reader sees as one. */
function joined(before: string, after: string): boolean {
  // As a literal, its Unicode tables would be looked up at every start.
  const mark = new RegExp(String.raw`[\p{M}\p{Emoji_Modifier}\u200d]`, "u");
  return before === "\u200d" || mark.test(after);
}

/** Keeps the first, or the last, `limit` characters and says how many there were. */
export function cut(text: string, limit: number, keep: "head" | "tail" = "head"): string {
  const total = text.length > limit ? charCount(text) : 0;
  if (total <= limit) return text;
  const reach = 2 * limit + 4;
  const chars = Array.from(keep === "head" ? text.slice(0, reach) : text.slice(-reach));
  const step = keep === "head" ? -1 : 1;
  let edge = keep === "head" ? limit : chars.length - limit;
  for (let tries = 0; tries < 16 && joined(chars[edge - 1], chars[edge] ?? ""); tries++) {
    edge += step;
  }
  const kept = keep === "head" ? chars.slice(0, edge) : chars.slice(edge);
  return `${kept.join("")}... (truncated, ${total} chars total)`;
}

/** Whether `cut` has left its mark anywhere in a text. */
export function hasCut(text: string): boolean {
  return /\.\.\. \(truncated, \d+ chars total\)/.test(text);
}

/** `1 file`, `2 files`. */
export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** A text's UTF-8 bytes as Git and the shell escape them. */
export function octalEscape(text: string): string {
  const bytes = new TextEncoder().encode(text);
  return Array.from(bytes, (byte) => `\\${byte.toString(8).padStart(3, "0")}`).join("");
}

/** One UTF-16 unit as JSON escapes it. */
export function unicodeEscape(unit: string): string {
  return `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
}
