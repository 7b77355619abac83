import { at, created, hint, type Repo, updated, type Write } from "../../core/mod.ts";
import { can } from "../capabilities.ts";
import { removal } from "../removal.ts";
import { type Branch, branchTip } from "./branch.ts";
import { holdsCommit } from "./commit.ts";

export function createBranch(repo: Repo, name: string, sha: string): Write<Branch> {
  return repo.write<Branch>("POST", at`branches`, { new_branch_name: name, old_ref_name: sha }, {
    what: `create the branch ${name}`,
    check: hint(["branch", "list"], "to check"),
    expects: created((made) => made.name === name && made.commit.id === sha ? [] : ["its commit"]),
    standIn: {},
  });
}

/** `shown` is how a message names the branch. */
export function deleteBranch(home: Repo, name: string, shown: string): Write<null> {
  const check = hint(["repo", "branches", "-r", home.fullName], "to check");
  return removal(home, at`branches/${name.split("/")}`, `delete the branch ${shown}`, check);
}

/** Brings a fork's branch up to `sha`, the tip of its parent's. Only `merges` allows a merge commit. */
export async function syncFork(
  repo: Repo,
  branch: string,
  sha: string,
  merges: boolean,
): Promise<Write> {
  const hasArrived = async (): Promise<string[]> => {
    const tip = await branchTip(repo, branch);
    return tip && await holdsCommit(repo, tip, sha) ? [] : ["the parent's commits"];
  };
  const isGiteas = await can(repo.api, "mergeUpstream");
  const about = {
    what: `sync the branch ${branch}`,
    check: hint(["commit", "list", "--ref", branch], "to check"),
    expects: (isGiteas ? updated : created)(hasArrived),
  };
  return isGiteas
    ? repo.write("POST", at`merge-upstream`, { branch, ff_only: !merges }, about)
    : repo.write("POST", at`sync_fork/${branch}`, undefined, about);
}
