import { concat, hexOf } from "../core/mod.ts";

/** The id that Git gives to a file with this content. `like` is any id of the same repository. */
export async function blobId(content: Uint8Array, like: string): Promise<string> {
  const object = concat([new TextEncoder().encode(`blob ${content.length}\0`), content]);
  const digest = await crypto.subtle.digest(
    like.length > 40 ? "SHA-256" : "SHA-1",
    object as BufferSource,
  );
  return hexOf(new Uint8Array(digest));
}

export interface TreeEntry {
  path: string;
  type: "blob" | "tree" | "commit";
  /** In octal, such as `100644`. */
  mode: string;
  sha: string;
  size: number;
}

export function shortSha(sha: string): string {
  return sha.slice(0, 10);
}
