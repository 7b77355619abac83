import {
  type Context,
  type Data,
  LIMITS,
  orUnseen,
  prefetch,
  type Row,
} from "../../../core/mod.ts";
import { itemRow } from "../row.ts";
import { findItems } from "./find.ts";
import type { ItemKind, ItemQuery } from "./query.ts";

const ROWS = 30;

/**
 * A repository's open items that concern the caller, under one key for each filter. The first must
 * be seen, and the others may be unseen.
 */
export async function myItems(
  { api, repo, full }: Context,
  kind: ItemKind,
  filters: Readonly<Record<string, Partial<ItemQuery>>>,
  picks: readonly string[],
): Promise<Data> {
  async function rowsOf(key: string): Promise<Row[]> {
    const options = { limit: full ? LIMITS.rows : ROWS, needsPulls: kind === "pr" };
    const query = { kind, state: "open", ...filters[key] } as const;
    const { items, total } = await findItems({ api, repo }, query, options);
    if (total !== items.length) {
      api.warn(`${key} has only the newest ${items.length}${full ? "" : ", without --full"}`);
    }
    return items.map((item) => itemRow(api, item, picks));
  }
  const keys = Object.keys(filters);
  const reads = keys.map(rowsOf);
  for (const read of reads) prefetch(read);
  await reads[0];
  return Object.fromEntries(
    await Promise.all(keys.map(async (key, at) => [key, await orUnseen(api, key, reads[at])])),
  );
}
