import { homeOf, type Host, type Login, readText, type Remote } from "../core/mod.ts";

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
  const scp = /^(?:[^/]*@)?(\[[^\]/]+\]|[^/:@\\]{2,}):(?!\/\/)\/?(.*)$/.exec(remote.trim());
  const text = scp ? `ssh://${scp[1]}/${scp[2]}` : remote.trim();
  if (!/^(https?|ssh|git|git\+ssh):\/\//i.test(text) || !URL.canParse(text)) return undefined;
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

/** The `HostName` that the user's ssh config gives to an alias that it names in full. */
function sshAlias(host: Host, alias: string): string | undefined {
  let applies = false;
  for (const line of readText(host.files, `${homeOf(host)}/.ssh/config`)?.split("\n") ?? []) {
    const [keyword, ...values] = line.trim().toLowerCase().replaceAll('"', "").split(/[\s=]+/);
    if (keyword === "host" || keyword === "match") {
      applies = keyword === "host" && values.includes(alias);
    } else if (keyword === "hostname" && applies) return values[0];
  }
  return undefined;
}

export function toRemote(
  host: Host,
  logins: readonly Login[],
  name: string,
  { ssh, insecure, hostname, port, path, owner, repo }: Address,
): Remote {
  if (ssh) {
    const direct = sshLogins(logins, hostname, port);
    const real = direct.length ? hostname : sshAlias(host, hostname) ?? hostname;
    return { name, host: real, owner, repo, logins: sshLogins(logins, real, port) };
  }
  const web = port ? `${hostname}:${port}` : hostname;
  return { name, host: web + path, insecure, owner, repo, logins: loginsAt(logins, web, path) };
}
