import { command, limit, type Reading, repoTarget, row } from "../../core/mod.ts";
import { branchFields } from "../../domain/repos/branch_fields.ts";
import { listBranches } from "../../gitea/branch_list.ts";

export default command({
  summary: "List branches, last committed to first",
  scope: "repo",
  action: "read",
  args: { target: repoTarget() },
  flags: { limit: limit() },
  fields: branchFields,
  examples: ["repo branches --fields author"],
  async run({ limit }, { repo }): Promise<Reading> {
    const { items, total } = await listBranches(repo, limit);
    const guarded = items.some((branch) => branch.protected) ? ["protected"] as const : [];
    const rows = items.map((one) => row(branchFields, one, ["name", "sha", "updated", ...guarded]));
    return { block: "branches", rows, total };
  },
});
