const NOT_A_REF = /[\p{Cc} ~^:?*[\\]|\.\.|@\{|\/\/|(^|\/)\.|\.lock(\/|$)|^[-/]|[./]$|^@?$/u;

/** Whether Git allows this as the name of a branch or a tag. */
export function isRefName(name: string): boolean {
  return !NOT_A_REF.test(name);
}

/** The name of a branch or a tag as it was typed, without `refs/heads/` or `refs/tags/`. */
export function bareRef(typed: string, kind: "heads" | "tags"): string {
  return typed.trim().replace(new RegExp(`^refs/${kind}/`), "");
}
