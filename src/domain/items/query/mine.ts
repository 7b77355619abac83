import { type Context, type Data, LIMITS } from "../../../core/mod.ts";
import { itemRow } from "../row.ts";
import { findItems } from "./find.ts";
import type { ItemKind, ItemQuery } from "./query.ts";

const ROWS = 30;

/** A repository's open items that concern the caller, under one key for each filter. */
export async function myItems(
  { api, repo, full }: Context,
  kind: ItemKind,
  filters: Readonly<Record<string, Partial<ItemQuery>>>,
  picks: readonly string[],
): Promise<Data> {
  const parts = await Promise.all(
    Object.entries(filters).map(async ([key, filter]) => {
      const options = { limit: full ? LIMITS.rows : ROWS, needsPulls: kind === "pr" };
      const query = { kind, state: "open", ...filter } as const;
      const { items, total } = await findItems({ api, repo }, query, options);
      if (total !== items.length) {
        api.warn(`${key} has only the newest ${items.length}${full ? "" : ", without --full"}`);
      }
      return [key, items.map((item) => itemRow(api, item, picks))];
    }),
  );
  return Object.fromEntries(parts);
}
