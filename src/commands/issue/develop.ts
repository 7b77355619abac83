import {
  command,
  invalid,
  item,
  type Outcome,
  refFlag,
  toggle,
  unsupportedFlag,
} from "../../core/mod.ts";
import { creatingBranch } from "../../domain/branches/create.ts";
import { branchName, issueBranch } from "../../domain/branches/name.ts";
import { START_HELP } from "../../domain/commits/refs.ts";
import { namesOfRefs } from "../../gitea/git/refs.ts";
import { getIssue } from "../../gitea/items/issue.ts";

export default command({
  summary: "Create a branch for an issue",
  scope: "repo",
  action: "remote_mutation",
  actions: ["read", "remote_mutation"],
  actionFor: ({ list }) => list ? "read" : "remote_mutation",
  args: { number: item("issue") },
  flags: {
    name: branchName("By default the number and the title", { short: "n" }),
    base: refFlag(START_HELP, { short: "b" }),
    list: toggle("List the branches that start with its number"),
    checkout: unsupportedFlag(
      toggle("", { short: "c" }),
      "tea-axi cannot switch a checkout to a new branch",
      "Leave out --checkout, and then run git fetch and git switch <name>",
    ),
  },
  examples: ["issue develop 12", "issue develop 12 --name fix/login --base release/1.3"],
  async run({ number: { number }, name, base, list }, { repo }): Promise<Outcome> {
    if (list && (name ?? base)) throw invalid("--list goes with neither --name nor --base");
    const [issue, all] = await Promise.all([
      getIssue(repo, number),
      list ? namesOfRefs(repo, "heads") : [],
    ]);
    // An issue's `ref` would link the two, but Gitea then closes it by commits on that branch alone.
    if (!list) {
      return await creatingBranch(repo, name ?? issueBranch(issue), base, { anywhere: !base });
    }
    const ofIssue = new RegExp(`^${number}$|(^|/)${number}-`);
    const rows = all.filter((one) => ofIssue.test(one)).map((name) => ({ name }));
    return { block: "branches", rows, total: rows.length };
  },
});
