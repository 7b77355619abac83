import {
  AxiError,
  hint,
  ifVisible,
  integer,
  invalid,
  isList,
  isRecord,
  note,
  type Outcome,
  own,
  plan,
  quoted,
  type Repo,
  sameName,
  setting,
  slot,
  unlessForbidden,
} from "../../../core/mod.ts";
import { ruleFor } from "../../../domain/settings/protection.ts";
import type { BranchProtection } from "../../../gitea/git/branch.ts";
import {
  checksOfRule,
  deleteRule,
  findRule,
  listRules,
  type ProtectionRule,
  writeRule,
} from "../../../gitea/protection_rule.ts";
import { asDocument, orNotFound, type RestCall, type Routes, type Wire } from "./route.ts";
import { inputOf, namesIn, textValue } from "./writing.ts";

// GitHub's branch protection, read from and written to the one rule that Gitea has for a branch.

const unsupported = (what: string): AxiError =>
  new AxiError("NOT_SUPPORTED", `The server's protection rules have no ${what}`, [
    hint(["repo", "protect", slot("branch")], "for what they have"),
  ]);

/** Checks alone bar pushes too, so with them that says nothing about reviews. */
function needsReviews(rule: ProtectionRule): boolean {
  return rule.required_approvals > 0 ||
    !rule.enable_push && (rule.block_on_rejected_reviews || !checksOfRule(rule).length);
}

function restRule(rule: ProtectionRule): Record<string, Wire | undefined> {
  const contexts = checksOfRule(rule);
  const strict = rule.block_on_outdated_branch;
  const enabled = (value?: boolean): Wire => ({ enabled: Boolean(value) });
  return {
    required_status_checks: contexts.length || strict
      ? { strict, contexts, checks: contexts.map((context) => ({ context, app_id: null })) }
      : undefined,
    required_pull_request_reviews: !needsReviews(rule) ? undefined : {
      dismiss_stale_reviews: rule.dismiss_stale_approvals,
      require_code_owner_reviews: rule.block_on_codeowner_reviews ?? false,
      require_last_push_approval: false,
      required_approving_review_count: rule.required_approvals,
    },
    required_signatures: enabled(rule.require_signed_commits),
    enforce_admins: enabled(rule.block_admin_merge_override),
    allow_force_pushes: enabled(rule.enable_force_push),
    ...Object.fromEntries(LACKING.map((key) => [key, enabled()])),
  };
}

/** GitHub's switches that are always off here. */
const LACKING = [
  ...["required_linear_history", "allow_deletions", "block_creations"],
  ...["required_conversation_resolution", "lock_branch", "allow_fork_syncing"],
];

async function governingRule(
  { repo, parts }: Pick<RestCall, "repo" | "parts">,
): Promise<ProtectionRule | undefined> {
  return (await ruleFor(repo, parts[0], (name) => findRule(repo, name))).rule;
}

/** A branch's rule as GraphQL has it. */
export async function ruleNode(repo: Repo, branch: string): Promise<Wire | null> {
  const rule = await governingRule({ repo, parts: [branch] });
  if (!rule) return null;
  const checks = checksOfRule(rule);
  return {
    pattern: rule.rule_name,
    requiresStatusChecks: checks.length > 0,
    requiresStrictStatusChecks: rule.block_on_outdated_branch,
    requiredStatusCheckContexts: checks,
    requiredStatusChecks: checks.map((context) => ({ context, app: null })),
    requiresApprovingReviews: needsReviews(rule),
    requiredApprovingReviewCount: needsReviews(rule) ? rule.required_approvals : null,
  };
}

/** The rule that a write may change: a glob's would change other branches too. */
async function ownRule(call: RestCall): Promise<ProtectionRule | undefined> {
  const [rule, [branch]] = [await governingRule(call), call.parts];
  if (!rule || sameName(rule.rule_name, branch)) return rule;
  throw new AxiError("CONFLICT", `The rule ${quoted(rule.rule_name)} governs ${branch}`, [
    hint(["repo", "protect", rule.rule_name], "for every branch that it covers"),
  ]);
}

function partOf(rule: ProtectionRule, path: string): Wire | undefined {
  return path.split("/").filter(Boolean)
    .reduce<Wire | undefined>((above, key) => own(above, key) as Wire, restRule(rule));
}

async function restProtection(call: RestCall): Promise<unknown> {
  const part = partOf(orNotFound(await governingRule(call), "Branch not protected"), call.parts[1]);
  return orNotFound(part, `The protection of ${call.parts[0]} has no ${call.parts[1]}`);
}

/** The same rule in the form of GitHub's rulesets. A branch shows only a part of it. */
function rulesetRules(rule: ProtectionRule | BranchProtection): Wire[] {
  const whole = "rule_name" in rule ? rule : undefined;
  const checks = checksOfRule(rule).map((context) => ({ context }));
  const rules = {
    deletion: true,
    non_fast_forward: whole && !whole.enable_force_push,
    required_signatures: whole?.require_signed_commits,
    pull_request: (whole ? needsReviews(whole) : rule.required_approvals > 0) && {
      required_approving_review_count: rule.required_approvals,
      dismiss_stale_reviews_on_push: whole?.dismiss_stale_approvals,
      require_code_owner_review: whole && Boolean(whole.block_on_codeowner_reviews),
      ...{ require_last_push_approval: false, required_review_thread_resolution: false },
    },
    required_status_checks: (checks.length > 0 || whole?.block_on_outdated_branch) && {
      required_status_checks: checks,
      strict_required_status_checks_policy: whole?.block_on_outdated_branch,
    },
  };
  return Object.entries(rules).filter(([, isOn]) => isOn)
    .map(([type, parameters]) => parameters === true ? { type } : { type, parameters });
}

async function rulesOfBranch({ repo, parts: [name] }: RestCall): Promise<Wire[]> {
  const read = (one: string): Promise<ProtectionRule | undefined> =>
    unlessForbidden(findRule(repo, one), undefined);
  const { rule, branch } = await ruleFor(repo, name, read);
  if (!rule && !branch?.protected) return [];
  if (!rule) repo.api.warn("Only an admin sees more of a rule than its approvals and its checks");
  const source = { ruleset_source_type: "Repository", ruleset_source: repo.fullName };
  return rulesetRules(rule ?? branch!).map((one) => (
    { ...one, ...source, ruleset_id: rule?.rule_name }
  ));
}

/** Gitea's rules have no ids, so a rule's name stands for one. */
function ruleset({ repo }: RestCall, rule: ProtectionRule): Wire {
  return {
    ...{ id: rule.rule_name, name: rule.rule_name, target: "branch", enforcement: "active" },
    ...{ source_type: "Repository", source: repo.fullName },
    conditions: { ref_name: { include: [`refs/heads/${rule.rule_name}`], exclude: [] } },
    rules: rulesetRules(rule),
  };
}

/** A part of the body that GitHub wants in every call, if only as null. */
function section(body: Wire, key: string): Wire | null {
  if (body[key] === null || isRecord(body[key])) return body[key] as Wire | null;
  throw invalid(`${key} must be an object or null`, note("Give the body as JSON, with --input"));
}

const RULE_VALUES = {
  strict: setting(""),
  enforce_admins: setting(""),
  allow_force_pushes: setting(""),
  dismiss_stale_reviews: setting(""),
  required_approving_review_count: integer("", { min: 0, max: 6 }),
};

/** Replaces a branch's protection. With `only`, just those of the rule's settings are sent. */
async function protecting(call: RestCall, only?: RegExp): Promise<Outcome> {
  const { repo, body, context, parts: [branch] } = call;
  const checks = section(body, "required_status_checks");
  const reviews = section(body, "required_pull_request_reviews");
  const restrictions = section(body, "restrictions");
  const { contexts: _, checks: listed, ...rest } = { ...checks, ...reviews } as Wire;
  const asked = {
    ...rest,
    restrictions,
    ...Object.fromEntries(LACKING.map((key) => [key, body[key]])),
  };
  const [lacking] = Object.entries(asked).find(([key, value]) => value && !(key in RULE_VALUES)) ??
    [];
  if (lacking) throw unsupported(lacking);
  const given = Object.keys(RULE_VALUES).map((
    key,
  ) => [key, textValue(rest[key] ?? body[key] ?? undefined, key)]);
  const values = await inputOf(RULE_VALUES, Object.fromEntries(given), context);
  const contexts = isList(listed)
    ? listed.map((one) => (one as Wire)?.context ?? null)
    : checks?.contexts;
  const names = [...new Set(namesIn({ contexts }, "contexts"))];
  // Gitea would let a push go past the checks.
  const takesPushes = !reviews && !names.length;
  if (values.allow_force_pushes && !takesPushes) {
    throw unsupported("force pushes beside required reviews or checks");
  }
  if (!only && !takesPushes && !values.enforce_admins) {
    repo.api.warn("The rule bars an admin's direct push too. An admin can still merge past it");
  }
  if (names.some((name) => !/[)*]$/.test(name))) {
    repo.api.warn('A job of Actions reports as "CI / test (push)": require it as "* / test (*)"');
  }
  const before = await ownRule(call);
  const settings = {
    enable_push: takesPushes,
    enable_push_whitelist: false,
    enable_status_check: names.length > 0,
    ...names.length > 0 && { status_check_contexts: names },
    block_on_outdated_branch: Boolean(values.strict),
    required_approvals: reviews ? values.required_approving_review_count ?? 1 : 0,
    block_on_rejected_reviews: Boolean(reviews),
    dismiss_stale_approvals: Boolean(values.dismiss_stale_reviews),
    // Not every server has these two, so they are sent only where they are, or were, on.
    ...(values.allow_force_pushes || before?.enable_force_push) &&
      { enable_force_push: Boolean(values.allow_force_pushes) },
    ...(values.enforce_admins || before?.block_admin_merge_override) &&
      { block_admin_merge_override: Boolean(values.enforce_admins) },
  };
  const sent = Object.entries(settings).filter(([key]) => only?.test(key) ?? true);
  return plan(
    [writeRule(repo, branch, Boolean(before), Object.fromEntries(sent))],
    ([after]) => asDocument(partOf(after, call.parts[1] ?? "") ?? null),
  );
}

/** The parts that have a route of their own, each with its settings. */
const PARTS: Readonly<Record<string, RegExp>> = {
  required_status_checks: /status_check|outdated/,
  required_pull_request_reviews: /approvals/,
};

/** Changes some keys of one part, and leaves the rest of the rule as it is. */
async function protectingPart(
  call: RestCall,
  change = (_now: Wire): Wire => call.body,
): Promise<Outcome> {
  const [branch, [part]] = [call.parts[0], call.parts[1].split("/")];
  const only = own(PARTS, part);
  if (!only) throw unsupported(`${part} to edit`);
  await ownRule(call);
  const { checks: _, ...now } = await restProtection({ ...call, parts: [branch, part] }) as Wire;
  const none = { required_status_checks: null, required_pull_request_reviews: null };
  const body = { ...none, restrictions: null, [part]: { ...now, ...change(now) } };
  return await protecting({ ...call, body }, only);
}

const RULE_KEYS =
  "required_status_checks required_pull_request_reviews restrictions enforce_admins allow_force_pushes";

const PART_KEYS =
  "strict contexts checks dismiss_stale_reviews required_approving_review_count require_code_owner_reviews";

export const PROTECTION_ROUTES: Routes = {
  "GET branches/{path}/protection(/{path})?": restProtection,
  [`PUT branches/{path}/protection ${RULE_KEYS} ${LACKING.join(" ")}`]: protecting,
  [`PATCH branches/{path}/protection/{part} ${PART_KEYS}`]: protectingPart,
  "POST branches/{path}/protection/required_status_checks/contexts contexts": (call) =>
    protectingPart(
      { ...call, parts: [call.parts[0], "required_status_checks/contexts"] },
      (now) => ({ contexts: [now, call.body].flatMap((one) => namesIn(one, "contexts") ?? []) }),
    ),
  "DELETE branches/{path}/protection": async (call) => {
    const { rule_name } = orNotFound(await ownRule(call), "Branch not protected");
    return plan([deleteRule(call.repo, rule_name)], () => asDocument(null));
  },
  "GET rules/branches/{path}": rulesOfBranch,
  "GET rulesets includes_parents": async (call) => {
    const rules = await ifVisible(call.repo.api, "the protection rules", listRules(call.repo));
    return (await call.paged(rules ?? [])).map((rule) => ruleset(call, rule));
  },
  "GET rulesets/{path} includes_parents": async (call) => {
    const rule = await findRule(call.repo, call.parts[0]);
    return ruleset(call, orNotFound(rule, `No protection rule is called ${quoted(call.parts[0])}`));
  },
  "DELETE rulesets/{path}": ({ repo, parts: [name] }) =>
    plan([deleteRule(repo, name)], () => asDocument(null)),
  "* (rulesets|rules)(/{path})?":
    "The server has no rulesets to write. Use `tea-axi repo protect`, or PUT a branch's protection",
  "* branches/{path}/protection/{path}":
    "The server's protection rules are of another form. PUT the whole protection, or use `tea-axi repo protect`",
};
