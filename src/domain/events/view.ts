import type { Answer, Context } from "../../core/mod.ts";
import { isPull, type Item } from "../../gitea/items/item_list.ts";
import { itemRow } from "../items/row.ts";
import { advance, isAfter, type Since, spellCursor } from "./cursor.ts";
import { eventRow } from "./event.ts";
import { itemEvents, startOf, stopwatch, withChecks } from "./read.ts";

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
  const events = await withChecks(repo, item, itemEvents(repo, item, from.second));
  return {
    block: isPull(item) ? "pull_request" : "issue",
    data: itemRow(api, item, ["number", ...since ? [] : ["title"], "state"]),
    beside: {
      timeline: events.filter((event) => isAfter(event, from)).map(eventRow),
      cursor: spellCursor(advance(from, events, began())),
    },
  };
}
