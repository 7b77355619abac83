import { type Files, homeOf, type Host, parentPath, resolvePath } from "../core/mod.ts";

/** An absolute path without `.`, `..` or symbolic links, as far as it exists. */
export function realPath(files: Files, path: string, links = { left: 40 }): string {
  const [root, ...names] = path.split(/[/\\]/);
  let real = `${root}/`;
  for (const name of names.filter((one) => one && one !== ".")) {
    const next = name === ".." ? parentPath(real) : resolvePath(real, name);
    const target = files.readLink(next);
    real = target && links.left-- > 0 ? realPath(files, resolvePath(real, target), links) : next;
  }
  return real;
}

/** The folders that lead to a path of a repository: `a` and `a/b` for `a/b/c`. */
export function foldersOf(path: string): string[] {
  return Array.from(path.matchAll(/\//g), ({ index }) => path.slice(0, index));
}

/** `path` with the home folder in place of a leading `~`. */
export function expandHome(host: Pick<Host, "env" | "os">, path: string): string {
  return path.replace(/^~(?=\/|$)/, () => homeOf(host));
}

/** Whether `text` fits a pattern as Git and ssh read one. Only `**` crosses a slash. */
export function fitsPattern(pattern: string, text: string): boolean {
  const source = pattern.replace(
    /(?<=^|\/)\*\*(?:\/|$)|\*+|\[[!^]?[^\]]+\]|\\?./gs,
    (mark, at) => {
      const isWhole = /^\*\*\/?$/.test(mark) && /^\/?$/.test(pattern[at - 1] ?? "");
      if (isWhole && mark === "**/") return "(?:.*/)?";
      if (isWhole && at + 2 === pattern.length) return ".*";
      if (mark[0] === "*") return "[^/]*";
      if (mark[0] === "[" && mark.length > 1) return mark.replace(/^\[!/, "[^");
      return mark === "?" ? "[^/]" : mark.at(-1)!.replace(/\W/, "\\$&");
    },
  );
  try {
    return new RegExp(`^${source}$`, "s").test(text);
  } catch {
    // A range such as [z-a].
    return false;
  }
}
