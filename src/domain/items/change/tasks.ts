import { cut, type Data, fold, invalid, note, quoted } from "../../../core/mod.ts";
import { type TaskBox, taskBoxFinder } from "../../../gitea/items/markdown.ts";
import { hasPart, matcher } from "../query/words.ts";

/** The boxes of a body's task list to set, each named by some of its words. */
export interface TaskChange {
  check?: readonly string[];
  uncheck?: readonly string[];
}

interface TaskItem extends TaskBox {
  /** Its first line, with a number after it where several tasks have the same. */
  name: string;
}

/** What comes before the text in a line that was copied from the body. */
const LEAD = /^[\s>]*(?:(?:[-*+]|\d+[.)])\s+)?\[[ xX]\]\s+(?=\S)/;
const MOST_LISTED = 20;

function comparable(text: string): string {
  return fold(text).replace(/\s+/g, " ");
}

function withNames(boxes: readonly TaskBox[]): TaskItem[] {
  const tasks = boxes.map((box) => ({ ...box, name: box.texts[0].split("\n")[0].trim() }));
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
  const boxesOf = await taskBoxFinder();
  return (body) => withTasks(body, withNames(boxesOf(body)), change);
}

/** For an answer: the name of each task that was meant, and how far the list is. */
export async function taskReport(
  body: string,
  { check = [], uncheck = [] }: TaskChange,
): Promise<Data> {
  if (!check.length && !uncheck.length) return {};
  const boxesOf = await taskBoxFinder();
  const tasks = withNames(boxesOf(body));
  const named = (some: readonly string[]): string[] | undefined =>
    some.length ? some.map((text) => pickTask(tasks, text).name) : undefined;
  const progress = `${tasks.filter(({ isDone }) => isDone).length} of ${tasks.length} done`;
  return { checked: named(check), unchecked: named(uncheck), tasks: progress };
}
