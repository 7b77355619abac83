import {
  again,
  AxiError,
  baseName,
  type Context,
  fixWith,
  fold,
  invalid,
  note,
  type Param,
  parentPath,
  quoted,
  resolvePath,
  toggle,
} from "../../core/mod.ts";

// The rules for every file that tea writes. `tea api -o` needs an existing folder, and writes over
// whatever is there, an error's body as readily as the real one.

export type Disk = Pick<Context["host"], "files" | "cwd" | "os">;

/** Where a download goes. */
export interface Destination {
  /** Absolute, for tea. */
  path: string;
  /** As the caller would type it. */
  shown: string;
}

export const clobberFlag: Param<boolean> = toggle("Overwrite existing files");

/** Leaves room for a number within the 255 bytes that file systems allow. */
const NAME_BYTES = 245;

/** A server's name for a file, as one that can only be an entry of the folder. */
export function safeName(name: string, os: string): string {
  let safe = name.toWellFormed().replace(/[/\\\p{Cc}]/gu, "_").replace(/^\.{0,2}$/, "_$&");
  if (os === "windows") {
    safe = safe.replace(/[<>:"|?*]|[. ]$/g, "_")
      .replace(/^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/i, "_$&");
  }
  const chars = Array.from(safe);
  // The middle goes, since the end says what kind of file it is.
  while (new TextEncoder().encode(chars.join("")).length > NAME_BYTES) chars.splice(-20, 1);
  return chars.join("");
}

function checkFolder({ files, cwd }: Disk, folder: string): void {
  const kind = files.info(resolvePath(cwd, folder))?.kind;
  if (kind === "folder") return;
  if (kind) throw invalid(`${quoted(folder)} is not a folder`);
  throw invalid(
    `No such folder: ${quoted(folder)}, and tea cannot make one`,
    fixWith("mkdir", ["-p", folder.replace(/^-/, "./-")]),
  );
}

function checkFree({ files }: Disk, { path, shown }: Destination, clobber: boolean): void {
  const info = files.info(path);
  if (!info) return;
  if (info.kind !== "file" && !(info.kind === "other" && info.link)) {
    throw new AxiError("CONFLICT", `${quoted(shown)} already exists, and is no regular file`);
  }
  if (clobber) return;
  throw new AxiError("CONFLICT", `${quoted(shown)} already exists`, [
    again(["--clobber"], "to overwrite it"),
  ]);
}

/** The file that the caller named. */
export function toFile(disk: Disk, path: string, clobber: boolean): Destination {
  if (path === "-" || /[/\\]$/.test(path)) throw invalid(`${quoted(path)} is not a file's name`);
  checkFolder(disk, baseName(path) === path ? "." : parentPath(path));
  const to = { path: resolvePath(disk.cwd, path), shown: path };
  checkFree(disk, to, clobber);
  return to;
}

/** A file in the caller's folder for each of the server's names. Equal names are numbered. */
export function toFolder(
  disk: Disk,
  folder: string | undefined = ".",
  names: readonly string[],
  clobber: boolean,
): Destination[] {
  checkFolder(disk, folder);
  const safes = names.map((given) => safeName(given, disk.os));
  const own = safes.map(fold);
  const taken = new Set(own);
  return safes.map((safe, at) => {
    let name = safe;
    for (let copy = 2; own.indexOf(own[at]) < at && taken.has(fold(name)); copy++) {
      name = safe.replace(/(?<=.)(\.tar)?(\.\w+)?$/, `-${copy}$&`);
    }
    taken.add(fold(name));
    const to = {
      path: `${resolvePath(disk.cwd, folder).replace(/[/\\]$/, "")}/${name}`,
      shown: folder === "." ? name : `${folder.replace(/[/\\]$/, "")}/${name}`,
    };
    // The server chose this name, so not even --clobber lets it lead out of the folder.
    if (disk.files.info(to.path)?.link) {
      throw new AxiError("CONFLICT", `${quoted(to.shown)} already exists, as a symbolic link`, [
        note("Remove the link, or choose another folder"),
      ]);
    }
    checkFree(disk, to, clobber);
    return to;
  });
}
