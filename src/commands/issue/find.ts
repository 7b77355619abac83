import {
  at,
  type Endpoint,
  hasStatus,
  type Page,
  prefetch,
  type Repo,
  unknownName,
  withQuery,
} from "../../core/mod.ts";
import type { Comment } from "../../gitea/comment.ts";
import type { Issue } from "../../gitea/issue.ts";
import { type Found, matcher, searchIssues } from "../../gitea/search.ts";
import { allOf, highestFirst, SORT_KEYS, type Test } from "../../gitea/sifting.ts";
import { unknownUser } from "../../gitea/user.ts";
import type { Filters } from "./filters.ts";
import { likelyEndpoint, queryOf } from "./query.ts";

type Listed = Page<Issue> & Partial<Found>;

const PAGE = 50;

/** Gitea's index is seconds behind. This also allows for a busy queue, and for a clock that is off. */
const INDEX_LAG_MS = 10 * 60_000;

function changedSince(endpoint: Endpoint, time: number): Endpoint {
  const url = new URL(endpoint, "http://host/");
  const since = Math.max(time, Date.parse(url.searchParams.get("since") ?? "") || 0);
  return withQuery(endpoint.replace(/&since=[^&]*/, "") as Endpoint, {
    since: new Date(since).toISOString(),
  });
}

/** Searches the index, and adds what was written too lately to be in it. */
async function search(
  repo: Repo,
  endpoint: Endpoint,
  terms: readonly string[],
  limit: number,
  keep: Test | undefined,
  now: number,
): Promise<Found> {
  const lately = now - INDEX_LAG_MS;
  const [found, comments] = await Promise.all([
    searchIssues(repo, endpoint, terms, { limit, keep }),
    repo.list<Comment>(changedSince(at`issues/comments`, lately)),
  ]);
  const fresh = await repo.list<Issue>(
    found.leanedOnIndex ? changedSince(endpoint, lately) : endpoint,
  );
  const matchers = terms.map(matcher);
  const last = found.items.length === found.total ? undefined : found.items.at(-1);
  const missed = fresh.items.filter((issue) => {
    const said = comments.items.filter(({ issue_url }) => issue_url.endsWith(`/${issue.number}`));
    const text = [issue.title, issue.body, ...said.map(({ body }) => body)].join("\n");
    return matchers.every((has) => has(text)) && (keep?.(issue) ?? true) &&
      !found.items.some(({ id }) => id === issue.id) && issue.number > (last?.number ?? 0);
  });
  return {
    items: highestFirst([...found.items, ...missed], SORT_KEYS.created).slice(0, limit),
    total: found.total === undefined ? undefined : found.total + missed.length,
    leanedOnIndex: found.leanedOnIndex,
  };
}

/** The last updated. No issue that was updated before the first page's best can be among them. */
async function lastUpdated(repo: Repo, endpoint: Endpoint, limit: number): Promise<Page<Issue>> {
  const first = await repo.list<Issue>(endpoint, { limit: Math.max(limit, PAGE) });
  if (first.items.length === first.total) return first;
  const bound = highestFirst(first.items, SORT_KEYS.updated).slice(0, limit).at(-1);
  if (!bound) return first;
  return {
    ...await repo.list<Issue>(changedSince(endpoint, SORT_KEYS.updated(bound))),
    total: first.total,
  };
}

async function find(
  repo: Repo,
  filters: Filters,
  limit: number,
  now: number,
): Promise<Listed> {
  const { sort = "created", order = "desc", search: terms } = filters;
  const isNative = (sort === "created" && order === "desc") || limit === 0;
  const isSifted = filters.excludeLabel.length || filters.title.length || filters.noLabel ||
    filters.noAssignee || filters.noMilestone;
  const size = isNative && !isSifted && !terms.length ? Math.min(limit || 1, PAGE) : PAGE;
  prefetch(repo.raw(withQuery(likelyEndpoint(repo, filters), { limit: size, page: 1 })));

  const { endpoint, rest, again } = await queryOf(repo, filters);
  const keep = allOf(rest);
  const wanted = isNative ? limit : Infinity;
  const { items, ...about } = terms.length
    ? await search(repo, endpoint, terms, wanted || Infinity, allOf([...rest, ...again]), now)
    : !isNative && !keep && sort === "updated" && order === "desc"
    ? await lastUpdated(repo, endpoint, limit)
    : await repo.list<Issue>(endpoint, { limit: wanted, keep });
  const ranked = isNative ? items : highestFirst(items, SORT_KEYS[sort]);
  return { items: (order === "asc" ? ranked.toReversed() : ranked).slice(0, limit), ...about };
}

/** The issues that pass the filters, in their order. Gitea itself lists only the newest first. */
export async function findIssues(
  repo: Repo,
  filters: Filters,
  limit: number,
  now: number,
): Promise<Listed> {
  try {
    return await find(repo, filters, limit, now);
  } catch (thrown) {
    const name = hasStatus(thrown, 404) &&
      /user does not exist.*name: (.*)\]/.exec(thrown.failure!.said)?.[1];
    if (!name) throw thrown;
    throw await unknownUser(repo, "user", name).catch(() => unknownName("user", name, []));
  }
}
