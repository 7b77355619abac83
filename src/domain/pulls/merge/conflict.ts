import { type Hint, note, type Page, type Repo } from "../../../core/mod.ts";
import { collide } from "../../../git/collision.ts";
import type { FileDiff } from "../../../git/diff.ts";
import { foldersOf } from "../../../git/path.ts";
import { type Commit, listChanges, listCommits } from "../../../gitea/git/commit.ts";
import { comparableFile } from "../../../gitea/git/patch.ts";
import { type Pull, wasTestedBehind } from "../../../gitea/pulls/pull.ts";
import { readDiff } from "../../../gitea/pulls/pull_diff.ts";

// Gitea's `mergeable` is false for a conflict, for every draft, and while it tests the branch. It
// is true for a conflict that arose while the PR was closed, and for a moment after a push. To tell
// these apart, the files that both sides changed are compared here, as Git would.

const COMMITS_READ = 100;
const FILES_COMPARED = 8;

export interface Conflicts {
  paths: string[];
  /** False where something was too large to compare, so that there may be more. */
  complete: boolean;
  /** Gitea has not caught up with a push, so that nothing could be compared. */
  lagging?: boolean;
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
    comparableFile(repo, from ?? path, pull.merge_base, binary),
    comparableFile(repo, from ?? path, pull.base.sha, binary),
    comparableFile(repo, path, pull.head.sha, binary),
    from ? comparableFile(repo, path, pull.base.sha, binary) : null,
  ]);
  if (inTheWay !== null) return ours === null ? await collide(ancestor, inTheWay, theirs) : true;
  if (ancestor !== null && ours === null && added) return undefined;
  // Unlike Git, Gitea does not carry the base's change over to a renamed file.
  return from && ours !== ancestor ? true : await collide(ancestor, ours, theirs);
}

/**
 * Whether `merge_base` is still that of an earlier head. `since` has the base's commits after it,
 * and `lacking` those that the head lacks. Branches that merged each other have two merge bases.
 */
function isOutdated(pull: Pull, since: Page<Commit>, lacking: Page<Commit>): boolean {
  if (since.total === lacking.total) return false;
  if (since.total !== since.items.length || lacking.items.length > since.items.length) return true;
  const lacked = new Set(lacking.items.map(({ sha }) => sha));
  return since.items.some(({ sha, parents }) =>
    !lacked.has(sha) && parents?.some((parent) => parent.sha === pull.merge_base)
  );
}

/** The files in which an open PR conflicts with its base. */
export async function conflictsOf(repo: Repo, pull: Pull): Promise<Conflicts> {
  if (!wasTestedBehind(pull)) return { paths: [], complete: true };
  const [files, since, lacking] = await Promise.all([
    readDiff(repo, pull.number),
    listChanges(repo, pull.base.sha, pull.merge_base, COMMITS_READ),
    listCommits(repo, { ref: pull.base.sha, not: pull.head.sha }, COMMITS_READ),
  ]);
  if (isOutdated(pull, since, lacking)) return { paths: [], complete: true, lagging: true };
  const { items, total } = since;
  const changes = items.flatMap((commit) => commit.files ?? []);
  const moved = new Set(changes.map(({ filename }) => filename));
  const folders = new Set([...moved].flatMap(foldersOf));
  const sawAll = total === items.length;
  const added = !sawAll || changes.some(({ status }) => status === "added");
  const isShared = ({ path, from }: FileDiff): boolean =>
    moved.has(path) || moved.has(from ?? path);
  const suspects = [
    ...files.filter(isShared),
    ...sawAll || pull.mergeable ? [] : files.filter((file) => !isShared(file)),
  ];
  const verdicts = await Promise.all(
    suspects.slice(0, FILES_COMPARED).map((file) => compare(repo, pull, file, added)),
  );
  // One side has a file where the other has a folder.
  const crossed = files.some(({ path }) =>
    folders.has(path) || foldersOf(path).some((folder) => moved.has(folder))
  );
  return {
    paths: suspects.filter((_, index) => verdicts[index]).map(({ path }) => path),
    complete: !crossed && (sawAll || !pull.mergeable) && suspects.length <= FILES_COMPARED &&
      !verdicts.includes(undefined),
  };
}

export function resolveByHand({ base }: Pull): Hint {
  return note(`Merge ${base.label} into the branch, resolve it and push`);
}
