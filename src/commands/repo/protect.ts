import {
  again,
  type Answer,
  AxiError,
  branchFlag,
  command,
  compileGlob,
  type Data,
  ifVisible,
  invalid,
  type Outcome,
  plan,
  quoted,
  required,
  retarget,
  sameName,
  slot,
  toggle,
} from "../../core/mod.ts";
import {
  changesRule,
  exceptionsTo,
  firstPlace,
  ruleChanges,
  ruleData,
  ruleFlags,
  ruleFor,
} from "../../domain/settings/protection.ts";
import {
  deleteRule,
  findRule,
  type ProtectionRule,
  writeRule,
} from "../../gitea/protection_rule.ts";

export default command({
  summary: "Show, make or change a branch's protection",
  scope: "repo",
  action: "read",
  actions: ["read", "remote_mutation", "destructive"],
  actionFor: (input) =>
    input.delete ? "destructive" : changesRule(input) ? "remote_mutation" : "read",
  args: { branch: required(branchFlag("A branch, or a glob such as release/*")) },
  flags: { ...ruleFlags, delete: toggle("Delete the rule") },
  examples: ["repo protect main", 'repo protect main --approvals 1 --require-check "CI / *"'],
  async run(input, { repo, action }): Promise<Outcome> {
    const name = input.branch;
    const answer = (data: Data): Answer => ({ block: "protection", data });
    const showing = async (rule: ProtectionRule, status?: string): Promise<Answer> => ({
      ...answer({ ...ruleData(rule), status }),
      warnings: await exceptionsTo(repo, rule.rule_name),
    });
    if (action === "read") {
      const { rule, branch } = await ruleFor(
        repo,
        name,
        (one) => ifVisible(repo.api, "the whole rule", findRule(repo, one)),
      );
      if (rule) return await showing(rule);
      if (branch?.protected) return answer(ruleData(branch));
      // Without a branch to ask, only the rule's own route can tell.
      if (!branch) await findRule(repo, name);
      return {
        ...answer({ protected: false }),
        hints: [again(["--approvals", slot("n")], "to protect it")],
      };
    }
    if (input.delete && changesRule(input)) throw invalid("--delete takes no settings");
    const { rule: governing } = await ruleFor(repo, name, (one) => findRule(repo, one));
    // Gitea matches a rule to a branch in any letter case, but finds it only by its own spelling.
    const earlier = governing && !sameName(governing.rule_name, name) && governing.rule_name;
    const rule = earlier ? await findRule(repo, name) : governing;
    const spelt = rule?.rule_name ?? name;
    if (earlier && !input.first && !(input.delete && rule)) {
      throw new AxiError(
        "CONFLICT",
        `The rule ${quoted(earlier)} governs ${name}, and comes first`,
        [
          retarget(name, earlier, "for every branch that it covers"),
          ...input.delete
            ? []
            : [again(["--first"], "for a rule of its own, which inherits nothing")],
        ],
      );
    }
    if (input.delete) {
      if (!rule) throw new AxiError("NOT_FOUND", `There is no rule for ${quoted(name)}`);
      return plan([deleteRule(repo, spelt)], () => answer({ rule: spelt, status: "deleted" }));
    }
    // Gitea would store the rule, and then answer 500.
    if (!rule && !compileGlob(name)) throw invalid(`${quoted(name)} is a malformed glob`);
    const changes = {
      ...ruleChanges(input, rule),
      ...input.first && await firstPlace(repo, spelt),
    };
    if (rule && !Object.keys(changes).length) return await showing(rule, "unchanged");
    return plan(
      [writeRule(repo, spelt, Boolean(rule), changes)],
      ([after]) => showing(after, rule ? "updated" : "created"),
    );
  },
});
