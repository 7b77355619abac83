import { type Context, integer } from "../../core/mod.ts";
import { type Check, isToCome } from "./check.ts";

// The one waiter for a commit's CI. Each verb says how to look, and this decides when to stop.

/** One look at the CI of one commit. */
export interface Sighting {
  /** How many checks or runs there are, whatever their state. */
  reported: number;
  /** The names of those that are still to end. */
  pending: readonly string[];
  /** The outcome is settled, so that the rest need not be waited for. */
  isOver?: boolean;
  /** When the commit may have been pushed at the latest, on the server's clock. */
  pushedAt: number;
  /** What shows that something should report. It is asked only while nothing has. */
  sign?(): Promise<string | undefined>;
}

/** The last look. `unchecked` is set where nothing reported although there is CI, and says why. */
export type Watched<T> = T & { unchecked: string | undefined };

/** How long after a push a first report may take, where there is a sign of CI and where none. */
const FIRST_REPORT_MS = 60_000;
const JUST_PUSHED_MS = 30_000;

/** Gitea dates a push in the background, so even one that looks old is given this long. */
const SECOND_LOOK_MS = 2500;

const NAMED = 5;

/** Looks until all that reports on a commit has ended, or it is clear that nothing will. */
export function watchCommit<T extends Sighting>(
  { poll, api }: Context,
  look: () => Promise<T>,
): Promise<Watched<T>> {
  let sign: Promise<string | undefined> | undefined;
  let before = 0;
  return poll<Watched<T>>(async (pausedMs) => {
    const seen = await look();
    const { reported, pending, isOver } = seen;
    const age = Math.max(api.now() - seen.pushedAt, pausedMs);
    const isNews = reported > before;
    before = reported;
    const done = { done: { ...seen, unchecked: undefined } };
    if (isOver) return done;
    if (pending.length) {
      const more = pending.length > NAMED ? ` and ${pending.length - NAMED} more` : "";
      return { waiting: pending.slice(0, NAMED).join(", ") + more };
    }
    // A quick check may have passed before a slower service has even announced its own.
    if (reported) return isNews && age < JUST_PUSHED_MS ? { waiting: "further checks" } : done;
    const unchecked = await (sign ??= seen.sign?.());
    const mayCome = unchecked
      ? age < FIRST_REPORT_MS || pausedMs < SECOND_LOOK_MS
      : age < JUST_PUSHED_MS && pausedMs < SECOND_LOOK_MS;
    return mayCome ? { waiting: "a first check" } : { done: { ...seen, unchecked } };
  });
}

/** A commit's checks as a `Sighting` counts them. Only the `relevant` ones are waited for. */
export function sightChecks(
  all: readonly Check[],
  relevant: (check: Check) => boolean = () => true,
): { checks: Check[] } & Pick<Sighting, "reported" | "pending"> {
  const checks = all.filter(relevant);
  const pending = checks.filter(isToCome).map(({ context }) => context);
  return { checks, reported: all.length, pending };
}

/** gh's pause between looks. A wait here backs off by itself. */
export const intervalFlag = integer("A wait paces itself", { short: "i", hidden: true });
