import {
  baseName,
  type Files,
  homeOf,
  type Host,
  isGlob,
  parentPath,
  readText,
  resolvePath,
} from "../core/mod.ts";
import { expandHome, fitsPattern } from "./path.ts";

/** ssh follows includes this deep. */
const INCLUDE_DEPTH = 16;

/** Whether a name fits one of these patterns, and none of those that start with `!`. */
function fitsHosts(patterns: readonly string[], name: string): boolean {
  const fitting = patterns.filter((one) => fitsPattern(one.replace(/^!/, "").toLowerCase(), name));
  return fitting.length > 0 && !fitting.some((one) => one.startsWith("!"));
}

/** Whether a `Match` line applies. One that asks about more than the host's name never does. */
function matches([criterion, patterns, ...rest]: readonly string[], alias: string): boolean {
  if (/^all$/i.test(criterion)) return true;
  return /^(original)?host$/i.test(criterion) && fitsHosts(patterns?.split(",") ?? [], alias) &&
    (!rest.length || matches(rest, alias));
}

function filesFitting(files: Files, pattern: string): string[] {
  if (!isGlob(pattern)) return [pattern];
  return filesFitting(files, parentPath(pattern)).flatMap((folder) =>
    files.list(folder).filter((name) => name[0] !== "." && fitsPattern(baseName(pattern), name))
      .sort().map((name) => `${folder}/${name}`)
  );
}

/**
 * The host and the port to which ssh takes a name, by the user's config and then the system's.
 * `command` is Git's ssh command, whose `-F` names the one config to read.
 */
export function sshDestination(
  host: Host,
  alias: string,
  command = "",
): { hostname: string; port: string | undefined } {
  const found = new Map<string, string>();
  const seen = new Set<string>();
  function read(path: string, base: string, depth: number): void {
    if (seen.has(path) || depth > INCLUDE_DEPTH) return;
    seen.add(path);
    let applies = true;
    for (const line of readText(host.files, path)?.split("\n") ?? []) {
      const [, word = "", rest = ""] = /^\s*(\w+)[\s=]+(.*)/.exec(line) ?? [];
      const keyword = word.toLowerCase();
      const values = (rest.replace(/\s#.*/, "").match(/"[^"]*"|\S+/g) ?? [])
        .map((value) => value.replaceAll('"', ""));
      if (keyword === "host") applies = fitsHosts(values, alias);
      else if (keyword === "match") applies = matches(values, alias);
      else if (applies && keyword === "include") {
        values.flatMap((one) => filesFitting(host.files, resolvePath(base, expandHome(host, one))))
          .forEach((file) => read(file, base, depth + 1));
      } else if (applies && !found.has(keyword)) found.set(keyword, values[0]);
    }
  }
  const own = `${homeOf(host)}/.ssh`;
  const named = /\s-F\s*(?:"([^"]+)"|'([^']+)'|(\S+))/.exec(command)?.slice(1).find(Boolean);
  read(named ? resolvePath(host.cwd, expandHome(host, named)) : `${own}/config`, own, 0);
  if (!named) read("/etc/ssh/ssh_config", "/etc/ssh", 0);
  const hostname = found.get("hostname")?.replaceAll("%h", alias).toLowerCase() ?? alias;
  return { hostname, port: found.get("port") };
}
