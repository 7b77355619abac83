const NOT_A_REF = /[\p{Cc} ~^:?*[\\]|\.\.|@\{|\/\/|(^|\/)\.|\.lock(\/|$)|^[-/]|[./]$|^(@|HEAD)?$/u;

/** Whether Git allows this as the name of a branch or a tag. */
export function isRefName(name: string): boolean {
  return !NOT_A_REF.test(name);
}

/** The name among these beside which Git cannot have `name`, as `fix` beside `fix/a`. */
export function refInTheWay(names: readonly string[], name: string): string | undefined {
  return names.find((one) => one.startsWith(`${name}/`) || name.startsWith(`${one}/`));
}

/** Whether this is one of Git's two names for what is checked out. */
export function isHead(name: string): boolean {
  return name === "HEAD" || name === "@";
}
