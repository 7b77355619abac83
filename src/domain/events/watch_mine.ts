import {
  type Answer,
  type Context,
  type Data,
  fold,
  ifVisible,
  sameName,
  shown,
} from "../../core/mod.ts";
import { homeName, type Item } from "../../gitea/items/item_list.ts";
import { myTeamNames } from "../../gitea/org.ts";
import { myName } from "../../gitea/user.ts";
import type { ItemQuery, Reach } from "../items/query/query.ts";
import { type Cursor, cursorAt, spellCursor } from "./cursor.ts";
import { eventRow, isSaying, type ItemEvent, WAKES, wakes } from "./event.ts";
import { newsOf, updatedSince } from "./news.ts";
import { patiently } from "./patience.ts";
import { stopwatch } from "./read.ts";

/** The items that concern the caller, by why they do. */
const CONCERNS: Readonly<Record<string, Partial<ItemQuery>>> = {
  review_request: { kind: "pr", reviewRequested: "@me", state: "open" },
  my_pr: { kind: "pr", author: "@me" },
  assigned: { assignees: ["@me"] },
  mention: { mention: "@me" },
};

/** The users and teams that an event mentions. */
function mentionsIn(item: Item, event: ItemEvent): string[] {
  const said = event.what === "opened" ? item.body : isSaying(event) ? event.text ?? "" : "";
  return fold(said).match(/(?<=(?<![\w@.-])@)[\w.-]*\w(\/[\w.-]*\w)?/g) ?? [];
}

/** Whether someone else's event asks something of the caller, who is also in these teams. */
function callsOn(
  item: Item,
  event: ItemEvent,
  reasons: readonly string[],
  [me, ...teams]: readonly string[],
): boolean {
  if (sameName(event.who, me)) return false;
  if (/^(assigned|review_requested)$/.test(event.what) && sameName(event.text ?? "", me)) {
    return true;
  }
  const isForTeam = event.what === "review_requested" && event.text?.startsWith("team ");
  if (isForTeam && reasons.includes("review_request")) return true;
  if (reasons.some((why) => why !== "mention") && wakes(event, WAKES)) return true;
  return mentionsIn(item, event).some((name) => [me, ...teams].map(fold).includes(name));
}

/** Waits until something new waits for the caller, and answers with only that. */
export async function watchMine(
  context: Context,
  reach: Reach,
  since: Cursor | undefined,
): Promise<Answer> {
  const { api } = context;
  const start = stopwatch(context);
  const me = await myName(api);

  async function read(from: Cursor): Promise<{ rows: Data[]; next: Cursor }> {
    const began = stopwatch(context);
    const found = await Promise.all(
      Object.entries(CONCERNS).map(async ([why, filters]) =>
        (await updatedSince(reach, filters, from, Infinity)).items.map((item) => ({ why, item }))
      ),
    );
    const reasonsOf = (item: Item): string[] =>
      found.flat().filter((one) => one.item.html_url === item.html_url).map(({ why }) => why);
    const items = new Map(found.flat().map(({ item }) => [item.html_url, item]));
    const { news, next } = await newsOf(api, [...items.values()], from, began);
    const namesTeam = news.some(({ item, events }) =>
      events.some((event) => mentionsIn(item, event).some((name) => name.includes("/")))
    );
    const teams = namesTeam && await ifVisible(api, "your teams", myTeamNames(api));
    const mine = [me, ...teams || []];
    const rows = news.flatMap(({ item, events }) =>
      events.filter((event) => callsOn(item, event, reasonsOf(item), mine)).map((event): Data => ({
        repo: reach.repo ? shown(homeName(item), undefined) : homeName(item),
        number: item.number,
        title: item.title,
        why: reasonsOf(item)[0],
        ...eventRow(event),
      }))
    );
    return { rows, next };
  }

  // Without a cursor, a first look marks what this very second holds already.
  const from = since ?? (await read(cursorAt(start() - 1000))).next;
  let place = from;
  return await patiently<Answer>(context, async () => {
    const { rows, next } = await read(place);
    const pinnedBy = since ? [] : ["--since", spellCursor(place)];
    if (rows.length) {
      return { done: { data: { events: rows, cursor: spellCursor(next) }, pinnedBy } };
    }
    // Nothing so far concerns the caller, so it need not be read again.
    place = next;
    return { waiting: "something for you" };
  }, since ? undefined : from);
}
