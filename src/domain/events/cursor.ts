import { fold, type Param, parseDate, single, toggle } from "../../core/mod.ts";
import { isMe } from "../../gitea/user.ts";

// Gitea's times are whole seconds, and an event is visible a moment after its time. So a cursor is
// a second before which all was reported, with the ids of the later events that were reported too.

/** How long after its time an event may still be on its way into the database. */
const SETTLE_SECONDS = 2;

/** A place in the stream of events. */
export interface Cursor {
  second: number;
  seen: readonly string[];
}

/** Where a verb counts from. `@me` is the caller's last comment or review. */
export type Since = Cursor | "@me";

export function secondOf(time: string | number): number {
  return Math.floor(new Date(time).getTime() / 1000);
}

export function cursorAt(time: string | number): Cursor {
  return { second: secondOf(time), seen: [] };
}

export function isAfter(
  { key, at }: { key: string; at: string },
  { second, seen }: Cursor,
): boolean {
  return secondOf(at) >= second && !seen.includes(key);
}

/**
 * The cursor after a look that began at `began` on the server's clock. `events` are all that it
 * found from the second of `from` on, those that were reported before too.
 */
export function advance(
  from: Cursor,
  events: readonly { key: string; at: string }[],
  began: number,
): Cursor {
  const second = Math.max(from.second, secondOf(began) - SETTLE_SECONDS);
  return { second, seen: events.filter(({ at }) => secondOf(at) >= second).map(({ key }) => key) };
}

export function spellCursor({ second, seen }: Cursor): string {
  return [`c${second}`, ...seen].join("-");
}

/** `--since`, which takes a date, a cursor, and where `takesMe` also `@me`. */
export function sinceFlag(help: string, takesMe = true): Param<Since | undefined> {
  const label = takesMe ? "date|cursor|@me" : "date|cursor";
  return single(help, { type: "string" }, { label }, (value, { name, now }): Since => {
    if (takesMe && isMe(value)) return "@me";
    const [, second, seen] = /^c(\d{1,11})((?:-[a-z\d]+)*)$/.exec(fold(value)) ?? [];
    if (second) return { second: Number(second), seen: seen.split("-").slice(1) };
    return cursorAt(parseDate(value, name, now, "past").getTime());
  });
}

/** The flags with which a view shows what happened. `--since` needs no `--timeline`. */
export const timelineFlags = {
  timeline: toggle("Only what happened, an event a row"),
  since: sinceFlag("Only the events since; @me is my last comment or review"),
};
