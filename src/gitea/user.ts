import {
  type Api,
  at,
  AxiError,
  distinctNames,
  ifVisible,
  invalid,
  pickByName,
  quoted,
  type Repo,
  sameName,
  splitNames,
  unknownName,
  unlessForbidden,
  unlessStatus,
  withQuery,
} from "../core/mod.ts";

export interface User {
  id: number;
  login: string;
  full_name: string;
  email: string;
  is_admin: boolean;
}

/** Who the token is. The config's `user` can be stale, so the server is asked. */
export function getMe(api: Api): Promise<User> {
  return api.get(at`user`);
}

/** The caller's name for a read, which may go by tea's config where the token may not ask. */
export async function myName(api: Api): Promise<string> {
  const { user } = api.login;
  const me =
    await (user ? ifVisible(api, `who you are, so @me is ${user}`, getMe(api)) : getMe(api));
  return me?.login ?? user!;
}

/** Those who can be assigned in a repository, which is those who can write to it. */
export function listAssignable(repo: Repo): Promise<User[]> {
  return repo.whole(at`assignees`);
}

export function isMe(name: string): boolean {
  return sameName(name, "@me");
}

/** A name without a mention's `@`. A lone one stays, since an empty name would filter nothing. */
export function withoutAt(given: string): string {
  return given.trim().replace(/^@\s*(?=\S)/, "");
}

/** A user's name as typed, with `@me` resolved. */
export async function userName(api: Api, given: string): Promise<string> {
  return isMe(given) ? (await getMe(api)).login : withoutAt(given);
}

/** The same for a filter, which only reads, and may have been left out. */
export async function filterUser(api: Api, given: string | undefined): Promise<string | undefined> {
  return given && (isMe(given) ? await myName(api) : withoutAt(given));
}

/** `users/search` is a route of its own, whose reply is no account. */
async function findAccount(api: Api, name: string): Promise<User | undefined> {
  const found = await api.find<User>(at`users/${name}`);
  return found?.login ? found : undefined;
}

/** Whether the search of users, which has no organisations, has this account. */
export async function isPerson(api: Api, name: string): Promise<boolean> {
  const account = await findAccount(api, name);
  if (!account) return false;
  const found = await api.find<{ data: User[] }>(at`users/search?uid=${account.id}`);
  return Boolean(found?.data.some(({ id }) => id === account.id));
}

/** Whether the server knows a name. Each of two routes refuses that of no account, under its own scope. */
async function isKnownName(api: Api, name: string, repo?: Repo): Promise<boolean> {
  const accepted = (asking: Promise<unknown>): Promise<boolean> =>
    unlessStatus(asking.then(() => true), [400, 422], false);
  return (repo &&
    await unlessForbidden(accepted(repo.find(at`collaborators/${name}`)), undefined)) ??
    await accepted(api.get(withQuery(at`repos/issues/search`, { owner: name, limit: 1 })));
}

/**
 * The account that a name means, after a rename too. A private account's own route answers 404, as
 * that of no account does, so only this says whether one exists.
 */
export async function accountNamed(
  api: Api,
  name: string,
  repo?: Repo,
): Promise<{ login: string; isPrivate?: boolean } | undefined> {
  const shown = await unlessForbidden(findAccount(api, name), null);
  if (shown) return shown;
  return await isKnownName(api, name, repo)
    ? { login: name, isPrivate: shown !== null }
    : undefined;
}

/** A user's proper name. An unknown one is an error that offers the repository's people. */
export async function findUser(repo: Repo, kind: string, name: string): Promise<string> {
  const account = await accountNamed(repo.api, name, repo);
  if (account) return account.login;
  const collaborators = repo.list<User>(at`collaborators`).then(({ items }) => items);
  const people = await unlessForbidden(Promise.all([listAssignable(repo), collaborators]), []);
  const logins = people.flat().map(({ login }) => login);
  throw logins.length
    ? unknownName(kind, name, logins)
    : invalid(`Unknown ${kind} ${quoted(name)}`);
}

/** The proper names of users who can be assigned here. Gitea's edit would stop half-way at another. */
export async function pickAssignees(repo: Repo, values: readonly string[]): Promise<string[]> {
  const given = splitNames(values);
  const others = given.filter((name) => !isMe(name)).map(withoutAt);
  const [me, assignable] = await Promise.all([
    given.some(isMe) ? userName(repo.api, "@me") : [],
    others.length ? unlessForbidden(listAssignable(repo), undefined) : [],
  ]);
  // A token that may not read who can be assigned may still find out who exists.
  const logins = assignable
    ? pickByName("assignee", others, assignable.map(({ login }) => login), String)
    : await Promise.all(others.map((name) => findUser(repo, "assignee", name)));
  return distinctNames([me, logins].flat());
}

/** The user or organisation of a name as typed. A private one shows only as a repository's owner. */
export async function getAccount(api: Api, given: string, kind = "owner"): Promise<User> {
  const name = withoutAt(given);
  const found = await (isMe(given) ? getMe(api) : findAccount(api, name));
  if (found) return found;
  const shared = await unlessForbidden(
    api.find<{ owner: User }[]>(at`users/${name}/repos`),
    undefined,
  );
  if (shared?.length) return shared[0].owner;
  throw invalid(
    shared
      ? `${name} is private, and shares no repository with you`
      : `Unknown ${kind} ${quoted(given)}`,
  );
}

/** A team is hidden from all but its members and the owners, so a caller who is refused is not in it. */
export async function isInTeam(api: Api, teamId: number, login: string): Promise<boolean> {
  if (sameName(login, api.login.user ?? await myName(api))) {
    return await api.find(at`teams/${teamId}/members/${login}`).then(
      Boolean,
      (thrown) =>
        /must be a team member/i.test(thrown.failure?.said) ? false : Promise.reject(thrown),
    );
  }
  // About one other user, the same 404 would mean both "no member" and "you may not look".
  const members = await unlessStatus(api.list<User>(at`teams/${teamId}/members`), [404], null);
  if (!members) throw new AxiError("FORBIDDEN", "You are no member of the team's organisation");
  return members.items.some((one) => sameName(one.login, login));
}
