import { type Api, ifVisible, type Page, shown, type Value } from "../../core/mod.ts";
import { homeName, homeOfItem, type Item } from "../../gitea/items/item_list.ts";
import { findItems } from "../items/query/find.ts";
import type { ItemQuery, Reach } from "../items/query/query.ts";
import { advance, type Cursor, isAfter } from "./cursor.ts";
import type { ItemEvent } from "./event.ts";
import { itemEvents } from "./read.ts";

/** An item, with what happened to it since a cursor. */
export interface News {
  item: Item;
  events: ItemEvent[];
}

/** Reads the events of several items. The cursor holds only if no item that changed was left out. */
export async function newsOf(
  api: Api,
  items: readonly Item[],
  from: Cursor,
  began: () => number,
): Promise<{ news: News[]; next: Cursor }> {
  const all = await Promise.all(items.map(async (item) => {
    const reading = itemEvents(homeOfItem(api, item), item, from.second);
    return { item, events: await ifVisible(api, `the events of ${homeName(item)}`, reading) ?? [] };
  }));
  const news = all.map(({ item, events }) => ({
    item,
    events: events.filter((event) => isAfter(event, from)),
  }));
  return {
    news: news.filter(({ events }) => events.length),
    next: advance(from, all.flatMap(({ events }) => events), began()),
  };
}

/** The items that were updated since a cursor, the last updated first. */
export function updatedSince(
  reach: Reach,
  filters: Partial<ItemQuery>,
  { second }: Cursor,
  limit: number,
): Promise<Page<Item>> {
  const times = [{ clock: "updated", from: second * 1000 }] as const;
  return findItems(reach, { kind: undefined, state: "all", sort: "updated", times, ...filters }, {
    limit,
  });
}

/**
 * The first `limit` items that have news. An edit updates an item and is no event, so the total is
 * known only where the events of all have been read, as they are for a limit of 0.
 */
export async function latestNews(
  reach: Reach,
  api: Api,
  from: Cursor,
  limit: number,
  began: () => number,
): Promise<{ news: News[]; next: Cursor; total: number | undefined }> {
  for (let asked = limit || Infinity;;) {
    const { items, total } = await updatedSince(reach, {}, from, asked);
    const { news, next } = await newsOf(api, items, from, began);
    const isAll = items.length === total || items.length < asked;
    if (isAll || news.length >= limit) {
      return { news: news.slice(0, limit), next, total: isAll ? news.length : undefined };
    }
    asked += Math.max(limit - news.length, asked - limit);
  }
}

/** `opened; comment x3; merged`, in the order in which each first happened. */
export function summary(events: readonly ItemEvent[]): Value {
  const counts = new Map<string, number>();
  for (const { what } of events) counts.set(what, (counts.get(what) ?? 0) + 1);
  return shown(
    Object.fromEntries(counts),
    [...counts].map(([what, count]) => count > 1 ? `${what} x${count}` : what).join("; "),
  );
}
