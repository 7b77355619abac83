import { cut, type Data, fold, invalid, note, quoted } from "../../../core/mod.ts";

/** The boxes of a body's task list to set, each named by a part of its text. */
export interface TaskChange {
  check?: readonly string[];
  uncheck?: readonly string[];
}

interface Task {
  /** The place of the character between its brackets. */
  at: number;
  text: string;
  isDone: boolean;
}

/** A fenced block or an HTML comment, neither of which holds tasks, or else a task. */
const TASK =
  /^[ \t]*(`{3,}|~{3,})[^\n`]*\n[^]*?(?:^[ \t]*\1|(?![^]))|<!--[^]*?-->|^([ \t>]*(?:[-*+]|\d+[.)])[ \t]+\[)([ xX])\][ \t]+(.*)/gm;

const MOST_LISTED = 20;

function tasksOf(body: string): Task[] {
  return [...body.matchAll(TASK)].flatMap(({ index, 2: lead, 3: mark, 4: text }) =>
    lead ? [{ at: index + lead.length, text: text.trim(), isDone: mark !== " " }] : []
  );
}

/** The task that has this text, or else the only one that has it as a part. */
function pickTask(tasks: readonly Task[], given: string): Task {
  const plain = (text: string): string => fold(text).replace(/\s+/g, " ");
  const whole = tasks.filter(({ text }) => plain(text) === plain(given));
  const found = whole.length
    ? whole
    : tasks.filter(({ text }) => plain(text).includes(plain(given)));
  if (found.length === 1) return found[0];
  const listed = (found.length ? found : tasks).slice(0, MOST_LISTED)
    .map(({ text }) => quoted(cut(text, 80)));
  throw invalid(
    `${found.length ? `${found.length} tasks have` : "No task has"} the text ${quoted(given)}`,
    note(listed.length ? `Tasks: ${listed.join(", ")}` : "The body has no task list"),
  );
}

/** The body with those boxes set. It throws unless each text names one task. */
export function withTasks(body: string, { check = [], uncheck = [] }: TaskChange): string {
  const tasks = tasksOf(body);
  const [done, undone] = [check, uncheck].map((some) => some.map((text) => pickTask(tasks, text)));
  const both = done.find((task) => undone.includes(task));
  if (both) throw invalid(`${quoted(both.text)} is both checked and unchecked`);
  return [...done.filter(({ isDone }) => !isDone), ...undone.filter(({ isDone }) => isDone)]
    .reduce(
      (text, { at, isDone }) => text.slice(0, at) + (isDone ? " " : "x") + text.slice(at + 1),
      body,
    );
}

/** For an answer: the whole text of each task that was named, and how far the list is. */
export function taskReport(body: string, { check = [], uncheck = [] }: TaskChange): Data {
  if (!check.length && !uncheck.length) return {};
  const tasks = tasksOf(body);
  const named = (some: readonly string[]): string[] | undefined =>
    some.length ? some.map((text) => pickTask(tasks, text).text) : undefined;
  const progress = `${tasks.filter(({ isDone }) => isDone).length} of ${tasks.length} done`;
  return { checked: named(check), unchecked: named(uncheck), tasks: progress };
}
