import {
  compileGlob,
  type Data,
  flagName,
  ifAny,
  ifSo,
  integer,
  invalid,
  quoted,
  type Repo,
  setting,
  texts,
  unknownName,
  type Values,
} from "../../core/mod.ts";
import { demand } from "../../gitea/capabilities.ts";
import { type BranchProtection, findBranch } from "../../gitea/git/branch.ts";
import {
  checksOfRule,
  listRules,
  type ProtectionRule,
  sameChecks,
} from "../../gitea/protection_rule.ts";
import { checkBranchExists } from "../branches/name.ts";

/** The key of each switch in a rule. */
const SWITCHES = {
  allowPush: "enable_push",
  blockOnChangesRequested: "block_on_rejected_reviews",
  blockOnReviewRequests: "block_on_official_review_requests",
  blockOnOutdated: "block_on_outdated_branch",
  dismissStaleApprovals: "dismiss_stale_approvals",
  requireSignedCommits: "require_signed_commits",
} as const;

const FLAGS = Object.keys(SWITCHES) as (keyof typeof SWITCHES)[];

export const ruleFlags = {
  approvals: integer("Approvals that a merge needs", { min: 0, max: 1000 }),
  requireCheck: texts("Add a check, or a glob, that must pass", { label: "name" }),
  removeCheck: texts("Stop requiring a check", { label: "name" }),
  allowPush: setting("Writers may push; off in a new rule. =false turns a switch off"),
  blockOnChangesRequested: setting("No merge while changes are requested"),
  blockOnReviewRequests: setting("No merge while a requested review is missing"),
  blockOnOutdated: setting("No merge while behind the base"),
  dismissStaleApprovals: setting("A push dismisses approvals"),
  requireSignedCommits: setting("Commits must be signed"),
  first: setting("Put the rule before all others"),
};

type RuleInput = Values<typeof ruleFlags>;

export function changesRule(input: RuleInput): boolean {
  const values: unknown[] = Object.keys(ruleFlags).map((key) => input[key as keyof RuleInput]);
  return values.flat().some((value) => value !== undefined);
}

/** The settings in which a rule is not yet as asked. */
export function ruleChanges(
  input: RuleInput,
  before: Partial<ProtectionRule> = {},
): Partial<ProtectionRule> {
  const [add, remove] = [input.requireCheck, input.removeCheck].map((some) =>
    some.map((name) => name.trim())
  );
  const both = add.find((name) => remove.includes(name));
  if (both) throw invalid(`${quoted(both)} is both required and removed`);
  // Gitea would store it, and then merge without that check.
  const malformed = add.find((name) => !compileGlob(name));
  if (malformed) {
    throw invalid(`The check ${quoted(malformed)} is a malformed glob: write a plain [ as \\[`);
  }
  const had = checksOfRule(before);
  const stranger = remove.find((name) => !had.includes(name));
  if (stranger) throw unknownName("required check", stranger, had);
  const checks = [...new Set([...had, ...add])].filter((name) => !remove.includes(name));
  const asked: [keyof ProtectionRule, unknown][] = [
    ["required_approvals", input.approvals],
    ...FLAGS.map((flag): [keyof ProtectionRule, unknown] => [SWITCHES[flag], input[flag]]),
  ];
  return {
    ...Object.fromEntries(
      asked.filter(([key, value]) => value !== undefined && value !== before[key]),
    ),
    // Gitea reads the second only beside the first.
    ...input.allowPush && before.enable_push_whitelist &&
      { enable_push: true, enable_push_whitelist: false },
    ...sameChecks(checks, had)
      ? {}
      : checks.length
      ? { enable_status_check: true, status_check_contexts: checks }
      : { enable_status_check: false },
  };
}

/** What anyone may see of a rule, and what else an admin sees of it. */
export function ruleData(rule: ProtectionRule | BranchProtection): Data {
  const checks = ifAny(checksOfRule(rule));
  const seen = { protected: true, approvals: rule.required_approvals, checks };
  if (!("rule_name" in rule)) return seen;
  const pushers = rule.enable_push_whitelist ? "an allowlist" : "writers";
  const blocks = FLAGS.filter((flag) => flag !== "allowPush")
    .map((flag) => [flagName(flag).replaceAll("-", "_"), ifSo(rule[SWITCHES[flag]])]);
  return {
    rule: rule.rule_name,
    ...seen,
    push: rule.enable_push ? pushers : "no one",
    ...Object.fromEntries(blocks),
  };
}

function isRuleGlob(name: string): boolean {
  return /[*?[{\\]/.test(name);
}

/** Whether one rule's glob covers all that another's does. Only a wildcard matches the filler. */
function covers(wide: string, narrow: string): boolean {
  const filler = "\0".repeat(64);
  const widest = narrow.replace(/\*{2,}/g, `${filler}/`.repeat(8) + filler).replaceAll("*", filler);
  return wide === narrow || Boolean(compileGlob(wide, "/")?.(widest.replaceAll("?", "\0")));
}

/** Gitea applies only the first rule that covers a branch, so these take some from a later glob. */
export async function exceptionsTo(repo: Repo, name: string): Promise<string[]> {
  if (!isRuleGlob(name)) return [];
  const names = (await listRules(repo)).map(({ rule_name }) => rule_name);
  return names.slice(0, names.indexOf(name)).filter((one) => covers(name, one))
    .map((one) => `The rule ${quoted(one)} comes first, and governs its own branches`);
}

/** The setting that puts a rule before all others. Gitea takes the priority 0 for none. */
export async function firstPlace(repo: Repo, name: string): Promise<Partial<ProtectionRule>> {
  const [[first]] = await Promise.all([listRules(repo), demand(repo.api, "rulePriority")]);
  return !first || first.rule_name === name ? {} : { priority: Math.min(first.priority!, 0) - 1 };
}

/**
 * The rule that governs a branch, or all the branches of a glob. `branch` is undefined for a glob,
 * and before a repository's first push.
 */
export async function ruleFor(
  repo: Repo,
  name: string,
  read: (name: string) => Promise<ProtectionRule | undefined>,
): Promise<{ rule: ProtectionRule | undefined; branch?: BranchProtection }> {
  if (isRuleGlob(name)) {
    return { rule: (await listRules(repo)).find(({ rule_name }) => covers(rule_name, name)) };
  }
  const [own, branch] = await Promise.all([read(name), findBranch(repo, name)]);
  if (!own) await checkBranchExists(repo, name);
  const covering = branch?.effective_branch_protection_name;
  return { rule: covering && covering !== name ? await read(covering) : own, branch };
}
