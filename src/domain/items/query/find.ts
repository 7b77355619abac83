import {
  type Api,
  hasStatus,
  LIMITS,
  type Page,
  PAGE_SIZE,
  prefetch,
  type Repo,
  unlessForbidden,
} from "../../../core/mod.ts";
import {
  asPull,
  isPull,
  type Item,
  listRepoComments,
  MERGE_AFTER_CLOSE_MS,
} from "../../../gitea/items/item_list.ts";
import { listPulls } from "../../../gitea/pulls/pull.ts";
import { isMe } from "../../../gitea/user.ts";
import { commentsOfItems } from "../../comments/of_items.ts";
import { asTyped, checkAccounts, type ResolvedQuery, resolveQuery, usersIn } from "./names.ts";
import {
  allOf,
  costlyPredicates,
  type FilterName,
  passingItems,
  predicates,
} from "./predicates.ts";
import { alternatives, type ItemQuery, type Reach, sortOf, timeOf } from "./query.ts";
import { type ItemSource, sourceOf } from "./source.ts";
import { type Found, hasTerms, newestFirst, PLACES, placesOf, searchText } from "./text_search.ts";

/** Up to this many PRs are read one by one, which is less than a page of them costs. */
const FEW = 8;

export interface FindOptions {
  limit: number;
  /** The rows will show what only a PR's own routes tell. */
  needsPulls?: boolean;
}

async function sorted(api: Api, items: readonly Item[], query: ItemQuery): Promise<Item[]> {
  const sort = sortOf(query);
  // Gitea's count for a PR takes in its reviews.
  const comments = sort === "comments" && query.kind === "pr"
    ? await commentsOfItems(api, items)
    : undefined;
  const key = (item: Item): number =>
    sort !== "comments"
      ? timeOf(item, sort)
      : comments
      ? comments.get(item)?.length ?? 0
      : item.comments;
  const highestFirst = items.toSorted((a, b) => key(b) - key(a) || newestFirst(a, b));
  return query.order === "asc" ? highestFirst.reverse() : highestFirst;
}

/** No item that was updated before the first page's best can be among the last updated. */
async function lastUpdated(source: ItemSource, limit: number): Promise<Page<Item>> {
  const first = await source.read({ limit: Math.max(limit, PAGE_SIZE) });
  if (first.items.length === first.total) return first;
  const since = first.items.map((item) => timeOf(item, "updated")).sort((a, b) => b - a)[limit - 1];
  return { ...await source.read({ since }), total: first.total };
}

function isInOrder(source: ItemSource, query: ItemQuery, limit: number): boolean {
  return limit === 0 || (sortOf(query) === source.clock && query.order !== "asc");
}

/** Whether the source applies every filter itself, so that its total is the query's. */
function isAllOnServer(reach: Reach, source: ItemSource, query: ResolvedQuery): boolean {
  return !query.terms?.length &&
    Object.entries({ ...predicates(query), ...costlyPredicates(reach, query) }).every((
      [name, test],
    ) => !test || source.applies[name as FilterName]);
}

/** Reads no further than the order and the limit need. The result may be longer, and in any order. */
async function read(
  reach: Reach,
  query: ResolvedQuery,
  { limit, needsPulls = false }: FindOptions,
): Promise<Found> {
  const source = sourceOf(reach, query, needsPulls);
  const cheap = allOf(Object.values(predicates(query)));
  const costly = allOf(Object.values(costlyPredicates(reach, query)));
  const { terms = [], times = [] } = query;
  const wanted = isInOrder(source, query, limit) ? limit : Infinity;
  if (terms.some(({ within }) => !within || !reach.repo)) {
    return await searchText(reach, source, terms, { cheap, costly }, wanted || Infinity);
  }
  const keep = allOf([terms.length ? hasTerms(terms) : undefined, cheap, costly]);
  if (isAllOnServer(reach, source, query)) {
    const isByUpdate = wanted !== limit && sortOf(query) === "updated" && query.order !== "asc";
    const page = await (isByUpdate ? lastUpdated(source, limit) : source.read({ limit: wanted }));
    // Another server may ignore a parameter.
    if ((await passingItems(page.items, keep)).length === page.items.length) return page;
  }
  const start = times.find(({ clock, from }) => clock === source.clock && from !== undefined)?.from;
  // The list of PRs is ordered by their closing, which for a merged one is its merge.
  const clock = source.clock === "merged" ? "closed" : source.clock;
  const until = start === undefined
    ? undefined
    : (item: Item): boolean => timeOf(item, clock) < start - MERGE_AFTER_CLOSE_MS;
  return await source.read({ limit: wanted, keep, until });
}

/** Replaces what the list of issues tells of PRs by the PRs themselves. */
async function withPulls(
  repo: Repo,
  items: readonly Item[],
  { state }: ItemQuery,
): Promise<Item[]> {
  if (items.length <= FEW || items.every(isPull)) {
    return await Promise.all(items.map((item) => asPull(repo.api, item)));
  }
  const numbers = new Set(items.map(({ number }) => number));
  const { items: pulls } = await listPulls(repo, { state: state === "merged" ? "closed" : state }, {
    keep: ({ number }) => numbers.has(number),
    limit: numbers.size,
  });
  const byNumber = new Map(pulls.map((pull) => [pull.number, pull]));
  return items.map((item) => byNumber.get(item.number) ?? item);
}

/** Starts the first requests beside the look-ups of names, which they seldom depend on. */
function readAhead(
  reach: Reach,
  query: ItemQuery,
  { limit, needsPulls = false }: FindOptions,
): void {
  const { repo } = reach;
  const guess = asTyped(reach, query);
  if (repo && query.terms?.some(({ within }) => !within)) {
    prefetch(listRepoComments(repo, undefined, PAGE_SIZE));
  }
  // The list of PRs takes ids, which cannot be guessed.
  const needsIds = guess.plainLabels.length > 0 || guess.plainMilestone;
  if (!repo || (query.kind === "pr" && needsIds) || usersIn(guess).some(isMe)) return;
  const source = sourceOf(reach, guess, needsPulls);
  const isOnePage = isInOrder(source, query, limit) && isAllOnServer(reach, source, guess);
  // A filtered read asks for whole pages, and this one ends after the first.
  prefetch(
    source.read(isOnePage ? { limit: Math.min(limit, PAGE_SIZE) } : { limit: 1, keep: () => true }),
  );
}

/** The items that pass any side of an `OR`. Their total is known only if each side was read whole. */
async function findEither(reach: Reach, query: ItemQuery, options: FindOptions): Promise<Found> {
  const limit = options.limit || LIMITS.rows;
  // Each side is cut by the order of the whole.
  const sort = query.sort ?? (sortOf(query) === "created" ? "created" : undefined);
  const sides = await Promise.all(
    alternatives(query).map((side) => findItems(reach, { ...side, sort }, { ...options, limit })),
  );
  const all = new Map(sides.flatMap(({ items }) => items).map((item) => [item.html_url, item]));
  // Of an item's matches, the map keeps the last.
  const matches = sides.flatMap(({ places }) => [...places ?? []])
    .sort(([, a], [, b]) => PLACES.indexOf(b.place) - PLACES.indexOf(a.place));
  return {
    items: (await sorted(reach.api, [...all.values()], query)).slice(0, options.limit),
    total: sides.every(({ items, total }) => items.length === total) ? all.size : undefined,
    places: new Map(matches),
  };
}

/** The first `limit` items that pass a query, in its order. Every list and search goes through here. */
export async function findItems(
  reach: Reach,
  query: ItemQuery,
  options: FindOptions,
): Promise<Found> {
  if (query.or) return await findEither(reach, query, options);
  if (query.looseKey) {
    reach.api.warn(
      `"${query.looseKey}:" was taken as a word. A filter has no space after its colon`,
    );
  }
  readAhead(reach, query, options);
  const resolved = await resolveQuery(reach, query);
  const none: Found = { items: [], total: 0 };
  if (resolved.isHopeless) return none;
  const found = await read(reach, resolved, options).catch((thrown) =>
    // Either list has the PRs. That of issues needs another scope, and that of PRs access to the code.
    hasStatus(thrown, 403) && reach.repo && query.kind === "pr"
      ? read(reach, resolved, { ...options, needsPulls: !options.needsPulls })
        .catch((second) =>
          Promise.reject(options.needsPulls && hasStatus(second, 403) ? thrown : second)
        )
      : Promise.reject(thrown)
  ).catch(async (thrown) => {
    const mayBeName = hasStatus(thrown, 400, 404) && thrown.code !== "REPO_NOT_FOUND";
    if (mayBeName && await checkAccounts(reach, query)) return none;
    throw thrown;
  });
  if (found.total === 0) await checkAccounts(reach, query);
  const items = (await sorted(reach.api, found.items, query)).slice(0, options.limit);
  const { repo } = reach;
  return {
    total: found.total,
    places: found.places ?? placesOf(query.terms ?? [], items),
    // Where that is forbidden, each field that needs it says so.
    items: repo && options.needsPulls
      ? await unlessForbidden(withPulls(repo, items, query), items)
      : items,
  };
}
