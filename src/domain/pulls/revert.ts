import { AxiError, type Repo } from "../../core/mod.ts";
import { pathsIn } from "../../git/diff.ts";
import {
  asLiteral,
  blobIds,
  invertPatch,
  isFragile,
  misapplied,
  type Undo,
} from "../../git/inverse_patch.ts";
import type { TreeEntry } from "../../git/object.ts";
import { differAt, getBlob, listTree } from "../../gitea/git/git_object.ts";
import { getCommitPatch } from "../../gitea/git/patch.ts";
import type { Pull } from "../../gitea/pulls/pull.ts";
import { mergedPatch, revertByHand } from "./merged_patch.ts";

const fileOf = ({ header }: Undo): string => header[0].replace(/.* "?b\/|"$/g, "");

/** The refusal of a file that the server would not restore as it was. */
function altered(pull: Pull, undo: Undo, why: string, part: string): AxiError {
  const message = `${fileOf(undo)} ${why}, and the server would alter its ${part}`;
  return new AxiError("CONFLICT", message, [revertByHand(pull)]);
}

/** Restores a file byte for byte, which is possible while the base still has it as the PR left it. */
async function exactly(repo: Repo, pull: Pull, undo: Undo, start: string): Promise<Undo> {
  const [from, to] = blobIds(undo);
  const full = (tree: TreeEntry[], id: string): string | undefined =>
    /^0+$/.test(id)
      ? "0".repeat(pull.merge_base.length)
      : tree.find(({ sha }) => sha.startsWith(id))?.sha;
  const [now, before] = await Promise.all([
    listTree(repo, pull.base.sha || start),
    listTree(repo, start),
  ]);
  const [currentId, earlierId] = [full(now, from), full(before, to)];
  const content = currentId && earlierId &&
    (/^0+$/.test(to) ? new Uint8Array() : await getBlob(repo, earlierId));
  if (content) return await asLiteral(undo, currentId, content);
  throw altered(pull, undo, "has changed since", "whitespace or encoding");
}

export async function undoing(repo: Repo, pull: Pull): Promise<Undo[]> {
  const { patch, from } = await mergedPatch(repo, pull);
  const undos = invertPatch(patch);
  if (!undos.length) throw new AxiError("CONFLICT", `#${pull.number} changed no file`);
  const misnamed = undos.find(({ header }) => header[0].includes("\ufffd"));
  if (misnamed) throw altered(pull, misnamed, "is not named in UTF-8", "name");
  return await Promise.all(
    undos.map((undo) => isFragile(undo) ? exactly(repo, pull, undo, from) : undo),
  );
}

/** What the revert's commit has otherwise than before the PR, of the files unchanged since. */
export async function unrestored(
  repo: Repo,
  undos: readonly Undo[],
  sha: string,
): Promise<string[]> {
  const made = await getCommitPatch(repo, sha);
  return [...new Set(misapplied(undos, made).map(fileOf))].map((file) =>
    `the earlier content of ${file}`
  );
}

/** Whether, at `tip`, a path of the patch no longer holds what the PR's merge left there. */
export function hasMovedOn(repo: Repo, pull: Pull, tip: string, patch: string): Promise<boolean> {
  return differAt(repo, pathsIn(patch), pull.merge_commit_sha ?? pull.head.sha, tip);
}
