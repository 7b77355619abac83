import { at, type Repo } from "../../core/mod.ts";
import type { TreeEntry } from "../../git/object.ts";
import { fromBase64 } from "./base64.ts";

/** Every file and folder of a commit. */
export async function listTree(repo: Repo, sha: string): Promise<TreeEntry[]> {
  return (await repo.list<TreeEntry>(at`git/trees/${sha}?recursive=true`, { within: "tree" }))
    .items;
}

/** What is directly in a folder, or in the root of a commit. Each `path` is a bare name. */
export async function listTreeLevel(repo: Repo, sha: string): Promise<TreeEntry[]> {
  return (await repo.list<TreeEntry>(at`git/trees/${sha}`, { within: "tree" })).items;
}

/** A file's bytes by its id. Undefined where Gitea holds it to be too large for the API. */
export async function getBlob(repo: Repo, id: string): Promise<Uint8Array | undefined> {
  const { content, size } = await repo.get<{ content: string | null; size: number }>(
    at`git/blobs/${id}`,
  );
  const bytes = fromBase64(content ?? "");
  return bytes.length === size ? bytes : undefined;
}
