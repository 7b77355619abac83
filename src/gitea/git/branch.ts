import { at, type Page, type Repo } from "../../core/mod.ts";

export async function findBranch(repo: Repo, name: string): Promise<Branch | undefined> {
  return await repo.find<Branch>(at`branches/${name.split("/")}`);
}

/** A branch's last commit, or undefined where there is no such branch. */
export async function branchTip(repo: Repo, name: string): Promise<string | undefined> {
  return (await findBranch(repo, name))?.commit.id;
}

export async function hasBranch(repo: Repo, name: string): Promise<boolean> {
  return Boolean(await findBranch(repo, name));
}

/** The tip of the branch that a ref names, unless it is spelt as only another kind of ref can be. */
export async function tipIfBranch(repo: Repo, ref: string): Promise<string | undefined> {
  const isClear = /^(refs\/.*|HEAD|[\da-f]{40}|[\da-f]{64})$/.test(ref);
  return isClear ? undefined : await branchTip(repo, ref);
}

/** A ref in a form that Git cannot take for a tag's name, where a branch has that name. */
export async function preferBranch(repo: Repo, ref: string): Promise<string> {
  return await tipIfBranch(repo, ref) ? `refs/heads/${ref}` : ref;
}

/** Branches, last committed to first. */
export function listBranches(repo: Repo, limit: number): Promise<Page<Branch>> {
  return repo.list(at`branches`, { limit });
}

export interface Branch extends BranchProtection {
  name: string;
  user_can_push: boolean;
  commit: {
    id: string;
    message: string;
    timestamp: string;
    author: { name: string; username: string };
  };
}

/** What a branch shows of its protection to anyone who can read the code. */
export interface BranchProtection {
  protected: boolean;
  required_approvals: number;
  enable_status_check: boolean;
  status_check_contexts: string[] | null;
  /** Set for a branch without protection too. */
  user_can_merge: boolean;
  /** Empty for all but the repository's admins. */
  effective_branch_protection_name: string;
}
