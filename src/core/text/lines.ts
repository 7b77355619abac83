import { Shown, shown } from "../field.ts";
import { LineBlock, type Section } from "./line_block.ts";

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

/** Some lines of a text, such as a log's excerpt: a list in JSON, and elsewhere the block `name`. */
export function numberedLines(name: string, lines: readonly NumberedLine[]): Shown {
  const sections = (): Section[] =>
    lines.map(({ line, text }) => ({ text: `${line}:${text.replaceAll("\n", `\n${line}:`)}\n` }));
  const block = new LineBlock(name, sections);
  return lines.length ? new Shown(lines, { block }) : shown([], []);
}
