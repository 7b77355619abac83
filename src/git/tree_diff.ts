import { eachLine, octalEscape } from "../core/mod.ts";
import type { ChangedFile } from "./diff.ts";
import type { TreeEntry } from "./object.ts";

/** How one path differs between two trees. For a renamed file, the two entries' paths differ. */
export interface TreeChange extends ChangedFile {
  before: TreeEntry | undefined;
  after: TreeEntry | undefined;
}

/** Past so many changed lines in a file, finding the least change costs more than it is worth. */
const MOST_EDITS = 3000;

function changeOf(before: TreeEntry | undefined, after: TreeEntry | undefined): TreeChange {
  const { path } = (after ?? before)!;
  return { before, after, path, from: before?.path === path ? undefined : before?.path };
}

/** The files that differ, by path. One that moved and did not change is a rename. */
export function treeChanges(old: readonly TreeEntry[], now: readonly TreeEntry[]): TreeChange[] {
  const [before, after] = [old, now].map((tree) =>
    new Map(tree.filter(({ type }) => type !== "tree").map((entry) => [entry.path, entry]))
  );
  const content = (entry?: TreeEntry): string => `${entry?.mode} ${entry?.sha}`;
  const removed = new Set([...before.values()].filter(({ path }) => !after.has(path)));
  const sources = new Map([...removed].map((entry) => [content(entry), entry]));
  const changes = [...after.values()].flatMap((entry): TreeChange[] => {
    const earlier = before.get(entry.path);
    if (content(earlier) === content(entry)) return [];
    const source = sources.get(content(entry));
    return [changeOf(earlier ?? (source && removed.delete(source) ? source : undefined), entry)];
  });
  return [...changes, ...[...removed].map((entry) => changeOf(entry, undefined))]
    .sort((a, b) => a.path < b.path ? -1 : Number(a.path > b.path));
}

/** A path as Git spells it, where it has characters that would break its line. */
function spelt(path: string): string {
  const escaped = path.replace(/[\0-\x1f\x7f"\\]/g, octalEscape);
  return escaped === path ? path : `"${escaped}"`;
}

function headerOf({ before, after, path: to, from = to }: TreeChange): string[] {
  const first = `diff --git ${spelt(`a/${from}`)} ${spelt(`b/${to}`)}`;
  if (!before) return [first, `new file mode ${after!.mode}`];
  if (!after) return [first, `deleted file mode ${before.mode}`];
  if (from !== to) {
    return [first, "similarity index 100%", `rename from ${spelt(from)}`, `rename to ${spelt(to)}`];
  }
  const modes = [`old mode ${before.mode}`, `new mode ${after.mode}`];
  return before.mode === after.mode ? [first] : [first, ...modes];
}

function marked(mark: string, text: string): string[] {
  const lines = Array.from(eachLine(text), (line) => mark + line.replace(/\n$/, ""));
  return text && !text.endsWith("\n") ? [...lines, "\\ No newline at end of file"] : lines;
}

function range(start: number, count: number): string {
  return count === 1 ? `${start}` : `${count ? start : start - 1},${count}`;
}

async function hunkLines(old: string, now: string): Promise<string[]> {
  const { structuredPatch } = await import("diff");
  const options = { context: 3, maxEditLength: MOST_EDITS };
  const least = old && now ? structuredPatch("", "", old, now, "", "", options) : undefined;
  const hunks = least?.hunks ?? [{
    oldStart: 1,
    oldLines: [...eachLine(old)].length,
    newStart: 1,
    newLines: [...eachLine(now)].length,
    lines: [...marked("-", old), ...marked("+", now)],
  }];
  return hunks.flatMap(({ oldStart, oldLines, newStart, newLines, lines }) => [
    `@@ -${range(oldStart, oldLines)} +${range(newStart, newLines)} @@`,
    ...lines,
  ]);
}

/** One file's part of a Git diff. `read` gives a blob's bytes, or undefined where it cannot. */
export async function changeText(
  change: TreeChange,
  read: (id: string) => Promise<Uint8Array | undefined>,
): Promise<string> {
  const { before, after } = change;
  // Git spells a file that became a link, or the reverse, as a deletion and an addition.
  if (before && after && before.mode.slice(0, 3) !== after.mode.slice(0, 3)) {
    const halves = [changeOf(before, undefined), changeOf(undefined, after)];
    return (await Promise.all(halves.map((half) => changeText(half, read)))).join("");
  }
  const textIn = async (entry: TreeEntry | undefined): Promise<string | undefined> => {
    if (!entry) return "";
    if (entry.type === "commit") return `Subproject commit ${entry.sha}\n`;
    const bytes = await read(entry.sha);
    // Git takes a file for binary by a NUL among its first 8,000 bytes.
    if (!bytes || bytes.subarray(0, 8000).includes(0)) return undefined;
    return new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes);
  };
  const [old, now] = before?.sha === after?.sha
    ? ["", ""]
    : await Promise.all([textIn(before), textIn(after)]);
  const from = before ? spelt(`a/${before.path}`) : "/dev/null";
  const to = after ? spelt(`b/${after.path}`) : "/dev/null";
  const body = old === undefined || now === undefined || (old && old === now)
    ? [`Binary files ${from} and ${to} differ`]
    : old === now
    ? []
    : [`--- ${from}`, `+++ ${to}`, ...await hunkLines(old, now)];
  return `${[...headerOf(change), ...body].join("\n")}\n`;
}
