import { at, type Repo, unlessForbidden } from "../../core/mod.ts";
import { type BranchProtection, findBranch } from "../git/branch.ts";

/** The rest of the rule, which only an admin may read. */
export interface Rule {
  block_on_rejected_reviews: boolean;
  block_on_official_review_requests: boolean;
  block_on_outdated_branch: boolean;
  /** From Gitea 28 on. */
  block_on_codeowner_reviews?: boolean;
  ignore_stale_approvals: boolean;
  require_signed_commits: boolean;
  protected_file_patterns: string;
}

/** The protection of an open PR's base. Undefined where there is none. */
export async function protectionOf(
  repo: Repo,
  pull: { state: string; base: { label: string } },
): Promise<BranchProtection | undefined> {
  if (pull.state !== "open") return undefined;
  const branch = await findBranch(repo, pull.base.label);
  return branch?.protected ? branch : undefined;
}

/** Undefined where the caller may not read it. */
export async function ruleOf(repo: Repo, protection: BranchProtection): Promise<Rule | undefined> {
  const name = protection.effective_branch_protection_name;
  if (!name) return undefined;
  return await unlessForbidden(repo.find<Rule>(at`branch_protections/${name}`), undefined);
}
