import { at, type Repo, unlessForbidden } from "../../core/mod.ts";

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

/** The branch that a PR goes into. Undefined where it was deleted. */
export function findBase(repo: Repo, { base }: PullBase): Promise<BranchProtection | undefined> {
  return repo.find<BranchProtection>(at`branches/${base.label.split("/")}`);
}

/** The protection of an open PR's base. Undefined where there is none. */
export async function protectionOf(
  repo: Repo,
  pull: PullBase,
): Promise<BranchProtection | undefined> {
  if (pull.state !== "open") return undefined;
  const branch = await findBase(repo, pull);
  return branch?.protected ? branch : undefined;
}

/** Undefined where the caller may not read it. */
export async function ruleOf(repo: Repo, protection: BranchProtection): Promise<Rule | undefined> {
  const name = protection.effective_branch_protection_name;
  if (!name) return undefined;
  return await unlessForbidden(repo.find<Rule>(at`branch_protections/${name}`), undefined);
}

/** The part of a PR that names its base branch. */
interface PullBase {
  state: string;
  base: { label: string; ref: string };
}
