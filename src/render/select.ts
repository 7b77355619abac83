import {
  AxiError,
  type Data,
  type Dialect,
  isList,
  isRecord,
  note,
  Row,
  Shown,
  type Value,
} from "../core/mod.ts";

/** A key, an index (from the end if negative), or null for every item. */
export type Step = string | number | null;

const STEP =
  /\.?\[\s*(-?\d{1,9})?\s*\]|\.?\[("(?:[^"\\]|\\["\\])*")\]|\.("(?:[^"\\]|\\["\\])*")|\.(\w+(?:-[a-zA-Z]\w*)*)/y;

/** A path may leave out its first dot, unless it then starts with one of jq's own words. */
const JQ_WORD =
  /^(length|keys(_unsorted)?|values|first|last|add|any|all|not|type|empty|error|null|true|false|env|now|input|inputs|halt|halt_error|paths|recurse|reverse|sort|unique|flatten|min|max|arrays|objects|scalars|strings|numbers|transpose|to(_entries|json|string|number|stream)|from(_entries|json)|ascii_\w+)\b/;

/** The steps of a plain path. Undefined for any other program, which is for jq. */
export function parsePath(path: string): Step[] | undefined {
  // A pipe between two paths means the same as joining them.
  const text = path.trim().replace(/(?<=[\w\]])\s*\|\s*(?=\.[\w[])(?=[^"]*$)/g, "");
  if (text === ".") return [];
  const source = /^[a-z_]\w*([.[]|$)/i.test(text) && !JQ_WORD.test(text) ? `.${text}` : text;
  if (!source.startsWith(".")) return undefined;
  const steps: Step[] = [];
  for (let at = 0; at < source.length; at = STEP.lastIndex) {
    STEP.lastIndex = at;
    const match = STEP.exec(source);
    if (!match) return undefined;
    const [, index, bracketed, dotted, key] = match;
    const literal = (bracketed ?? dotted)?.slice(1, -1).replace(/\\(.)/g, "$1");
    steps.push(literal ?? key ?? (index === undefined ? null : Number(index)));
  }
  return steps;
}

/**
 * A key that a whole document lacks is an error. One that only some items lack is null there.
 * `known` is undefined for a step into a value of the wrong type, which is always an error.
 */
class Absent {
  constructor(readonly known?: readonly string[]) {}
}

/** Whether `--json` has it. What only TOON shows is absent there. */
function isTyped(value: Value): boolean {
  return value instanceof Shown ? isTyped(value.typed) : value !== undefined;
}

/** A row as `--json` has it. */
type Whole = (row: Row) => Promise<Value>;

async function enter(
  value: Value,
  step: Step,
  dialect: Dialect,
  whole: Whole,
): Promise<(Value | Absent)[]> {
  if (value instanceof Shown) return await enter(value.typed, step, dialect, whole);
  if (value === null) return step === null ? [] : [null];
  if (typeof value !== "object") return [new Absent()];
  if (step === null) {
    const all = Object.values(value instanceof Row ? await whole(value) as Data : value);
    return all.filter(isTyped);
  }
  if (typeof step === "number") {
    if (!isList(value)) return [new Absent()];
    return [step < value.length && step >= -value.length ? value.at(step) : new Absent([])];
  }
  if (value instanceof Row) {
    const also = Object.keys(value.also).filter((key) => isTyped(value.also[key]));
    if (also.includes(step)) return [value.also[step]];
    const name = dialect.field(value.table, step);
    if (name !== undefined && value.names.includes(name)) return [await value.value(name) ?? null];
    return [new Absent([...new Set([...value.names, ...also])])];
  }
  if (!isRecord(value)) return [new Absent()];
  const known = Object.keys(value).filter((key) => isTyped(value[key] as Value));
  return [known.includes(step) ? value[step] as Value : new Absent(known)];
}

function isName(value: Value): boolean {
  return value instanceof Shown ? isName(value.typed) : value === null || typeof value === "string";
}

/**
 * Follows a path. Only the fields on it are computed. The path may start with `block`, under which
 * TOON shows the root.
 */
export async function select(
  root: Value,
  steps: readonly Step[],
  path: string,
  block: string | undefined,
  dialect: Dialect,
  whole: Whole,
): Promise<Value[]> {
  let values: Value[] = [root];
  for (const [at, step] of steps.entries()) {
    const parent = steps.slice(0, at).findLast((key) => typeof key === "string");
    if (dialect.isOwnName(String(parent), String(step)) && values.every(isName)) continue;
    const found = (await Promise.all(values.map((value) => enter(value, step, dialect, whole))))
      .flat();
    const absent = found.filter((value) => value instanceof Absent);
    if (absent.length && (absent.length === found.length || absent.some(({ known }) => !known))) {
      if (at === 0 && step === block) continue;
      const { known } = absent[0];
      const help = known?.length ? [note(`Fields there: ${known.join(", ")}`)] : [];
      throw new AxiError("NOT_FOUND", `The answer has no ${path.trim()}`, help);
    }
    values = found.map((value) => value instanceof Absent ? null : value);
  }
  return values;
}
