import { hint, invalid, isList, isRecord, note, quoted, unknownName } from "../../core/mod.ts";
import type { FileDiff } from "../../git/diff.ts";
import type { Remark } from "../../gitea/pulls/review.ts";

const SHAPE = note('Each comment is {"path": "src/a.ts", "line": 12, "body": "..."}');

/** Our names, GitHub's and Gitea's for the parts of a comment. */
const KEYS: Readonly<Record<string, readonly string[]>> = {
  path: ["path", "file"],
  body: ["body", "text", "comment"],
  line: ["line", "new_position"],
  old: ["old_position"],
  side: ["side"],
};

/** Reads a line's number. A negative one is that of a removed line. */
export function lineNumber(value: unknown, name: string): number {
  const text = typeof value === "string" ? value.trim() : JSON.stringify(value) ?? "";
  if (/^-?[1-9]\d{0,8}$/.test(text)) return Number(text);
  const range = /^\d+[-,]\d+$/.test(text)
    ? ": the server has no ranges, so give the last line"
    : "";
  throw invalid(`${name} must be a line's number, not ${quoted(text)}${range}`);
}

/** Reads `path:line:text`. The path and the text may both hold colons. */
export function parseInline(value: string): Remark {
  const [, path, line, body] = /^(.+?): ?(-?\d+(?:-\d+)?) ?: ?(.*)$/s.exec(value) ?? [];
  if (!body?.trim()) throw invalid(`--inline takes <path>:<line>:<text>, not ${quoted(value)}`);
  return { path, line: lineNumber(line, "The line of --inline"), body };
}

function fromJson(item: unknown, index: number): Remark {
  const name = `Comment ${index + 1} of --inline-file`;
  if (!isRecord(item)) throw invalid(`${name} is no object`, SHAPE);
  const given: Record<string, unknown> = {};
  for (const [key, value] of Object.entries(item).filter(([, value]) => value !== null)) {
    const part = Object.keys(KEYS).find((one) => KEYS[one].includes(key.trim().toLowerCase()));
    if (!part || part in given) {
      throw invalid(`${name} has the ${part ? "second" : "unknown"} key ${quoted(key)}`, SHAPE);
    }
    given[part] = value;
  }
  const { path, body, line, old, side = "right" } = given;
  if (typeof path !== "string" || !path.trim()) throw invalid(`${name} needs a path`, SHAPE);
  if (typeof body !== "string" || !body.trim()) throw invalid(`${name} needs a body`, SHAPE);
  if (!/^(left|right)$/i.test(String(side))) throw invalid(`${name} needs the side LEFT or RIGHT`);
  const number = lineNumber(line || (old ?? line), `The line of comment ${index + 1}`);
  return { path, body, line: !line || /left/i.test(String(side)) ? -Math.abs(number) : number };
}

/** Reads an array of comments, one comment, or an object that has them as `comments`. */
export function parseInlineFile(text: string): Remark[] {
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch (thrown) {
    throw invalid(`--inline-file is not JSON: ${(thrown as Error).message}`, SHAPE);
  }
  if (!isRecord(json) || !isList(json.comments)) return [json].flat().map(fromJson);
  const other = Object.keys(json).find((key) => key !== "comments");
  if (other) throw invalid(`--inline-file holds comments only: give ${quoted(other)} as a flag`);
  return json.comments.map(fromJson);
}

/** The remark with its file's proper path. Gitea would take any line, and then never show it. */
export function placed(remark: Remark, files: readonly FileDiff[], number: number): Remark {
  const tidy = remark.path.trim().replaceAll("\\", "/").replace(/^\.?\//, "");
  const paths = files.map((file) => file.path);
  const path = [remark.path, tidy].find((one) => paths.includes(one)) ??
    paths.find((one) => one.normalize() === tidy.normalize());
  if (!path) throw unknownName("changed file", remark.path, paths);
  const spans = files.filter((file) => file.path === path)
    .flatMap((file) => file.spans[remark.line < 0 ? "old" : "new"]);
  const line = Math.abs(remark.line);
  if (spans.some(([first, last]) => first <= line && line <= last)) return { ...remark, path };
  const near = spans.toSorted((a, b) => Math.abs(a[0] - line) - Math.abs(b[0] - line)).slice(0, 5)
    .sort((a, b) => a[0] - b[0]).map(([first, last]) =>
      first === last ? first : `${first}-${last}`
    );
  const side = remark.line < 0 ? "old lines" : "lines";
  throw invalid(
    `Line ${remark.line} of ${path} is outside the diff, which has ${
      near.length ? `the ${side} ${near.join(", ")}` : `no such ${side}`
    }`,
    hint(["pr", "diff", number, "--file", path, "--line-numbers"], "for the numbers"),
  );
}
