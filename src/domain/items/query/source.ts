import { AxiError, type ListOptions, note, type Page, type Repo } from "../../../core/mod.ts";
import {
  type IssueFilters,
  type Item,
  listEverywhere,
  listIssues,
} from "../../../gitea/items/item_list.ts";
import { listPulls } from "../../../gitea/pulls/pull.ts";
import { filterUser, isMe } from "../../../gitea/user.ts";
import { isBuiltIn, type ResolvedQuery } from "./names.ts";
import type { FilterName } from "./predicates.ts";
import { type Clock, type ItemQuery, type Reach, sortOf } from "./query.ts";

/** What one read of a source may narrow further. */
export interface SourceRead extends ListOptions<Item> {
  /** Words for the server's index. */
  q?: string;
  /** Only what was updated since. */
  since?: number;
}

/** The list of the server that a query reads, narrowed as far as the server can be trusted. */
export interface ItemSource {
  read(options: SourceRead): Promise<Page<Item>>;
  /** The time by which it is ordered, latest first. */
  clock: Clock;
  /** The filters that it applies in full, so that its total is theirs. */
  applies: Partial<Record<FilterName, boolean>>;
  /** Gitea's index holds no assignees, and is not told of review requests, so `q` would find nothing. */
  isUnindexed?: boolean;
}

/** The server reads no year of five digits. */
const LAST_DAY = Date.UTC(9999, 11, 31);

/** Whatever else happened to an item at some time also updated it. */
function earliestUpdate({ times = [] }: ItemQuery, since = -Infinity): string | undefined {
  const time = Math.max(since, ...times.map(({ from = -Infinity }) => from));
  return time > 0 ? new Date(Math.min(time, LAST_DAY)).toISOString() : undefined;
}

function commonFilters(query: ItemQuery, { q, since }: SourceRead): IssueFilters {
  const type = query.kind && (query.kind === "pr" ? "pulls" : "issues");
  const state = query.state === "merged" ? "closed" : query.state;
  return { type, state, since: earliestUpdate(query, since), q };
}

function commonlyApplied({ state, times = [] }: ItemQuery): ItemSource["applies"] {
  return {
    state: state !== "merged",
    times: times.every(({ clock, to }) => clock === "updated" && to === undefined),
  };
}

function acrossRepositories({ api, owner }: Reach, query: ResolvedQuery): ItemSource {
  const { author, assignees = [], mention, reviewRequested } = query;
  if ([mention, reviewRequested].some((name) => name && !isMe(name))) {
    const message =
      "Across repositories, the server finds mentions and review requests only for @me";
    throw new AxiError("NOT_SUPPORTED", message, [note("Within one repository it takes any user")]);
  }
  const ifMe = (...names: (string | undefined)[]): true | undefined =>
    names.some((name) => name && isMe(name)) || undefined;
  const mine = {
    created: ifMe(author),
    assigned: ifMe(...assignees),
    mentioned: ifMe(mention),
    review_requested: ifMe(reviewRequested),
  };
  return {
    async read(options): Promise<Page<Item>> {
      const filters = { ...commonFilters(query, options), owner: await filterUser(api, owner) };
      return await listEverywhere(api, { ...filters, ...mine }, options);
    },
    clock: "created",
    applies: commonlyApplied(query),
    isUnindexed: mine.assigned ?? mine.review_requested,
  };
}

function asIssues(repo: Repo, query: ResolvedQuery, author: string | undefined): ItemSource {
  const { plainLabels, labelGroups, plainMilestone, assignees = [] } = query;
  const filters = {
    labels: plainLabels.map(({ name }) => name).join(",") || undefined,
    milestones: plainMilestone?.title,
    created_by: author,
    mentioned_by: query.mention,
    assigned_by: assignees[0],
  };
  return {
    read: (options) => listIssues(repo, { ...commonFilters(query, options), ...filters }, options),
    clock: "created",
    applies: {
      ...commonlyApplied(query),
      labels: plainLabels.length === labelGroups.length,
      milestone: Boolean(plainMilestone),
      author: Boolean(author),
      assignees: assignees.length === 1,
    },
    isUnindexed: assignees.length > 0,
  };
}

const PULL_ORDERS = {
  created: undefined,
  updated: "recentupdate",
  closed: "recentclose",
  merged: "recentclose",
} as const;

function asPulls(repo: Repo, query: ResolvedQuery, author: string | undefined): ItemSource {
  const { plainLabels, labelGroups, plainMilestone, base, state } = query;
  // Reading in the order of a time that has a start lets the read end there.
  const sort = sortOf(query);
  const bounded = query.times?.find(({ from }) => from !== undefined)?.clock;
  const clock = bounded ?? (sort === "comments" ? "created" : sort);
  const filters = {
    state: state === "merged" ? "closed" as const : state,
    sort: PULL_ORDERS[clock],
    labels: plainLabels[0]?.id,
    poster: author,
    milestone: plainMilestone?.id,
    base_branch: base,
  };
  return {
    read: (options) => listPulls(repo, filters, options),
    clock,
    applies: {
      state: state !== "merged",
      labels: plainLabels.length === 1 && labelGroups.length === 1,
      milestone: Boolean(plainMilestone),
      author: Boolean(author),
      base: true,
    },
  };
}

/** Chooses the list to read. `needsPulls` says that the rows will need what only PRs' routes tell. */
export function sourceOf(reach: Reach, query: ResolvedQuery, needsPulls: boolean): ItemSource {
  const { repo } = reach;
  if (!repo) return acrossRepositories(reach, query);
  const { kind, mention, terms = [], base, head, reviewRequested } = query;
  const author = query.author && !isBuiltIn(query.author) ? query.author : undefined;
  // Only the list of issues knows of mentions and of the index.
  const canUsePulls = kind === "pr" && !mention && terms.every(({ within }) => within);
  const wantsPulls = needsPulls || Boolean(base ?? head ?? query.headStart ?? reviewRequested);
  return (canUsePulls && wantsPulls ? asPulls : asIssues)(repo, query, author);
}
