import { type Repo, unlessForbidden } from "../../core/mod.ts";
import { type BranchProtection, findBranch } from "../git/branch.ts";
import { findRule, type ProtectionRule } from "../protection_rule.ts";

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
export async function ruleOf(
  repo: Repo,
  { effective_branch_protection_name: name }: BranchProtection,
): Promise<ProtectionRule | undefined> {
  return name ? await unlessForbidden(findRule(repo, name), undefined) : undefined;
}
