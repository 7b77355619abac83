import { invalid, prefetch, quoted, type Repo, type RequestWrite, textOf } from "../../core/mod.ts";
import { exactPatch } from "../../git/exact_patch.ts";
import type { TreeEntry } from "../../git/object.ts";
import { fitsPattern } from "../../git/path.ts";
import {
  type CommitTarget,
  type Committed,
  type FileChange,
  toBase64,
} from "../../gitea/git/content_writes.ts";
import { getBlob, listTree } from "../../gitea/git/git_object.ts";
import { applyPatch } from "../../gitea/git/patch.ts";

// One commit of several files, as a patch, which tea 0.12 can send where it cannot send a list.
// This ends with tea 0.15, which has `api -d`.

/** Whether a `.gitattributes` sends this path below its folder to LFS. */
function sendsToLfs(attributes: string, below: string): boolean {
  return attributes.split("\n").some((line) => {
    const pattern = /^\s*([^#\s]\S*)\s.*\bfilter=lfs\b/.exec(line)?.[1];
    return pattern !== undefined &&
      fitsPattern(pattern.includes("/") ? pattern.replace(/^\//, "") : `**/${pattern}`, below);
  });
}

/** A path's entry, which alone has its mode, and whether LFS takes the path. */
async function walkTo(
  repo: Repo,
  commit: string,
  path: string,
): Promise<{ entry: TreeEntry | undefined; isLfs: boolean }> {
  const segments = path.split("/");
  let entry: TreeEntry | undefined;
  let isLfs = false;
  for (const [at, name] of segments.entries()) {
    if (entry && entry.type !== "tree") {
      throw invalid(`${quoted(segments.slice(0, at).join("/"))} is a file, not a folder`);
    }
    const level = await listTree(repo, entry?.sha ?? commit, false);
    const rules = level.find((one) => one.path === ".gitattributes" && one.type === "blob");
    const attributes = rules && await getBlob(repo, rules.sha);
    isLfs ||= Boolean(attributes && sendsToLfs(textOf(attributes), segments.slice(at).join("/")));
    entry = level.find((one) => one.path === name);
    if (!entry) break;
  }
  return { entry, isLfs };
}

/** The same commit as `usual`, sent as a patch. Where no patch can make it, `usual` says why. */
export async function commitAsPatch(
  repo: Repo,
  usual: RequestWrite<Committed>,
  target: CommitTarget,
  sha: string | undefined,
  changes: readonly FileChange[],
): Promise<RequestWrite<Committed>> {
  const refused = (onOldTea: string): RequestWrite<Committed> => ({ ...usual, onOldTea });
  if (!sha) return refused("put several files, or a large one, in a repository's first commit");
  prefetch(repo.api.version());
  const found = await Promise.all(changes.map(({ path }) => walkTo(repo, sha, path)));
  const inLfs = changes.find(({ content }, at) => content && found[at].isLfs);
  if (inLfs) {
    return refused(`send ${quoted(inLfs.path)} to Git LFS with other files: commit it alone`);
  }
  const parts = await Promise.all(
    changes.map(({ path, content }, at) => exactPatch(path, found[at].entry, content, sha)),
  );
  const body = { ...target, branch: target.branch!, content: parts.join(""), sha };
  const patch = {
    ...await applyPatch(repo, body, usual.what),
    check: usual.check,
    packed: changes.flatMap(({ content }) => content ? toBase64(content) : []),
  };
  return await repo.api.canSend(patch)
    ? patch
    : refused("send this much with such a message: give one ASCII line without commas");
}
