import {
  type Checkout,
  homeOf,
  type Host,
  type Login,
  parentPath,
  readText,
  type Remote,
  resolvePath,
} from "../core/mod.ts";
import { parseGitConfig, type Setting, settingKey } from "./config.ts";
import { parseRemote, toRemote } from "./remote.ts";

function findGitDir(host: Host): { root: string; gitDir: string } | undefined {
  for (let root = host.cwd;; root = parentPath(root)) {
    const dotGit = resolvePath(root, ".git");
    const linked = /^gitdir: *(.+)/.exec(readText(host.files, dotGit) ?? "")?.[1].trim();
    const gitDir = linked ? resolvePath(root, linked) : dotGit;
    if (host.files.info(`${gitDir}/HEAD`)) return { root, gitDir };
    if (parentPath(root) === root) return undefined;
  }
}

/** Whether an `include` or `includeIf "gitdir:..."` key applies. Other conditions never do. */
function includes(host: Host, key: string, gitDir: string): boolean {
  const [, anyCase, glob] = /^includeif\.gitdir(\/i)?:(.+)\.path$/.exec(key) ?? [];
  if (!glob) return key === "include.path";
  const pattern = glob.replace(/^~/, () => homeOf(host)).replace(/\/$/, "/**")
    .replace(/\*\*|[^\w/]/g, (mark) => ({ "**": ".*", "*": "[^/]*" })[mark] ?? `\\${mark}`);
  return new RegExp(`(^|/)${pattern}$`, anyCase ? "i" : "").test(gitDir);
}

function readSettings(host: Host, path: string, gitDir: string, seen: Set<string>): Setting[] {
  if (seen.has(path) || seen.size > 50) return [];
  seen.add(path);
  return parseGitConfig(readText(host.files, path) ?? "").flatMap((setting) => {
    if (!includes(host, setting[0], gitDir)) return [setting];
    const file = resolvePath(parentPath(path), setting[1].replace(/^~/, () => homeOf(host)));
    return readSettings(host, file, gitDir, seen);
  });
}

/** Applies the longest `url.<base>.insteadOf` that fits, as Git does. */
function rewritten(url: string, settings: readonly Setting[]): string {
  const [rule] = settings
    .filter(([key, prefix]) => /^url\..+\.insteadof$/.test(key) && url.startsWith(prefix))
    .sort((a, b) => b[1].length - a[1].length);
  return rule ? rule[0].slice(4, -".insteadof".length) + url.slice(rule[1].length) : url;
}

function readRemotes(host: Host, logins: readonly Login[], settings: readonly Setting[]): Remote[] {
  const urls = new Map<string, string>();
  for (const [key, url] of settings) {
    const name = /^remote\.(.+)\.url$/.exec(key)?.[1];
    if (name && !urls.has(name)) urls.set(name, url);
  }
  return [...urls].flatMap(([name, url]) => {
    const readings = [rewritten(url, settings), url].flatMap((text) => parseRemote(text) ?? [])
      .map((address) => toRemote(host, logins, name, address));
    return readings.find((remote) => remote.logins.length) ?? readings.slice(0, 1);
  });
}

/** The checkout around the working folder, read from its files: Git is never run. */
export function findCheckout(host: Host, logins: readonly Login[]): Checkout | undefined {
  const found = findGitDir(host);
  if (!found) return undefined;
  const { gitDir } = found;
  const line = (path: string): string | undefined => readText(host.files, path)?.trim();
  const commonDir = resolvePath(gitDir, line(`${gitDir}/commondir`) ?? ".");
  const seen = new Set<string>();
  const settings = [
    `${host.env("XDG_CONFIG_HOME") ?? `${homeOf(host)}/.config`}/git/config`,
    `${homeOf(host)}/.gitconfig`,
    `${commonDir}/config`,
    `${gitDir}/config.worktree`,
  ].flatMap((path) => readSettings(host, path, gitDir, seen));

  function commit(ref: string, hops = 0): string | undefined {
    const loose = line(`${ref === "HEAD" ? gitDir : commonDir}/${ref}`);
    if (loose?.startsWith("ref: ")) return hops < 5 ? commit(loose.slice(5), hops + 1) : undefined;
    return loose ?? line(`${commonDir}/packed-refs`)?.split(/\r?\n/)
      .find((entry) => entry.endsWith(` ${ref}`))?.split(" ")[0];
  }

  return {
    ...found,
    commonDir,
    // A reftable repository keeps the name `.invalid` in this file.
    branch: /^ref: refs\/heads\/(?!\.invalid$)(.+)/.exec(line(`${gitDir}/HEAD`) ?? "")?.[1],
    remotes: readRemotes(host, logins, settings),
    config: (key) => settings.findLast(([name]) => name === settingKey(key))?.[1],
    commit: (ref) => commit(ref),
  };
}
