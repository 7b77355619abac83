import { invalid, isRecord, sameName, switchValue } from "../../core/mod.ts";
import { findParameter, type Parameter } from "./parameters.ts";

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
    const values = [all.get(name) ?? [], value].flat();
    all.set(name, values.length > 1 ? values : value);
  }
  return Object.fromEntries(all);
}

/** An object in `field` is the body as it stands, or else, as in a query, so many texts. */
export function withFields(
  noun: string,
  given: Record<string, unknown>,
  all: readonly Parameter[],
): Record<string, unknown> {
  const keysOf = (name: string): string[] =>
    Object.keys(given).filter((key) =>
      (given[key] ?? null) !== null && findParameter(all, key)?.name === name
    );
  const [key] = keysOf("field").filter((one) => isRecord(given[one]));
  if (!key) return given;
  if (keysOf("rawField").length || keysOf("field").length > 1) {
    throw invalid("With an object in field, give every value there, and no rawField");
  }
  const [method] = [...keysOf("method"), ...keysOf("endpoint")].map((one) => String(given[one]));
  // As on the command line, only a field makes a write of a call that names no method.
  const isWrite = /^(post|put|patch|delete)$/i.test(method ?? "") ||
    !sameName(method ?? "", "get") && Object.keys(given[key] as object).length > 0 &&
      !keysOf("paginate").some((one) => switchValue(String(given[one])));
  const isBody = noun === "api" && !keysOf("input").length && isWrite;
  return { ...given, [key]: undefined, [isBody ? "input" : "rawField"]: given[key] };
}
