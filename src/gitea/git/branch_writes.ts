import {
  at,
  confirmedByStatus,
  created,
  hint,
  type Repo,
  updated,
  type Write,
} from "../../core/mod.ts";
import { can } from "../capabilities.ts";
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
  return home.write("DELETE", at`branches/${name.split("/")}`, undefined, {
    what: `delete the branch ${shown}`,
    check: hint(["repo", "branches", "-r", home.fullName], "to check"),
    expects: confirmedByStatus,
  });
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
  const about = {
    what: `sync the branch ${branch}`,
    check: hint(["commit", "list", "--ref", branch], "to check"),
  };
  return await can(repo.api, "mergeUpstream")
    ? repo.write("POST", at`merge-upstream`, { branch, ff_only: !merges }, {
      ...about,
      expects: updated(hasArrived),
    })
    : repo.write("POST", at`sync_fork/${branch}`, undefined, {
      ...about,
      expects: created(hasArrived),
    });
}
