import { type LineReader, type LogLine, shortened } from "./lines.ts";
import { choose, scores, type Seen } from "./ranking.ts";
import { type Marker, markerOf, shapeOf, type Signal, signalOf } from "./signals.ts";

/** Past this many lines, only the newest and those around the likeliest errors are kept. */
const HELD = 6000;
const NEWEST = 1000;
const LIKELIEST = 20;
const AROUND = 30;
const SHAPES = 4096;

/** No script that a runner echoes is longer. A group that goes on holds the step's output. */
const SCRIPT_LINES = 200;

/** Finds, in bounded memory, the lines that explain the first step of a job that failed. */
export class Excerpt implements LineReader {
  #lines: Seen[] = [];
  /** By shape. Most lines of a long log repeat a few. */
  readonly #signals = new Map<number, Signal>();
  #step = 0;
  #passes = 0;
  /** The line at which a group began that may be the echo of a script. */
  #script: number | undefined;
  /** The runner's words for the failure. */
  #verdict: LogLine[] = [];
  #endedAt: number | undefined;
  #forgivenAt = -1;
  /** The lines of the main steps, once those are over and none was said to fail. */
  #main: Seen[] | undefined;
  /** The end of the last step that passed, for a job that fails with nothing after it. */
  #earlier: Seen[] = [];

  add(line: number, whole: string): void {
    if (!whole || line > (this.#endedAt ?? Infinity) + 3) return;
    const text = whole.length > 300
      ? shortened(whole, whole.search(/\berror\b|Error\b|\bfail/i))
      : whole;
    const shape = shapeOf(text);
    const known = this.#signals.get(shape);
    const marker = known ? undefined : markerOf(text);
    if (marker === "forgiven") {
      [this.#endedAt, this.#verdict, this.#forgivenAt] = [undefined, [], line];
    }
    // act forgives a step before it says that the step failed.
    if (marker === "failed" && line === this.#forgivenAt + 1) return void this.#forgivenAt++;
    if (this.#endedAt !== undefined) {
      // The runner gives its reason, such as a timeout, right after its verdict.
      const isReason = line === this.#endedAt + 1 &&
        /exit|deadline|cancel|timed? ?out|^failed|^error/i.test(text);
      if (isReason) this.#verdict.push({ line, text });
    } else if (marker) this.#mark(marker, { line, text });
    else {
      const signal = known ?? signalOf(text);
      if (!known && this.#signals.size < SHAPES) this.#signals.set(shape, signal);
      if (signal === "pass") this.#passes++;
      this.#lines.push({ line, text, signal, shape, step: this.#step, passes: this.#passes });
      if (this.#lines.length > HELD) this.#thin();
    }
  }

  #mark(marker: Marker, row: LogLine): void {
    if (marker === "failed") [this.#endedAt, this.#verdict] = [row.line, [row]];
    if (marker === "start" || marker === "script") this.#step++;
    if (marker === "over" && !this.#main) [this.#main, this.#lines] = [this.#lines, []];
    if (marker === "passed" || marker === "forgiven") {
      if (this.#lines.length) this.#earlier = this.#lines.slice(-5);
      this.#lines = [];
    }
    if (marker === "endgroup") this.#dropScript(row.line);
    this.#script = marker === "script" ? row.line : undefined;
  }

  /** An echoed script may mention errors that never happened. It ends by naming its shell or inputs. */
  #dropScript(end: number): void {
    const start = this.#script;
    if (start === undefined || end - start > SCRIPT_LINES) return;
    const from = this.#lines.findLastIndex(({ line }) => line < start) + 1;
    const isEcho = this.#lines.slice(from).some(({ text }) =>
      /^\s*(shell: |with:$|env:$)/.test(text)
    );
    if (isEcho) this.#lines.length = from;
  }

  #thin(): void {
    const lines = this.#lines;
    const ranks = scores(lines);
    const kept = new Uint8Array(lines.length).fill(1, -NEWEST);
    const best = [...ranks.keys()].filter((at) => ranks[at] > 1 && !kept[at])
      .sort((a, b) => ranks[b] - ranks[a]).slice(0, LIKELIEST);
    for (const at of best) kept.fill(1, Math.max(0, at - AROUND), at + AROUND);
    this.#lines = lines.filter((_, at) => kept[at]);
  }

  #chosen(): LogLine[] {
    const isOfPostStep = /Failure - Post/.test(this.#verdict[0]?.text ?? "");
    const main = isOfPostStep || !this.#main?.length ? undefined : this.#main;
    if (!main) {
      return this.#lines.length || this.#verdict.length ? choose(this.#lines) : this.#earlier;
    }
    // Why a job could not start is the last thing that the runner says.
    const parting = this.#lines.slice(-1).filter(({ signal, text }) =>
      (signal === "cause" || signal === "trouble") && !/^Job '.*' failed/.test(text)
    );
    return [...choose(main), ...parting];
  }

  lines(): LogLine[] {
    const chosen = this.#chosen();
    // Exit code 1 says no more than that the step failed.
    const verdict = this.#verdict.filter(({ text }) =>
      !chosen.length || !/(code|status) '?1\b/.test(text)
    );
    return [...chosen, ...verdict].map(({ line, text }) => ({
      line,
      text: text.trim().replace(/\s{3,}|\t/g, "  "),
    }));
  }
}
