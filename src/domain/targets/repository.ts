import {
  addLogin,
  again,
  AxiError,
  fixWith,
  invalid,
  type Login,
  note,
  type Origin,
  parsePlace,
  type Place,
  quoted,
  type Remote,
  sameName,
  slot,
  unknownName,
} from "../../core/mod.ts";
import { loginsAt } from "../../git/remote.ts";
import { isSameServer } from "./remote.ts";
import type { Surroundings } from "./surroundings.ts";

/** What the caller said of the server and the repository. */
export interface RepoSelector {
  login?: string;
  hostname?: string;
  remote?: string;
  place?: Place;
}

const hostOf = (login: Login): string => new URL(login.url).host;

const siteOf = ({ host, insecure }: Remote): string => `http${insecure ? "" : "s"}://${host}`;

const listed = (logins: readonly Login[]): string => logins.map(({ name }) => name).join(", ");

function noLogin(host: string, logins: readonly Login[], url = `https://${host}`): AxiError {
  const others = logins.length ? [note(`Logins: ${listed(logins)}`)] : [];
  return new AxiError("AUTH_REQUIRED", `no login for ${host}`, [addLogin(url), ...others]);
}

/** Chooses among the logins of one host. The default settles who, and never which server. */
function oneOf(logins: readonly Login[]): Login {
  const oneServer = logins.every(({ url }) => url === logins[0].url);
  const chosen = logins.length === 1 ? logins[0] : oneServer && logins.find((l) => l.isDefault);
  if (chosen) return chosen;
  const message = `several logins fit ${new URL(logins[0].url).hostname}: ${listed(logins)}`;
  throw new AxiError("AUTH_REQUIRED", message, [
    again(["--login", slot("name")]),
    ...oneServer ? [note(`Or choose once: tea logins default <name>`)] : [],
  ]);
}

function byName(given: string, logins: readonly Login[]): Login {
  const login = logins.find(({ name }) => sameName(name, given));
  if (login) return login;
  throw new AxiError("AUTH_REQUIRED", `no login named ${quoted(given)}`, [
    logins.length ? note(`Logins: ${listed(logins)}`) : addLogin(),
  ]);
}

/** The logins that fit a bare `--hostname` best, if any does. */
function loginsOfHost(host: string, logins: readonly Login[]): Login[] | undefined {
  return [
    loginsAt(logins, host, ""),
    logins.filter((login) => hostOf(login) === host.replace(/:443$/, "")),
    logins.filter((login) => new URL(login.url).hostname === host),
  ].find((found) => found.length);
}

function flaggedLogin(
  { login, hostname }: RepoSelector,
  logins: readonly Login[],
): Login | undefined {
  const named = login ? byName(login, logins) : undefined;
  if (!hostname) return named;
  const host = hostname.toLowerCase().replace(/^https?:\/\//, "").replace(/\/$/, "");
  const fitting = loginsOfHost(host, named ? [named] : logins);
  if (fitting) return oneOf(fitting);
  throw named
    ? invalid(`Login ${named.name} is for ${hostOf(named)}, not ${quoted(hostname)}`)
    : noLogin(host, logins);
}

function defaultLogin(logins: readonly Login[]): Login {
  const login = logins.find(({ isDefault }) => isDefault);
  if (login) return login;
  if (!logins.length) throw new AxiError("AUTH_REQUIRED", "tea has no login", [addLogin()]);
  const name = logins.length === 1 ? logins[0].name : undefined;
  const hosts = [...new Set(logins.map(hostOf))].join(", ");
  throw new AxiError("AUTH_REQUIRED", `no default login for ${hosts}`, [
    fixWith("tea", ["logins", "default", name ?? slot("name")]),
    note(name ? `Or pass --login ${name}` : `Or pass --login with one of: ${listed(logins)}`),
  ]);
}

const serves = (remote: Remote, login: Login): boolean =>
  remote.logins.some(({ url }) => url === login.url);

/** gh marks a remote with `base` for its own repository, or with another's `owner/name`. */
function ghResolved({ checkout }: Surroundings, { name }: Remote): string | undefined {
  return checkout?.config(`remote.${name}.gh-resolved`) || undefined;
}

/** A host without a dot is an ssh alias, which may well be the Gitea that is meant. */
const mayHaveLogin = ({ host, logins }: Remote): boolean => logins.length > 0 || !/[.:]/.test(host);

/** The remotes that may stand for the checkout: one, unless the choice is open. */
function candidates(
  selector: RepoSelector,
  around: Surroundings,
  login?: Login,
): readonly Remote[] {
  if (around.checkoutError) throw around.checkoutError;
  const remotes = around.checkout?.remotes ?? [];
  if (selector.remote) {
    const named = remotes.filter(({ name }) => name === selector.remote);
    if (named.length) return named;
    throw unknownName("remote", selector.remote, remotes.map(({ name }) => name));
  }
  const marked = remotes.filter((remote) => mayHaveLogin(remote) && ghResolved(around, remote));
  if (marked.length) return marked;
  const origin = remotes.filter(({ name }) => name === "origin");
  if (origin.some(mayHaveLogin)) return origin;
  // tea's `pulls checkout` adds a PR's repository as the remote `pulls/<owner>`.
  const known = remotes.filter(({ name }) => !name.startsWith("pulls/"))
    .filter((remote) => login ? serves(remote, login) : remote.logins.length);
  return known.length ? known : origin.length ? origin : remotes;
}

function severalRemotes(remotes: readonly Remote[]): AxiError {
  return invalid(
    `Several remotes fit equally: ${remotes.map(({ name }) => name).join(", ")}`,
    ...remotes.map(({ name, owner, repo }) => again(["--remote", name], `for ${owner}/${repo}`)),
  );
}

/** A call's repository, with the login that reaches it. */
export interface Located {
  login: Login;
  owner: string;
  name: string;
  origin: Origin;
}

/** The address of a page in a repository reads as that of a repository on a server with a sub-path. */
export function checkNotPage({ server, owner, name }: Place, logins: readonly Login[]): void {
  const address = `${server!.href.replace(/\/$/, "")}/${owner}/${name}`;
  const login = logins.find(({ url }) => address.startsWith(`${url}/`));
  const [user, repo, page = ""] = login ? address.slice(login.url.length + 1).split("/") : [];
  if (
    !/^(issues|pulls|src|commits?|compare|branches|tags|releases|actions|wiki|settings|labels|milestones?)$/
      .test(page)
  ) return;
  throw invalid(`${quoted(address)} is a page of a repository: give ${login!.url}/${user}/${repo}`);
}

function loginOf(
  selector: RepoSelector,
  around: Surroundings,
): { login: Login; from: Origin["login"] } {
  const flagged = flaggedLogin(selector, around.logins);
  const server = selector.place?.server;
  if (server) {
    const fitting = loginsAt(around.logins, server.host, server.pathname);
    if (!fitting.length) checkNotPage(selector.place!, around.logins);
    if (flagged && !fitting.includes(flagged)) {
      const message =
        `Login ${flagged.name} is for ${flagged.url}, but the URL is on ${server.host}`;
      throw new AxiError("AUTH_REQUIRED", message, [
        fitting.length ? note(`Logins there: ${listed(fitting)}`) : addLogin(server.href),
      ]);
    }
    if (!fitting.length) throw noLogin(server.host, around.logins, server.href);
    if (!flagged) return { login: oneOf(fitting), from: "url" };
  }
  if (flagged) return { login: flagged, from: "flag" };
  const remotes = candidates(selector, around);
  const fitting = [...new Set(remotes.flatMap(({ logins }) => logins))];
  if (fitting.length) return { login: oneOf(fitting), from: "remote" };
  if (selector.remote) throw noLogin(remotes[0].host, around.logins, siteOf(remotes[0]));
  return { login: defaultLogin(around.logins), from: "default" };
}

/** The remote that is this repository of this login's server. */
function remoteAt(
  { checkout }: Surroundings,
  { owner, name }: Place,
  fits: (remote: Remote) => boolean,
): Remote | undefined {
  return checkout?.remotes.find((remote) =>
    sameName(remote.owner, owner) && sameName(remote.repo, name) && fits(remote)
  );
}

function repoOf(selector: RepoSelector, around: Surroundings): Located | undefined {
  if (selector.place) {
    const { owner, name, server } = selector.place;
    const { login, from } = loginOf(selector, around);
    const fits = (one: Remote): boolean =>
      serves(one, login) || (from === "flag" && !one.logins.length);
    const remote = remoteAt(around, selector.place, fits);
    return { login, owner, name, origin: { login: from, repo: server ? "url" : "flag", remote } };
  }
  const flagged = flaggedLogin(selector, around.logins);
  const remotes = candidates(selector, around, flagged);
  const [remote] = remotes;
  if (!remote) return undefined;
  if (!flagged && !remote.logins.length) {
    const { message, help } = noLogin(remote.host, around.logins, siteOf(remote));
    const alias = note(`If ${remote.host} is one of their servers, pass --login <name>`);
    throw new AxiError("AUTH_REQUIRED", message, around.logins.length ? [...help, alias] : help);
  }
  if (remotes.length > 1) throw severalRemotes(remotes);
  if (flagged && remote.logins.length && !serves(remote, flagged)) {
    throw invalid(
      `Login ${flagged.name} is for ${hostOf(flagged)}, but this checkout is from ${remote.host}`,
      again(["-r", slot("owner/name")]),
    );
  }
  const mark = selector.remote ? undefined : ghResolved(around, remote);
  const place = mark && mark !== "base"
    ? parsePlace(mark, `remote.${remote.name}.gh-resolved`)
    : undefined;
  return {
    login: flagged ?? oneOf(remote.logins),
    owner: place?.owner ?? remote.owner,
    name: place?.name ?? remote.repo,
    origin: {
      login: flagged ? "flag" : "remote",
      repo: mark ? "gh-resolved" : "remote",
      remote: place ? remoteAt(around, place, (one) => isSameServer(one, remote)) : remote,
      isAssumed: !mark && !selector.remote,
    },
  };
}

/**
 * Resolves with `GH_REPO` in place of `--repo` and `GH_HOST` in place of `--hostname`, where the
 * caller named neither. An error then says which variable was in force.
 */
function withVariables<T>(
  selector: RepoSelector,
  { ghRepo, ghHost }: Surroundings,
  resolve: (selector: RepoSelector) => T,
): { found: T; usedRepo: boolean; usedHost: boolean } {
  const fromVariable = ghRepo && !selector.place && !selector.remote
    ? parsePlace(ghRepo, "GH_REPO")
    : undefined;
  const place = selector.place ?? fromVariable;
  const namesServer = selector.login ?? selector.hostname ?? selector.remote ?? place?.server;
  const [usedRepo, usedHost] = [Boolean(fromVariable), Boolean(ghHost && !namesServer)];
  try {
    const found = resolve({ ...selector, place, hostname: usedHost ? ghHost : selector.hostname });
    return { found, usedRepo, usedHost };
  } catch (thrown) {
    const cause = usedHost ? "GH_HOST" : fromVariable?.server && "GH_REPO";
    if (!cause || !(thrown instanceof AxiError)) throw thrown;
    throw new AxiError(thrown.code, `${thrown.message} (${cause} is set)`, [
      ...thrown.help,
      note(`Or unset ${cause}`),
    ]);
  }
}

/** The login of a call: by a flag, a URL, a variable, the checkout's remote, or tea's default. */
export function resolveLogin(selector: RepoSelector, around: Surroundings): { login: Login } {
  return withVariables(selector, around, (whole) => loginOf(whole, around)).found;
}

/** The repository of a call, or undefined where nothing names one. */
export function resolveRepo(selector: RepoSelector, around: Surroundings): Located | undefined {
  const { found, usedRepo, usedHost } = withVariables(
    selector,
    around,
    (whole) => repoOf(whole, around),
  );
  if (found && usedRepo) found.origin.repo = "variable";
  if (found && usedHost) found.origin.login = "variable";
  return found;
}
