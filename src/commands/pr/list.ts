import { command, hint, limit } from "../../core/mod.ts";
import {
  filterFlags,
  pullFilterFlags,
  readQuery,
  searchFlag,
  stateFlag,
} from "../../domain/items/query/flags.ts";
import { listItems, reachOf } from "../../domain/items/query/listing.ts";
import { isFiltered } from "../../domain/items/query/query.ts";
import { pullFields } from "../../domain/pulls/fields.ts";
import { prefetchTrunk } from "../../domain/targets/trunk.ts";

const PICKS = ["number", "title", "state", "author", "draft", "review"] as const;

export default command({
  summary: "List PRs",
  scope: "repo",
  action: "read",
  flags: {
    state: stateFlag("pr", "open"),
    ...filterFlags,
    ...pullFilterFlags,
    search: searchFlag("pr"),
    limit: limit(),
  },
  fields: pullFields,
  examples: [
    "pr list --fields checks,mergeable",
    "pr list --review-requested @me",
    "pr list --state merged --since 7d",
  ],
  async run({ search, limit, ...flags }, context) {
    const { query, owner } = readQuery("pr", flags, search, {
      fallback: "open",
      now: context.host.now(),
    });
    const listing = listItems(context, reachOf(context, owner), query, limit, () => PICKS);
    const needsRule = query.state === "open" && limit > 0 && context.showing(PICKS).has("review");
    if (needsRule && !owner && !query.base) prefetchTrunk(context);
    const list = await listing;
    const mayBeClosed = !list.rows.length && !isFiltered(query) && !owner;
    const closed = hint(["pr", "list", "--state", "closed"], "to see closed PRs");
    return { ...list, hints: [mayBeClosed && closed] };
  },
});
