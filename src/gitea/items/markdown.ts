import type { MarkdownIt, StateBlock, Token } from "markdown-it";
import { isRecord, parseYaml, unlessThrown } from "../../core/mod.ts";

// A body's Markdown as Gitea 1.25 reads it.

/** A box of a task list. */
export interface TaskBox {
  /** The place of the character between its brackets. */
  at: number;
  /** Its paragraph as it is written, and as it is shown. */
  texts: string[];
  isDone: boolean;
}

const BOX = /^\[([ \txX])\]\s*/;
const FRONT_MATTER = /^[ \t]*-{3,}[ \t\r]*\n(.*?\n)[ \t]*-{3,}[ \t\r]*(?:\n|$)/s;

/** The mapping that a YAML text is, or undefined for any other text. */
export function yamlRecord(text: string): Record<string, unknown> | undefined {
  const parsed = unlessThrown(() => parseYaml(text));
  return isRecord(parsed) ? parsed : undefined;
}

/** A text's front matter and what follows it. Anything but a YAML mapping stays part of the text. */
export function splitFrontMatter(text: string): { front?: Record<string, unknown>; rest: string } {
  const [whole = "", yaml = ""] = FRONT_MATTER.exec(text) ?? [];
  const front = yamlRecord(yaml);
  return front ? { front, rest: text.slice(whole.length) } : { rest: text };
}

/** Passes over a formula, which runs from a line of `$$` to the next, or to its container's end. */
function formulaRule(state: StateBlock, first: number, end: number, isProbe: boolean): boolean {
  const isFence = (line: number): boolean =>
    state.sCount[line] - state.blkIndent < 4 &&
    state.src.slice(state.bMarks[line], state.eMarks[line]).trim() === "$$";
  const isInside = (line: number): boolean =>
    line < end && (state.isEmpty(line) || state.sCount[line] >= state.blkIndent);
  if (!isFence(first)) return false;
  if (isProbe) return true;
  let line = first + 1;
  while (isInside(line) && !isFence(line)) line++;
  state.line = isInside(line) ? line + 1 : line;
  state.push("formula", "", 0);
  return true;
}

/** A paragraph's text without its markup. */
function shownText({ children }: Token): string {
  return (children ?? [])
    .map(({ type, content }) =>
      type.endsWith("break") ? " " : type === "html_inline" ? "" : content
    )
    .join("");
}

/** A task is a list item whose first paragraph or heading starts with a box. */
function boxesOf(parser: MarkdownIt, body: string): TaskBox[] {
  const { rest } = splitFrontMatter(body);
  const tokens = parser.parse(rest, {});
  const starts = [0, ...[...rest.matchAll(/\r\n?|\n/g)].map(({ index }) => index + 1)];
  return tokens.flatMap((token, index): TaskBox[] => {
    const opens = [2, 1].map((back) => tokens[index - back]?.type).join();
    const mark = /^list_item_open,(paragraph|heading)_open$/.test(opens) &&
      BOX.exec(token.content)?.[1];
    if (!mark) return [];
    // A definition after a paragraph makes that a term, which has no box.
    const next = tokens[index + 2]?.type === "paragraph_open" ? tokens[index + 3].content : "";
    const isTerm = /\n[ \t]*:[ \t]/.test(token.content) || /^:[ \t]/.test(next);
    const texts = [token.content, shownText(token)].map((text) => text.replace(BOX, ""));
    const at = body.length - rest.length + rest.indexOf(`[${mark}]`, starts[token.map![0]]) + 1;
    return isTerm ? [] : [{ at, texts, isDone: /x/i.test(mark) }];
  });
}

/** What finds the boxes that the server shows of a body, in their order there. */
export async function taskBoxFinder(): Promise<(body: string) => TaskBox[]> {
  const [{ default: markdownIt }, { footnote }] = await Promise.all([
    import("markdown-it"),
    import("@mdit/plugin-footnote"),
  ]);
  const parser = markdownIt({ html: true }).use(footnote);
  const alt = ["paragraph", "reference", "blockquote", "list"];
  parser.block.ruler.after("fence", "formula", formulaRule, { alt });
  return (body) => boxesOf(parser, body);
}
