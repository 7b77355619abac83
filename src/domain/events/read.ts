import { type Context, type Repo, sameName } from "../../core/mod.ts";
import { isPull, type Item, kindOf } from "../../gitea/item_list.ts";
import type { Pull } from "../../gitea/pull.ts";
import { inlineComments, lineOf, listReviews, type Review } from "../../gitea/review.ts";
import { pullTimeline, timeline } from "../../gitea/timeline.ts";
import { myName } from "../../gitea/user.ts";
import { checksOf, tally } from "../checks/check.ts";
import { type Cursor, cursorAt, secondOf, type Since } from "./cursor.ts";
import { isSaying, type ItemEvent, oldestFirst } from "./event.ts";
import { fromTimeline } from "./from_timeline.ts";

/** The timeline leaves these out, and has no entry at all for a reply to one. */
async function inlineEvents(
  repo: Repo,
  number: number,
  reviews: readonly Review[],
): Promise<ItemEvent[]> {
  const all = await Promise.all(
    reviews.filter(({ state }) => state !== "PENDING").map(async (review) =>
      (await inlineComments(repo, number, review)).map((comment): ItemEvent => ({
        key: String(comment.id),
        // One that was written in a pending review became visible when that was submitted.
        at: secondOf(review.submitted_at) > secondOf(comment.created_at)
          ? review.submitted_at
          : comment.created_at,
        who: comment.user?.login ?? "ghost",
        what: "inline",
        text: comment.body,
        place: `${comment.path}:${lineOf(comment)}`,
      }))
    ),
  );
  return all.flat();
}

/** The end of the checks on a PR's head, once none is pending. */
export async function checkEvents(repo: Repo, pull: Pull): Promise<ItemEvent[]> {
  const checks = await checksOf(repo, pull);
  const { failing, pending, total } = tally(checks);
  if (pending || !total) return [];
  const last = checks.reduce((a, b) => (b.id ?? 0) > (a.id ?? 0) ? b : a);
  const [what, text] = failing.length ? ["checks_failed", failing.join("; ")] : ["checks_passed"];
  return [{
    key: `s${last.id}`,
    at: last.updated_at!,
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
  const reviews = isOfPull ? await listReviews(repo, item.number) : [];
  const opened = {
    key: `i${(isPull(item) ? item.base.repo : item.repository).id}n${item.number}`,
    at: item.created_at,
    who: item.user.login,
    what: "opened",
  };
  return [
    opened,
    ...entries.flatMap((entry) => fromTimeline(entry, reviews, repo.fullName)),
    ...await inlineEvents(repo, item.number, reviews),
  ]
    .filter(({ at }) => secondOf(at) >= second).sort(oldestFirst);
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
