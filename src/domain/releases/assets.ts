import {
  baseName,
  type Context,
  globMatcher,
  invalid,
  isGlob,
  note,
  quoted,
  type Repo,
  resolvePath,
  type TeaWrite,
  updated,
} from "../../core/mod.ts";
import { type Asset, getRelease, releaseHint } from "../../gitea/release.ts";

type Disk = Context["host"];

/** A file to upload. */
export interface Upload {
  path: string;
  name: string;
  size: number;
}

/** The paths that fit a pattern, as a shell finds them: each segment is matched in its folder. */
function fitting(disk: Disk, given: string): string[] {
  const { files, cwd, checkPath } = disk;
  if (!given) return [given];
  checkPath(given);
  if (!isGlob(given) || files.info(resolvePath(cwd, given))) return [given];
  const name = baseName(given);
  const at = given.lastIndexOf(name);
  const fits = globMatcher(name);
  return fitting(disk, given.slice(0, at)).flatMap((folder) => {
    checkPath(folder || ".");
    return files.list(resolvePath(cwd, folder || ".")).sort()
      .filter((entry) => fits(entry) && (entry[0] !== "." || name[0] === "."))
      .map((entry) => folder + entry + given.slice(at + name.length));
  });
}

/** A pattern reaches us unexpanded from a tool call, from quotes and from Windows. */
function expanded(disk: Disk, given: string): string[] {
  const found = fitting(disk, given);
  if (!found.length) throw invalid(`No file matches ${quoted(given)}`);
  return found;
}

async function checked(
  { files, cwd, os, checkPath, checkUpload }: Disk,
  given: string,
): Promise<Upload> {
  checkPath(given);
  const path = resolvePath(cwd, given);
  const info = files.info(path);
  if (!info) {
    const label = given.includes("#")
      ? [note("The server has no asset labels: drop the #label")]
      : [];
    throw invalid(`No such file: ${quoted(given)}`, ...label);
  }
  if (info.kind !== "file") {
    throw invalid(`${quoted(given)} is ${info.kind === "folder" ? "a folder, " : ""}not a file`);
  }
  try {
    await files.open(path).cancel();
  } catch (thrown) {
    throw invalid(`Cannot read ${quoted(given)}: ${(thrown as Error).message.replace(/:.*/s, "")}`);
  }
  await checkUpload(path);
  // tea names the asset, and to it a backslash separates only on Windows.
  const name = os === "windows" ? baseName(path) : path.split("/").at(-1)!;
  return { path, name, size: info.size };
}

/** Checks every file, before anything is written. */
export async function uploadsOf(disk: Disk, given: readonly string[]): Promise<Upload[]> {
  const byName = new Map<string, Upload>();
  for (const path of given.flatMap((one) => expanded(disk, one))) {
    const upload = await checked(disk, path);
    if ((byName.get(upload.name) ?? upload).path !== upload.path) {
      throw invalid(`Two files are called ${quoted(upload.name)}: an asset has only its name`);
    }
    byName.set(upload.name, upload);
  }
  return [...byName.values()];
}

/** Has tea upload files. Each must then be an asset of its full size that was not among `before`. */
export function uploadAssets(
  repo: Repo,
  fullName: string,
  tag: string,
  uploads: readonly Upload[],
  before: readonly Asset[] = [],
): TeaWrite {
  return {
    command: ["releases", "assets", "create"],
    args: [`--repo=${fullName}`, "--", tag, ...uploads.map(({ path }) => path)],
    what: `upload ${uploads.length > 1 ? `${uploads.length} files` : uploads[0].name} to ${tag}`,
    check: releaseHint("view", tag, "to see which assets it has"),
    expects: updated(async () => {
      const added = (await getRelease(repo, tag)).assets.filter(({ id }) =>
        !before.some((old) => old.id === id)
      );
      return uploads
        .filter(({ name, size }) =>
          !added.some((asset) => asset.name === name && asset.size === size)
        )
        .map(({ name, size }) => `${name} (${size} bytes)`);
    }),
    slow: true,
  };
}
