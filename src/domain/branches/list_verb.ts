import { type Command, command, limit, type Reading, repoTarget, row } from "../../core/mod.ts";
import { listBranches } from "../../gitea/git/branch.ts";
import { branchFields } from "../repos/branch_fields.ts";

/** `branch list`, which is also `repo branches`. */
export const branchListVerb: Command = command({
  summary: "List branches, last committed to first",
  scope: "repo",
  action: "read",
  args: { target: repoTarget() },
  flags: { limit: limit() },
  fields: branchFields,
  examples: ["branch list --fields author"],
  async run({ limit }, { repo }): Promise<Reading> {
    const { items, total } = await listBranches(repo, limit);
    const guarded = items.some((branch) => branch.protected) ? ["protected"] as const : [];
    const rows = items.map((one) => row(branchFields, one, ["name", "sha", "updated", ...guarded]));
    return { block: "branches", rows, total, order: "last committed to first" };
  },
});
