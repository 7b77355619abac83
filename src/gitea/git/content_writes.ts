import { Buffer } from "node:buffer";
import { at, created, hint, type Repo, type RequestWrite, updated } from "../../core/mod.ts";
import { blobId } from "../../git/object.ts";
import type { Content } from "./content.ts";

/** One file of a new commit. */
export interface FileChange {
  path: string;
  /** The id of the blob that was read there, if there was one. */
  before: string | undefined;
  /** Undefined deletes the file. */
  content: Uint8Array | undefined;
}

/** Where a commit goes: on top of `branch`, and to `new_branch` in its place if that is given. */
export type CommitTarget = { branch?: string; new_branch?: string; message: string };

export interface Committed {
  commit: { sha: string };
}

interface Stored extends Committed {
  content?: Content | null;
  files?: (Content | null)[];
}

export function toBase64(bytes: Uint8Array): string {
  return Buffer.from(bytes).toString("base64");
}

const LFS_POINTER = "version https://git-lfs";

/** The paths whose new blob is not what was sent. For a file in LFS, the blob is a pointer. */
async function unstored(changes: readonly FileChange[], reply: Stored): Promise<string[]> {
  const files = reply.files ?? [reply.content];
  const wrong = await Promise.all(changes.map(async ({ path, content }) => {
    const file = files.find((one) => one?.path === path);
    if (!file || !content) return !file && !content ? [] : [path];
    const isThere = file.sha === await blobId(content, file.sha) ||
      atob(file.content?.slice(0, 32) ?? "").startsWith(LFS_POINTER);
    return isThere ? [] : [path];
  }));
  return wrong.flat();
}

/** Commits files. One file has a route of its own, with a flat body that every tea can send. */
export function changeFiles(
  repo: Repo,
  target: CommitTarget,
  changes: readonly FileChange[],
): RequestWrite<Committed> {
  const files = changes.map(({ path, before, content }) => ({
    operation: !content ? "delete" : before ? "update" : "create",
    path,
    ...before && { sha: before },
    ...content && { content: toBase64(content) },
  }));
  const branch = target.new_branch ?? target.branch!;
  const [{ operation, path, ...only }] = files;
  const isAlone = files.length === 1;
  const method = !isAlone || operation === "create"
    ? "POST"
    : only.content === undefined
    ? "DELETE"
    : "PUT";
  return repo.write<Stored>(
    method,
    isAlone ? at`contents/${path.split("/")}` : at`contents`,
    { ...target, ...isAlone ? only : { files } },
    {
      what: `commit to ${branch}`,
      check: hint(["commit", "list", "--ref", branch, "--limit", 3], "to check"),
      expects: (method === "POST" ? created : updated)<Stored>((reply) => unstored(changes, reply)),
    },
  );
}
