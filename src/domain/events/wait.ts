import {
  type Answer,
  type Api,
  AxiError,
  choice,
  type Context,
  hint,
  type Look,
  names,
  type Param,
  sameName,
  type Source,
  splitNames,
} from "../../core/mod.ts";
import { getItem } from "../../gitea/items/item.ts";
import { type Item, kindOf } from "../../gitea/items/item_list.ts";
import { stateOf } from "../../gitea/pulls/pull.ts";
import { myName } from "../../gitea/user.ts";
import type { ItemKind } from "../items/query/query.ts";
import { itemRow } from "../items/row.ts";
import {
  advance,
  type Cursor,
  isAfter,
  secondOf,
  type Since,
  sinceFlag,
  spellCursor,
} from "./cursor.ts";
import { eventRow, type ItemEvent, type Wake, WAKES, wakes } from "./event.ts";
import { patiently } from "./patience.ts";
import { itemEvents, startOf, withChecks } from "./read.ts";

function forFlag(kinds: readonly Wake[]): Param<readonly Wake[]> {
  const read = (values: readonly string[], source: Source): Wake[] =>
    splitNames(values).map((value) => choice("", kinds).read([value], source) as Wake);
  const base = names("What to wait for; by default any", { label: kinds.join(",") });
  return { ...base, read: async (values, source) => read(await base.read(values, source), source) };
}

/** The flags of `issue wait` and `pr wait`. */
export function waitFlags(
  kind: ItemKind,
): { for: Param<readonly Wake[]>; since: Param<Since | undefined> } {
  return {
    for: forFlag(kind === "pr" ? WAKES : ["comment", "closed"]),
    since: sinceFlag("Count from here; by default my last comment or review"),
  };
}

/** Whether an item is in a state that the caller named, whoever brought it there. */
function hasArrived(item: Item, asked: readonly Wake[]): boolean {
  return item.state === "closed" &&
    (asked.includes("closed") || asked.includes(stateOf(item) as Wake));
}

/** Waits until someone else does one of the things asked for, and answers with all that is new. */
export async function waitForItem(
  context: Context,
  first: Item,
  { for: asked, since }: { for: readonly Wake[]; since: Since | undefined },
): Promise<Answer> {
  const { repo, api } = context;
  const ref = { noun: kindOf(first), number: first.number };
  const wanted = asked.length ? asked : WAKES;
  const [me, from] = await Promise.all([myName(api), startOf(repo, first, since ?? "@me")]);
  let known: { events: ItemEvent[]; settled: number } | undefined;

  const look = async (): Promise<Look<Answer>> => {
    const began = api.now();
    const item = await getItem<Item>(repo, ref);
    // Each event updates its item, so an item that is as it was costs no read of its events.
    const reading = known && secondOf(item.updated_at) < known.settled
      ? Promise.resolve(known.events)
      : itemEvents(repo, item, from.second);
    const events = await withChecks(repo, item, reading);
    const next = advance(from, events, began);
    known = { events: await reading, settled: next.second };
    const reopened = events.findLastIndex(({ what }) => what === "reopened");
    const isUndone = (event: ItemEvent): boolean =>
      event.what === "closed" && events.indexOf(event) < reopened;
    // An auto-merge, and a CI system with the caller's token, act in the caller's name.
    const isOutcome = (event: ItemEvent): boolean =>
      wakes(event, ["checks", "closed"]) && !isUndone(event);
    const news = events.filter((event) =>
      isAfter(event, from)
        ? isOutcome(event) || !sameName(event.who, me)
        // Without a cursor, checks that were asked for by name count whenever they ended.
        : !since && asked.includes("checks") && wakes(event, ["checks"])
    );
    // A close that was undone does not give the state that was asked for.
    const isWake = (event: ItemEvent): boolean =>
      wakes(event, wanted) && !(asked.length && isUndone(event));
    if (news.some(isWake) || hasArrived(item, asked)) {
      // An event may be newer than the item as it was read before it.
      const state = news.findLast(({ what }) => /^(merged|closed|reopened)$/.test(what))?.what
        .replace("reopened", "open");
      const now = state && state !== stateOf(item)
        ? await context.pause(0).then(() => getItem<Item>(repo, ref))
        : item;
      const pinnedBy = since ? [] : ["--since", spellCursor(from)];
      return { done: { ...answerOf(api, now, news, next), pinnedBy } };
    }
    if (item.state === "closed" && !wanted.includes("comment")) {
      const message = `#${item.number} is ${stateOf(item)}, so nothing of this will come: ` +
        wanted.join(", ");
      throw new AxiError("CONFLICT", message, [
        hint([ref.noun, "view", item.number, "--timeline"], "for what happened"),
      ]);
    }
    return { waiting: `${asked.join(" or ") || "news"} on #${item.number}` };
  };
  return await patiently(context, look, since ? undefined : from);
}

function answerOf(api: Api, item: Item, news: readonly ItemEvent[], next: Cursor): Answer {
  const isOfPull = kindOf(item) === "pr";
  const has = (what: string): boolean => news.some((event) => event.what === what);
  const more = isOfPull && item.state === "open" ? ["review", "checks"] : [];
  return {
    block: isOfPull ? "pull_request" : "issue",
    data: itemRow(api, item, ["number", "state", ...more]),
    beside: { events: news.map(eventRow), cursor: spellCursor(next) },
    hints: [
      has("checks_failed") && hint(["pr", "checks", item.number, "--log-failed"], "for the errors"),
    ],
  };
}
