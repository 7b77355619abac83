import { checkNoRepo, type Context, type List } from "../../../core/mod.ts";
import type { Issue } from "../../../gitea/items/issue.ts";
import type { Item } from "../../../gitea/items/item_list.ts";
import { withPrefetched } from "../../issues/prefetch.ts";
import { needsOwnRoutes } from "../../pulls/fields.ts";
import { itemRow } from "../row.ts";
import { findItems } from "./find.ts";
import { type ItemQuery, type Reach, sortOf } from "./query.ts";

const SORTED_BY = { created: [], updated: ["updated_at"], comments: ["comment_count"] } as const;

/** Where a list looks: in an owner's repositories if one is named, and else in the call's own. */
export function reachOf(context: Context, owner: string | undefined): Reach {
  if (owner) checkNoRepo(context, "--owner");
  return owner ? { api: context.api, owner } : { api: context.api, repo: context.repo };
}

/** The answer of a list or a search. `columns` may depend on what was found. */
export async function listItems(
  context: Context,
  reach: Reach,
  query: ItemQuery,
  limit: number,
  columns: (items: readonly Item[]) => readonly string[],
): Promise<List> {
  const { api, repo } = reach;
  const picksOf = (items: readonly Item[]): string[] => [
    ...new Set([...columns(items), ...repo ? [] : ["repo"], ...SORTED_BY[query.sort ?? "created"]]),
  ];
  const showing = context.showing(picksOf([]));
  const needsPulls = query.kind === "pr" && [...showing].some(needsOwnRoutes);
  const { items, total, places } = await findItems(reach, query, { limit, needsPulls });
  const all = repo && query.kind === "issue"
    ? await withPrefetched(repo, items as Issue[], showing)
    : items;
  const picks = picksOf(items);

  const placeOfItem = (item: Item): string | undefined => places?.get(item.html_url);
  const saysWhere = showing.has("title") &&
    items.some((item) => (placeOfItem(item) ?? "title") !== "title");
  const isUnchecked = !repo && !items.length &&
    Boolean(query.labels?.length || query.anyLabels?.length || query.milestone);
  return {
    block: query.kind === "pr" ? "pull_requests" : "issues",
    rows: all.map((item) =>
      itemRow(api, item, picks, { matched_in: saysWhere ? placeOfItem(item) : undefined })
    ),
    total,
    order: sortOf(query) === "merged" && query.order !== "asc" ? "last merged first" : undefined,
    warnings: isUnchecked
      ? ["Across repositories, the name of a label or a milestone is not checked"]
      : [],
  };
}
