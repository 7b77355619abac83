import { at, type Repo, textOf } from "../../core/mod.ts";
import { partsOf } from "../../git/inverse_patch.ts";
import { type Commit, getCommit } from "../../gitea/commit.ts";
import { listPullCommits, type Pull } from "../../gitea/pull.ts";
import { headSha } from "../../gitea/pull_head.ts";

/** What a merge changed in its base. */
export interface MergedPatch {
  patch: string;
  /** The commit that the patch starts from. */
  from: string;
}

/**
 * Whether the commit holds all of the PR, and nothing else. After a rebase it holds only a part,
 * and a merge that was made by hand may be of another branch, or the other way round.
 */
async function isWhole(
  repo: Repo,
  pull: Pull,
  { parents, commit: last }: Commit,
): Promise<boolean> {
  if (parents?.[1]) return parents[1].sha === await headSha(repo, pull);
  const { message, author } = last;
  return !(await listPullCommits(repo, pull.number)).some(({ commit }) =>
    commit.message === message || Date.parse(commit.author.date) === Date.parse(author.date)
  );
}

/**
 * A PR's diff also has what the base got some other way, such as the squash of a PR that this one
 * was cut from. A merge or a squash commit has only what was new.
 */
export async function mergedPatch(repo: Repo, pull: Pull): Promise<MergedPatch> {
  const sha = pull.merge_commit_sha ?? pull.head.sha;
  const [whole, commit] = await Promise.all([
    repo.raw(at`pulls/${pull.number}.diff?binary=true`).then(({ body }) => textOf(body)),
    getCommit(repo, sha),
  ]);
  const from = commit.parents?.[0]?.sha ?? pull.merge_base;
  if (from === pull.merge_base || !await isWhole(repo, pull, commit)) {
    return { patch: whole, from: pull.merge_base };
  }
  // A commit's own diff leaves out a binary file's bytes. Git never merges those, so the PR's fit.
  const firstLine = (part: string): string => part.slice(0, part.indexOf("\n"));
  const ofPull = new Map(partsOf(whole).map((part) => [firstLine(part), part]));
  const parts = partsOf(textOf((await repo.raw(at`git/commits/${sha}.diff`)).body))
    .map((part) => /^Binary files /m.test(part) && ofPull.get(firstLine(part)) || part);
  return { patch: parts.join(""), from };
}
