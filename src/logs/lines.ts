import type { Sink } from "../core/mod.ts";

/** A line of a log, counted from 1 as in the whole file. */
export type LogLine = { line: number; text: string };

export interface LineReader {
  /** `raw` is the line as it was served, with its time. */
  add(line: number, text: string, raw: string): void;
}

/** Twice what Gitea stores of a line. Only both ends of a longer one are read. */
const LONGEST_LINE = 128 * 1024;

const STAMP = /^\d{4}-\d\d-\d\dT[\d:.]+Z ?/;
// deno-lint-ignore no-control-regex
const ESCAPES = /\x1b(?:\[[0-?]{0,64}[ -/]?[@-~]|\][^\x07\x1b]{0,2048}(?:\x07|\x1b\\)|[()]?[0-~])/g;

/** A line as a terminal would show it, without Gitea's time. */
function plain(raw: string): string {
  const stamped = raw[27] === "Z" && raw[10] === "T";
  let text = stamped ? raw.slice(29) : raw.replace(STAMP, "");
  if (text.includes("\x1b")) text = text.replace(ESCAPES, "");
  text = text.trimEnd();
  // A progress bar draws over itself.
  return text.includes("\r") ? text.slice(text.lastIndexOf("\r") + 1) : text;
}

/** A copy that does not keep the whole chunk, of which it was a slice, in memory. */
export function detached(text: string): string {
  return ` ${text}`.slice(1);
}

const WIDTH = 300;

/** Both ends of a long line, and the part at `at` where that lies between them. */
export function shortened(text: string, at: number): string {
  if (text.length <= WIDTH) return detached(text);
  const parts = at > 170 && at < text.length - 100
    ? [text.slice(0, 150), text.slice(at - 20, at + 50), text.slice(-50)]
    : [text.slice(0, 190), text.slice(-100)];
  return parts.map((part) => part.replace(/^[\udc00-\udfff]|[\ud800-\udbff]$/g, "")).join("...");
}

/** Hands a log's lines to a reader as its bytes arrive, and holds none of them. */
export class LogSink<R extends LineReader> implements Sink {
  lines = 0;
  bytes = 0;
  readonly #decoder = new TextDecoder();
  #rest = "";

  constructor(readonly reader: R) {}

  push(chunk: Uint8Array): void {
    this.bytes += chunk.length;
    const text = this.#decoder.decode(chunk, { stream: true });
    let from = 0;
    for (let to; (to = text.indexOf("\n", from)) >= 0; from = to + 1) {
      this.#add(this.#rest + text.slice(from, to));
      this.#rest = "";
    }
    this.#rest += text.slice(from);
    if (this.#rest.length > 4 * LONGEST_LINE) {
      this.#rest = `${this.#rest.slice(0, LONGEST_LINE)} ... ${this.#rest.slice(-LONGEST_LINE)}`;
    }
  }

  #add(raw: string): void {
    this.reader.add(++this.lines, plain(raw), raw);
  }

  /** Reads a last line that has no line end. */
  end(): this {
    const rest = this.#rest + this.#decoder.decode();
    if (rest) this.#add(rest);
    this.#rest = "";
    return this;
  }
}
