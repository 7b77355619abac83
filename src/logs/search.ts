import { type Hint, literalPattern, note } from "../core/mod.ts";
import { detached, type LineReader, type LogLine, shortened } from "./lines.ts";

/** Why a search may have found nothing, where a text looks like a regular expression. */
export function patternNote(texts: readonly string[]): Hint | false {
  return texts.some((text) => /\.\*|\\[dswb]|^\^|\(.*\|.*\)/.test(text)) &&
    note("--grep takes plain text, or alternatives as in a|b, but no other pattern");
}

/** The bar of `a|b`. One beside a space or another bar is a table's, a pipe or an operator. */
const OR = /(?<=[^\s|\\])\\?\|(?=[^\s|])/;

/** Keeps the first `most` lines that hold one of the texts, in any case, and those around them. */
export class Search implements LineReader {
  readonly found: LogLine[] = [];
  matches = 0;
  readonly #pattern: RegExp;
  #before: LogLine[] = [];
  #after = 0;

  constructor(
    texts: readonly string[],
    readonly options: { around: number; most: number; whole: boolean },
  ) {
    const literals = texts.flatMap((text) => text.split(OR)).map(literalPattern);
    this.#pattern = new RegExp(literals.join("|"), "i");
  }

  add(line: number, text: string): void {
    const { around, most, whole } = this.options;
    const at = text.search(this.#pattern);
    if (at >= 0) this.matches++;
    if (this.matches > most || (at < 0 && !around)) return;
    const row = { line, text: whole ? detached(text) : shortened(text, at) };
    if (at >= 0) {
      this.found.push(...this.#before, row);
      [this.#before, this.#after] = [[], around];
    } else if (this.#after-- > 0) this.found.push(row);
    else if (this.#before.push(row) > around) this.#before.shift();
  }
}
