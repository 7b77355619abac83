import type { Api, Context, Repo } from "../../../core/mod.ts";
import type { ItemRef } from "../../../gitea/items/item.ts";
import { type Item, mergedAt } from "../../../gitea/items/item_list.ts";

export type ItemKind = ItemRef["noun"];

export const SORTS = ["created", "updated", "comments"] as const;
export const CLOCKS = ["created", "updated", "closed", "merged"] as const;
export type Clock = typeof CLOCKS[number];

/** One of an item's times must lie within these, in whole seconds and with both ends included. */
export interface TimeRange {
  clock: Clock;
  from?: number;
  to?: number;
}

/** Words that must occur. Without `within` they may be in the title, the body or a comment. */
export interface Term {
  text: string;
  within?: "title" | "body" | "title and body";
}

/** Which issues or PRs are wanted, for every list and search. Names are as they were typed. */
export interface ItemQuery {
  /** Undefined for both. */
  kind: ItemKind | undefined;
  state: "open" | "closed" | "merged" | "all";
  /** All of these. A comma separates names. */
  labels?: readonly string[];
  /** None of these. A comma separates names. */
  excludedLabels?: readonly string[];
  /** One of each group. Here, and in `negatedLabels`, the names have been separated already. */
  anyLabels?: readonly (readonly string[])[];
  negatedLabels?: readonly string[];
  /** What must be empty. */
  without?: readonly ("label" | "assignee" | "milestone")[];
  author?: string;
  assignees?: readonly string[];
  mention?: string;
  reviewRequested?: string;
  milestone?: string;
  base?: string;
  head?: string;
  /** How the head branch starts, which is what `head:` means on GitHub. */
  headStart?: string;
  draft?: boolean;
  /** Leaves out merged PRs. */
  unmerged?: true;
  times?: readonly TimeRange[];
  terms?: readonly Term[];
  /** Texts that the title must hold, even inside a word. */
  inTitle?: readonly string[];
  /** As in `SearchText`, for a warning. */
  looseKey?: string;
  /** Any other filter. It is tried last, so it may make requests. */
  test?(item: Item): boolean | Promise<boolean>;
  /** By default the time of creation, or for merged PRs that of the merge. */
  sort?: typeof SORTS[number];
  order?: "asc" | "desc";
  /** Other queries, whose items are wanted too. */
  or?: readonly ItemQuery[];
}

/** Where items are looked for: in one repository, or else in an owner's, or else in all. */
export interface Reach extends Pick<Context, "takesAnyName"> {
  api: Api;
  repo?: Repo;
  owner?: string;
}

/** One of an item's times, in milliseconds. NaN where it has none. */
export function timeOf(item: Item, clock: Clock): number {
  const times = { created: item.created_at, updated: item.updated_at, closed: item.closed_at };
  return Date.parse((clock === "merged" ? mergedAt(item) : times[clock]) ?? "");
}

/** A query's sides of `OR`, each as a query of its own. Without `OR` there is one. */
export function alternatives(query: ItemQuery): ItemQuery[] {
  return [query, ...query.or ?? []].map((side) => ({ ...side, kind: query.kind, or: undefined }));
}

export function sortOf(query: ItemQuery): Clock | "comments" {
  const areMerged = alternatives(query).every(({ state }) => state === "merged");
  return query.sort ?? (areMerged ? "merged" : "created");
}

/** Whether anything but the kind, the default state and the order was asked for. */
export function isFiltered(
  { kind: _, state, sort: _sort, order: _order, ...filters }: ItemQuery,
): boolean {
  return state !== "open" || Object.values(filters).flat().some((value) => value !== undefined);
}
