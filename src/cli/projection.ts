import {
  type Answer,
  type AxiError,
  type Context,
  type Data,
  type Entity,
  type Fields,
  invalid,
  isList,
  type Json,
  note,
  quoted,
  Row,
  Shown,
  unknownName,
  type Value,
} from "../core/mod.ts";
import { bareRows } from "../render/query.ts";
import { typedJson } from "../render/resolve.ts";
import { ghDialect } from "../surfaces/gh/names.ts";

type ShapeCall = { context: Context; input: Readonly<Record<string, unknown>> };

/** gh's `--json a,b` for one call. */
export interface Projection {
  /** Our fields that are akin to the keys, by which a verb plans its reads. */
  fields: string[];
  project(answer: Answer, call: ShapeCall): Promise<Answer>;
}

/** Flags of ours that add a part to an answer. It stays beside gh's keys, since it was asked for. */
const PART_FLAGS = ["diff", "unresolved", "log", "logFailed", "grep", "yaml"];

function unknownKey(key: string, known: readonly string[]): AxiError {
  const near = unknownName("field", key, known).help
    .filter((line) => line.kind === "note" && line.text.startsWith("Did"));
  const all = note(`Available fields: ${known.toSorted().join(", ")}`);
  return invalid(`Unknown JSON field: ${quoted(key)}`, ...near, all);
}

/** The projection to these keys.  */
export function projectionOf(
  table: Fields<never>,
  keys: readonly string[],
): Projection {
  const ours = [...new Set(keys)];
  const stray = ours.find((key) => !ghDialect.field(table, key));
  if (stray !== undefined) {
    throw unknownKey(stray, Object.keys(table));
  }
  const akin = keys.flatMap((key) => ghDialect.field(table, key) ?? []);

  async function projectRow(row: Row): Promise<Json> {
    const [others] = await Promise.all([
      Promise.all(ours.map(async (key) => {
        const name = ghDialect.field(table, key)!;
        return [key, await typedJson(row.also[name] ?? await row.value(name))];
      })),
    ]);
    return Object.fromEntries(others);
  }

  async function project(answer: Answer, call: ShapeCall): Promise<Answer> {
    const each = async (value: Value): Promise<Json> => {
      if (value instanceof Row && value.table === table) return await projectRow(value);
      if (value instanceof Shown) return await each(value.typed);
      return isList(value) ? await Promise.all(value.map(each)) : await typedJson(value);
    };
    if (!("rows" in answer || "data" in answer)) return answer;
    const withParts = PART_FLAGS.some((flag) => [call.input[flag] || []].flat().length);
    const root = (withParts && "data" in answer ? undefined : bareRows(answer, table)) ??
      (answer as Entity).data;
    // `pr status` has several lists, each under its own key.
    const json = root instanceof Row || isList(root) ? await each(root) : Object.fromEntries(
      await Promise.all(
        Object.entries(root as Data).filter(([, value]) => value !== undefined).map(async (
          [key, value],
        ) => [key.replace(/_(\w)/g, (_, letter) => letter.toUpperCase()), await each(value)]),
      ),
    );
    const { warnings, failed, file } = answer;
    const parts = withParts && root instanceof Row &&
      await typedJson({ ...root.also, ...answer.beside });
    return {
      json: parts ? { ...parts as object, ...json as object } : json,
      brief: {},
      asGh: true,
      warnings,
      failed,
      file,
    };
  }
  return { fields: akin.length ? akin : Object.keys(table).slice(0, 1), project };
}
