import {
  AxiError,
  destinationOf,
  homeOf,
  type Host,
  note,
  parentPath,
  quoted,
  resolvePath,
} from "../core/mod.ts";

// An agent that has tools and no shell may reach only the folders that its host works in.

/** The path with each `..` taken as a step back in the text, as some of Go's libraries take it. */
function cleaned(path: string): string {
  const shorter = path.replace(
    /[/\\]+\.(?=[/\\]|$)|[/\\]+(?!\.\.?[/\\])[^/\\]+[/\\]+\.\.(?=[/\\]|$)/,
    "",
  );
  return shorter === path ? path : cleaned(shorter);
}

function temporaryFolders(host: Host): string[] {
  if (host.os !== "windows") return ["/tmp", ...host.os === "darwin" ? ["/var/folders"] : []];
  return [`${host.env("LOCALAPPDATA") ?? `${homeOf(host)}/AppData/Local`}/Temp`];
}

/** Throws where the host confines its calls, and the path leads out of their folders. */
export function checkReach(host: Host, given: string): void {
  const roots = host.options?.roots;
  if (!roots) return;
  const { files, cwd } = host;
  // Some hosts start their servers in the root of the disk, which is nobody's working folder.
  const working = parentPath(cwd) === cwd ? [] : [cwd];
  const folders = [...new Set([...working, ...roots, ...temporaryFolders(host)])];
  const asFolder = (path: string): string =>
    (host.os === "windows" ? path.replaceAll("\\", "/") : path).replace(/\/?$/, "/");
  const allowed = folders.flatMap((folder) => files.realPath(folder) ?? []).map(asFolder);
  const isInside = (path: string): boolean => {
    const real = destinationOf(files, path);
    return real !== undefined && allowed.some((folder) => asFolder(real).startsWith(folder));
  };
  const path = resolvePath(cwd, given);
  if (isInside(path) && isInside(cleaned(path))) return;
  throw new AxiError("FORBIDDEN", `${quoted(given)} is outside the folders that tools may use`, [
    note(`Use a path below: ${folders.join(", ")}`),
  ]);
}
