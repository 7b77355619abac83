import { estimateTokens, isList, isRecord, type Json, piecesOf } from "../core/mod.ts";

type Path = readonly (string | number)[];

/** A value of a document that one page holds whole. */
export interface Part {
  /** Its place among the parts, in the document's order. */
  index: number;
  path: Path;
  value: Json;
  /** What says whose part it is, such as a PR's number. Any page that has this part has those. */
  labels: readonly Part[];
  /** Whether it is a piece of a longer text. */
  isPiece: boolean;
}

/** The share of a page past which a row or a text is split, and past which anything else is. */
const MOST = { row: 0.6, other: 0.15 };

export function isLabel({ value }: Part): boolean {
  return typeof value !== "object" && String(value).length <= 40;
}

/** Splits a document as far as pages of `room` tokens need. */
export function partsOf(document: Json, room: number, costOf: (value: Json) => number): Part[] {
  const parts: Part[] = [];
  function split(value: Json, path: Path, labels: readonly Part[]): void {
    const add = (one: Json, isPiece = false): void =>
      void parts.push({ index: parts.length, path, value: one, labels, isPiece });
    const isRow = typeof path.at(-1) === "number";
    const most = room * (isRow || typeof value === "string" ? MOST.row : MOST.other);
    // The top two levels are always split, so that the first value can label every page.
    const isWhole = (path.length > 1 || !isRecord(value) || !Object.keys(value).length) &&
      (estimateTokens(JSON.stringify(value)) * 4 < most || costOf(value) <= most);
    if (isWhole) return add(value);
    if (typeof value === "string") {
      for (const piece of piecesOf(value, room / 8, costOf)) add(piece, true);
    } else if (isList(value)) value.forEach((item, at) => split(item, [...path, at], labels));
    else {
      const start = parts.length;
      for (const [at, [key, inner]] of Object.entries(value as Record<string, Json>).entries()) {
        const hasLabel = at > 0 && (isRow || start === 0) && isLabel(parts[start]);
        split(inner, [...path, key], hasLabel ? [...labels, parts[start]] : labels);
      }
    }
  }
  split(document, [], []);
  return parts;
}

/** A cursor says that all before it has been read, so it belongs on the last page. */
export function isCursor({ path }: Part): boolean {
  return path.length === 1 && path[0] === "cursor";
}

/** Short facts and failed rows come first, so that no long list can push them off the first page. */
export function byUrgency(parts: readonly Part[]): Part[] {
  const rank = ({ path, value, isPiece }: Part): number =>
    !isPiece && path.every((step) => typeof step === "string")
      ? 0
      : isRecord(value) && value.error
      ? 1
      : 2;
  return parts.toSorted((a, b) => Number(isCursor(a)) - Number(isCursor(b)) || rank(a) - rank(b));
}

/** The document that holds just these parts, and their labels. */
export function assemble(some: readonly Part[]): Json {
  class Branch extends Map<string | number, Json | Branch> {}
  const root = new Branch();
  const all = [...new Set(some.flatMap((part) => [...part.labels, part]))];
  for (const { path, value, isPiece } of all.sort((a, b) => a.index - b.index)) {
    let branch = root;
    for (const step of path.slice(0, -1)) {
      if (!branch.has(step)) branch.set(step, new Branch());
      branch = branch.get(step) as Branch;
    }
    const last = path.at(-1);
    if (last === undefined) return value;
    branch.set(last, isPiece ? `${branch.get(last) ?? ""}${value}` : value);
  }
  function plain(node: Json | Branch): Json {
    if (!(node instanceof Branch)) return node;
    const entries = [...node].map(([step, inner]) => [step, plain(inner)] as const);
    return typeof entries[0]?.[0] === "number"
      ? entries.map(([, inner]) => inner)
      : Object.fromEntries(entries);
  }
  return plain(root);
}

/** How many items a document has in the lists of each name, the outermost lists first. */
export function itemCounts(document: Json): Map<string, number> {
  const counts = new Map<string, number>();
  const queue: [string, unknown][] = [["items", document]];
  for (const [name, value] of queue) {
    if (isList(value)) {
      counts.set(name, (counts.get(name) ?? 0) + value.length);
      for (const item of value) if (isRecord(item)) queue.push([name, item]);
    } else if (isRecord(value)) {
      for (const entry of Object.entries(value)) {
        if (typeof entry[1] === "object") queue.push(entry);
      }
    }
  }
  return counts;
}
