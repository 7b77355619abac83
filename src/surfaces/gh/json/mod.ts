import {
  type Answer,
  type AxiError,
  type Data,
  type Entity,
  type Fields,
  invalid,
  isList,
  type Json,
  note,
  own,
  quoted,
  Row,
  Shown,
  unknownName,
  type Value,
} from "../../../core/mod.ts";
import { bareRows } from "../../../render/query.ts";
import { typedJson } from "../../../render/resolve.ts";
import { ghDialect } from "../names.ts";
import { exported, type Shape, type ShapeCall } from "./shape.ts";

type AnyShape = Shape<never>;

const items = (): Promise<typeof import("./items.ts")> => import("./items.ts");
const repos = (): Promise<typeof import("./repos.ts")> => import("./repos.ts");
const runs = (): Promise<typeof import("./runs.ts")> => import("./runs.ts");

/** By a verb, or else by its noun, so that a noun's new verbs have gh's JSON too. */
export const SHAPES: Readonly<Record<string, () => Promise<AnyShape>>> = {
  "issue": async () => (await items()).issueShape,
  "pr": async () => (await import("./pulls.ts")).pullShape,
  "checks": async () => (await import("./checks.ts")).checkShape,
  "run": async () => (await runs()).runShape,
  "workflow": async () => (await runs()).workflowShape,
  "secret": async () => (await runs()).secretShape,
  "variable": async () => (await runs()).variableShape,
  "label": async () => (await runs()).labelShape,
  "release": async () => (await repos()).releaseShape,
  "release list": async () => (await repos()).listedReleaseShape,
  "repo": async () => (await repos()).repoShape,
  "repo deploy-key list": async () => (await repos()).deployKeyShape,
  "search issues": async () => (await items()).foundItemShape,
  "search prs": async () => (await items()).foundItemShape,
  "search repos": async () => (await repos()).foundRepoShape,
  "search commits": async () => (await repos()).foundCommitShape,
};

/** A field that only the table of the noun's own entity has. `repo file` lists something else. */
const MARKS: Readonly<Record<string, string>> = {
  issue: "linked_prs",
  pr: "head_sha",
  run: "workflow",
  release: "prerelease",
  repo: "default_branch",
};

/** The keys that gh has for a verb's rows. There are none for what gh does not list. */
export async function shapeOf(
  words: readonly string[],
  fields: Fields<never> | undefined,
): Promise<AnyShape> {
  const [noun, verb] = words;
  const ofNoun = fields && (!MARKS[noun] || MARKS[noun] in fields) ? own(SHAPES, noun) : undefined;
  const load = verb === "checks" ? SHAPES.checks : own(SHAPES, words.join(" ")) ?? ofNoun;
  return await load?.() ?? {};
}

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

/** The projection to these keys. A key that is ours and not gh's keeps our value. */
export async function projectionOf(
  words: readonly string[],
  table: Fields<never>,
  keys: readonly string[],
): Promise<Projection> {
  const shape = await shapeOf(words, table);
  const [theirs, ours] = [true, false].map((isGh) =>
    [...new Set(keys)].filter((key) => Object.hasOwn(shape, key) === isGh)
  );
  const stray = ours.find((key) => !ghDialect.field(table, key));
  if (stray !== undefined) {
    throw unknownKey(stray, Object.keys(Object.keys(shape).length ? shape : table));
  }
  const akin = keys.flatMap((key) => ghDialect.field(table, key) ?? []);

  async function projectRow(row: Row, call: ShapeCall): Promise<Json> {
    const [known, others] = await Promise.all([
      exported(shape, row.entity as never, theirs, call),
      Promise.all(ours.map(async (key) => {
        const name = ghDialect.field(table, key)!;
        return [key, await typedJson(row.also[name] ?? await row.value(name))];
      })),
    ]);
    return { ...known, ...Object.fromEntries(others) };
  }

  /** gh lists labels as they were made, and the check that started last first. */
  function inOrder(root: Value, call: ShapeCall): Value {
    const isByAge = words[0] === "label" && !("sort" in (call.input ?? {}));
    if (!isList(root) || !isByAge && words[1] !== "checks") return root;
    const rank = (row: Value): number => {
      const entity = (row as Row).entity as never;
      return isByAge ? +shape.id(entity, call)! : -Date.parse(`${shape.startedAt(entity, call)}`);
    };
    return root.toSorted((a, b) => rank(a) - rank(b));
  }

  async function project(answer: Answer, call: ShapeCall): Promise<Answer> {
    const each = async (value: Value): Promise<Json> => {
      if (value instanceof Row && value.table === table) return await projectRow(value, call);
      if (value instanceof Shown) return await each(value.typed);
      return isList(value) ? await Promise.all(value.map(each)) : await typedJson(value);
    };
    if (!("rows" in answer || "data" in answer)) return answer;
    const withParts = PART_FLAGS.some((flag) => [call.input?.[flag] || []].flat().length);
    const root = (withParts && "data" in answer ? undefined : bareRows(answer, table)) ??
      (answer as Entity).data;
    // `pr status` has several lists, each under its own key.
    const json = root instanceof Row || isList(root)
      ? await each(inOrder(root, call))
      : Object.fromEntries(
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
