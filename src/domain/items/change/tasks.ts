import type { MarkdownIt, Token } from "markdown-it";
import { cut, type Data, fold, invalid, note, quoted } from "../../../core/mod.ts";
import { hasPart, matcher } from "../query/words.ts";

/** The boxes of a body's task list to set, each named by some of its words. */
export interface TaskChange {
  check?: readonly string[];
  uncheck?: readonly string[];
}

interface TaskItem {
  /** The place of the character between its brackets. */
  at: number;
  /** Its first line, with a number after it where several tasks have the same. */
  name: string;
  /** Its paragraph as it is written, and as it is shown. */
  texts: string[];
  isDone: boolean;
}

const BOX = /^\[([ \txX])\]\s*/;
/** What comes before the text in a line that was copied from the body. */
const LEAD = /^[\s>]*(?:(?:[-*+]|\d+[.)])\s+)?\[[ xX]\]\s+(?=\S)/;
const MOST_LISTED = 20;

function comparable(text: string): string {
  return fold(text).replace(/\s+/g, " ");
}

/** A paragraph's text without its markup. */
function shownText({ children }: Token): string {
  return (children ?? [])
    .map(({ type, content }) =>
      type.endsWith("break") ? " " : type === "html_inline" ? "" : content
    )
    .join("");
}

/** A parser that takes HTML, as the server's does. */
async function markdownParser(): Promise<MarkdownIt> {
  return (await import("markdown-it")).default({ html: true });
}

/** A task is a list item whose first paragraph or heading starts with a box. */
function tasksOf(parser: MarkdownIt, body: string): TaskItem[] {
  const tokens = parser.parse(body, {});
  const starts = [0, ...[...body.matchAll(/\r\n?|\n/g)].map(({ index }) => index + 1)];
  const tasks = tokens.flatMap((token, index): TaskItem[] => {
    const opens = [2, 1].map((back) => tokens[index - back]?.type).join();
    const mark = /^list_item_open,(paragraph|heading)_open$/.test(opens) &&
      BOX.exec(token.content)?.[1];
    if (!mark) return [];
    const texts = [token.content, shownText(token)].map((text) => text.replace(BOX, ""));
    const at = body.indexOf("[", starts[token.map![0]]) + 1;
    return [{ at, name: texts[0].split("\n")[0].trim(), texts, isDone: /x/i.test(mark) }];
  });
  const byName = Map.groupBy(tasks, ({ name }) => comparable(name));
  for (const [name, same] of byName) {
    let count = 0;
    for (const task of same.length > 1 ? same : []) {
      // Another task's own text may end in that number.
      do count++; while (byName.has(`${name} (${count})`));
      task.name += ` (${count})`;
    }
  }
  return tasks;
}

/** The task that has this text, or else the only one that has it as whole words. */
function pickTask(tasks: readonly TaskItem[], typed: string): TaskItem {
  const given = comparable(typed.replace(LEAD, ""));
  const isWhole = matcher(given);
  const tests = [
    (text: string): boolean => text === given,
    (text: string): boolean => hasPart(text, given) && isWhole(text),
  ];
  const found = tests
    .map((test) => tasks.filter(({ name, texts }) => [name, ...texts].map(comparable).some(test)))
    .find((some) => some.length) ?? [];
  if (found.length === 1) return found[0];
  const listed = (found.length ? found : tasks).slice(0, MOST_LISTED)
    .map(({ name }) => quoted(cut(name, 80)));
  throw invalid(
    `${found.length ? `${found.length} tasks have` : "No task has"} the text ${quoted(typed)}`,
    note(listed.length ? `Tasks: ${listed.join(", ")}` : "The body has no task list"),
  );
}

function withTasks(
  body: string,
  tasks: readonly TaskItem[],
  { check = [], uncheck = [] }: TaskChange,
): string {
  const [done, undone] = [check, uncheck].map((some) => some.map((text) => pickTask(tasks, text)));
  const both = done.find((task) => undone.includes(task));
  if (both) throw invalid(`${quoted(both.name)} is both checked and unchecked`);
  return [...done.filter(({ isDone }) => !isDone), ...undone.filter(({ isDone }) => isDone)]
    .reduce(
      (text, { at, isDone }) => text.slice(0, at) + (isDone ? " " : "x") + text.slice(at + 1),
      body,
    );
}

/** What sets those boxes in a body. It throws unless each text names one task. */
export async function taskSetter(change: TaskChange): Promise<(body: string) => string> {
  const parser = await markdownParser();
  return (body) => withTasks(body, tasksOf(parser, body), change);
}

/** For an answer: the name of each task that was meant, and how far the list is. */
export async function taskReport(
  body: string,
  { check = [], uncheck = [] }: TaskChange,
): Promise<Data> {
  if (!check.length && !uncheck.length) return {};
  const tasks = tasksOf(await markdownParser(), body);
  const named = (some: readonly string[]): string[] | undefined =>
    some.length ? some.map((text) => pickTask(tasks, text).name) : undefined;
  const progress = `${tasks.filter(({ isDone }) => isDone).length} of ${tasks.length} done`;
  return { checked: named(check), unchecked: named(uncheck), tasks: progress };
}
