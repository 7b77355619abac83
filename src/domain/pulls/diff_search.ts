import type { FileDiff } from "../../git/diff.ts";
import { Search } from "../../logs/search.ts";

const LINES_AROUND = 2;

/**
 * The files whose numbered hunks hold one of the texts. Each keeps only those lines and the ones
 * around them, which need no hunk header, since they have their numbers.
 */
export function searchDiff(
  files: readonly FileDiff[],
  texts: readonly string[],
): { files: FileDiff[]; matches: number } {
  let matches = 0;
  const found = files.flatMap((file) => {
    const body = file.body.split("\n@@").flatMap((hunk) => {
      const search = new Search(texts, { around: LINES_AROUND, most: Infinity, whole: true });
      const lines = hunk.split("\n").filter((line) => /^-?\d/.test(line));
      lines.forEach((line, at) => search.add(at, line.slice(line.indexOf(":") + 2)));
      matches += search.matches;
      return search.found.map(({ line }) => `${lines[line]}\n`);
    }).join("");
    return body ? [{ ...file, body }] : [];
  });
  return { files: found, matches };
}
