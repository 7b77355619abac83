import { charCount, cut, invalid, LIMITS, megabytes, note } from "../core/mod.ts";
import type { LineReader } from "./lines.ts";

/** Keeps the last `limit` characters of a log. */
export class Tail implements LineReader {
  #lines: string[] = [];
  #held = 0;
  #total = 0;

  constructor(readonly limit: number) {}

  add(_: number, text: string): void {
    this.#total += (/[\ud800-\udbff]/.test(text) ? charCount(text) : text.length) + 1;
    this.#lines.push(text);
    this.#held += text.length + 1;
    if (this.#held > LIMITS.reply) {
      const message = `The log is over the limit of ${megabytes(LIMITS.reply)}`;
      throw invalid(message, note("Save it with --output <file>, or search it with --grep"));
    }
    if (this.#held < 8 * this.limit) return;
    // A character may take two units.
    this.#lines = [this.#lines.join("\n").slice(-2 * this.limit - 64)];
    this.#held = this.#lines[0].length;
  }

  /** The characters of the whole log. */
  get total(): number {
    return this.#total - 1;
  }

  /** The last `limit` characters, or fewer, with the mark of a cut where there is one. */
  text(limit: number = this.limit): string {
    const held = this.#lines.join("\n");
    if (this.total <= limit) return held;
    return cut(held, limit, "tail").replace(/\d+(?= chars total\)$)/, String(this.total));
  }
}
