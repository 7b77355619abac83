import { Buffer } from "node:buffer";
import { STAGE, TREE, walk, type WalkerEntry } from "isomorphic-git";
import { type Checkout, type Context, quoted } from "../core/mod.ts";
import { gitFolder } from "./git_folder.ts";
import { blobId, type TreeEntry } from "./object.ts";

// isomorphic-git expects Node's global, which Deno 1 lacks.
Object.assign(globalThis, { Buffer });

type Disk = Context["host"];

const [SUBMODULE, SYMLINK, EXECUTABLE] = [0o160000, 0o120000, 0o100755];

const UNFINISHED = [
  "MERGE_HEAD",
  "CHERRY_PICK_HEAD",
  "REVERT_HEAD",
  "BISECT_LOG",
  "rebase-merge",
  "rebase-apply",
];

/** Hashes the content, as tea's Git library does. Git's own cache of times would hide a filter. */
async function isOnDisk(
  { files, os }: Disk,
  path: string,
  id: string,
  mode: number,
): Promise<boolean> {
  if (mode === SUBMODULE) return files.list(path).length === 0;
  const info = files.info(path);
  if (!info || info.link !== (mode === SYMLINK)) return false;
  if (!info.link && os !== "windows" && Boolean(info.mode & 0o100) !== (mode === EXECUTABLE)) {
    return false;
  }
  const content = info.link ? new TextEncoder().encode(files.readLink(path)) : files.read(path);
  return content !== undefined && await blobId(content, id) === id;
}

async function trackedFiles(
  disk: Disk,
  checkout: Checkout,
): Promise<Map<string, [id: string, mode: number] | "staged">> {
  const tracked = new Map<string, [string, number] | "staged">();
  const leaf = async (entry: WalkerEntry | null): Promise<[string, number] | undefined> =>
    entry && await entry.type() !== "tree" ? [await entry.oid(), await entry.mode()] : undefined;
  await walk({
    fs: gitFolder(disk.files, checkout),
    gitdir: "/git",
    trees: [TREE({ ref: checkout.commit("HEAD") }), STAGE()],
    async map(path, entries): Promise<void> {
      const [committed, staged] = await Promise.all(entries.map(leaf));
      if (committed ?? staged) {
        tracked.set(path, staged && String(committed) === String(staged) ? staged : "staged");
      }
    },
  });
  return tracked;
}

/**
 * Why tea must not switch this checkout to a commit with these files, if there is a reason. Git
 * overwrites an ignored file. tea's own library also discards changes, and any untracked file.
 */
export async function workAtRisk(
  disk: Disk,
  checkout: Checkout,
  incoming: readonly TreeEntry[],
  runsGit: boolean,
): Promise<string | undefined> {
  const { files } = disk;
  if (UNFINISHED.some((name) => files.info(`${checkout.gitDir}/${name}`))) {
    return "a merge, rebase or the like is under way";
  }
  const tracked = await trackedFiles(disk, checkout).catch(() => undefined);
  if (!tracked) return "its index or its last commit cannot be read";
  for (const [path, entry] of runsGit ? [] : tracked) {
    if (entry === "staged") return `${quoted(path)} has staged changes`;
    if (await isOnDisk(disk, `${checkout.root}/${path}`, ...entry)) continue;
    return `${quoted(path)} ${
      entry[1] === SUBMODULE
        ? "is a submodule"
        : "differs from the last commit in its bytes or mode, even if Git's settings hide that"
    }`;
  }
  const untrackedAt = (path: string, staysFolder = false): string[] => {
    const info = tracked.has(path) ? undefined : files.info(`${checkout.root}/${path}`);
    if (info?.kind !== "folder" || info.link) return info ? [path] : [];
    if (staysFolder) return [];
    const names = files.list(`${checkout.root}/${path}`);
    return names.length ? names.flatMap((name) => untrackedAt(`${path}/${name}`)) : [path];
  };
  const [inTheWay] = incoming.flatMap(({ path, type }) => untrackedAt(path, type === "tree"));
  return inTheWay && `the untracked ${quoted(inTheWay)} would be overwritten`;
}
