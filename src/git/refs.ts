import { type Checkout, type Files, readText } from "../core/mod.ts";
import { readReftable, usesReftable } from "./reftable.ts";

type GitFolders = Pick<Checkout, "gitDir" | "commonDir">;

/** What a ref holds: a commit's id, or `ref: <name>`. Each worktree has a HEAD of its own. */
function readRef(files: Files, { gitDir, commonDir }: GitFolders, ref: string): string | undefined {
  const folder = ref === "HEAD" ? gitDir : commonDir;
  if (usesReftable(files, folder)) return readReftable(files, folder, ref);
  return readText(files, `${folder}/${ref}`)?.trim() ??
    readText(files, `${commonDir}/packed-refs`)?.split(/\r?\n/)
      .find((entry) => entry.endsWith(` ${ref}`))?.split(" ")[0];
}

/** Follows symbolic refs to the last name, and its commit if it has one. */
export function followRef(
  files: Files,
  folders: GitFolders,
  name: string,
  hops = 5,
): { name: string; commit: string | undefined } {
  const value = readRef(files, folders, name);
  if (!value?.startsWith("ref:")) return { name, commit: value };
  return hops
    ? followRef(files, folders, value.slice("ref:".length).trim(), hops - 1)
    : { name, commit: undefined };
}

/** The branch of a full name such as `refs/heads/main`. Any other ref gives undefined. */
export function branchOfRef(ref: string | undefined): string | undefined {
  return /^refs\/heads\/(.+)/.exec(ref ?? "")?.[1];
}

/** The branch that a worktree is on. */
export function headBranch(files: Files, folders: GitFolders): string | undefined {
  return branchOfRef(followRef(files, folders, "HEAD").name);
}
