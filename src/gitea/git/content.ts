import { at, AxiError, type Endpoint, hint, quoted, type Repo, withQuery } from "../../core/mod.ts";
import { fromBase64 } from "./base64.ts";
import { commitSha } from "./commit.ts";

/** A file, or one entry of a folder. */
export interface Content {
  name: string;
  path: string;
  sha: string;
  type: "file" | "dir" | "symlink" | "submodule";
  size: number;
  /** Base64. Null in a folder's list, and for a file over the server's limit of 10 MB. */
  content: string | null;
  target: string | null;
  submodule_git_url: string | null;
  lfs_size?: number | null;
  html_url: string;
}

/** Bytes as the text that they are, a BOM included, or undefined where they are not UTF-8 text. */
export function plainText(bytes: Uint8Array): string | undefined {
  if (bytes.includes(0)) return undefined;
  try {
    return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    return undefined;
  }
}

/** The segments of a path in a repository, however it was typed: `./a/b/`, `/a/b`. */
export function segmentsOf(path = ""): string[] {
  return path.split("/").filter((segment) => segment !== "" && segment !== ".");
}

const LFS_POINTER = /^version https:\/\/git-lfs\S+\noid sha256:[\da-f]{64}\nsize (\d+)\n?$/;
const LONGEST_POINTER = 1024;

/** Forgejo sends a file over its limit as an empty one, and does not say that one is in LFS. */
function asOnGitea(file: Content): Content {
  if (file.content === "" && file.size > 0) return { ...file, content: null };
  if (file.lfs_size || !file.content || file.size > LONGEST_POINTER) return file;
  const size = LFS_POINTER.exec(atob(file.content))?.[1];
  return size ? { ...file, lfs_size: Number(size) } : file;
}

/** The file or the folder at a path, if there is one. Without a ref, on the default branch. */
export async function findContent(
  repo: Repo,
  path: string,
  ref: string | undefined,
): Promise<Content | Content[] | undefined> {
  const endpoint = path ? at`contents/${path.split("/")}` : at`contents`;
  const found = await repo.find<Content | Content[]>(withQuery(endpoint, { ref }));
  return !found || Array.isArray(found) ? found : asOnGitea(found);
}

/** What is directly in a folder. One that is not there has nothing. */
export async function listFolder(repo: Repo, folder: string, ref?: string): Promise<Content[]> {
  const found = await findContent(repo, folder, ref);
  return Array.isArray(found) ? found : [];
}

/** A file's bytes, also where they are in LFS or too many for its description to hold. */
export async function contentBytes(repo: Repo, file: Content, ref?: string): Promise<Uint8Array> {
  if (file.content !== null && !file.lfs_size) return fromBase64(file.content);
  return (await repo.raw(bytesEndpoint(file, ref))).body;
}

/** What is at a path, with the ref by which it was found. */
export async function getContent(
  repo: Repo,
  segments: readonly string[],
  ref: string | undefined,
): Promise<{ found: Content | Content[]; ref: string | undefined }> {
  const found = await findContent(repo, segments.join("/"), ref);
  if (found) return { found, ref };
  // This route knows neither a short sha nor HEAD, and does not say which of the two is missing.
  const sha = ref === undefined ? undefined : await commitSha(repo, ref);
  if (sha !== ref) {
    const bySha = await findContent(repo, segments.join("/"), sha);
    if (bySha) return { found: bySha, ref: sha };
  }
  if (!segments.length) return { found: [], ref };
  const folder = segments.length > 1 ? [`/${segments.slice(0, -1).join("/")}`] : [];
  throw new AxiError(
    "NOT_FOUND",
    `No ${quoted(segments.join("/"))} ${ref ? `at ${quoted(ref)}` : "on the default branch"}`,
    [hint(["repo", "file", ...folder, ...ref ? ["--ref", ref] : []], "to see what is there")],
  );
}

/**
 * A file's bytes, from LFS if it is there. An unknown ref would give the default branch's, and
 * without one, Gitea reads `docs/x` as `x` on a branch `docs`.
 */
export function bytesEndpoint({ path }: Content, knownRef: string | undefined): Endpoint {
  return withQuery(at`media/${path.split("/")}`, { ref: knownRef ?? "HEAD" });
}

/** The README in the root folder. */
export async function findReadme(
  repo: Repo,
  ref: string | undefined,
): Promise<Content | undefined> {
  const files = [(await getContent(repo, [], ref)).found].flat()
    .filter(({ type, name }) => type === "file" && /^readme(\.\w+)?$/i.test(name));
  return files.find(({ name }) => /\.md$/i.test(name)) ?? files[0];
}
