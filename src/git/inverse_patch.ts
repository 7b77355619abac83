import { concat } from "../core/mod.ts";
import { blobId } from "./object.ts";

/** One file's part of a patch that undoes a change. */
export interface Undo {
  /** Its lines before the first hunk. */
  header: string[];
  body: string;
}

function swapValues(
  lines: string[],
  a: string,
  b: string,
  convert = (value: string): string => value,
): void {
  const [one, two] = [a, b].map((prefix) => lines.findIndex((line) => line.startsWith(prefix)));
  if (one < 0 || two < 0) return;
  [lines[one], lines[two]] = [
    a + convert(lines[two].slice(b.length)),
    b + convert(lines[one].slice(a.length)),
  ];
}

function invertHeader(original: readonly string[]): string[] {
  const lines = original.map((line) =>
    line.replace(/^(new|deleted)(?= file mode )/, (word) => word === "new" ? "deleted" : "new")
      .replace(/^index (\w+)\.\.(\w+)/, "index $2..$1")
  );
  swapValues(lines, "old mode ", "new mode ");
  swapValues(lines, "rename from ", "rename to ");
  swapValues(
    lines,
    "--- ",
    "+++ ",
    (name) => name.replace(/(?<=^"?)[ab](?=\/)/, (side) => side === "a" ? "b" : "a"),
  );
  const [from, to] = ["from", "to"].map((end) =>
    lines.find((line) => line.startsWith(`rename ${end} `))?.slice(end.length + 8)
  );
  if (from && to) {
    lines[0] = `diff --git ${from.replace(/^"?/, "$&a/")} ${to.replace(/^"?/, "$&b/")}`;
  }
  return lines;
}

function invertBody(body: string): string {
  // A binary patch holds the way forward and then the way back.
  const [, forward, back] = /^GIT binary patch\n([^]*?\n\n)([^]*)$/.exec(body) ?? [];
  if (forward) return `GIT binary patch\n${back}${forward}`;
  return body.replace(
    /(?<=^|\n)(?:@@ -(\S+) \+(\S+) @@|[+-])/g,
    (mark, from, to) => from ? `@@ -${to} +${from} @@` : mark === "+" ? "-" : "+",
  );
}

/** A patch, file by file. */
export function partsOf(patch: string): string[] {
  return patch.split(/(?<=\n)(?=diff --git )/).filter((part) => part !== "");
}

function partOf(part: string): Undo {
  const start = part.search(/(?<=\n)(@@ -|GIT binary patch\n)|$/);
  return { header: part.slice(0, start - 1).split("\n"), body: part.slice(start) };
}

/** Inverts the output of `git diff --binary`. The last file comes first, as a change of type needs. */
export function invertPatch(patch: string): Undo[] {
  return partsOf(patch).reverse().map(partOf)
    .map(({ header, body }) => ({ header: invertHeader(header), body: invertBody(body) }));
}

export function patchText(undos: readonly Undo[]): string {
  return undos.map(({ header, body }) => `${header.join("\n")}\n${body}`).join("");
}

/** The shortened ids of the file before and after this part. */
export function blobIds({ header }: Undo): string[] {
  return /^index (\w+)\.\.(\w+)/m.exec(header.join("\n"))?.slice(1) ?? [];
}

/** Whether two ids, of which either may be shortened, are one. */
export function isSameId(a: string, b: string): boolean {
  return a.startsWith(b) || b.startsWith(a);
}

/** What each file's parts turn into what, by the file's first line. Undefined where they do not join. */
function blobChanges(parts: readonly Undo[]): Map<string, string[] | undefined> {
  const files = Map.groupBy(
    parts.filter((part) => blobIds(part).length),
    ({ header }) => header[0],
  );
  return new Map([...files].map(([file, own]) => {
    const steps = own.map(blobIds);
    const isJoined = steps.slice(1).every(([from], at) => isSameId(steps[at][1], from));
    return [file, isJoined ? [steps[0][0], steps.at(-1)![1]] : undefined];
  }));
}

/** The parts for which `made`, the diff of their commit, has another result from the same blob. */
export function misapplied(undos: readonly Undo[], made: string): Undo[] {
  const [meant, got] = [undos, partsOf(made).map(partOf)].map(blobChanges);
  return undos.filter(({ header: [file] }) => {
    const [ids, result] = [meant.get(file), got.get(file)];
    return ids && result && isSameId(ids[0], result[0]) && !isSameId(ids[1], result[1]);
  });
}

/**
 * Whether Gitea would alter this part: it applies with `--whitespace=fix`, and JSON is UTF-8. Git
 * drops an added blank line that only blank lines follow.
 */
export function isFragile({ body }: Undo): boolean {
  return body.startsWith("@@") &&
    /\ufffd|\n\+([^\n]*[ \t\r]\n|[ \t]* \t|\n([-\\][^\n]*\n| [ \t\r]*\n)*$)/.test(body);
}

const BASE85 =
  "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz!#$%&()*+-;<=>?@^_`{|}~";

function binaryLine(bytes: Uint8Array): string {
  const padded = new DataView(concat([bytes, new Uint8Array(3)]).buffer);
  let line = BASE85[9 + bytes.length];
  for (let at = 0; at < bytes.length; at += 4) {
    for (let power = 4; power >= 0; power--) {
      line += BASE85[Math.floor(padded.getUint32(at) / 85 ** power) % 85];
    }
  }
  return `${line}\n`;
}

/** The same part as a binary patch from the blob `currentId` to `content`, which is applied exactly. */
export async function asLiteral(
  { header }: Undo,
  currentId: string,
  content: Uint8Array,
): Promise<Undo> {
  const deflating = new Blob([content as BlobPart]).stream().pipeThrough(
    new CompressionStream("deflate"),
  );
  const packed = new Uint8Array(await new Response(deflating).arrayBuffer());
  const lines = Array.from(
    { length: Math.ceil(packed.length / 52) },
    (_, at) => binaryLine(packed.subarray(at * 52, at * 52 + 52)),
  );
  const isGone = header.some((line) => line.startsWith("deleted file mode"));
  const ids = `index ${currentId}..${
    isGone ? currentId.replace(/./g, "0") : await blobId(content, currentId)
  }`;
  return {
    header: header.filter((line) => !/^(---|\+\+\+) /.test(line)).map((line) =>
      line.replace(/^index \w+\.\.\w+/, ids)
    ),
    body: `GIT binary patch\nliteral ${content.length}\n${lines.join("")}\n`,
  };
}
