import { choose, MOST_NAMED } from "./choice.ts";
import { detached, type LineReader, type LogLine, shortened } from "./lines.ts";
import { type Marker, markerOf } from "./markers.ts";
import { BODY, is, rank, type Seen } from "./ranking.ts";
import { shapeOf, type Signal, signalOf } from "./signals.ts";

const ROWS = 15;

/** Past this many lines, only the newest and those around the likeliest errors are kept. */
const HELD = 8000;
const NEWEST = 1000;
const LIKELIEST = 20;
const AROUND = 40;
const SHAPES = 4096;

const SMALL_CODE = /(?:code|status) '?(?:\d\d?|101)\b/;

/** No script that a runner echoes is longer. */
const SCRIPT_LINES = 200;

function opensAlike(text: string, other = ""): boolean {
  for (let at = 0; at < 8; at++) {
    if (text[at] !== other[at] && !(text[at] <= "9" && other[at] <= "9")) return false;
  }
  return true;
}

/** What explains a failure. `note` says what the lines leave out, or that none stands out. */
export type Explanation = {
  note?: string;
  excerpt?: LogLine[];
};

/** Finds, in bounded memory, the lines that explain the first step of a job that failed. */
export class Excerpt implements LineReader {
  #lines: Seen[] = [];
  /** By shape. Most lines of a long log repeat a few. */
  readonly #signals = new Map<number, Signal>();
  #step = 0;
  #passes = 0;
  #said = 0;
  /** npm follows a script's failure with many lines of advice. */
  #inNpmAdvice = false;
  /** What the last line was, if it was a frame of Python's, whose source follows. */
  #frame: Signal | undefined;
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
  /** The second in which the failed step began, as a line's time opens, until a line has reached it. */
  #since: string | undefined;

  /** `started` is when the failed step began, where the server says so. */
  constructor(started?: string) {
    this.#since = started && new Date(started).toISOString().slice(0, 19);
  }

  add(line: number, whole: string, raw: string): void {
    if (this.#since && raw[10] === "T" && raw >= this.#since) {
      this.#since = undefined;
      this.#mark("forgiven", { line: -1, text: "" });
    }
    if (!whole || line > (this.#endedAt ?? Infinity) + 3) return;
    const text = whole.length > 300
      ? shortened(whole, whole.search(/\berror\b|Error\b|\bfail/i))
      : whole;
    const shape = shapeOf(text);
    const known = this.#signals.get(shape);
    const marker = known ? undefined : markerOf(text);
    // act forgives a step before it says that the step failed.
    if (marker === "failed" && line === this.#forgivenAt + 1) return void this.#forgivenAt++;
    if (this.#endedAt !== undefined && marker !== "forgiven") {
      // The runner gives its reason, such as a timeout, right after its verdict.
      const isReason = line === this.#endedAt + 1 && text !== this.#verdict[0].text &&
        /exit|deadline|cancel|timed? ?out|^failed|^error/i.test(text);
      if (isReason) this.#verdict.push({ line, text });
    } else if (marker) this.#mark(marker, { line, text });
    else {
      let signal = known ?? signalOf(text);
      if (!known && this.#signals.size < SHAPES) this.#signals.set(shape, signal);
      const isFrame = (signal === "frame" || signal === "noise") && text.includes('File "');
      if (this.#frame && !isFrame && text.startsWith("    ")) signal = this.#frame;
      this.#frame = isFrame ? signal : undefined;
      if (signal !== "noise") this.#keep(line, text, shape, signal);
    }
  }

  #keep(line: number, text: string, shape: number, signal: Signal): void {
    this.#inNpmAdvice = text.startsWith("npm ") &&
      (this.#inNpmAdvice || /ELIFECYCLE|Lifecycle script/.test(text));
    if (this.#inNpmAdvice) signal = "closing";
    if (signal === "pass") this.#passes++;
    // A line that opens as the one before it did, as progress does, says little that is new.
    const isNews = signal !== "closing" && signal !== "frame" &&
      !opensAlike(text, this.#lines.at(-1)?.text);
    this.#said += isNews ? 1 : 0.2;
    const [step, passes, said] = [this.#step, this.#passes, this.#said];
    this.#lines.push({ line, text, signal, shape, step, passes, said, at: 0, score: 0, alike: 1 });
    if (this.#lines.length > HELD) this.#thin();
  }

  #mark(marker: Marker, row: LogLine): void {
    if (marker === "failed") {
      // A step without a name is called by its whole script.
      const text = row.text.replace(/(Failure - .{50}).{4,}/u, "$1...");
      [this.#endedAt, this.#verdict] = [row.line, [{ ...row, text }]];
    }
    if (marker === "forgiven") {
      this.#endedAt = this.#main = undefined;
      [this.#verdict, this.#forgivenAt] = [[], row.line];
    }
    if (marker === "start" || marker === "script") this.#step++;
    if (marker === "over" && !this.#main) [this.#main, this.#lines] = [this.#lines, []];
    if (marker === "passed" || marker === "forgiven") {
      if (this.#lines.length) this.#earlier = this.#lines.slice(-5);
      this.#lines = [];
    }
    if (marker === "endgroup") this.#dropScript();
    this.#script = marker === "script" ? row.line : undefined;
  }

  /** An echoed script may mention errors that never happened. It ends by naming its shell or inputs. */
  #dropScript(): void {
    const start = this.#script;
    if (start === undefined) return;
    const from = this.#lines.findLastIndex(({ line }) => line < start) + 1;
    const group = this.#lines.slice(from, from + SCRIPT_LINES);
    const mark = group.findIndex(({ text }) => /^\s*(shell: |with:$|env:$)/.test(text));
    if (mark < 0) return;
    // One version of Gitea's runner leaves the group open for the script's output.
    const output = group.findIndex(({ text }, at) => at > mark && !/^(\s|env:$)/.test(text));
    this.#lines.splice(from, output >= 0 && group[mark].text !== "with:" ? output : SCRIPT_LINES);
  }

  #thin(): void {
    const lines = this.#lines;
    const best = rank(lines).filter(({ at }) => at < lines.length - NEWEST).slice(0, LIKELIEST);
    const headings = lines.filter(is("heading")).slice(0, MOST_NAMED);
    const results = lines.filter(is("success", "tally", "closing")).slice(-100);
    const kept = new Uint8Array(lines.length).fill(1, -NEWEST);
    for (const { at } of [...headings.slice(0, 10), ...best]) {
      kept.fill(1, Math.max(0, at - AROUND), at + AROUND);
    }
    for (const { at } of [...headings.slice(0, 2), ...best.slice(0, 2)]) {
      kept.fill(1, at, at + BODY);
    }
    for (const { at } of [...headings, ...results]) kept[at] = 1;
    this.#lines = lines.filter((_, at) => kept[at]);
    for (const line of this.#lines) line.text = detached(line.text);
  }

  explanation(): Explanation {
    const [main, after] = [this.#main ?? [], this.#lines];
    const isOver = main.length > 0 && !this.#verdict.length;
    const isOfPostStep = /Failure - Post/.test(this.#verdict[0]?.text ?? "");
    const own = isOver ? main : isOfPostStep ? after : [...main, ...after];
    // Why a job could not start is the last thing that the runner says.
    const parting = isOver ? after.slice(-1).filter(is("cause", "trouble")) : [];
    const isSilent = this.#verdict.length > 0 && own.at(-1)?.step !== this.#step;
    // A small exit code says no more than that the step failed.
    const verdict = this.#verdict.filter(({ text }) => isSilent || !SMALL_CODE.test(text));
    const rows = ROWS - parting.length - verdict.length;
    const { lines, note } = choose(own.length ? own : this.#earlier, rows);
    const excerpt = [...lines, ...parting, ...verdict].map(({ line, text }) => ({
      line,
      text: text.trim().replace(/\s{3,}|\t/g, "  ").replace(/([-=_.*─━])\1{5,}/g, "$1$1$1"),
    }));
    if (!excerpt.length) return { note: "The log has no text from a step" };
    if (isSilent) return { note: "The step that failed printed no text", excerpt };
    return note && !parting.length ? { note, excerpt } : { excerpt };
  }
}
