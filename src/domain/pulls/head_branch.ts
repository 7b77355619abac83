import { AxiError, hasStatus, type Repo, type Write } from "../../core/mod.ts";
import { findOpenPull, headName, isFromFork, type Pull } from "../../gitea/pull.ts";
import { hasHeadBranch, headSha } from "../../gitea/pull_head.ts";
import { deletePullBranch } from "../../gitea/pull_merge.ts";
import type { Repository } from "../../gitea/repo.ts";

/** Another open PR that Gitea would close along with the branch, here or across a fork. */
async function otherUser(repo: Repo, pull: Pull, source: Repository): Promise<string | undefined> {
  const { label, repo_id } = pull.head;
  const keep = ({ id, head, base }: Pull): boolean =>
    id !== pull.id && [head, base].some((end) => end.label === label && end.repo_id === repo_id);
  const others = [source, source.parent ?? []].flat()
    .filter((one) => one.id !== pull.base.repo.id && one.has_pull_requests);
  const found = await Promise.all([
    findOpenPull(repo, keep).then((one) => one && `#${one.number}`),
    ...others.map(async ({ owner, name, full_name }) => {
      const one = await findOpenPull(repo.api.repo(owner.login, name), keep).catch((thrown) => {
        // The caller may not see a private fork's parent.
        if (!hasStatus(thrown, 403, 404)) throw thrown;
      });
      return one && `${full_name}#${one.number}`;
    }),
  ]);
  return found.find(Boolean) ?? undefined;
}

/** The write that deletes a PR's branch, if it still has one. It refuses where work could be lost. */
export async function deleteHead(repo: Repo, pull: Pull): Promise<Write | undefined> {
  const { label, repo: source } = pull.head;
  if (!source || !hasHeadBranch(pull)) return undefined;
  const [other, last] = await Promise.all([otherUser(repo, pull, source), headSha(repo, pull)]);
  const obstacle = label === source.default_branch
    ? "it is a default branch"
    : other
    ? `${other} uses it`
    : last !== pull.head.sha && `it has commits that #${pull.number} had not`;
  if (obstacle) {
    throw new AxiError("CONFLICT", `Will not delete the branch ${headName(pull)}: ${obstacle}`);
  }
  const home = isFromFork(pull) ? repo.api.repo(source.owner.login, source.name) : repo;
  return deletePullBranch(home, pull);
}
