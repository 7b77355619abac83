import {
  AxiError,
  type Data,
  hint,
  type Outcome,
  plan,
  quoted,
  type Repo,
  type Write,
} from "../../core/mod.ts";
import { shortSha } from "../../git/object.ts";
import { type Branch, findBranch, listBranches } from "../../gitea/git/branch.ts";
import { deleteBranch } from "../../gitea/git/branch_writes.ts";
import { findPull } from "../../gitea/pulls/pull.ts";
import { pullsEndingAt } from "../../gitea/pulls/pull_head.ts";
import { clientOf, getRepo, isTrunk, type Repository } from "../../gitea/repo.ts";
import { shaValue } from "../commits/refs.ts";
import { openPullUsing } from "../pulls/head_branch.ts";

async function obstacleTo(
  repo: Repo,
  about: Repository,
  branch: Branch,
): Promise<string | undefined> {
  if (isTrunk(about, branch.name)) {
    return `it is the default ${branch.name === about.default_branch ? "branch" : "base of PRs"}`;
  }
  if (branch.protected) return "it is protected";
  const user = await openPullUsing(repo, about, branch.name);
  return user && `${user} uses it`;
}

function deletion(repo: Repo, { name, commit }: Branch): Write<null> {
  return deleteBranch(repo, name, `${name} at ${shortSha(commit.id)}`);
}

function deletedRow({ name, commit }: Branch): Data {
  return { name, sha: shaValue(commit.id) };
}

/** Deletes one branch, unless something depends on it. */
export async function deletingBranch(repo: Repo, name: string): Promise<Outcome> {
  const [about, branch] = await Promise.all([getRepo(repo), findBranch(repo, name)]);
  if (!branch) {
    throw new AxiError("NOT_FOUND", `No branch ${quoted(name)}`, [
      hint(["branch", "list"], "to see the branches"),
    ]);
  }
  const obstacle = await obstacleTo(repo, about, branch);
  if (obstacle) throw new AxiError("CONFLICT", `Will not delete the branch ${name}: ${obstacle}`);
  return plan([deletion(repo, branch)], () => ({
    block: "deleted",
    data: deletedRow(branch),
    hints: [
      hint(["branch", "create", name, "--from", shortSha(branch.commit.id)], "to restore it"),
    ],
  }));
}

/** Whether a merged PR of `home` was from this very branch, and ended at its present tip. */
async function wasMergedIn(
  home: Repo,
  about: Repository,
  { name, commit }: Branch,
): Promise<boolean> {
  const numbers = await pullsEndingAt(home, commit.id);
  const pulls = await Promise.all(numbers.map((number) => findPull(home, number)));
  return pulls.some((pull) =>
    pull?.merged && pull.head.label === name && pull.head.repo_id === about.id
  );
}

/** Deletes every branch whose tip is the head of a merged PR, here or in a fork's parent. */
export async function deletingMerged(repo: Repo): Promise<Outcome> {
  const [about, { items }] = await Promise.all([getRepo(repo), listBranches(repo, Infinity)]);
  const { parent } = about;
  const homes = parent?.has_pull_requests ? [repo, clientOf(repo.api, parent)] : [repo];
  const judged = await Promise.all(
    items.filter(({ name }) => !isTrunk(about, name)).map(async (branch) => {
      const merges = await Promise.all(homes.map((home) => wasMergedIn(home, about, branch)));
      if (!merges.includes(true)) return [];
      const obstacle = await obstacleTo(repo, about, branch);
      if (obstacle) repo.api.warn(`Kept ${branch.name}: ${obstacle}`);
      return obstacle ? [] : [branch];
    }),
  );
  const doomed = judged.flat();
  return plan(
    doomed.map((branch) => deletion(repo, branch)),
    () => ({ block: "deleted", rows: doomed.map(deletedRow), total: doomed.length }),
  );
}
