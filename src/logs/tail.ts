import { invalid, LIMITS, megabytes, note } from "../core/mod.ts";
import { type LineReader, shortened } from "./lines.ts";

/** What a line's number and end add to its characters. */
const OVERHEAD = 6;

/** Keeps the last lines of a log, up to `limit` characters. */
export class Tail implements LineReader {
  #lines: string[] = [];
  #held = 0;
  /** The characters of all lines, as they would be printed. */
  total = 0;

  constructor(readonly limit: number) {}

  add(_: number, whole: string): void {
    const text = whole.length > this.limit ? shortened(whole, 0) : whole;
    this.#lines.push(text);
    this.#held += text.length + OVERHEAD;
    this.total += whole.length + OVERHEAD;
    if (this.#held > LIMITS.reply) {
      const message = `The log is over the limit of ${megabytes(LIMITS.reply)}`;
      throw invalid(message, note("Save it with --output <file>, or search it with --grep"));
    }
    if (this.#held < 8 * this.limit) return;
    this.#lines = this.last(2 * this.limit);
    this.#held = this.limit;
  }

  /** The last lines that fit in `limit` characters, and at least one. */
  last(limit: number): string[] {
    let left = limit;
    const over = this.#lines.findLastIndex(({ length }) => (left -= length + OVERHEAD) < 0);
    return this.#lines.slice(Math.min(over + 1, this.#lines.length - 1));
  }
}
