import { type Context, type Repo, sameName } from "../../core/mod.ts";
import { isPull, type Item, kindOf } from "../../gitea/items/item_list.ts";
import { pullTimeline, timeline, type TimelineEvent } from "../../gitea/items/timeline.ts";
import type { Pull } from "../../gitea/pulls/pull.ts";
import { inlineComments, lineOf, listReviews, type Review } from "../../gitea/pulls/review.ts";
import { myName } from "../../gitea/user.ts";
import { checksOf, tally } from "../checks/check.ts";
import { type Cursor, cursorAt, secondOf, type Since } from "./cursor.ts";
import { isSaying, type ItemEvent, oldestFirst, wakes } from "./event.ts";
import { fromTimeline, isPartOfForcePush } from "./from_timeline.ts";

function latest(first: string, ...others: (string | undefined)[]): string {
  return others.reduce((a: string, b) => b && secondOf(b) > secondOf(a) ? b : a, first);
}

/** The timeline leaves these out, and has no entry at all for a reply to one. */
async function inlineEvents(
  repo: Repo,
  number: number,
  reviews: readonly Review[],
  submissions: ReadonlyMap<number, TimelineEvent>,
): Promise<ItemEvent[]> {
  const all = await Promise.all(
    reviews.map(async (review) =>
      (await inlineComments(repo, number, review)).map((comment): ItemEvent => ({
        key: String(comment.id),
        // One that was written in a pending review became visible when that was submitted.
        at: latest(comment.created_at, submissions.get(review.id)?.created_at),
        who: comment.user?.login ?? "ghost",
        what: "inline",
        text: comment.body,
        place: `${comment.path}:${lineOf(comment)}`,
      }))
    ),
  );
  return all.flat();
}

/** The end of the checks on a PR's head, once none is pending. `others` are the PR's other events. */
async function checkEvents(
  repo: Repo,
  pull: Pull,
  others: Promise<readonly ItemEvent[]>,
): Promise<ItemEvent[]> {
  const [checks, events] = await Promise.all([checksOf(repo, pull), others]);
  const { failing, pending, total } = tally(checks);
  if (pending || !total) return [];
  const last = checks.reduce((a, b) => (b.id ?? 0) > (a.id ?? 0) ? b : a);
  const [what, text] = failing.length ? ["checks_failed", failing.join("; ")] : ["checks_passed"];
  // A commit's checks may have ended before it became the PR's head.
  const at = latest(
    last.updated_at!,
    pull.created_at,
    events.findLast((one) => wakes(one, ["push"]))?.at,
  );
  // The ids of statuses start again for each commit.
  return [{
    key: `s${pull.head.sha.slice(0, 7)}n${last.id}`,
    at,
    who: last.creator?.login ?? "ci",
    what,
    text,
  }];
}

/** What happened to an item from this second on, oldest first, without its checks. */
export async function itemEvents(repo: Repo, item: Item, second: number): Promise<ItemEvent[]> {
  const isOfPull = kindOf(item) === "pr";
  const since = second > secondOf(item.created_at) ? new Date(second * 1000) : undefined;
  const entries = await (isOfPull ? pullTimeline : timeline)(repo, item.number, since);
  // These are read second, so that they have every review that the timeline names.
  const reviews = (isOfPull ? await listReviews(repo, item.number) : []).filter(({ state }) =>
    state !== "PENDING"
  );
  // A review's own time is that of its draft, and each save of the draft has an entry. The last
  // entry is the moment at which others could see it.
  const submissions = new Map(
    entries.flatMap((entry) => entry.type === "review" ? [[entry.review_id, entry]] : []),
  );
  const visible = entries.filter((entry, at) =>
    entry.type === "review"
      ? submissions.get(entry.review_id) === entry
      : !isPartOfForcePush(entry, entries[at + 1])
  );
  const opened = {
    key: `i${(isPull(item) ? item.base.repo : item.repository).id}n${item.number}`,
    at: item.created_at,
    who: item.user.login,
    what: "opened",
  };
  return [
    opened,
    ...visible.flatMap((entry) => fromTimeline(entry, reviews, repo.fullName)),
    ...await inlineEvents(repo, item.number, reviews, submissions),
  ]
    .filter(({ at }) => secondOf(at) >= second).sort(oldestFirst);
}

/** An item's `own` events, with the end of a PR's checks in its place among them. */
export async function withChecks(
  repo: Repo,
  item: Item,
  own: Promise<ItemEvent[]>,
): Promise<ItemEvent[]> {
  const found = await Promise.all([own, isPull(item) ? checkEvents(repo, item, own) : []]);
  return found.flat().sort(oldestFirst);
}

/** The place just after the caller's last comment or review, or else that of the item's creation. */
function afterMyLastWord(item: Item, events: readonly ItemEvent[], me: string): Cursor {
  const last = events.findLastIndex((event) => sameName(event.who, me) && isSaying(event));
  if (last < 0) return cursorAt(item.created_at);
  const second = secondOf(events[last].at);
  const before = events.slice(0, last + 1).filter(({ at }) => secondOf(at) === second);
  return { second, seen: before.map(({ key }) => key) };
}

/** The cursor that `--since` stands for on one item. Without it, all of the item's events count. */
export async function startOf(repo: Repo, item: Item, since: Since | undefined): Promise<Cursor> {
  if (since !== "@me") return since ?? cursorAt(item.created_at);
  const [events, me] = await Promise.all([itemEvents(repo, item, 0), myName(repo.api)]);
  return afterMyLastWord(item, events, me);
}

/** Gives the moment at which it was called on the server's clock, which is known only after a reply. */
export function stopwatch({ host, api }: Context): () => number {
  const began = host.now();
  return () => api.now() - (host.now() - began);
}
