import {
  bareRef,
  checkNoRepo,
  type Context,
  type Data,
  type List,
  mayBeLocal,
  shown,
} from "../../../core/mod.ts";
import type { Issue } from "../../../gitea/items/issue.ts";
import type { Item } from "../../../gitea/items/item_list.ts";
import { withPrefetched } from "../../issues/prefetch.ts";
import { needsOwnRoutes } from "../../pulls/fields.ts";
import { itemRow } from "../row.ts";
import { findItems } from "./find.ts";
import { alternatives, type ItemQuery, type Reach, sortOf } from "./query.ts";
import type { Match } from "./text_search.ts";

const SORTED_BY = { created: [], updated: ["updated_at"], comments: ["comment_count"] } as const;

/** What a row says of why it matched. Like its usual columns, these give way to `--only`. */
const EVIDENCE = ["matched_in", "match"];

/** With up to this many rows, a caller would open each to see why it matched, so the rows say. */
const MOST_QUOTED = 10;

/** Where a list looks: in an owner's repositories if one is named, and else in the call's own. */
export function reachOf(context: Context, owner: string | undefined): Reach {
  if (owner) checkNoRepo(context, "--owner");
  return owner ? { api: context.api, owner } : { api: context.api, repo: context.repo };
}

/** The query with its branches as the server knows them. A qualifier is spelt as a flag is. */
export async function withServerBranches(context: Context, query: ItemQuery): Promise<ItemQuery> {
  const given = [query.base, query.head, query.headStart];
  const [base, head, start] = await Promise.all(given.map(async (typed) => {
    if (!typed || !mayBeLocal(typed)) return typed;
    const { serverBranch } = await import("../../targets/ref.ts");
    return await serverBranch(context, bareRef(typed, "heads"));
  }));
  const or = query.or && await Promise.all(query.or.map((one) => withServerBranches(context, one)));
  // A spelling such as `HEAD` names one whole branch, not the start of several.
  const heads = start === query.headStart ? { head } : { head: start, headStart: undefined };
  return { ...query, base, ...heads, or };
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
  const showing = context.showing([...picksOf([]), ...EVIDENCE]);
  const needsPulls = query.kind === "pr" && [...showing].some(needsOwnRoutes);
  const asked = await withServerBranches(context, query);
  const { takesAnyName } = context;
  const { items, total, places } = await findItems({ ...reach, takesAnyName }, asked, {
    limit,
    needsPulls,
  });
  const all = repo && query.kind === "issue"
    ? await withPrefetched(repo, items as Issue[], showing)
    : items;
  const picks = picksOf(items);

  const matchOf = (item: Item): Match | undefined => places?.get(item.html_url);
  // Where every title shows its match, a table need not say so.
  const isPlain = !items.some((item) => matchOf(item)?.passage);
  const evidence = (match: Match | undefined): Data => {
    if (!match || !EVIDENCE.some((name) => showing.has(name))) return {};
    const passage = match.passage?.();
    return {
      matched_in: shown(match.place, isPlain ? undefined : match.place),
      match: shown(passage ?? null, items.length <= MOST_QUOTED ? passage : undefined),
    };
  };
  const isUnchecked = !repo && !items.length &&
    alternatives(query).some((one) => one.labels?.length || one.anyLabels?.length || one.milestone);
  return {
    block: query.kind === "pr" ? "pull_requests" : "issues",
    rows: all.map((item) => itemRow(api, item, picks, evidence(matchOf(item)))),
    total,
    order: sortOf(query) === "merged" && query.order !== "asc" ? "last merged first" : undefined,
    warnings: isUnchecked
      ? ["Across repositories, the name of a label or a milestone is not checked"]
      : [],
  };
}
