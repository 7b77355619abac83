import {
  homeOf,
  type Host,
  invalid,
  parentPath,
  quoted,
  readText,
  resolvePath,
} from "../core/mod.ts";
import { parseGitConfig, type Setting, settingKey } from "./config.ts";
import type { Folders } from "./discovery.ts";
import { expandHome, fitsPattern, realPath } from "./path.ts";
import { headBranch } from "./refs.ts";

/** Git follows includes this deep. */
const INCLUDE_DEPTH = 10;
/** A config that includes itself several times would otherwise take very long to reach that. */
const MOST_FILES = 200;

/** What the conditions of `includeIf` ask about. */
interface Facts {
  gitDir: string;
  branch: string | undefined;
  urls: readonly string[];
}

/** Whether a value is true to Git. */
export function isTrue(value: string | undefined): boolean {
  return /^(true|yes|on|-?0*[1-9]\d*)$/i.test(value ?? "");
}

/** Whether a key of the file in `folder` is an include that applies. */
function isIncluded(host: Host, key: string, folder: string, facts: Facts): boolean {
  const [, kind, given] =
    /^includeif\.(gitdir|gitdir\/i|onbranch|hasconfig:remote\.\*\.url):(.+)\.path$/.exec(key) ?? [];
  if (!kind) return key === "include.path";
  if (kind.startsWith("hasconfig")) return facts.urls.some((url) => fitsPattern(given, url));
  const pattern = given.replace(/\/$/, "/**");
  if (kind === "onbranch") return facts.branch !== undefined && fitsPattern(pattern, facts.branch);
  const real = (path: string): string => realPath(host, path);
  const whole = pattern.replace(/^[~.](?=\/)/, (mark) => real(mark === "~" ? homeOf(host) : folder))
    .replace(/^(?!\/|[a-z]:\/)/i, "**/");
  const cased = (text: string): string => kind === "gitdir" ? text : text.toLowerCase();
  return [real(facts.gitDir), facts.gitDir].some((path) => fitsPattern(cased(whole), cased(path)));
}

/** The settings of `GIT_CONFIG_COUNT`, and those that `git -c` hands to an alias or a hook. */
function fromVariables({ env }: Host): Setting[] {
  const count = env("GIT_CONFIG_COUNT") ?? "0";
  if (!/^\d{1,4}$/.test(count)) throw invalid(`GIT_CONFIG_COUNT is no count: ${quoted(count)}`);
  const counted = Array.from({ length: Number(count) }, (_, at) => {
    const key = env(`GIT_CONFIG_KEY_${at}`);
    if (!key) throw invalid(`GIT_CONFIG_COUNT is set, but GIT_CONFIG_KEY_${at} cannot be read`);
    return [key, env(`GIT_CONFIG_VALUE_${at}`) ?? ""];
  });
  const words = env("GIT_CONFIG_PARAMETERS")?.match(/(?:'[^']*'|\\.|=)+/g) ?? [];
  const passed = words.map((word) => {
    const text = word.replace(/'([^']*)'|\\(.)/g, "$1$2");
    const [, key, value] = /^((?:[^.]*\..*?\.)?[\w.-]*)=(.*)$/s.exec(text) ?? [];
    return key ? [key, word.endsWith("=") ? "true" : value] : [text, "true"];
  });
  return [...counted, ...passed].map(([key, value]) => [settingKey(key), value]);
}

function configFiles(host: Host, { gitDir, commonDir }: Folders): string[] {
  const { env, files } = host;
  const [own, global] = [`${commonDir}/config`, env("GIT_CONFIG_GLOBAL")];
  const perWorktree = parseGitConfig(readText(files, own) ?? "")
    .findLast(([key]) => key === "extensions.worktreeconfig");
  return [
    ...isTrue(env("GIT_CONFIG_NOSYSTEM")) ? [] : [env("GIT_CONFIG_SYSTEM") ?? "/etc/gitconfig"],
    ...global ? [global] : [
      `${env("XDG_CONFIG_HOME") ?? `${homeOf(host)}/.config`}/git/config`,
      `${homeOf(host)}/.gitconfig`,
    ],
    own,
    ...isTrue(perWorktree?.[1]) ? [`${gitDir}/config.worktree`] : [],
  ];
}

/** Every setting of Git's that holds in this repository, from the weakest to the strongest. */
export function readSettings(host: Host, folders: Folders): Setting[] {
  const branch = headBranch(host.files, folders);
  const given = [
    ...configFiles(host, folders).map((path): Setting => ["include.path", path]),
    ...fromVariables(host),
  ];
  function readAll(urls: readonly string[]): Setting[] {
    const facts = { gitDir: folders.gitDir, branch, urls };
    let read = 0;
    const expand = (settings: readonly Setting[], folder: string, depth: number): Setting[] =>
      settings.flatMap((setting) => {
        if (!isIncluded(host, setting[0], folder, facts)) return [setting];
        const path = resolvePath(folder, expandHome(host, setting[1]));
        const text = readText(host.files, path);
        if (text === undefined) return [];
        if (depth > INCLUDE_DEPTH || ++read > MOST_FILES) {
          throw invalid(`Git's config has too many includes at ${quoted(path)}: is it a circle?`);
        }
        return expand(parseGitConfig(text), parentPath(path), depth + 1);
      });
    return expand(given, host.cwd, 0);
  }
  const settings = readAll([]);
  return settings.some(([key]) => key.startsWith("includeif.hasconfig:"))
    ? readAll(settings.filter(([key]) => /^remote\..+\.url$/.test(key)).map(([, url]) => url))
    : settings;
}
