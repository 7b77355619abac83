import type { walk } from "isomorphic-git";
import type { Checkout, FileInfo, Files } from "../core/mod.ts";

/** A read-only `fs` over the Git folder, in which a linked worktree has its own index. */
export function gitFolder(
  files: Files,
  { gitDir, commonDir }: Checkout,
): Parameters<typeof walk>[0]["fs"] {
  const real = (path: string): string =>
    path === "/git/index" ? `${gitDir}/index` : commonDir + path.slice("/git".length);
  const found = <T>(value: T | undefined): Promise<T> =>
    value === undefined
      ? Promise.reject(Object.assign(new Error("missing"), { code: "ENOENT" }))
      : Promise.resolve(value);
  const stat = async (path: string): Promise<object> => {
    const { kind, size, mode, modified, changed, inode } = await found(files.info(real(path)));
    const is = (wanted: FileInfo["kind"]) => (): boolean => kind === wanted;
    return {
      size,
      mode,
      ino: inode,
      mtimeMs: modified,
      ctimeMs: changed,
      isFile: is("file"),
      isDirectory: is("folder"),
    };
  };
  const refuse = (): Promise<never> => found<never>(undefined);
  return {
    promises: {
      readFile: (path = "") => found(files.read(real(path))),
      readdir: (path: string) => found(files.list(real(path))),
      stat,
      lstat: stat,
      writeFile: refuse,
      unlink: refuse,
      mkdir: refuse,
      rmdir: refuse,
      readlink: refuse,
      symlink: refuse,
    },
  };
}
