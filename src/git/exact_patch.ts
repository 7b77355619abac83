import { octalEscape } from "../core/mod.ts";
import { asLiteral, patchText, type Undo } from "./inverse_patch.ts";
import type { TreeEntry } from "./object.ts";

/** A side of a path in a patch, quoted as Git does it, in ASCII alone. */
function side(prefix: "a" | "b", path: string): string {
  return `"${prefix}/${path.replace(/[^\w./-]+/g, octalEscape)}"`;
}

/**
 * A binary patch that gives a path this content, or deletes it. An update is spelt as a deletion and
 * an addition, because Git would otherwise merge it into a file that has changed since `before`.
 * `like` is any id of the repository.
 */
export async function exactPatch(
  path: string,
  before: TreeEntry | undefined,
  content: Uint8Array | undefined,
  like: string,
): Promise<string> {
  const part = (how: string, id: string, bytes: Uint8Array): Promise<Undo> => {
    const first = `diff --git ${side("a", path)} ${side("b", path)}`;
    const header = [first, `${how} file mode ${before?.mode ?? "100644"}`, "index 0..0"];
    return asLiteral({ header, body: "" }, id, bytes);
  };
  return patchText([
    ...before ? [await part("deleted", before.sha, new Uint8Array())] : [],
    ...content ? [await part("new", "0".repeat(like.length), content)] : [],
  ]);
}
