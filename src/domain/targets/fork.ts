import { again, type Context, invalid, unlessForbidden } from "../../core/mod.ts";
import { getRepo } from "../../gitea/repo.ts";
import { isSameRepo, isSameServer, remoteOf } from "./remote.ts";

/**
 * Refuses a call about a fork that was chosen only because it is `origin`, where another
 * remote is its parent. Where the token cannot read the repository, any other remote may be that.
 */
export async function checkForkIsMeant(context: Context): Promise<void> {
  const { checkout, origin, repo } = context;
  const { remote: own, isAssumed } = origin;
  if (!own || !isAssumed) return;
  const others = checkout!.remotes.filter((one) => isSameServer(one, own) && !isSameRepo(one, own));
  if (!others.length) return;
  const about = await unlessForbidden(getRepo(repo), undefined);
  const parents = about ? [await remoteOf(context, others, about.parent) ?? []].flat() : others;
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
