import {
  AxiError,
  invalid,
  isList,
  isRecord,
  LIMITS,
  type ListOptions,
  note,
  type Page,
  PAGE_SIZE,
} from "../core/mod.ts";
const WIDEST_WAVE = 8;

/** The most items that the server puts on a page, or 0 where it does not tell. */
type Cap = () => Promise<number>;

/** Fetches one page, counted from 1. `fresh` bypasses the cache. */
export type FetchPage = (
  page: number,
  size: number,
  fresh: boolean,
) => Promise<{ json: unknown; total: string | undefined; cap: Cap }>;

type Fetched<T> = Page<T> & { cap: Cap };

/** Whether a page's length shows that it is the last of a list without a total. */
async function isLastPage<T>(
  { items: { length }, cap }: Fetched<T>,
  endsAt: ListOptions<T>["endsAt"],
): Promise<boolean> {
  if (length === 0 || length > PAGE_SIZE) return true;
  return endsAt === "short page" && length < Math.min(await cap(), PAGE_SIZE);
}

/** The items of a reply. Gitea sends null for some empty lists. */
export function itemsOf<T>(json: unknown, within?: string): T[] {
  const items = within && isRecord(json) ? json[within] : json;
  if (items === null || isList(items)) return (items ?? []) as T[];
  throw new AxiError("UNKNOWN", "The server sent something else where a list was expected");
}

/**
 * Only a numeric id is unique: two lightweight tags of one commit share its sha as their id. The
 * shells that Gitea sends for hidden issues are all alike, so only their place tells them apart.
 */
function identity(item: unknown, at: number, page: readonly unknown[]): unknown {
  if (!isRecord(item)) return item;
  if (typeof item.id !== "number") return JSON.stringify(item);
  return item.id || `${at} of ${JSON.stringify(page)}`;
}

/** The list changed between two pages, so an item may have slipped from one to the other. */
class Shifted extends Error {}

/** Yields a list's new items, a wave of pages at a time, and says whether each wave is the last. */
async function* waves<T>(
  read: (page: number) => Promise<Fetched<T>>,
  size: number,
  { endsAt, isComplete }: ListOptions<T>,
  wanted: () => number | undefined,
  strict: boolean,
): AsyncGenerator<Page<T> & { last: boolean }> {
  const first = await read(1);
  const step = first.items.length || size;
  const seen = new Set<unknown>();
  let all: T[] = [];
  let { total } = first;
  for (let pages = [first], fetched = 1;;) {
    const items = pages.flatMap(({ items }) =>
      items.filter((item, at) => seen.size < seen.add(identity(item, at, items)).size)
    );
    const end = total === undefined ? Infinity : Math.ceil(total / step);
    if (isComplete) all = all.concat(items);
    const dry = !items.length || Boolean(isComplete?.(all)) ||
      (endsAt
        ? await isLastPage(pages.at(-1)!, endsAt)
        : pages.some((page) => page.items.length < step));
    yield { items, total, last: fetched >= end || (total === undefined && dry) };

    if (seen.size >= LIMITS.scan) {
      throw invalid(
        `The answer needs over ${LIMITS.scan} items read`,
        note("Narrow it with a filter"),
      );
    }
    const rows = total === undefined ? undefined : wanted();
    const width = rows === undefined ? Math.min(fetched, WIDEST_WAVE) : Math.ceil(rows / step);
    const count = Math.min(width, end - fetched, Math.ceil(LIMITS.scan / PAGE_SIZE));
    pages = await Promise.all(Array.from({ length: count }, (_, at) => read(fetched + at + 1)));
    fetched += count;
    for (const page of pages) {
      if (total === undefined || !page.items.length || page.total === total) continue;
      if (strict) throw new Shifted();
      total = Math.max(total, page.total ?? 0);
    }
  }
}

async function gather<T>(
  read: (page: number) => Promise<Fetched<T>>,
  size: number,
  options: ListOptions<T>,
  strict: boolean,
): Promise<Page<T>> {
  const { limit = Infinity, keep, until } = options;
  const kept: T[] = [];
  const missing = (): number => (limit || Infinity) - kept.length;
  const filtered = Boolean(keep ?? until);
  const wanted = (): number | undefined =>
    until || (keep && missing() < Infinity) ? undefined : missing();
  const page = (total: number | undefined): Page<T> => ({ items: kept.slice(0, limit), total });

  for await (const { items, total, last } of waves(read, size, options, wanted, strict)) {
    if (limit === 0 && !filtered && total !== undefined) return page(total);
    const end = until ? items.findIndex(until) : -1;
    const inRange = end < 0 ? items : items.slice(0, end);
    // A filter that makes requests is asked about no more items than may be needed.
    for (let from = 0, costly = false; from < inRange.length;) {
      if (costly && missing() <= 0) return page(undefined);
      const some = inRange.slice(from, from += Math.max(WIDEST_WAVE, missing()));
      const verdicts = some.map((item) => keep?.(item) ?? true);
      costly ||= verdicts.some((verdict) => verdict instanceof Promise);
      (await Promise.all(verdicts)).forEach((fits, at) => fits && kept.push(some[at]));
    }
    if (last || end >= 0) break;
    if (missing() <= 0) return page(filtered ? undefined : total);
  }
  return page(kept.length);
}

/** The page that `seek` wants, or else the one beside its place. */
async function bisect<T>(
  read: (page: number) => Promise<Page<T>>,
  seek: (items: readonly T[]) => number,
): Promise<Page<T>> {
  let page = await read(1);
  for (let low = 1, high = Math.ceil((page.total ?? 0) / (page.items.length || 1)), at = 1;;) {
    const way = seek(page.items);
    [low, high] = way > 0 ? [at + 1, high] : [low, at - 1];
    if (way === 0 || low > high) return page;
    page = await read(at = (low + high) >> 1);
  }
}

/** Reads a paged list as far as the options need. */
export async function paged<T>(fetchPage: FetchPage, options: ListOptions<T>): Promise<Page<T>> {
  const { limit = Infinity, keep, until, within, endsAt } = options;
  let size = keep || until || endsAt ? PAGE_SIZE : Math.min(limit || 1, PAGE_SIZE);
  for (let attempt = 0;;) {
    const read = async (page: number): Promise<Fetched<T>> => {
      const { json, total, cap } = await fetchPage(page, size, attempt > 0);
      const stated = Number(total ?? (isRecord(json) ? json.total_count : undefined));
      const items = itemsOf<T>(json, within);
      return { items, total: !endsAt && stated >= items.length ? stated : undefined, cap };
    };
    if (options.seek) return await bisect(read, options.seek);
    if (limit === 0 && size === 1 && (await read(1)).total === undefined) size = PAGE_SIZE;
    try {
      return await gather(read, size, options, attempt < 2);
    } catch (thrown) {
      if (!(thrown instanceof Shifted)) throw thrown;
      attempt++;
    }
  }
}
