import type { Checkout, Host, Login, Remote } from "../core/mod.ts";
import { type Setting, settingKey } from "./config.ts";
import { findFolders } from "./discovery.ts";
import { followRef, headBranch } from "./refs.ts";
import { parseRemote, toRemote } from "./remote.ts";
import { isTrue, readSettings } from "./settings.ts";

/** Applies the longest `url.<base>.<rule>` that fits, as Git does. Undefined where none does. */
function rewritten(
  url: string,
  settings: readonly Setting[],
  rule: ".insteadof" | ".pushinsteadof",
): string | undefined {
  const [best] = settings
    .filter(([key, prefix]) => /^url\./.test(key) && key.endsWith(rule) && url.startsWith(prefix))
    .sort((a, b) => b[1].length - a[1].length);
  return best && best[0].slice("url.".length, -rule.length) + url.slice(best[1].length);
}

/**
 * The checkout that Git would use in the working folder, read from its files: Git is never run.
 * It throws where a variable or a setting would make Git stop.
 */
export function findCheckout(host: Host, logins: readonly Login[]): Checkout | undefined {
  const folders = findFolders(host);
  if (!folders) return undefined;
  const settings = readSettings(host, folders);
  const configAll = (key: string): string[] =>
    settings.filter(([name]) => name === settingKey(key)).map(([, value]) => value);
  const config = (key: string): string | undefined => configAll(key).at(-1);
  const sshCommand = host.env("GIT_SSH_COMMAND") ?? config("core.sshCommand");

  /** An empty value drops the URLs before it. */
  function urlsOf(key: string): string[] {
    const urls = configAll(key);
    return urls.slice(urls.lastIndexOf("") + 1);
  }

  /** A URL that is rewritten to a cache or a proxy still names the server that has a login. */
  function locate(name: string, url: string, used: string | undefined): Remote | undefined {
    const readings = [used ?? url, url].flatMap((text) => parseRemote(text) ?? [])
      .map((address) => toRemote(host, logins, name, address, sshCommand));
    return readings.find((remote) => remote.logins.length) ?? readings[0];
  }

  const fetched = (name: string, url: string): Remote | undefined =>
    locate(name, url, rewritten(url, settings, ".insteadof"));

  function pushTargets(name: string): Remote[] {
    const [pushUrls, urls] = ["pushurl", "url"].map((key) => urlsOf(`remote.${name}.${key}`));
    // A branch's remote may be a URL in place of a name.
    const plain = urls.length ? urls : [name];
    const aliases = plain.flatMap((url) => rewritten(url, settings, ".pushinsteadof") ?? []);
    const targets = !pushUrls.length && aliases.length
      ? aliases.map((url) => locate(name, url, url))
      : (pushUrls.length ? pushUrls : plain).map((url) => fetched(name, url));
    return targets.filter((target) => target !== undefined);
  }

  const names = new Set(settings.flatMap(([key]) => /^remote\.(.+)\.url$/.exec(key)?.[1] ?? []));
  return {
    ...folders,
    root: isTrue(config("core.bare")) && folders.gitDir === folders.commonDir
      ? undefined
      : folders.root,
    get branch(): string | undefined {
      return headBranch(host.files, folders);
    },
    remotes: [...names].flatMap((name) =>
      fetched(name, urlsOf(`remote.${name}.url`)[0] ?? "") ?? []
    ),
    pushTargets,
    config,
    configAll,
    commit: (ref) => followRef(host.files, folders, ref).commit,
  };
}
