import { cut, isList, isRecord, type Json, own, relativeTime } from "../../../core/mod.ts";

/** Undefined is a key that is absent. */
export type TemplateValue = Json | undefined;

type Text = (...args: string[]) => TemplateValue;
type Any = (...args: TemplateValue[]) => TemplateValue;

/** The entries of a list, or those of an object in the order of their keys. */
export function entriesOf(value: TemplateValue): [string | number, TemplateValue][] {
  if (isList(value)) return [...value.entries()];
  if (typeof value !== "object" && value !== undefined) throw new Error(`${value} is no list`);
  return Object.entries(value ?? {}).sort(([a], [b]) => a < b ? -1 : 1);
}

export function isTruthy(value: TemplateValue): boolean {
  return Boolean(typeof value === "object" ? entriesOf(value).length : value);
}

/** A value as Go prints it. */
export function goText(value: TemplateValue): string {
  if (value === null || typeof value !== "object") return String(value ?? "<nil>");
  if (isList(value)) return `[${value.map(goText).join(" ")}]`;
  return `map[${entriesOf(value).map(([key, one]) => `${key}:${goText(one)}`).join(" ")}]`;
}

export function partNamed(value: TemplateValue, key: TemplateValue): TemplateValue {
  if (value === undefined) return value;
  const fits = isList(value) ? typeof key === "number" && key in value : isRecord(value);
  if (!fits) throw new Error(`${cut(goText(value), 40)} has no ${key}`);
  return own(value as Record<string, Json>, String(key));
}

const printf: Any = (format, ...args) =>
  String(format).replace(/%([-0]?)(\d{0,3})(?:\.(\d\d?))?(.)/gs, (_, flag, width, digits, verb) => {
    if (verb === "%") return verb;
    if (!"vsdtqf".includes(verb) || !args.length) throw new Error(`printf cannot fill in %${verb}`);
    const value = args.shift();
    const plain = verb === "f"
      ? Number(value).toFixed(digits ?? 6)
      : goText(value).slice(0, digits);
    const text = verb === "q" ? JSON.stringify(plain) : plain;
    return flag === "-" ? text.padEnd(width) : text.padStart(width, flag || " ");
  });

const timefmt: Text = (layout, time) => {
  const date = new Date(time);
  const [, year, month, day, hour, minute, second] = /(\d+)-(\d+)-(\d+)T(\d+):(\d+):(\d+)/.exec(
    date.toISOString(),
  )!;
  const [January, Monday] = (["month", "weekday"] as const)
    .map((part) => date.toLocaleString("en", { [part]: "long", timeZone: "UTC" }));
  const clock = String(+hour % 12 || 12);
  const parts: Record<string, string | number> = {
    ...{ January, Jan: January.slice(0, 3), Monday, Mon: Monday.slice(0, 3), MST: "UTC" },
    ...{ "2006": year, "06": year.slice(2), "01": month, "1": +month, "02": day, "2": +day },
    ...{ "15": hour, "03": clock.padStart(2, "0"), "3": clock, "04": minute, "05": second },
    ...{ PM: +hour < 12 ? "AM" : "PM", "Z07:00": "Z", "-07:00": "+00:00", "-0700": "+0000" },
  };
  const longestFirst = Object.keys(parts).sort((a, b) => b.length - a.length);
  return layout.replace(new RegExp(longestFirst.join("|"), "g"), (part) => String(parts[part]));
};

const truncate: Any = (width, text) => {
  const [chars, most] = [[...String(text ?? "")], Number(width)];
  const dots = chars.length > most && most > 4 ? "..." : "";
  return chars.slice(0, most - dots.length).join("") + dots;
};

function cellText(value: TemplateValue): string {
  const isFraction = typeof value === "number" && !Number.isInteger(value);
  return isFraction ? value.toFixed(2) : goText(value ?? "").replace(/[\r\n].*/s, "");
}

/** Go's functions and gh's, for one run of a template. `tablerender` gives the rows that wait. */
export function templateFunctions(now: number): Readonly<Record<string, Any>> {
  const rows: string[][] = [];
  const ofTexts: Record<string, Text> = {
    ...{ timefmt, timeago: (time) => relativeTime(time, now) },
    ...{ color: (_, text) => cellText(text), autocolor: (_, text) => cellText(text) },
    ...{ lt: (a, b) => a < b, le: (a, b) => a <= b, gt: (a, b) => a > b, ge: (a, b) => a >= b },
    hyperlink: (url, text) => `\x1b]8;;${url}\x1b\\${text || url}\x1b]8;;\x1b\\`,
    contains: (part, text) => text.includes(part),
    hasPrefix: (part, text) => text.startsWith(part),
    hasSuffix: (part, text) => text.endsWith(part),
    slice: (text, from, to) => text.slice(+from, to === undefined ? to : +to),
  };
  const isWord = (one: TemplateValue): boolean => typeof one === "string";
  return {
    ...ofTexts as Record<string, Any>,
    ...{ printf, truncate, not: (one) => !isTruthy(one), ne: (a, b) => (a ?? null) !== b },
    eq: (one, ...others) => others.includes(one ?? null),
    len: (one) => (isWord(one) ? new TextEncoder().encode(String(one)) : entriesOf(one)).length,
    index: (one, ...keys) => keys.reduce(partNamed, one),
    print: (...all) =>
      all.map((one, at) => (at && !isWord(one) && !isWord(all[at - 1]) ? " " : "") + goText(one))
        .join(""),
    println: (...all) => `${all.map(goText).join(" ")}\n`,
    join: (glue, list) => entriesOf(list).map(([, one]) => cellText(one)).join(String(glue)),
    pluck: (key, list) => entriesOf(list).map(([, one]) => partNamed(one, key) ?? null),
    tablerow: (...cells) => (rows.push(cells.map(cellText)), ""),
    tablerender(): string {
      const widths: number[] = [];
      rows.forEach((row) =>
        row.forEach((cell, at) => widths[at] = Math.max(widths[at] ?? 0, cell.length))
      );
      const padded = (cell: string, at: number): string =>
        at < widths.length - 1 ? cell.padEnd(widths[at]) : cell;
      return rows.splice(0).map((row) => `${row.map(padded).join("  ")}\n`).join("");
    },
  };
}
