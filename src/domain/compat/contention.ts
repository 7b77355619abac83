import { AxiError, type Context } from "../../core/mod.ts";
import { checkItem, getItem, type ItemRef } from "../../gitea/items/item.ts";

// Gitea 1.25 checks no version on a write, so a writer that read before ours can undo it. A span
// is the time from our own read to our write, which is about what such a writer needs.

const LOOKS = 60;
const LEAST_WAIT_MS = 300;
const LONGEST_BACK_OFF_MS = 15_000;

/** Waits before another attempt, so that rivals take turns. */
export function backOff({ pause }: Context, span: number, attempt: number): Promise<void> {
  return pause(Math.random() * Math.min(Math.min(4 * attempt, 16) * span, LONGEST_BACK_OFF_MS));
}

/** Reads an item until `part` of it has stood still for a few spans, or until it no longer `holds`. */
export async function waitUntilStable<T>(
  { repo, pause }: Context,
  ref: ItemRef,
  span: number,
  seen: T,
  { part, holds }: { part(item: T): string; holds(item: T): boolean },
): Promise<T> {
  for (let look = 0; holds(seen); look++) {
    if (look === LOOKS) {
      const message = `#${ref.number} was edited, but other writers may still undo that`;
      throw new AxiError("OUTCOME_UNKNOWN", message, [checkItem(ref, "--full")]);
    }
    await pause(Math.max(LEAST_WAIT_MS, 3 * span));
    const now = await getItem<T>(repo, ref);
    if (part(now) === part(seen)) return now;
    seen = now;
  }
  return seen;
}

/** How often `text` stands in `body` as whole lines. */
export function copies(body: string, text: string): number {
  const lines = (some: string): string =>
    `\n${some.trimEnd().split("\n").map((line) => line.trimEnd()).join("\n")}\n`;
  const [all, wanted] = [lines(body), lines(text)];
  let count = 0;
  for (let at = all.indexOf(wanted); at >= 0; at = all.indexOf(wanted, at + 1)) count++;
  return count;
}
