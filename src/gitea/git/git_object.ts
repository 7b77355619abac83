import { at, type Repo, withQuery } from "../../core/mod.ts";
import type { TreeEntry } from "../../git/object.ts";
import { fromBase64 } from "./base64.ts";

/** Every file and folder of a commit or a tree, or without `recursive` only those at its top. */
export async function listTree(repo: Repo, sha: string, recursive = true): Promise<TreeEntry[]> {
  const endpoint = withQuery(at`git/trees/${sha}`, { recursive: recursive || undefined });
  return (await repo.list<TreeEntry>(endpoint, { within: "tree" })).items;
}

/** Whether two commits hold other content at any of these paths. */
export async function differAt(
  repo: Repo,
  paths: readonly string[],
  ...commits: [string, string]
): Promise<boolean> {
  // A file may also stand where one of them needs a folder.
  const matters = ({ path, type }: TreeEntry): boolean =>
    paths.some((one) => one === path || type !== "tree" && one.startsWith(`${path}/`));
  const [one, other] = await Promise.all(
    commits.map(async (commit) =>
      (await listTree(repo, commit)).filter(matters).map(({ path, sha }) => sha + path).join()
    ),
  );
  return one !== other;
}

/** A file's bytes by its id. Undefined where Gitea holds it to be too large for the API. */
export async function getBlob(repo: Repo, id: string): Promise<Uint8Array | undefined> {
  const { content, size } = await repo.get<{ content: string | null; size: number }>(
    at`git/blobs/${id}`,
  );
  const bytes = fromBase64(content ?? "");
  return bytes.length === size ? bytes : undefined;
}
