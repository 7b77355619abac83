import { AxiError, hasStatus, type Repo, unlessStatus, type Write } from "../../core/mod.ts";
import { forksWithPulls } from "../../gitea/fork.ts";
import { deleteBranch } from "../../gitea/git/branch_writes.ts";
import { findOpenPull, getPull, headName, isFromFork, type Pull } from "../../gitea/pulls/pull.ts";
import { hasHeadBranch, headSha } from "../../gitea/pulls/pull_head.ts";
import { clientOf, isTrunk, type Repository } from "../../gitea/repo.ts";

type End = Pick<Pull["head"], "label" | "repo_id">;

/** Whether two heads or bases are one branch. */
export function isSameBranch(one: End, other: End): boolean {
  return one.label === other.label && one.repo_id === other.repo_id;
}

/** Whether two different PRs are from one branch. One that was pushed for review has none. */
export function sharesHead({ number, head }: Pull, other: Pull): boolean {
  return other.number !== number && head.label !== "" && isSameBranch(head, other.head);
}

/**
 * An open PR that Gitea would close along with a branch of `source`, in `repo` or across a fork.
 * The PRs `except`, which are of `repo`, do not count.
 */
export async function openPullUsing(
  repo: Repo,
  source: Repository,
  label: string,
  ...except: Pull[]
): Promise<string | undefined> {
  const keep = ({ id, head, base }: Pull): boolean =>
    !except.some((one) => one.id === id) &&
    [head, base].some((end) => isSameBranch(end, { label, repo_id: source.id }));
  const here = except[0]?.base.repo ?? source;
  const forks = source.forks_count
    ? await unlessStatus(forksWithPulls(clientOf(repo.api, source)), [403, 404], [])
    : [];
  const others = [source, source.parent ?? [], forks].flat()
    .filter((one) => one.id !== here.id && one.has_pull_requests);
  const found = await Promise.all([
    here.has_pull_requests && findOpenPull(repo, keep).then((one) => one && `#${one.number}`),
    ...others.map(async (other) => {
      // The caller may not see a private fork's parent.
      const home = clientOf(repo.api, other);
      const one = await unlessStatus(findOpenPull(home, keep), [403, 404], undefined);
      return one && `${other.full_name}#${one.number}`;
    }),
  ]);
  return found.find(Boolean) || undefined;
}

/**
 * The write that deletes a PR's branch, if it still has one. It refuses where work could be lost.
 * The PRs `closed` count as closed, and those `sharing` the branch keep its commits as this one does.
 */
export async function deleteHead(
  repo: Repo,
  pull: Pull,
  closed: readonly Pull[] = [],
  sharing: readonly Pull[] = [],
): Promise<Write | undefined> {
  const { label, repo: source } = pull.head;
  if (!source || !hasHeadBranch(pull)) return undefined;
  const [other, kept] = await Promise.all([
    openPullUsing(repo, source, label, pull, ...closed),
    Promise.all([pull, ...sharing].map((one) => headSha(repo, one))),
  ]);
  const obstacle = isTrunk(source, label)
    ? "it is a default branch"
    : other
    ? `${other} uses it`
    : !kept.includes(pull.head.sha) && `it has commits that #${pull.number} had not`;
  if (obstacle) {
    throw new AxiError("CONFLICT", `Will not delete the branch ${headName(pull)}: ${obstacle}`);
  }
  const home = isFromFork(pull) ? clientOf(repo.api, source) : repo;
  return deleteBranch(home, label, headName(pull));
}

/** Whether the deletion of a PR's branch failed only because another call was first. */
export async function isBranchGone(repo: Repo, number: number, error: AxiError): Promise<boolean> {
  return hasStatus(error, 404, 500) &&
    await getPull(repo, number).then((pull) => !hasHeadBranch(pull), () => false);
}
