import { type Page, PAGE_SIZE } from "../../../core/mod.ts";
import { can } from "../../../gitea/capabilities.ts";
import type { Comment } from "../../../gitea/items/comment.ts";
import { homeName, type Item } from "../../../gitea/items/item_list.ts";
import { commentsOfItems } from "../../comments/of_items.ts";
import { allOf, passingItems, type Test } from "./predicates.ts";
import { type Reach, type Term, timeOf } from "./query.ts";
import type { ItemSource } from "./source.ts";
import { formsOf, matcher } from "./words.ts";

// Gitea's default index takes a query as one phrase of exact words, and lags behind a write. So
// items are read and matched here where that is affordable. Elsewhere the index only proposes them.

/** A list of up to this many items is read whole, if its comments take at most this many requests. */
const AFFORDABLE = { items: 250, requests: 10 };
/** The index is seconds behind. This also allows for a busy queue. */
const INDEX_LAG_MS = 10 * 60_000;

const THROUGH_INDEX =
  "There is too much to read, so the server's index chose what to look at. It can miss a match";

/** The places in the order in which they are looked at. */
export const PLACES = ["title", "body", "comment"] as const;

/** Where an item has a query's terms. */
export interface Match {
  place: typeof PLACES[number];
  /** The words around a term that the title lacks. */
  passage?(): string | undefined;
}

/** The first run of about twenty words that has a term. The runs overlap, so that a phrase fits. */
function passageOf(text: string, isIn: (text: string) => boolean): string | undefined {
  // A long address, or a text without spaces, counts as several words.
  const words = text.trim().replace(/\s+/g, " ").match(/(?:\S{1,24}(?!\S)|\S{1,8}) ?/gu) ?? [];
  for (let from = 0; from < words.length; from += 6) {
    if (!isIn(words.slice(from, from + 14).join(""))) continue;
    const [start, end] = [Math.max(0, from - 2), from + 20];
    const passage = words.slice(start, end).join("").trimEnd();
    return `${start ? "..." : ""}${passage}${end < words.length ? "..." : ""}`;
  }
}

/** Finds the last of the title, the body and the comments that it takes to have every term. */
function placer(terms: readonly Term[]): (item: Item, comments?: Comment[]) => Match | undefined {
  const all = terms.map((term) => ({ ...term, isIn: matcher(term.text) }));
  return ({ title, body }, comments = []) => {
    const left = all.filter(({ within, isIn }) => within === "body" || !isIn(title));
    if (!left.length) return { place: "title" };
    const rest = left.filter(({ within, isIn }) => within === "title" || !isIn(body));
    if (!rest.length) return { place: "body", passage: () => passageOf(body, left[0].isIn) };
    const said = rest.map(({ within, isIn }) => !within && comments.find((one) => isIn(one.body)));
    if (!said.every((one) => typeof one === "object")) return undefined;
    return { place: "comment", passage: () => passageOf(said[0].body, rest[0].isIn) };
  };
}

export interface Found extends Page<Item> {
  /** Where the terms were found, by the item's URL. */
  places?: ReadonlyMap<string, Match>;
}

/** The test for terms that need no comment. */
export function hasTerms(terms: readonly Term[]): Test {
  const place = placer(terms);
  return (item) => place(item) !== undefined;
}

/** Where items that have passed `hasTerms` have them. */
export function placesOf(terms: readonly Term[], items: readonly Item[]): Found["places"] {
  const place = placer(terms);
  return new Map(terms.length ? items.map((item) => [item.html_url, place(item)!]) : []);
}

export function newestFirst(a: Item, b: Item): number {
  return timeOf(b, "created") - timeOf(a, "created") ||
    (homeName(a) === homeName(b) ? b.number - a.number : b.id - a.id);
}

/** The items that have every term and pass both tests, newest first. There may be more than `wanted`. */
export async function searchText(
  { api, repo }: Reach,
  source: ItemSource,
  terms: readonly Term[],
  { cheap, costly }: Record<"cheap" | "costly", Test>,
  wanted: number,
): Promise<Found> {
  const place = placer(terms);
  const readsComments = terms.some(({ within }) => !within);
  const isWhole = ({ items, total }: Page<Item>): boolean => items.length === total;

  async function matching(
    candidates: readonly Item[],
    budget?: number,
  ): Promise<Found | undefined> {
    const kept = await passingItems(candidates, cheap);
    const open = readsComments ? kept.filter((item) => !place(item)) : [];
    const comments = await commentsOfItems(api, open, { budget, sharesFirstPage: Boolean(repo) });
    if (!comments) return undefined;
    const matches = new Map(kept.map((item) => [item, place(item, comments.get(item))]));
    const items = await passingItems(kept.filter((item) => matches.get(item)), costly);
    const places = new Map(items.map((item) => [item.html_url, matches.get(item)!]));
    return { items: items.sort(newestFirst), total: items.length, places };
  }

  if (source.isUnindexed) return (await matching((await source.read({})).items))!;

  // Forgejo's index takes any word of a query, and reads signs such as `-`, unless it is in quotes.
  const [first, isQuoted] = await Promise.all([
    source.read({ limit: PAGE_SIZE }),
    terms.some(({ text }) => /^[+-]|[\s:"\\]/.test(text)) && can(api, "quotedPhrases"),
  ]);
  const indexed = (text: string, limit: number): Promise<Page<Item>> =>
    source.read({ q: isQuoted ? `"${text.replace(/["\\]/g, "\\$&")}"` : text, limit });
  const all = (first.total ?? Infinity) <= AFFORDABLE.items
    ? (await source.read({})).items
    : undefined;
  // Where the comments are too many, the costly test may leave few enough.
  const exact = all && (await matching(all, AFFORDABLE.requests) ??
    await matching(await passingItems(all, allOf([cheap, costly])), AFFORDABLE.requests));
  if (exact) return exact;

  api.warn(THROUGH_INDEX);
  const [recent, ...probes] = await Promise.all([
    source.read({ since: api.now() - INDEX_LAG_MS }),
    ...terms.map(({ text }) => indexed(text, PAGE_SIZE)),
  ]);
  const sizes = probes.map(({ total = Infinity }) => total);
  const forms = formsOf(terms[sizes.indexOf(Math.min(...sizes))].text);
  const certain = (all ?? first.items).filter((item) => place(item));
  for (let limit = Math.max(wanted, PAGE_SIZE);; limit *= 4) {
    const hits = await Promise.all(forms.map((form) => indexed(form, limit)));
    // Past the last hit of a list that goes on, there may be matches that were not proposed.
    const [horizon] = hits.filter((page) => !isWhole(page)).flatMap(({ items }) => items.slice(-1))
      .sort(newestFirst);
    const proposed = [...hits.flatMap(({ items }) => items), ...recent.items, ...certain]
      .filter((item) => !horizon || newestFirst(item, horizon) <= 0);
    const found = (await matching([...new Map(proposed.map((item) => [item.id, item])).values()]))!;
    if (!horizon) return found;
    if (found.items.length >= wanted) return { ...found, total: undefined };
  }
}
