import {
  type Checkout,
  type Host,
  invalid,
  parentPath,
  quoted,
  readText,
  resolvePath,
} from "../core/mod.ts";
import { realPath } from "./path.ts";

/** Where a repository keeps its parts. */
export type Folders = Pick<Checkout, "root" | "gitDir" | "commonDir">;

/** The variables with which Git uses other folders than those around the working one. */
export const FOLDER_VARIABLES = ["GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR"];

/** The Git folder at `path`, which may also be a file that names one. */
function gitDirAt(host: Host, path: string, source: string): string | undefined {
  const linked = /^gitdir: *(.+)/.exec(readText(host.files, path) ?? "")?.[1].trim();
  const gitDir = linked ? realPath(host, resolvePath(parentPath(path), linked)) : path;
  if (host.files.info(`${gitDir}/HEAD`)) return gitDir;
  if (linked) throw invalid(`${source} names ${quoted(gitDir)}, which is no Git repository`);
  return undefined;
}

function isGitDir({ files }: Host, path: string): boolean {
  const has = (name: string): boolean => files.info(`${path}/${name}`) !== undefined;
  return has("HEAD") && (has("commondir") || has("objects") && has("refs"));
}

/** Looks in the working folder and then in each above it, short of `GIT_CEILING_DIRECTORIES`. */
function search(host: Host): Omit<Folders, "commonDir"> | undefined {
  const ceilings = host.env("GIT_CEILING_DIRECTORIES")?.split(host.os === "windows" ? ";" : ":")
    .filter(Boolean).map((path) => realPath(host, path)) ?? [];
  for (let root = realPath(host, host.cwd);; root = parentPath(root)) {
    const dotGit = resolvePath(root, ".git");
    const gitDir = gitDirAt(host, dotGit, dotGit);
    if (gitDir) return { root, gitDir };
    if (isGitDir(host, root)) return { root: undefined, gitDir: root };
    if (parentPath(root) === root || ceilings.includes(parentPath(root))) return undefined;
  }
}

/** Finds the repository as Git does. It throws where Git would stop with an error. */
export function findFolders(host: Host): Folders | undefined {
  const [named, workTree, common] = FOLDER_VARIABLES.map((name) => host.env(name))
    .map((path) => path && resolvePath(host.cwd, path));
  const found = named ? { root: host.cwd, gitDir: gitDirAt(host, named, "GIT_DIR") } : search(host);
  if (!found) return undefined;
  const { root, gitDir } = found;
  if (!gitDir) throw invalid(`GIT_DIR names ${quoted(named!)}, which is no Git repository`);
  if (common && !host.files.info(`${common}/objects`)) {
    throw invalid(`GIT_COMMON_DIR names ${quoted(common)}, which is no Git repository`);
  }
  const shared = readText(host.files, `${gitDir}/commondir`)?.trim() ?? ".";
  return { root: workTree ?? root, gitDir, commonDir: common ?? resolvePath(gitDir, shared) };
}
