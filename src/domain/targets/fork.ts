import { again, type Context, invalid, unlessForbidden, unlessStatus } from "../../core/mod.ts";
import { getRepo } from "../../gitea/repo.ts";
import { isRemoteOf, isSameRepo, isSameServer } from "./branch.ts";

/**
 * Refuses a call about a fork that was chosen only because it is `origin`, where another
 * remote is its parent. Where the token cannot read the repository, any other remote may be that.
 */
export async function checkForkIsMeant({ checkout, origin, repo }: Context): Promise<void> {
  const { remote: own, isAssumed } = origin;
  if (!own || !isAssumed) return;
  const others = checkout!.remotes.filter((one) => isSameServer(one, own) && !isSameRepo(one, own));
  if (!others.length) return;
  const about = await unlessForbidden(getRepo(repo), undefined);
  const parents = about
    ? others.filter((one) => isRemoteOf(one, about.parent)).slice(0, 1)
    : others;
  if (!parents.length) return;
  const doubt = about
    ? `${repo.fullName} is a fork of ${about.parent!.full_name}`
    : `This token cannot see whether ${repo.fullName} is a fork`;
  throw invalid(
    `${doubt}, so say which repository is meant`,
    ...[...parents, own].map((one) =>
      again(["--remote", one.name], `for ${one.owner}/${one.repo}`)
    ),
  );
}

/**
 * Whether the checkout is of this call's repository, of a fork of it, or of its parent. Where no
 * remote is the repository itself, its URL stands for one from here on, as it can in Git.
 */
export async function joinCheckout({ checkout, origin, repo, api }: Context): Promise<boolean> {
  if (origin.remote) return true;
  const near = checkout?.remotes.filter(({ logins }) =>
    logins.some(({ url }) => url === api.login.url)
  );
  if (!near?.length) return false;
  const [source, ...others] = await Promise.all(
    [repo, ...near.map((one) => api.repo(one.owner, one.repo))].map(async (one) => {
      const about = await unlessStatus(getRepo(one), [403, 404], undefined);
      return (about?.parent ?? about)?.id;
    }),
  );
  if (source === undefined || !others.includes(source)) return false;
  const name = `${api.login.url}/${repo.fullName}.git`;
  origin.remote = { ...near[0], name, owner: repo.owner, repo: repo.name };
  return true;
}
