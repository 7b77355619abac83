// node:path costs more start-up time than every use of it here.

function isAbsolute(path: string): boolean {
  return /^([/\\]|[a-z]:[/\\])/i.test(path);
}

/** `path` as seen from the folder `base`. A `..` is left for the system to follow. */
export function resolvePath(base: string, path: string): string {
  if (isAbsolute(path)) return path;
  return path === "." ? base : `${base.replace(/[/\\]$/, "")}/${path.replace(/^\.\//, "")}`;
}

/** The folder that holds `path`. A root is its own parent. */
export function parentPath(path: string): string {
  const parent = path.replace(/[^/\\]+[/\\]*$/, "");
  return /^([a-z]:)?[/\\]$/i.test(parent) ? parent : parent.replace(/[/\\]+$/, "") || path;
}

/** The last segment of `path`. */
export function baseName(path: string): string {
  return /([^/\\]*)[/\\]*$/.exec(path)?.[1] ?? path;
}
