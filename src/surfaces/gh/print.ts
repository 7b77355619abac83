import {
  type Answer,
  type Context,
  isList,
  isRecord,
  type Json,
  LIMITS,
  type List,
  realTime,
  Row,
  shellWord,
  toggle,
  type Value,
  type Word,
} from "../../core/mod.ts";
import { typedJson } from "../../render/resolve.ts";
import type { FaceCall, Habit, Middleware } from "./adapt.ts";
import { shapeOf } from "./json/mod.ts";
import { exported } from "./json/shape.ts";

// What gh prints into a pipe, made from the same keys as its JSON.

/** gh's JSON for one row, as far as a printer reads it. */
export type GhRow = Readonly<Record<string, Json>>;

/** The rows of an answer: a list's, or the entity alone. */
export function rowsOf(answer: Answer): Row[] {
  const root = "rows" in answer ? answer.rows : "data" in answer ? answer.data : [];
  const all = root instanceof Row ? [root] : isList(root) ? root : Object.values(root).flat();
  return all.filter((one) => one instanceof Row);
}

/** What an entity's answer has under a key, beside its row or in it. */
export async function partOf(answer: Answer, key: string): Promise<Json> {
  if (!("data" in answer)) return null;
  const { data, beside } = answer;
  const inRow = (row: Row): Value | Promise<Value> =>
    row.names.includes(key) ? row.value(key) : null;
  return await typedJson(
    beside?.[key] ?? (data instanceof Row ? data.also[key] ?? await inRow(data) : data[key]),
  );
}

/** These keys of gh's JSON for each row of an answer. */
export async function ghRows(answer: Answer, call: FaceCall, keys: string): Promise<GhRow[]> {
  const rows = rowsOf(answer);
  const shape = rows.length ? await shapeOf(call.words, rows[0].table) : {};
  return await Promise.all(
    rows.map(({ entity }) => exported(shape, entity as never, keys.split(" "), call)),
  );
}

export function squeezed(text: Json): string {
  return String(text).replace(/\s+/g, " ").trim();
}

export function tabbed(rows: readonly (readonly Json[])[]): string {
  return rows.map((cells) => `${cells.map((cell) => cell ?? "").join("\t")}\n`).join("");
}

/** Says on stderr what gh would also have done, and the command that does it. */
export function leftUndone(
  { ending }: FaceCall,
  what: string,
  ...commands: readonly Word[][]
): void {
  const line = commands.map((words) => words.map(shellWord).join(" ")).join(" && ");
  ending.notes.push(`${what}: ${line}`);
}

/** A page of the call's repository. */
export function repoPage({ context: { api, repo } }: FaceCall, path: string): string {
  return `${api.login.url}/${repo.fullName}/${path}`;
}

/** A view with `--web`, with which gh prints nothing and opens the page. */
export function withWeb(
  habit: Habit,
  pageOf: (answer: Answer, call: FaceCall) => Json | Promise<Json> = async (answer, call) =>
    (await ghRows(answer, call, "url"))[0].url,
): Habit {
  return {
    ...habit,
    flags: { ...habit.flags, web: toggle("", { short: "w" }) },
    async print(answer, call): Promise<string | Answer> {
      if (!call.input.web) return await habit.print!(answer, call);
      call.ending.notes.push(`No browser was opened. The page is ${await pageOf(answer, call)}`);
      return "";
    },
  };
}

/** `key:` and a value on each line. */
export function headed(values: Readonly<Record<string, Json | undefined>>): string {
  return tabbed(
    Object.entries(values).flatMap(([key, value]) =>
      value === undefined ? [] : [[`${key}:`, value]]
    ),
  );
}

/** The time between two others, as Go prints a duration. Undefined where one is not known. */
export function elapsed(from: Json, to: Json): string | undefined {
  if (!realTime(String(from)) || !realTime(String(to))) return undefined;
  const all = Math.max(0, Math.round((Date.parse(String(to)) - Date.parse(String(from))) / 1000));
  const [hours, minutes] = [Math.floor(all / 3600), Math.floor(all / 60) % 60];
  return `${hours ? `${hours}h` : ""}${all >= 60 ? `${minutes}m` : ""}${all % 60}s`;
}

const PRINTS_URL = /^(\w+ (create|comment|revert|develop)|(issue|pr|release) edit)$/;

/** For a verb without a printer: a list as its columns, and of a write at most its address. */
async function byDefault(answer: Answer, { context, words }: FaceCall): Promise<string | Answer> {
  if (context.action !== "read") {
    if (!PRINTS_URL.test(words.join(" "))) return "";
    const each = "rows" in answer ? answer.rows.map((data) => ({ data })) : [answer];
    const urls = await Promise.all(each.map((one) => partOf(one, "url")));
    return tabbed(urls.filter(Boolean).map((url) => [url]));
  }
  if (!("rows" in answer)) return answer;
  return tabbed(
    await Promise.all(answer.rows.map(async (one) => {
      const values = one instanceof Row
        ? await Promise.all([...context.showing(one.picks)].map((name) => one.value(name)))
        : Object.values(one);
      return (await typedJson(values) as Json[]).map((cell) => squeezed(cell ?? ""));
    })),
  );
}

/** The answer as gh prints it without `--json`. */
export async function printed(answer: Answer, call: FaceCall, habit: Habit): Promise<Answer> {
  const output = await (habit.print ?? byDefault)(answer, call);
  return typeof output === "string" ? { verbatim: output, warnings: answer.warnings } : output;
}

/** A value as one cell: a person, a label or a milestone by its name, and a list joined. */
function cellOf(value: Json): Json {
  if (isList(value)) return value.map(cellOf).join(", ");
  const one = value as GhRow;
  return isRecord(value) ? one.login ?? one.title ?? one.nameWithOwner ?? one.name : value;
}

/** Columns that are worked out, each from these keys of gh's JSON. */
export type Derived = Readonly<
  Record<string, [keys: string, (row: GhRow, call: FaceCall) => Json]>
>;

/** The named cells of each row. A column is a key of gh's JSON, or else one of `derived`. */
export async function cellsOf(
  answer: Answer,
  call: FaceCall,
  columns: string,
  derived: Derived = {},
): Promise<GhRow[]> {
  const names = columns.split(" ");
  const keys = names.map((name) => derived[name]?.[0] ?? name).filter(Boolean).join(" ");
  return (await ghRows(answer, call, keys)).map((row) =>
    Object.fromEntries(
      names.map((name) => [name, cellOf(derived[name] ? derived[name][1](row, call) : row[name])]),
    )
  );
}

/** A printer of one tab-separated line for each row. */
export function table(
  columns: string,
  derived?: Derived,
  order?: (a: GhRow, b: GhRow) => number,
): NonNullable<Habit["print"]> {
  const line = (row: GhRow): Json[] =>
    Object.entries(row).map(([name, cell]) =>
      /^(title|description)$/.test(name) ? squeezed(cell) : cell
    );
  return async (answer, call) => {
    const rows = await cellsOf(answer, call, columns, derived);
    return tabbed((order ? rows.toSorted(order) : rows).map(line));
  };
}

/** The column of a repository's kind, as in `public, fork`. */
export const REPO_INFO: Derived = {
  info: [
    "visibility isFork isArchived",
    ({ visibility, isFork, isArchived }) =>
      [String(visibility).toLowerCase(), isFork && "fork", isArchived && "archived"].filter(
        Boolean,
      ),
  ],
};

/** Reads a list whole, and keeps the entities that `pick` gives, up to the limit that was typed. */
export function narrowing<E>(
  pick: (all: E[], input: FaceCall["input"], context: Context) => E[],
  needs?: string,
): Middleware {
  return async (input, context, next) => {
    if (needs && !input[needs]) return await next(input);
    const whole = await next({ ...input, limit: LIMITS.scan }) as List;
    const rows = new Map(rowsOf(whole).map((row) => [row.entity as E, row]));
    const kept = pick([...rows.keys()], input, context).map((entity) => rows.get(entity)!);
    return { ...whole, rows: kept.slice(0, input.limit as number), total: kept.length };
  };
}

/** gh would ask first. `--confirm` is its older spelling. */
export function confirmed(or = ""): Habit {
  return { flags: { confirm: toggle("") }, needs: [`yes confirm ${or}`, "--yes required"] };
}
