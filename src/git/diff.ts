import { eachLine, type Sink, textOf } from "../core/mod.ts";

/** The first and the last line of a hunk on one side. */
export type Span = readonly [first: number, last: number];

/** Which file a change is to. */
export interface ChangedFile {
  path: string;
  /** The earlier path of a file that was renamed or copied. */
  from: string | undefined;
}

export function pathsOf({ path, from }: ChangedFile): string[] {
  return from === undefined ? [path] : [path, from];
}

/** One file's part of a Git diff. */
export interface FileDiff extends ChangedFile {
  status: "added" | "deleted" | "modified" | "renamed" | "copied";
  binary: boolean;
  additions: number;
  deletions: number;
  spans: { old: Span[]; new: Span[] };
  /** Git's own lines before the first hunk. */
  header: string;
  /** The hunks. Empty where they were not to be kept. */
  body: string;
  /** The start of those hunks as Git wrote it, however `body` is numbered or narrowed. */
  top: string;
}

const TOP_LENGTH = 500;

const HUNK = /^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@/;

const START = "diff --git ";
const QUOTED = /^"(?:[^"\\]|\\.)*"/s;
const ESCAPES: Readonly<Record<string, number>> = { a: 7, b: 8, t: 9, n: 10, v: 11, f: 12, r: 13 };

/** Git spells an unusual path as a C string, with its bytes in octal. */
function unquoted(name: string): string {
  if (!name.startsWith('"')) return name;
  const bytes = [...name.slice(1, -1).matchAll(/\\([0-7]{3})|\\(.)|[^\\]+/gs)]
    .flatMap(([plain, octal, letter]) => {
      if (octal) return parseInt(octal, 8);
      return letter
        ? ESCAPES[letter] ?? letter.charCodeAt(0)
        : [...new TextEncoder().encode(plain)];
    });
  // A byte order mark at the start is part of a name.
  return textOf(new Uint8Array([32, ...bytes])).slice(1);
}

/** Both names are the same unless a later line says otherwise, so a space cannot mislead. */
function pathIn(names: string): string {
  return unquoted(QUOTED.exec(names)?.[0] ?? names.slice(0, (names.length - 1) / 2)).slice(2);
}

function readHeader(file: FileDiff, line: string): void {
  file.header += `${line}\n`;
  const [, how, end, name] = /^(rename|copy) (from|to) (.*)$/s.exec(line) ?? [];
  if (how) {
    file[end === "from" ? "from" : "path"] = unquoted(name);
    file.status = how === "rename" ? "renamed" : "copied";
  }
  if (line.startsWith("new file mode")) file.status = "added";
  if (line.startsWith("deleted file mode")) file.status = "deleted";
  if (line.startsWith("Binary files ")) file.binary = true;
}

function span(start: string, count = "1"): Span[] {
  return count === "0" ? [] : [[Number(start), Number(start) + Number(count) - 1]];
}

/** Puts before each line the number that `--inline` takes for it: negative for a removed one. */
function lineNumberer(): (lines: string) => string {
  let [oldLine, newLine] = [0, 0];
  return (lines) => {
    const numbered: string[] = [];
    for (const line of eachLine(lines)) {
      const mark = line[0];
      const hunk = mark === "@" && HUNK.exec(line);
      if (hunk) [oldLine, newLine] = [Number(hunk[1]), Number(hunk[3])];
      numbered.push(hunk || mark === "\\" ? line : `${mark === "-" ? -oldLine : newLine}:${line}`);
      if (mark === "-" || mark === " ") oldLine++;
      if (mark === "+" || mark === " ") newLine++;
    }
    return numbered.join("");
  };
}

/** Each file's bytes of a diff, in the order in which `DiffReader` gives the files. */
export function bytesByFile(diff: Uint8Array): Uint8Array[] {
  const start = new TextEncoder().encode(START);
  const starts: number[] = [];
  for (let at = 0; at < diff.length; at = diff.indexOf(10, at) + 1 || diff.length) {
    if (start.every((byte, offset) => diff[at + offset] === byte)) starts.push(at);
  }
  return starts.map((from, at) => diff.subarray(from, starts[at + 1]));
}

/** Reads a diff as it arrives, in one pass. Only the hunks that `keeps` wants are held. */
export class DiffReader implements Sink {
  readonly #files: FileDiff[] = [];
  readonly #decoder = new TextDecoder();
  readonly #number: ((lines: string) => string) | undefined;
  #rest = "";
  #inHunks = false;
  #keeping = false;

  constructor(readonly keeps: (file: FileDiff) => boolean, numbered = false) {
    this.#number = numbered ? lineNumberer() : undefined;
  }

  push(chunk: Uint8Array): void {
    const text = this.#decoder.decode(chunk, { stream: true });
    const end = text.lastIndexOf("\n") + 1;
    if (end) this.#lines(this.#rest + text.slice(0, end));
    this.#rest = end ? text.slice(end) : this.#rest + text;
  }

  finish(): FileDiff[] {
    if (this.#rest) this.push(new Uint8Array([10]));
    return this.#files;
  }

  #lines(text: string): void {
    let file = this.#files.at(-1);
    let run = 0;
    const keepUpTo = (end: number): void => {
      if (!file || !this.#keeping) return;
      const lines = text.slice(run, end);
      file.top += lines.slice(0, TOP_LENGTH - file.top.length);
      file.body += this.#number?.(lines) ?? lines;
    };
    for (let from = 0, to = 0; from < text.length; from = to + 1) {
      to = text.indexOf("\n", from);
      const mark = text[from];
      if (mark === "d" && text.startsWith(START, from)) {
        keepUpTo(from);
        file = this.#begin(text.slice(from, to));
      } else if (!file) continue;
      else if (mark === "@") {
        if (!this.#inHunks) [this.#inHunks, this.#keeping, run] = [true, this.keeps(file), from];
        const [, oldStart, oldCount, start, count] = HUNK.exec(text.slice(from, to)) ?? [];
        file.spans.old.push(...span(oldStart, oldCount));
        file.spans.new.push(...span(start, count));
      } else if (!this.#inHunks) readHeader(file, text.slice(from, to));
      else if (mark === "+") file.additions++;
      else if (mark === "-") file.deletions++;
    }
    keepUpTo(text.length);
  }

  #begin(line: string): FileDiff {
    this.#inHunks = this.#keeping = false;
    this.#files.push({
      path: pathIn(line.slice(START.length)),
      from: undefined,
      status: "modified",
      binary: false,
      additions: 0,
      deletions: 0,
      spans: { old: [], new: [] },
      header: `${line}\n`,
      body: "",
      top: "",
    });
    return this.#files.at(-1)!;
  }
}

/** The files of a diff, without their hunks. */
export function filesIn(diff: string | Uint8Array): FileDiff[] {
  const reader = new DiffReader(() => false);
  reader.push(typeof diff === "string" ? new TextEncoder().encode(diff) : diff);
  return reader.finish();
}

/** Every path that a diff touches, a renamed file's former one too. */
export function pathsIn(diff: string): string[] {
  return filesIn(diff).flatMap(pathsOf);
}
