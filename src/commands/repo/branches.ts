import {
  aka,
  at,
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

interface Branch {
  name: string;
  protected: boolean;
  user_can_push: boolean;
  commit: {
    id: string;
    message: string;
    timestamp: string;
    author: { name: string; username: string };
  };
}

const branchFields = {
  name: field((branch) => branch.name),
  sha: aka(field((branch: Branch) => branch.commit.id, shortSha), "oid"),
  updated: time((branch) => branch.commit.timestamp),
  protected: yesNo((branch) => branch.protected),
  can_push: yesNo((branch) => branch.user_can_push),
  author: field(({ commit }) => commit.author.username || commit.author.name),
  subject: field((branch) => subjectOf(branch.commit.message)),
} satisfies Fields<Branch>;

export default command({
  summary: "List branches, last committed to first",
  scope: "repo",
  action: "read",
  args: { target: repoTarget() },
  flags: { limit: limit() },
  fields: branchFields,
  examples: ["repo branches --fields author"],
  async run({ limit }, { repo }): Promise<Reading> {
    const { items, total } = await repo.list<Branch>(at`branches`, { limit });
    const guarded = items.some((branch) => branch.protected) ? ["protected"] as const : [];
    const rows = items.map((one) => row(branchFields, one, ["name", "sha", "updated", ...guarded]));
    return { block: "branches", rows, total };
  },
});
