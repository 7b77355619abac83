import { invalid, quoted } from "../error.ts";
import { counted } from "./text.ts";

const MINUTE = 60_000;
const DAY = 1440 * MINUTE;

const UNITS: readonly [name: string, length: number, spellings: RegExp][] = [
  ["year", 365 * DAY, /^(y|yrs?|years?)$/],
  ["month", 30 * DAY, /^(mo|months?)$/],
  ["week", 7 * DAY, /^(w|weeks?)$/],
  ["day", DAY, /^(d|days?)$/],
  ["hour", 60 * MINUTE, /^(h|hrs?|hours?)$/],
  ["minute", MINUTE, /^(m|mins?|minutes?)$/],
];

const MONTHS =
  "january february march april may june july august september october november december"
    .split(" ");

/** How far `iso` lies from `now`: `2 days ago`, `in 3 hours`. */
export function relativeTime(iso: string, now: number): string {
  const passed = now - Date.parse(iso);
  const unit = UNITS.find(([name, length]) => name !== "week" && Math.abs(passed) >= length);
  if (!unit) return "just now";
  const span = counted(Math.floor(Math.abs(passed) / unit[1]), unit[0]);
  return passed > 0 ? `${span} ago` : `in ${span}`;
}

/** A time from the server, or null where it is Go's or Unix's zero. */
export function realTime(iso: string | null | undefined): string | null {
  return iso && Date.parse(iso) > DAY ? iso : null;
}

/** Rewrites `5 Jan 2027`, `January 5, 2027` and `2027/1/5` as `2027-01-05`. */
function isoSpelling(text: string): string {
  const named = /^(?<d>\d{1,2})[ .-]+(?<m>[a-z]{3,})[ ,.-]+(?<y>\d{4})/.exec(text) ??
    /^(?<m>[a-z]{3,})[ .]+(?<d>\d{1,2})[ ,]+(?<y>\d{4})/.exec(text);
  const found = named ?? /^(?<y>\d{4})[-/.](?<m>\d{1,2})[-/.](?<d>\d{1,2})/.exec(text) ??
    /^(?<y>\d{4})(?<m>\d\d)(?<d>\d\d)/.exec(text);
  if (!found?.groups) return text;
  const { y, m, d } = found.groups;
  const month = named ? String(MONTHS.findIndex((name) => name.startsWith(m)) + 1) : m;
  return `${y}-${month.padStart(2, "0")}-${d.padStart(2, "0")}${text.slice(found[0].length)}`;
}

/** Where a bare `7d` points. `until` is in the past too, and takes a day up to its last second. */
export type Side = "past" | "until" | "future";

/** Reads a date as people type it. Without a zone it is UTC. */
export function parseDate(given: string, flag: string, now: number, side: Side): Date {
  const intoDay = side === "until" ? DAY - 1000 : 0;
  const text = given.trim().toLowerCase();
  const day = ["yesterday", "today", "tomorrow"].indexOf(text);
  if (day >= 0) return new Date((Math.floor(now / DAY) + day - 1) * DAY + intoDay);

  const span = /^(in +|[+-])?(\d{1,4}) *([a-z]+)( +ago)?$/.exec(text);
  const unit = span && UNITS.find(([, , spellings]) => spellings.test(span[3]));
  if (span && unit) {
    if (span[3] === "m" && (side === "future" || given.includes("M"))) {
      throw invalid(`${flag} ${quoted(given)} could be minutes or months: use min or mo`);
    }
    const back = span[4] !== undefined || span[1] === "-" || (!span[1] && side !== "future");
    return new Date(now + (back ? -1 : 1) * Number(span[2]) * unit[1]);
  }

  const iso =
    /^(\d{4}-\d\d-\d\d)(?:[t ]+(\d\d?:\d\d)(:\d\d(?:\.\d+)?)? *(?:z|utc|([+-]\d\d):?(\d\d)?)?)?$/
      .exec(isoSpelling(text));
  if (iso) {
    const [, date, time = "00:00", seconds = ":00", hours = "+00", minutes = "00"] = iso;
    const parsed = new Date(`${date}T${time.padStart(5, "0")}${seconds}${hours}:${minutes}`);
    // Date rolls 30 February over into March.
    if (!Number.isNaN(parsed.getTime()) && new Date(date).toISOString().startsWith(date)) {
      return iso[2] ? parsed : new Date(parsed.getTime() + intoDay);
    }
  }
  const cause = /^\d\d?[-/.]\d\d?[-/.]\d{2,4}$/.test(text)
    ? "does not start with the year, so its day and month cannot be told apart"
    : "is not a date";
  throw invalid(`${flag} ${quoted(given)} ${cause}: use 2027-01-31, 2027-01-31T09:00Z or 7d`);
}
