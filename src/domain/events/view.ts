import type { Answer, Context } from "../../core/mod.ts";
import { isPull, type Item } from "../../gitea/items/item_list.ts";
import { itemRow } from "../items/row.ts";
import { advance, isAfter, type Since, spellCursor } from "./cursor.ts";
import { eventRow, oldestFirst } from "./event.ts";
import { checkEvents, itemEvents, startOf, stopwatch } from "./read.ts";

/** The answer of a view's `--timeline` or `--since`: what happened, and the cursor after it. */
export async function timelineOf(
  context: Context,
  read: () => Promise<Item>,
  since: Since | undefined,
): Promise<Answer> {
  const { repo, api } = context;
  const began = stopwatch(context);
  const item = await read();
  const from = await startOf(repo, item, since);
  const own = itemEvents(repo, item, from.second);
  const found = await Promise.all([own, isPull(item) ? checkEvents(repo, item, own) : []]);
  const events = found.flat().sort(oldestFirst);
  return {
    block: isPull(item) ? "pull_request" : "issue",
    data: itemRow(api, item, ["number", ...since ? [] : ["title"], "state"]),
    beside: {
      timeline: events.filter((event) => isAfter(event, from)).map(eventRow),
      cursor: spellCursor(advance(from, events, began())),
    },
  };
}
