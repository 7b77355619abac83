import {
  at,
  confirmedByStatus,
  created,
  differences,
  hint,
  type Repo,
  updated,
  type Write,
} from "../core/mod.ts";
import type { Rule } from "./pulls/protection.ts";

/** A branch protection rule, as an admin reads and writes it. */
export interface ProtectionRule extends Rule {
  /** A branch's name, or a glob. */
  rule_name: string;
  required_approvals: number;
  enable_status_check: boolean;
  status_check_contexts: string[] | null;
  enable_push: boolean;
  enable_push_whitelist: boolean;
  dismiss_stale_approvals: boolean;
  /** Forgejo has neither of these. */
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
    ...checks && String(checks) !== String(after.status_check_contexts) ? ["the checks"] : [],
  ];
  const about = { what: `protect ${name}`, check: hint(["repo", "protect", name], "to check") };
  return exists
    ? repo.write("PATCH", at`branch_protections/${name}`, settings, {
      ...about,
      expects: updated(unmet),
    })
    : repo.write("POST", at`branch_protections`, { rule_name: name, ...settings }, {
      ...about,
      expects: created(unmet),
    });
}

export function deleteRule(repo: Repo, name: string): Write {
  return repo.write("DELETE", at`branch_protections/${name}`, undefined, {
    what: `delete the rule for ${name}`,
    check: hint(["repo", "protect", name], "to check"),
    expects: confirmedByStatus,
  });
}
