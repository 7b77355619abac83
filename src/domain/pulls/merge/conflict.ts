import { at, hasStatus, type Hint, note, type Repo, withQuery } from "../../../core/mod.ts";
import { collide } from "../../../git/collision.ts";
import type { FileDiff } from "../../../git/diff.ts";
import { isBehind, type Pull } from "../../../gitea/pull.ts";
import { readDiff } from "../../../gitea/pull_diff.ts";

// Gitea's `mergeable` is false for a conflict, for every draft, and while it tests the branch. To
// tell these apart, the files that both sides changed are compared here, as Git would.

const COMMITS_READ = 100;
const FILES_COMPARED = 8;

export interface Conflicts {
  paths: string[];
  /** False where something was too large to compare, so that there may be more. */
  complete: boolean;
}

/** A file's text, or null. A binary one may be large, so its blob's id stands for it. */
async function contentAt(
  repo: Repo,
  path: string,
  ref: string,
  binary: boolean,
): Promise<string | null> {
  try {
    const endpoint = withQuery(at`raw/${path.split("/")}`, { ref });
    const { body, headers } = await repo.raw(
      endpoint,
      binary ? { headers: { Range: "bytes=0-0" } } : {},
    );
    return binary ? `\0${headers.get("etag") ?? ref}` : new TextDecoder("latin1").decode(body);
  } catch (thrown) {
    if (hasStatus(thrown, 404)) return null;
    if (hasStatus(thrown, 416)) return "";
    throw thrown;
  }
}

/** Where the base has `added` files, one that it lacks may only have been renamed. */
async function compare(
  repo: Repo,
  pull: Pull,
  file: FileDiff,
  added: boolean,
): Promise<boolean | undefined> {
  const { path, from, binary } = file;
  const [ancestor, ours, theirs, inTheWay] = await Promise.all([
    contentAt(repo, from ?? path, pull.merge_base, binary),
    contentAt(repo, from ?? path, pull.base.sha, binary),
    contentAt(repo, path, pull.head.sha, binary),
    from ? contentAt(repo, path, pull.base.sha, binary) : null,
  ]);
  if (inTheWay !== null) return ours === null ? await collide(ancestor, inTheWay, theirs) : true;
  if (ancestor !== null && ours === null && added) return undefined;
  // Unlike Git, Gitea does not carry the base's change over to a renamed file.
  return from && ours !== ancestor ? true : await collide(ancestor, ours, theirs);
}

const foldersOf = (path: string): string[] =>
  [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index));

/** The files in which an open PR conflicts with its base. */
export async function conflictsOf(repo: Repo, pull: Pull): Promise<Conflicts> {
  if (pull.mergeable || !isBehind(pull)) return { paths: [], complete: true };
  const query = { sha: pull.base.sha, not: pull.merge_base, stat: false, verification: false };
  const [files, { items, total }] = await Promise.all([
    readDiff(repo, pull.number),
    repo.list<{ files: { filename: string; status: string }[] | null }>(
      withQuery(at`commits`, query),
      { limit: COMMITS_READ },
    ),
  ]);
  const changes = items.flatMap((commit) => commit.files ?? []);
  const moved = new Set(changes.map(({ filename }) => filename));
  const folders = new Set([...moved].flatMap(foldersOf));
  const sawAll = total === items.length;
  const added = !sawAll || changes.some(({ status }) => status === "added");
  const isShared = ({ path, from }: FileDiff): boolean =>
    moved.has(path) || moved.has(from ?? path);
  const suspects = [...files.filter(isShared), ...sawAll ? [] : files.filter((f) => !isShared(f))];
  const verdicts = await Promise.all(
    suspects.slice(0, FILES_COMPARED).map((file) => compare(repo, pull, file, added)),
  );
  // One side has a file where the other has a folder.
  const crossed = files.some(({ path }) =>
    folders.has(path) || foldersOf(path).some((folder) => moved.has(folder))
  );
  return {
    paths: suspects.filter((_, index) => verdicts[index]).map(({ path }) => path),
    complete: !crossed && suspects.length <= FILES_COMPARED && !verdicts.includes(undefined),
  };
}

export function resolveByHand({ base }: Pull): Hint {
  return note(`Merge ${base.label} into the branch, resolve it and push`);
}
