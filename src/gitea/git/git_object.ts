import { at, type Repo, withQuery } from "../../core/mod.ts";
import type { TreeEntry } from "../../git/object.ts";
import { fromBase64 } from "./base64.ts";

/** Every file and folder of a commit or a tree, or without `recursive` only those at its top. */
export async function listTree(repo: Repo, sha: string, recursive = true): Promise<TreeEntry[]> {
  const endpoint = withQuery(at`git/trees/${sha}`, { recursive: recursive || undefined });
  return (await repo.list<TreeEntry>(endpoint, { within: "tree" })).items;
}

/** A file's bytes by its id. Undefined where Gitea holds it to be too large for the API. */
export async function getBlob(repo: Repo, id: string): Promise<Uint8Array | undefined> {
  const { content, size } = await repo.get<{ content: string | null; size: number }>(
    at`git/blobs/${id}`,
  );
  const bytes = fromBase64(content ?? "");
  return bytes.length === size ? bytes : undefined;
}
