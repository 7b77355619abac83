import {
  type Command,
  command,
  field,
  type Fields,
  limit,
  type Reading,
  repoTarget,
  row,
  time,
  yesNo,
} from "../../core/mod.ts";
import { subjectOf } from "../../git/message.ts";
import { shortSha } from "../../git/object.ts";
import { type Branch, listBranches } from "../../gitea/git/branch.ts";

const branchFields = {
  name: field((branch) => branch.name),
  sha: field((branch: Branch) => branch.commit.id, shortSha),
  updated: time((branch) => branch.commit.timestamp),
  protected: yesNo((branch) => branch.protected),
  can_push: yesNo((branch) => branch.user_can_push),
  author: field(({ commit }) => commit.author.username || commit.author.name),
  subject: field((branch) => subjectOf(branch.commit.message)),
} satisfies Fields<Branch>;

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
