import { again, command, joined, limit, type Reading, shown, when, word } from "../../core/mod.ts";
import { cursorAt, sinceFlag, spellCursor } from "../../domain/events/cursor.ts";
import { latestNews, summary } from "../../domain/events/news.ts";
import { stopwatch } from "../../domain/events/read.ts";
import { reachOf } from "../../domain/items/query/listing.ts";
import { homeName, kindOf } from "../../gitea/items/item_list.ts";
import { stateOf } from "../../gitea/pulls/pull.ts";

const ROWS = 30;
const WEEK_MS = 7 * 24 * 3600_000;

export default command({
  summary: "What happened to the issues and PRs, the last changed first",
  scope: "either",
  action: "read",
  flags: {
    since: sinceFlag("By default 7d", false),
    owner: word("In all of this owner's repositories"),
    limit: limit(ROWS),
  },
  examples: ["activity --since 2d", "activity --owner acme"],
  async run({ since, owner, limit }, context): Promise<Reading> {
    const reach = reachOf(context, owner);
    const began = stopwatch(context);
    const from = typeof since === "object" ? since : cursorAt(context.host.now() - WEEK_MS);
    const { news, next, total } = await latestNews(reach, context.api, from, limit, began);
    const isAll = news.length === total;
    const rows = news.map(({ item, events }) => ({
      repo: owner ? homeName(item) : shown(homeName(item), undefined),
      number: item.number,
      kind: kindOf(item),
      title: item.title,
      state: stateOf(item),
      what: summary(events),
      who: joined([...new Set(events.map(({ who }) => who))]),
      last: when(events.at(-1)!.at),
    }));
    return {
      block: "activity",
      rows,
      total,
      // A cursor past items that were left out would skip them.
      beside: { cursor: isAll ? spellCursor(next) : undefined },
      hints: [!isAll && again(["--full"], "for all, and a cursor")],
    };
  },
});
