import { destinationOf, homeOf, type Host, unlessThrown } from "../core/mod.ts";

/** An absolute path as Git spells it: without links, as far as it exists, and with slashes. */
export function realPath({ files, os }: Host, path: string): string {
  const real = destinationOf(files, path) ?? path;
  return os === "windows" ? real.replaceAll("\\", "/") : real;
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
  // A range such as [z-a] does not compile.
  return unlessThrown(() => new RegExp(`^${source}$`, "s").test(text)) ?? false;
}
