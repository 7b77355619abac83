import { Shown, shown, type Value } from "./field.ts";

/** Whole lines, each with its line end, that a page keeps together where they fit. */
export interface Section {
  text: string;
  /** What a page that starts here is in the middle of, such as a file of a diff. */
  within?: string;
  /** The same for a page that starts at a later line of this section. */
  inside?: string;
}

/**
 * A diff, a log or a file. Wherever it stands in an answer, it is printed after the TOON as
 * `name[N]:` and N lines. Each line must begin with its number, or as a line of a Git diff does.
 */
export class LineBlock {
  constructor(
    /** Letters, digits and underscores. Several blocks of one answer need different names. */
    readonly name: string,
    readonly sections: () => Iterable<Section>,
  ) {}
}

/** A line of a text, with its number there. */
export type NumberedLine = { line: number; text: string };

/** The lines of a text, each with its line end if it has one. */
export function* eachLine(text: string): Generator<string> {
  for (let from = 0, to = 0; from < text.length; from = to) {
    to = text.indexOf("\n", from) + 1 || text.length;
    yield text.slice(from, to);
  }
}

/** A text: a string in JSON, and elsewhere the block `name`, with its lines numbered from `first`. */
export function numberedText(name: string, text: string, first = 1): Shown {
  function* sections(): Generator<Section> {
    let number = first;
    for (const line of eachLine(text)) {
      yield { text: `${number++}:${line}${line.endsWith("\n") ? "" : "\n"}` };
    }
  }
  return text ? new Shown(text, { block: new LineBlock(name, sections) }) : shown("", "");
}

/** Some lines of a text, such as a log's excerpt: `typed` in JSON, and elsewhere the block `name`. */
export function numberedLines(
  name: string,
  lines: readonly NumberedLine[],
  typed: Value = lines,
): Shown {
  const sections = (): Section[] =>
    lines.map(({ line, text }) => ({ text: `${line}:${text.replaceAll("\n", `\n${line}:`)}\n` }));
  return lines.length
    ? new Shown(typed, { block: new LineBlock(name, sections) })
    : shown(typed, []);
}
