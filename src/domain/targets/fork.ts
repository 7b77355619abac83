import { again, type Context, invalid, unlessForbidden } from "../../core/mod.ts";
import { getRepo } from "../../gitea/repo.ts";
import { isRemoteOf, isSameRepo, isSameServer } from "./remote.ts";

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
