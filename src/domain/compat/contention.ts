import { AxiError, type Context, hint } from "../../core/mod.ts";
import { itemEndpoint, type ItemRef } from "../../gitea/items/item.ts";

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
      throw new AxiError(
        "OUTCOME_UNKNOWN",
        `#${ref.number} was edited, but other writers may still undo that`,
        [
          hint([ref.noun, "view", ref.number, "--full"], "to check"),
        ],
      );
    }
    await pause(Math.max(LEAST_WAIT_MS, 3 * span));
    const now = await repo.get<T>(itemEndpoint(ref));
    if (part(now) === part(seen)) return now;
    seen = now;
  }
  return seen;
}
