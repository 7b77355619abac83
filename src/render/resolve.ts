import {
  cut,
  type Data,
  fieldName,
  type Fields,
  isList,
  isRecord,
  type Json,
  relativeTime,
  Row,
  Shown,
  type Value,
} from "../core/mod.ts";
import { chosen, type Columns } from "./showing.ts";

/** How values are turned into plain JSON. */
export interface View extends Columns {
  typed: boolean;
  full: boolean;
  now: number;
  onCut(): void;
  /** The fields of a table that a jq program names, each with the key that it uses. */
  named?(table: Fields<never>): readonly [key: string, name: string][];
  /** Stands in for the other fields that cost requests. */
  unread?: string;
}

async function resolveRow(row: Row, view: View): Promise<Json> {
  const own = row.table === view.table;
  const picked = own ? chosen(row.picks, view) : row.picks;
  const everyFree = view.typed && !(own && view.only.length);
  const names = everyFree
    ? row.names.filter((name) => !row.isFetched(name) || picked.includes(name))
    : picked.filter((name) => row.names.includes(name));
  const asked = own ? [...view.only, ...view.fields] : [];
  const named = view.named?.(row.table).filter(([, name]) => row.names.includes(name)) ?? [];
  const keys = new Map([...names.map((name): [string, string] => [name, name]), ...named]);
  const allAsked = [...asked, ...named.map(([, name]) => name)];
  const [values, also] = await Promise.all([
    Promise.all([...keys].map(async ([key, name]) => {
      const isNamed = named.some(([one]) => one === key);
      const isIdle = row.isFetched(name) && !isNamed;
      const value = view.unread && isIdle
        ? view.unread
        : await resolve(await row.value(name, allAsked), view);
      return [key, value === undefined && asked.includes(name) ? "" : value];
    })),
    resolveData(row.also, view),
  ]);
  const present = Object.entries(also).filter(([, value]) => value !== undefined);
  return Object.fromEntries([...values, ...present]);
}

async function resolveData(data: Data, view: View): Promise<Record<string, Json | undefined>> {
  return Object.fromEntries(
    await Promise.all(
      Object.entries(data).map(async ([key, inner]) => [key, await resolve(inner, view)]),
    ),
  );
}

function resolveShown({ typed, form }: Shown, view: View): Promise<Json | undefined> | string {
  if (view.typed) return resolve(typed, view);
  if ("brief" in form) return resolve(form.brief, view);
  // It stays in the document until `takeBlocks` removes it.
  if ("block" in form) return Promise.resolve(form.block as unknown as Json);
  if ("relative" in form) return (form.lead ?? "") + relativeTime(form.relative, view.now);
  const text = view.full ? form.text : cut(form.text, form.limit);
  if (text !== form.text) view.onCut();
  return text;
}

/** Each field under way holds several promises, which for a long list would outweigh the rows. */
const ROWS_AT_ONCE = 100;

/** Computes a value, with all the requests of its fields side by side. */
export async function resolve(value: Value, view: View): Promise<Json | undefined> {
  if (typeof value !== "object" || value === null) return value;
  if (value instanceof Shown) return await resolveShown(value, view);
  if (value instanceof Row) return await resolveRow(value, view);
  if (!isList(value)) return await resolveData(value, view);
  const all: Json[] = [];
  for (let from = 0; from < value.length; from += ROWS_AT_ONCE) {
    const some = value.slice(from, from + ROWS_AT_ONCE);
    all.push(...await Promise.all(some.map(async (inner) => await resolve(inner, view) ?? null)));
  }
  return all;
}

/** A value as `--json` has it. */
export async function typedJson(value: Value): Promise<Json> {
  const dialect = { field: fieldName, isOwnName: (): boolean => false };
  const columns = { table: undefined, fields: [], only: [], dialect };
  return await resolve(value, { ...columns, typed: true, full: true, now: 0, onCut(): void {} }) ??
    null;
}

/**
 * Drops what is left out. Flat rows keep a column that any of them has, with "" in its gaps, so
 * that they stay one table.
 */
export function compact(value: Json): Json {
  if (isList(value)) {
    const rows: readonly unknown[] = value;
    const flat = (row: unknown): row is Record<string, Json | undefined> =>
      isRecord(row) &&
      Object.values(row).every((cell) => cell === null || typeof cell !== "object");
    if (!rows.every(flat)) return value.map(compact);
    const keys = [...new Set(rows.flatMap(Object.keys))]
      .filter((key) => rows.some((row) => row[key] !== undefined));
    const filled = (row: Record<string, Json | undefined>): Json =>
      Object.fromEntries(keys.map((key) => [key, row[key] === undefined ? "" : row[key]]));
    return rows.map(filled);
  }
  if (typeof value !== "object" || value === null) return value;
  return Object.fromEntries(
    Object.entries(value).flatMap(([key, inner]) =>
      inner === undefined ? [] : [[key, compact(inner)]]
    ),
  );
}
