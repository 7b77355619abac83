import type { Host, Login, Remote } from "../core/mod.ts";
import { sshDestination } from "./ssh_config.ts";

/** Where a remote's URL points. `path` is what comes before the owner. */
export interface Address {
  ssh: boolean;
  /** Plain http. */
  insecure?: true;
  hostname: string;
  port: string;
  path: string;
  owner: string;
  repo: string;
}

/** Reads an http, ssh or scp-style remote. A local path, or anything else, gives undefined. */
export function parseRemote(remote: string): Address | undefined {
  // In the scp style, a port needs brackets: `[git@host:2222]:owner/name`.
  const given = remote.trim()
    .replace(/^([^/[]*@)?\[([^/:\]]+(?::\d+)?)\]:\/?/, "ssh://$1$2/");
  const scp = /^(?:[^/]*@)?(\[[^\]/]+\]|[^/:@\\]{2,}):(?!\/\/)\/?(.*)$/.exec(given);
  const text = scp ? `ssh://${scp[1]}/${scp[2]}` : given;
  if (!/^(https?|ssh|git|git\+ssh|ssh\+git):\/\//i.test(text) || !URL.canParse(text)) {
    return undefined;
  }
  const url = new URL(text);
  const parts = url.pathname.split("/").filter((part) => part !== "");
  const [repo, owner] = [parts.pop()?.replace(/\.git$/, ""), parts.pop()];
  // An `@` in the path is what is left of a password with a slash in it.
  if (!owner || !repo || url.pathname.includes("@")) return undefined;
  return {
    ssh: !url.protocol.startsWith("http"),
    ...url.protocol === "http:" && { insecure: true },
    hostname: url.hostname.toLowerCase(),
    port: url.port,
    path: parts.map((part) => `/${part}`).join(""),
    owner,
    repo,
  };
}

/** The logins of the server at this web address. The port counts, and so does a sub-path. */
export function loginsAt(logins: readonly Login[], host: string, path: string): Login[] {
  const wanted = `${host}${path.replace(/\/+$/, "")}`.toLowerCase();
  return logins.filter(({ url }) => url.replace(/^https?:\/\//, "").toLowerCase() === wanted);
}

function sshLogins(logins: readonly Login[], hostname: string, port: string): Login[] {
  const sshHost = (login: Login): string => login.sshHost?.toLowerCase() ?? "";
  const exact = logins.filter((login) => sshHost(login) === `${hostname}:${port || 22}`);
  return exact.length
    ? exact
    : logins.filter((login) =>
      [sshHost(login).replace(/:\d+$/, ""), new URL(login.url).hostname].includes(hostname)
    );
}

export function toRemote(
  host: Host,
  logins: readonly Login[],
  name: string,
  { ssh, insecure, hostname, port, path, owner, repo }: Address,
  sshCommand?: string,
): Remote {
  if (ssh) {
    const real = sshDestination(host, hostname, sshCommand);
    const reached = sshLogins(logins, real.hostname, port || real.port || "");
    // The config may give a server's name another address, such as that of a tunnel.
    const direct = reached.length ? [] : sshLogins(logins, hostname, port);
    return direct.length
      ? { name, host: hostname, owner, repo, logins: direct }
      : { name, host: real.hostname, owner, repo, logins: reached };
  }
  const web = port ? `${hostname}:${port}` : hostname;
  return { name, host: web + path, insecure, owner, repo, logins: loginsAt(logins, web, path) };
}
