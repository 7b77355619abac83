import {
  again,
  checkNoRepo,
  command,
  type Data,
  ifAny,
  invalid,
  limit,
  note,
  orUnseen,
  type Page,
  shown,
  toggle,
  Unseen,
  word,
} from "../../core/mod.ts";
import { type Cursor, sinceFlag } from "../../domain/events/cursor.ts";
import { findItems } from "../../domain/items/query/find.ts";
import type { ItemQuery, Reach } from "../../domain/items/query/query.ts";
import { itemRow } from "../../domain/items/row.ts";
import { homeName, type Item, kindOf } from "../../gitea/items/item_list.ts";
import { listNotifications } from "../../gitea/notification.ts";

/** Gitea keeps no reason with a notification, so these are the unread threads that mention the caller. */
async function unreadMentions(reach: Reach, most: number): Promise<Page<Item>> {
  const [unread, mentions] = await Promise.all([
    listNotifications(reach.repo ?? reach.api, { "status-types": ["unread"] }),
    findItems(reach, { kind: undefined, state: "all", mention: "@me" }, { limit: Infinity }),
  ]);
  const urls = new Set(unread.items.map(({ subject }) => subject?.html_url));
  const items = mentions.items.filter(({ html_url }) => urls.has(html_url));
  return { items: items.slice(0, most), total: items.length };
}

export default command({
  summary: "What waits for me: what is assigned, my PRs, review requests, unread mentions",
  scope: "either",
  action: "read",
  flags: {
    owner: word("Only this user's or organisation's repositories", {
      short: "o",
      aliases: ["org"],
    }),
    limit: limit(10),
    watch: toggle("Wait for something new, and show only that"),
    since: sinceFlag("With --watch, count from here; by default now", false),
  },
  examples: ["status", "status -r owner/name", "status --watch --timeout 3600"],
  async run({ owner, limit, watch, since }, context) {
    if (since && !watch) {
      throw invalid("--since needs --watch", note("`activity --since` tells what has happened"));
    }
    const { api } = context;
    if (owner) checkNoRepo(context, "--owner");
    const only = owner ? undefined : context.namedRepo;
    const reach = { api, repo: only, owner };
    if (watch) {
      const { watchMine } = await import("../../domain/events/watch_mine.ts");
      return await watchMine(context, reach, since as Cursor | undefined);
    }
    const list = (kind: ItemQuery["kind"], filters: Partial<ItemQuery>): Promise<Page<Item>> =>
      findItems(reach, { kind, state: "open", ...filters }, { limit, needsPulls: kind === "pr" });
    const sections = await Promise.all([
      orUnseen(api, "assigned issues", list(undefined, { assignees: ["@me"] })),
      orUnseen(api, "your PRs", list("pr", { author: "@me" })),
      orUnseen(api, "review requests", list("pr", { reviewRequested: "@me" })),
      orUnseen(api, "unread mentions", unreadMentions(reach, limit)),
    ]);
    const [assigned, mine, asked, mentions] = sections;
    const named = { assigned, my_prs: mine, review_requests: asked, mentions };
    const pages = sections.flatMap((page) => page instanceof Unseen ? [] : page);
    const isWhole = pages.every(({ items, total }) => items.length === total);
    const repos = new Set(pages.flatMap(({ items }) => items.map(homeName)));
    const sole = !only && isWhole && repos.size === 1 ? [...repos][0] : undefined;
    const where = only || sole ? [] : ["repo"] as const;

    function table(name: keyof typeof named, ...more: string[]): Data {
      const page = named[name];
      if (page instanceof Unseen) return { [name]: page, [`${name}_total`]: page };
      const { items, total } = page;
      const isMixed = items.some((item) => kindOf(item) === "pr");
      const picks = [...where, "number", "title", ...more];
      const kind = (item: Item): Data =>
        more.length ? {} : { kind: shown(kindOf(item), isMixed ? kindOf(item) : undefined) };
      const rows = items.map((item) => itemRow(api, item, picks, kind(item)));
      const count = total === rows.length ? undefined : total ?? "more";
      return { [name]: ifAny(rows), [`${name}_total`]: shown(total ?? null, count) };
    }
    const isIdle = sections.every((page) => !(page instanceof Unseen) && page.total === 0);
    return {
      data: {
        status: shown(undefined, isIdle ? "nothing waits for you" : undefined),
        repo: shown(undefined, sole),
        ...table("assigned"),
        ...table("my_prs", "review", "checks"),
        ...table("review_requests", "author"),
        ...table("mentions"),
      },
      lists: Object.entries(named).flatMap(([block, page]) =>
        page instanceof Unseen ? [] : { block, rows: page.items, total: page.total }
      ),
      hints: [!isWhole && again(["--full"], "for all")],
    };
  },
});
