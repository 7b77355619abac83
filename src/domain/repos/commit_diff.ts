import { counted, invalid, LIMITS, megabytes, note, type Repo } from "../../core/mod.ts";
import { DiffReader, type FileDiff, pathsOf } from "../../git/diff.ts";
import { changeText, type TreeChange, treeChanges } from "../../git/tree_diff.ts";
import { can } from "../../gitea/capabilities.ts";
import { getBlob, listTree } from "../../gitea/git/git_object.ts";
import { readDiffBetween } from "../../gitea/pulls/pull_diff.ts";

/** Each side of each file costs a request, and is held in memory. */
const MOST = { files: 500, bytes: LIMITS.file * 2 };

/** The blobs of this many files are read in one round, so the server's own diff would be no quicker. */
const FEW_FILES = 4;

/** The files that differ between two commits, from their trees alone. */
export async function changesBetween(repo: Repo, from: string, to: string): Promise<TreeChange[]> {
  if (from === to) return [];
  const [before, after] = await Promise.all([listTree(repo, from), listTree(repo, to)]);
  return treeChanges(before, after);
}

/**
 * The diff from one commit to another, of the `chosen` changes or else of all. Where the server has
 * no route for it, it is worked out from the two trees and the blobs that differ.
 */
export async function diffBetween(
  repo: Repo,
  from: string,
  to: string,
  chosen?: readonly TreeChange[],
  numbered = false,
): Promise<FileDiff[]> {
  const changes = chosen ?? await changesBetween(repo, from, to);
  const toRead = changes.filter(({ before, after }) => before?.sha !== after?.sha);
  if (toRead.length > FEW_FILES && await can(repo.api, "compareDiff")) {
    const paths = new Set(changes.flatMap(pathsOf));
    const keeps = (file: FileDiff): boolean => pathsOf(file).some((path) => paths.has(path));
    return await readDiffBetween(repo, from, to, keeps, numbered);
  }
  const bytes = toRead.reduce(
    (sum, one) => sum + (one.before?.size ?? 0) + (one.after?.size ?? 0),
    0,
  );
  if (toRead.length > MOST.files || bytes > MOST.bytes) {
    throw invalid(
      `${counted(toRead.length, "file")} of ${
        megabytes(bytes)
      } differ, and at most ${MOST.files} ` +
        `of ${megabytes(MOST.bytes)} can be compared`,
      note("Narrow it with --file or --exclude"),
    );
  }
  const read = (id: string): Promise<Uint8Array | undefined> => getBlob(repo, id);
  const reader = new DiffReader(() => true, numbered);
  for (const text of await Promise.all(changes.map((change) => changeText(change, read)))) {
    reader.push(new TextEncoder().encode(text));
  }
  return reader.finish();
}
