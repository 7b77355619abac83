import { type Context, type Remote, sameName, unlessStatus } from "../../core/mod.ts";
import { getRepo, type Repository } from "../../gitea/repo.ts";

/**
 * The remote that is this call's repository. Where the checkout has only a fork or the parent of
 * it, the repository's URL stands for one, as it can in Git. Undefined in any other folder.
 */
export async function ownRemote(context: Context): Promise<Remote | undefined> {
  const { checkout, origin, repo, api } = context;
  if (origin.remote) return origin.remote;
  const near = checkout?.remotes.filter(({ logins }) =>
    logins.some(({ url }) => url === api.login.url)
  );
  if (!near?.length) return undefined;
  const [source, ...others] = await Promise.all(
    [repo, ...near.map((one) => api.repo(one.owner, one.repo))].map(async (one) => {
      const about = await unlessStatus(getRepo(one), [403, 404], undefined);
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

/** Whether a remote is this repository. A fork that was deleted is null. */
export function isRemoteOf({ owner, repo }: Remote, one: Repository | null | undefined): boolean {
  return sameName(`${owner}/${repo}`, one?.full_name ?? "");
}

export function isSameRepo(one: Remote, two: Remote): boolean {
  return sameName(`${one.owner}/${one.repo}`, `${two.owner}/${two.repo}`);
}

export function isSameServer(one: Remote, two: Remote): boolean {
  return one.host === two.host || one.logins.some((login) => two.logins.includes(login));
}
