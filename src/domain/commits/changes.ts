import { Buffer } from "node:buffer";
import { AxiError, bareRef, hint, invalid, quoted, type Repo } from "../../core/mod.ts";
import { foldersOf } from "../../git/path.ts";
import { branchTip } from "../../gitea/git/branch.ts";
import { commitSha } from "../../gitea/git/commit.ts";
import { type Content, contentBytes, findContent } from "../../gitea/git/content.ts";
import type { FileChange } from "../../gitea/git/content_writes.ts";
import { getRepo } from "../../gitea/repo.ts";
import { type FileEdit, withSwaps } from "./edits.ts";

/** The commit that a new one goes on top of. */
export interface Parent {
  /** Undefined in a repository without commits. */
  sha: string | undefined;
  /** The branch that is there. Undefined where the caller named a tag or a sha. */
  branch: string | undefined;
  /** How a message names it. */
  ref: string;
  /** The branch that is committed to does not exist yet. */
  isNew: boolean;
}

/** The tip of `branch`, or where that is missing, `from` or else the default branch. */
export async function parentFor(repo: Repo, branch: string, from?: string): Promise<Parent> {
  const tip = await branchTip(repo, branch);
  if (tip) return { sha: tip, branch, ref: branch, isNew: false };
  const about = from === undefined ? await getRepo(repo) : undefined;
  const ref = from === undefined ? about!.default_branch : bareRef(from, "heads");
  if (about?.empty) return { sha: undefined, branch: undefined, ref, isNew: true };
  const start = await branchTip(repo, ref);
  return {
    sha: start ?? await commitSha(repo, from ?? ref),
    branch: start && ref,
    ref,
    isNew: true,
  };
}

/** Refuses a new path that leads through a file. */
async function checkFolders(repo: Repo, path: string, sha: string): Promise<void> {
  const folders = foldersOf(path);
  const found = await Promise.all(folders.map((folder) => findContent(repo, folder, sha)));
  const file = folders.find((_, at) => found[at] && !Array.isArray(found[at]));
  if (file) throw invalid(`${quoted(file)} is a file, not a folder`);
}

async function changeFor(
  repo: Repo,
  { sha, ref, branch }: Parent,
  edit: FileEdit,
): Promise<FileChange | undefined> {
  const { path } = edit;
  const file = sha === undefined ? undefined : await findContent(repo, path, sha);
  if (!file) {
    // Gitea checks this too, but only after the branch has been made from a tag or a sha.
    if (edit.kind === "put" && sha && !branch) await checkFolders(repo, path, sha);
    if (edit.kind === "put") return { path, before: undefined, content: edit.content };
    throw new AxiError("NOT_FOUND", `No ${quoted(path)} at ${quoted(ref)}`, [
      hint(
        ["repo", "file", path.replace(/[^/]*$/, "") || "/", "--ref", ref],
        "to see what is there",
      ),
    ]);
  }
  const mayChange = ["file", ...edit.kind === "delete" ? ["symlink"] : []];
  if (Array.isArray(file) || !mayChange.includes(file.type)) {
    throw invalid(`${quoted(path)} is a ${Array.isArray(file) ? "folder" : file.type}, not a file`);
  }
  if (edit.kind === "delete") return { path, before: file.sha, content: undefined };
  const mayBeSame = edit.kind === "replace" || (file.lfs_size || file.size) === edit.content.length;
  const old = mayBeSame ? await contentBytes(repo, file, sha) : undefined;
  const content = edit.kind === "put" ? edit.content : withSwaps(path, old!, edit.swaps);
  return old && Buffer.from(old).equals(content) ? undefined : { path, before: file.sha, content };
}

/** What the edits change in the parent's files. One that is so already is left out. */
export async function changesFor(
  repo: Repo,
  parent: Parent,
  edits: readonly FileEdit[],
): Promise<FileChange[]> {
  const changes = await Promise.all(edits.map((edit) => changeFor(repo, parent, edit)));
  return changes.filter((change) => change !== undefined);
}

/** The paths that are no longer on a branch as they were read. */
export async function movedPaths(
  repo: Repo,
  branch: string,
  changes: readonly FileChange[],
): Promise<string[]> {
  const tip = await branchTip(repo, branch);
  if (!tip) return [];
  const now = await Promise.all(changes.map(({ path }) => findContent(repo, path, tip)));
  return changes.filter(({ before }, at) => (now[at] as Content | undefined)?.sha !== before)
    .map(({ path }) => path);
}
