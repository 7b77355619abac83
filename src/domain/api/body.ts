import {
  type Body,
  fileText,
  invalid,
  isRecord,
  type Param,
  type Query,
  quoted,
  type Scalar,
  type Source,
  texts,
} from "../../core/mod.ts";

/** One `-f` or `-F`. Only an `-F` that was typed out has its placeholders filled in. */
export interface RequestField {
  key: string;
  value: Scalar | undefined;
  fills?: boolean;
}

function exact(number: number): number {
  if (Math.abs(number) <= Number.MAX_SAFE_INTEGER) return number;
  throw invalid("A number beyond 2^53 cannot be sent exactly: send it as text, with -f");
}

async function typed(text: string, { readText }: Source): Promise<Omit<RequestField, "key">> {
  if (text.startsWith("@")) return { value: await readText(text.slice(1)) };
  if (/^-?\d+$/.test(text)) return { value: exact(Number(text)) };
  if (/^(true|false|null)$/.test(text)) return { value: JSON.parse(text) };
  return { value: text, fills: true };
}

function pairs(
  base: Param<readonly string[]>,
  parse: (
    text: string,
    source: Source,
  ) => Omit<RequestField, "key"> | Promise<Omit<RequestField, "key">>,
): Param<RequestField[]> {
  return {
    ...base,
    async read(values, source): Promise<RequestField[]> {
      const all: RequestField[] = [];
      for (const given of values) {
        const [, key, text] = /^([^=[\]]+(?:\[[^=[\]]*\])*)(?:=(.*))?$/s.exec(given) ?? [];
        if (key === undefined || (text === undefined && !key.endsWith("[]"))) {
          throw invalid(`${source.name} must be key=value, not ${quoted(given.split("=")[0])}`);
        }
        all.push({ key, ...text === undefined ? { value: undefined } : await parse(text, source) });
      }
      return all;
    },
  };
}

export const rawFieldFlag: Param<RequestField[]> = pairs(
  texts("A text field; key[]= and key[sub]= nest", { short: "f", label: "key=value" }),
  (value) => ({ value }),
);

export const fieldFlag: Param<RequestField[]> = pairs(
  texts("A typed field: 1, true, null, @file", { short: "F", label: "key=value" }),
  typed,
);

const inputText = fileText("The body, as JSON");

export const inputFlag: Param<Body | undefined> = {
  ...inputText,
  async read(values, source): Promise<Body | undefined> {
    const text = await inputText.read(values, source);
    if (text === undefined) return undefined;
    let json: unknown;
    try {
      json = JSON.parse(text, (_, value) => typeof value === "number" ? exact(value) : value);
    } catch (thrown) {
      if (!(thrown instanceof SyntaxError)) throw thrown;
      // The parser's own message quotes the text, which may be a secret.
      const where = / at position \d+/.exec(thrown.message)?.[0] ?? "";
      throw invalid(`--input is not valid JSON${where}`);
    }
    if (typeof json === "object" && json !== null) return json as Body;
    throw invalid("--input must be a JSON object or array");
  },
};

/** Whether putting a value at `path` would replace one, in which case a list starts a new item. */
function isTaken(node: unknown, [step, ...rest]: readonly string[]): boolean {
  if (step === undefined) return node !== undefined;
  return step !== "" && isRecord(node) && isTaken(node[step], rest);
}

function put(node: unknown, [step, ...rest]: readonly string[], pair: RequestField): unknown {
  if (step === undefined && node === undefined) return pair.value;
  if (step === "" && (node === undefined || Array.isArray(node))) {
    const list: unknown[] = node ?? [];
    const joins = rest.length > 0 && isRecord(list.at(-1)) && !isTaken(list.at(-1), rest);
    const item = put(joins ? list.pop() : undefined, rest, pair);
    return item === undefined ? list : [...list, item];
  }
  if (step && (node === undefined || isRecord(node))) {
    const record = node ?? Object.create(null);
    return Object.assign(record, { [step]: put(record[step], rest, pair) });
  }
  throw invalid(`The field ${quoted(pair.key)} is given twice: write key[]=value for a list`);
}

/** The fields as a JSON body. */
export function bodyOf(all: readonly RequestField[]): Body | undefined {
  const pathOf = ({ key }: RequestField): string[] => key.replaceAll("]", "").split("[");
  return all.reduce((body: unknown, pair) => put(body, pathOf(pair), pair), undefined) as Body;
}

/** The fields as a query. Gitea takes a list there as a repeated key, without brackets. */
export function fieldsAsQuery(all: readonly RequestField[]): Query {
  const query: Record<string, Query[string][]> = Object.create(null);
  for (const { key, value } of all) {
    (query[key.replace(/\[\]$/, "")] ??= []).push(value === null ? "" : value);
  }
  return query as Query;
}
