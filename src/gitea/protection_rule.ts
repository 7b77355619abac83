import { at, created, differences, hint, type Repo, updated, type Write } from "../core/mod.ts";
import { removal } from "./removal.ts";

/** A branch protection rule, as an admin reads and writes it. */
export interface ProtectionRule {
  /** A branch's name, or a glob. */
  rule_name: string;
  required_approvals: number;
  enable_status_check: boolean;
  status_check_contexts: string[] | null;
  enable_push: boolean;
  enable_push_whitelist: boolean;
  dismiss_stale_approvals: boolean;
  ignore_stale_approvals: boolean;
  block_on_rejected_reviews: boolean;
  block_on_official_review_requests: boolean;
  block_on_outdated_branch: boolean;
  /** From Gitea 28 on. */
  block_on_codeowner_reviews?: boolean;
  require_signed_commits: boolean;
  protected_file_patterns: string;
  /** Forgejo has none of these. The rule of the lowest priority comes first. */
  priority?: number;
  enable_force_push?: boolean;
  block_admin_merge_override?: boolean;
}

/** The checks that a merge needs. Gitea keeps the names while they are off, and takes none for all. */
export function checksOfRule(
  { enable_status_check, status_check_contexts }: Partial<ProtectionRule>,
): string[] {
  if (!enable_status_check) return [];
  return status_check_contexts?.length ? status_check_contexts : ["*"];
}

/** A check's name may hold a comma. */
export function sameChecks(a: readonly string[], b: readonly string[]): boolean {
  return JSON.stringify(a) === JSON.stringify(b);
}

export async function findRule(repo: Repo, name: string): Promise<ProtectionRule | undefined> {
  return await repo.find(at`branch_protections/${name}`);
}

export function listRules(repo: Repo): Promise<ProtectionRule[]> {
  return repo.whole(at`branch_protections`);
}

/** Makes a rule, or changes only these settings of one that exists. */
export function writeRule(
  repo: Repo,
  name: string,
  exists: boolean,
  settings: Partial<ProtectionRule>,
): Write<ProtectionRule> {
  const { status_check_contexts: checks, ...plain } = settings;
  const unmet = (after: ProtectionRule): string[] => [
    ...differences(after, plain),
    ...checks && !sameChecks(checks, after.status_check_contexts ?? []) ? ["the checks"] : [],
  ];
  const about = {
    what: `protect ${name}`,
    check: hint(["repo", "protect", name], "to check"),
    expects: (exists ? updated : created)<ProtectionRule>(unmet),
  };
  return exists
    ? repo.write("PATCH", at`branch_protections/${name}`, settings, about)
    : repo.write("POST", at`branch_protections`, { rule_name: name, ...settings }, about);
}

export function deleteRule(repo: Repo, name: string): Write {
  const check = hint(["repo", "protect", name], "to check");
  return removal(repo, at`branch_protections/${name}`, `delete the rule for ${name}`, check);
}
