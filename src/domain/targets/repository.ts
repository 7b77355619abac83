import {
  addLogin,
  again,
  AxiError,
  type Checkout,
  fixWith,
  invalid,
  type Login,
  note,
  type Origin,
  type Place,
  quoted,
  type Remote,
  sameName,
  slot,
  unknownName,
} from "../../core/mod.ts";
import { loginsAt } from "../../git/remote.ts";

/** What the caller said of the server and the repository. */
export interface RepoSelector {
  login?: string;
  hostname?: string;
  remote?: string;
  place?: Place;
}

export interface Surroundings {
  logins: readonly Login[];
  checkout: Checkout | undefined;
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

function byHost(given: string, logins: readonly Login[]): Login {
  const host = given.toLowerCase().replace(/^https?:\/\//, "").replace(/\/$/, "");
  const fitting = [
    loginsAt(logins, host, ""),
    logins.filter((login) => hostOf(login) === host.replace(/:443$/, "")),
    logins.filter((login) => new URL(login.url).hostname === host),
  ].find((found) => found.length);
  if (!fitting) throw noLogin(host, logins);
  return oneOf(fitting);
}

function flaggedLogin(
  { login, hostname }: RepoSelector,
  logins: readonly Login[],
): Login | undefined {
  if (!login) return hostname ? byHost(hostname, logins) : undefined;
  const named = byName(login, logins);
  if (hostname && ![hostOf(named), new URL(named.url).hostname].includes(hostname.toLowerCase())) {
    throw invalid(`Login ${named.name} is for ${hostOf(named)}, not ${quoted(hostname)}`);
  }
  return named;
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

/** The remotes that may stand for the checkout: one, unless the choice is open. */
function candidates(
  selector: RepoSelector,
  { checkout }: Surroundings,
  login?: Login,
): readonly Remote[] {
  const remotes = checkout?.remotes ?? [];
  if (selector.remote) {
    const named = remotes.filter(({ name }) => name === selector.remote);
    if (named.length) return named;
    throw unknownName("remote", selector.remote, remotes.map(({ name }) => name));
  }
  const origin = remotes.filter(({ name }) => name === "origin");
  // A host without a dot is an ssh alias, which may well be the Gitea that is meant.
  if (origin.some(({ host, logins }) => logins.length || !/[.:]/.test(host))) return origin;
  const known = remotes.filter((remote) => login ? serves(remote, login) : remote.logins.length);
  return known.length ? known : origin.length ? origin : remotes;
}

function severalRemotes(remotes: readonly Remote[]): AxiError {
  const names = remotes.map(({ name }) => name).join(", ");
  return invalid(
    `Several remotes fit, and none is origin: ${names}`,
    again(["--remote", slot("name")]),
  );
}

/** The login of a call, by the contract's order. */
export function resolveLogin(
  selector: RepoSelector,
  around: Surroundings,
): { login: Login; from: Origin["login"] } {
  const flagged = flaggedLogin(selector, around.logins);
  const server = selector.place?.server;
  if (server) {
    const fitting = loginsAt(around.logins, server.host, server.pathname);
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

/** The repository of a call, or undefined where nothing names one. */
export function resolveRepo(
  selector: RepoSelector,
  around: Surroundings,
): { login: Login; owner: string; name: string; origin: Origin } | undefined {
  if (selector.place) {
    const { owner, name, server } = selector.place;
    const { login, from } = resolveLogin(selector, around);
    const remote = around.checkout?.remotes.find((remote) =>
      sameName(remote.owner, owner) && sameName(remote.repo, name) &&
      (serves(remote, login) || (from === "flag" && !remote.logins.length))
    );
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
  return {
    login: flagged ?? oneOf(remote.logins),
    owner: remote.owner,
    name: remote.repo,
    origin: { login: flagged ? "flag" : "remote", repo: "remote", remote },
  };
}
