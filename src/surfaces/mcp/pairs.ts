import { invalid, isRecord } from "../../core/mod.ts";

// A tool call may give `key=value` parameters as one JSON object. Its values are never read as
// files or placeholders.

/** An object as `key=value` words. A list repeats its key, and a null is left out. */
export function pairWords(name: string, object: Record<string, unknown>): string[] {
  return Object.entries(object).flatMap(([key, value]) =>
    [value ?? []].flat().map((one) => {
      if (typeof one === "object") throw invalid(`${name} cannot nest here`);
      return `${key}${Array.isArray(value) ? "[]" : ""}=${one}`;
    })
  );
}

/**
 * Spreads `more`, which is for hosts that send only the properties of a schema. A name alone is a
 * switch, and a name that repeats is a list.
 */
export function withMore({ more, ...given }: Record<string, unknown>): Record<string, unknown> {
  const all = new Map(Object.entries(given));
  for (const word of [more ?? []].flat()) {
    const [, name, value = true] = typeof word === "string" && /^([\w-]+)(?:=(.*))?$/s.exec(word) ||
      [];
    if (!name) throw invalid('more takes texts of the form "name=value"');
    all.set(name, [all.get(name) ?? [], value].flat());
  }
  return Object.fromEntries(all);
}

/** An object in `field` is the body as it stands, or else, as in a query, so many texts. */
export function withFields(noun: string, given: Record<string, unknown>): Record<string, unknown> {
  const { field, rawField, input, method, endpoint } = given;
  if (!isRecord(field)) return given;
  if (rawField !== undefined && rawField !== null) {
    throw invalid("With an object in field, give every value there, and no rawField");
  }
  const isBody = noun === "api" && !input && !/^\s*get\s*$/i.test(String(method ?? endpoint));
  return { ...given, field: undefined, [isBody ? "input" : "rawField"]: field };
}
