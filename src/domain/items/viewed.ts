import { type Context, invalid, type ItemReference, text } from "../../core/mod.ts";
import type { ItemKind } from "./query/query.ts";

export const describingFlag = text("In place of a number: the one that has these words", {
  short: "S",
});

/** What a view shows: the items that were typed, or the one that `--search` describes. */
export async function viewed<T>(
  context: Context,
  kind: ItemKind,
  typed: readonly T[],
  search: string | undefined,
): Promise<readonly (T | ItemReference)[]> {
  if (search === undefined) return typed;
  if (typed.length) throw invalid("Give numbers or --search, not both");
  const { describedItem } = await import("./query/described.ts");
  return [await describedItem(context, kind, search)];
}
