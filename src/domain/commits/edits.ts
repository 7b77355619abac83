import { Buffer } from "node:buffer";
import {
  type Context,
  invalid,
  LIMITS,
  megabytes,
  note,
  type Param,
  quoted,
  texts,
  type Values,
} from "../../core/mod.ts";
import { plainText, segmentsOf } from "../../gitea/git/content.ts";

/** What the caller wants of one file. */
export type FileEdit =
  | { path: string; kind: "put"; content: Uint8Array }
  | { path: string; kind: "replace"; swaps: Swap[] }
  | { path: string; kind: "delete" };

interface Swap {
  old: string;
  new: string;
}

const anyTexts = (help: string): Param<readonly string[]> => ({ ...texts(help), mayBeEmpty: true });

export const fileEditFlags = {
  put: texts("Write a file from a local one, or from - for stdin", { label: "path=file" }),
  content: anyTexts("The text for a --put that has only a path"),
  replace: texts("Edit this file with --old and --new", { label: "path" }),
  old: anyTexts("Text that occurs exactly once"),
  new: anyTexts("What takes its place"),
  delete: texts("Delete this file", { label: "path" }),
};

const LONGEST_PATH = 500;

/** A file's path as Git has it. Gitea would silently resolve a `..` to another file. */
function filePath(typed: string): string {
  const segments = segmentsOf(typed);
  const isBad = !segments.length || typed.length > LONGEST_PATH || /\p{Cc}|\/$/u.test(typed) ||
    segments.some((segment) => /^\.(\.|git)$/i.test(segment));
  if (!isBad) return segments.join("/");
  throw invalid(
    `${quoted(typed)} is not a valid path of a file`,
    note("Give it from the repository's root, such as src/main.ts"),
  );
}

function replacements({ replace, old, new: fresh }: Values<typeof fileEditFlags>): FileEdit[] {
  const isPaired = old.length === fresh.length &&
    (old.length === replace.length || (replace.length === 1 && old.length > 1));
  if (!isPaired) throw invalid("Give each --replace one --old and one --new");
  if (old.includes("")) throw invalid("--old must not be empty");
  const paths = old.map((_, at) => filePath(replace[at] ?? replace[0]));
  return [...new Set(paths)].map((path) => ({
    path,
    kind: "replace",
    swaps: paths.flatMap((one, at) => one === path ? { old: old[at], new: fresh[at] } : []),
  }));
}

function checkDistinct(paths: readonly string[]): void {
  if (!paths.length) throw invalid("Give --put, --replace or --delete");
  if (paths.length > LIMITS.targets) {
    throw invalid(`${paths.length} files are too many: the limit is ${LIMITS.targets}`);
  }
  for (const [at, path] of paths.entries()) {
    if (paths.indexOf(path) < at) throw invalid(`${quoted(path)} is given twice`);
    const below = paths.find((other) => other.startsWith(`${path}/`));
    if (below) {
      throw invalid(`${quoted(path)} is given as a file, and as a folder in ${quoted(below)}`);
    }
  }
}

/** Checks the flags, and then reads the local files that they name. */
export async function readEdits(
  input: Values<typeof fileEditFlags>,
  { readBytes }: Context,
): Promise<FileEdit[]> {
  const puts = input.put.map((value) => {
    const [path, source] = value.split(/(?<!\\)=(.*)/s) as [string, string?];
    if (source === "") throw invalid(`--put ${quoted(value)} names no local file`);
    return { path: filePath(path.replaceAll("\\=", "=")), source };
  });
  const inline = puts.filter(({ source }) => source === undefined);
  if (inline.length !== input.content.length) {
    throw invalid("Give each --put as <path>=<file>, or as <path> with one --content");
  }
  if (puts.filter(({ source }) => source === "-").length > 1) {
    throw invalid("Only one --put can read stdin");
  }
  const edits: FileEdit[] = [
    ...replacements(input),
    ...input.delete.map((path) => ({ path: filePath(path), kind: "delete" } as const)),
  ];
  checkDistinct([...puts, ...edits].map(({ path }) => path));
  let size = 0;
  for (const put of puts) {
    const content = put.source === undefined
      ? Buffer.from(input.content[inline.indexOf(put)])
      : await readBytes(put.source);
    if ((size += content.length) > LIMITS.file) {
      throw invalid(`The files are over the limit of ${megabytes(LIMITS.file)} for one commit`);
    }
    edits.push({ path: put.path, kind: "put", content });
  }
  return edits;
}

/** Where `part` starts, overlaps included, as far as a message needs to know. */
function placesOf(whole: string, part: string): number[] {
  const places: number[] = [];
  for (
    let at = whole.indexOf(part);
    at >= 0 && places.length < 5;
    at = whole.indexOf(part, at + 1)
  ) {
    places.push(at);
  }
  return places;
}

/**
 * A file with each text replaced, and every other byte as it was. Where all its lines end in CRLF,
 * so do those of the texts.
 */
export function withSwaps(path: string, bytes: Uint8Array, swaps: readonly Swap[]): Uint8Array {
  // Latin-1 has one character for each byte, so a file in any encoding comes through unchanged.
  let whole = Buffer.from(bytes).toString("latin1");
  const isCrlf = whole.includes("\r\n") && !/(?<!\r)\n/.test(whole);
  const asInFile = (text: string): string =>
    Buffer.from(isCrlf ? text.replace(/\r?\n/g, "\r\n") : text).toString("latin1");
  for (const swap of swaps) {
    const old = asInFile(swap.old);
    const places = placesOf(whole, old);
    if (places.length > 1) {
      const lines = new Set(places.map((at) => whole.slice(0, at).split("\n").length));
      throw invalid(
        `--old ${quoted(swap.old)} occurs more than once in ${quoted(path)}, at line ${
          [...lines].join(", ")
        }`,
        note("Add the text around it, until it occurs once"),
      );
    }
    if (!places.length) {
      const squeezed = (text: string): string => text.replace(/[ \t\r\n]+/g, "");
      const cause = squeezed(old) && squeezed(whole).includes(squeezed(old))
        ? ", except with other spaces or line ends"
        : plainText(bytes) === undefined
        ? ", which is not UTF-8 text"
        : "";
      throw invalid(`--old ${quoted(swap.old)} does not occur in ${quoted(path)}${cause}`);
    }
    whole = whole.slice(0, places[0]) + asInFile(swap.new) + whole.slice(places[0] + old.length);
  }
  return Buffer.from(whole, "latin1");
}
