import { type Context, type Remote, sameName, unlessStatus } from "../../core/mod.ts";
import { getRepo, type Repository } from "../../gitea/repo.ts";

/** Those of these remotes that are on this call's server. No other may be asked about there. */
function nearRemotes({ api, origin }: Context, remotes: readonly Remote[] = []): Remote[] {
  return remotes.filter(({ host, logins }) =>
    host === origin.remote?.host || logins.some(({ url }) => url === api.login.url)
  );
}

function lookUp({ api }: Context, owner: string, name: string): Promise<Repository | undefined> {
  return unlessStatus(getRepo(api.repo(owner, name)), [403, 404], undefined);
}

/**
 * The remote that is this call's repository. Where the checkout has only a fork or the parent of
 * it, the repository's URL stands for one, as it can in Git. Undefined in any other folder.
 */
export async function ownRemote(context: Context): Promise<Remote | undefined> {
  const { checkout, origin, repo, api } = context;
  if (origin.remote) return origin.remote;
  const near = nearRemotes(context, checkout?.remotes);
  if (!near.length) return undefined;
  const [source, ...others] = await Promise.all(
    [{ owner: repo.owner, repo: repo.name }, ...near].map(async (one) => {
      const about = await lookUp(context, one.owner, one.repo);
      return (about?.parent ?? about)?.id;
    }),
  );
  if (source === undefined || !others.includes(source)) return undefined;
  const name = `${api.login.url}/${repo.fullName}.git`;
  return { ...near[0], name, owner: repo.owner, repo: repo.name };
}

/** The commit that is checked out, where the checkout is of this call's repository. */
export async function localCommit(context: Context): Promise<string | undefined> {
  return await ownRemote(context) && context.checkout?.commit("HEAD");
}

/**
 * The one of these remotes that is this repository. A clone keeps the old name after a rename or
 * a transfer, so the server is asked where no name fits. A fork that was deleted is null.
 */
export async function remoteOf(
  context: Context,
  remotes: readonly Remote[],
  one: Repository | null | undefined,
): Promise<Remote | undefined> {
  if (!one) return undefined;
  const named = remotes.find(({ owner, repo }) => sameName(`${owner}/${repo}`, one.full_name));
  if (named) return named;
  const near = nearRemotes(context, remotes);
  const found = await Promise.all(near.map(({ owner, repo }) => lookUp(context, owner, repo)));
  return near.find((_, at) => found[at]?.id === one.id);
}

export function isSameRepo(one: Remote, two: Remote): boolean {
  return sameName(`${one.owner}/${one.repo}`, `${two.owner}/${two.repo}`);
}

export function isSameServer(one: Remote, two: Remote): boolean {
  return one.host === two.host || one.logins.some((login) => two.logins.includes(login));
}
