import leven from "leven";
import { type AxiError, invalid, quoted } from "../error.ts";
import { type Hint, note } from "../hint.ts";

/** The form in which names are compared: without case, outer spaces or a choice of accents. */
export function fold(name: string): string {
  // The lower case of the Turkish İ would keep its dot as a character of its own.
  return name.trim().normalize().replaceAll("İ", "i").toLowerCase();
}

/** Whether two names are the same to a person. */
export function sameName(a: string, b: string): boolean {
  return fold(a) === fold(b);
}

/** How many slips of the hand lie between two words. Two swapped letters are one. */
export function slips(a: string, b: string): number {
  const letters = (text: string): string => [...text].sort().join("");
  const edits = leven(a, b);
  return edits === 2 && letters(a) === letters(b) ? 1 : edits;
}

/** The known names that `given` may have meant, best first. */
export function nearest(given: string, known: Iterable<string>, most = 3): string[] {
  const wanted = fold(given).slice(0, 100);
  const reach = Math.max(1, Math.ceil(wanted.length / 3));
  return [...new Set(known)]
    .map((name) => {
      const other = fold(name);
      const distance = slips(wanted, other);
      const part = wanted.length > 2 && other.length > 2 &&
        (other.includes(wanted) || wanted.includes(other));
      return { name, distance: part ? Math.min(distance, reach) : distance };
    })
    .filter(({ distance }) => distance <= reach)
    .sort((a, b) => a.distance - b.distance)
    .slice(0, most)
    .map(({ name }) => name);
}

/** The error for a name that is not among `known`, with the nearest valid ones. */
export function unknownName(
  kind: string,
  given: string,
  names: readonly string[],
  ...help: Hint[]
): AxiError {
  const known = [...new Set(names)];
  const near = nearest(given, known);
  const rest = known.length > 20 ? ` and ${known.length - 20} more` : "";
  const choices = near.length
    ? `Did you mean: ${near.join(", ")}`
    : known.length
    ? `Valid: ${known.slice(0, 20).join(", ")}${rest}`
    : "There are none";
  return invalid(`Unknown ${kind} ${quoted(given)}`, note(choices), ...help);
}

/** The first of each name, in whatever letter case it comes again. */
export function distinctNames(names: readonly string[]): string[] {
  return names.filter((name, at) => names.findIndex((one) => sameName(one, name)) === at);
}

/** The item of that name. The exact spelling wins over one that differs in case. */
export function findByName<T>(
  given: string,
  known: readonly T[],
  nameOf: (item: T) => string,
): T | undefined {
  return known.find((item) => nameOf(item) === given) ??
    known.find((item) => sameName(nameOf(item), given));
}

/** The same, where an unknown name is an error. */
export function pickOne<T>(
  kind: string,
  given: string,
  known: readonly T[],
  nameOf: (item: T) => string,
  ...help: Hint[]
): T {
  const item = findByName(given, known, nameOf);
  if (item === undefined) throw unknownName(kind, given, known.map(nameOf), ...help);
  return item;
}

/** Splits repeated or comma-joined values into names. One that `isWhole` knows is kept whole. */
export function splitNames(
  values: readonly string[],
  isWhole: (name: string) => boolean = () => false,
): string[] {
  return values.flatMap((value) => {
    const parts = value.split(",");
    const names: string[] = [];
    for (let from = 0, to = 0; from < parts.length; from = to) {
      to = Math.min(parts.length, from + 8);
      while (to > from + 1 && !isWhole(parts.slice(from, to).join(","))) to--;
      names.push(parts.slice(from, to).join(",").trim());
    }
    return names.filter((name) => name !== "");
  });
}

/** The items that the values of a `names` flag stand for. An unknown name is an error. */
export function pickByName<T>(
  kind: string,
  values: readonly string[],
  known: readonly T[],
  nameOf: (item: T) => string,
  help: (name: string) => Hint[] = () => [],
): T[] {
  const picked = splitNames(values, (name) => findByName(name, known, nameOf) !== undefined)
    .map((name) => pickOne(kind, name, known, nameOf, ...help(name)));
  return [...new Set(picked)];
}
