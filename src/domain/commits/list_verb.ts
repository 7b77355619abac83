import { type Command, command, limit, type Reading, refFlag, repoTarget } from "../../core/mod.ts";
import { commitSha, listCommits } from "../../gitea/git/commit.ts";
import { commitFields, commitRow, historyFlags } from "../repos/commit_fields.ts";

/** `commit list`, which is also `repo commits`. */
export const commitListVerb: Command = command({
  summary: "List commits, newest first",
  scope: "repo",
  action: "read",
  args: { target: repoTarget() },
  flags: {
    ...historyFlags,
    not: refFlag("Leave out what this ref has"),
    limit: limit(),
  },
  fields: commitFields,
  examples: ["commit list --path src/main.ts --since 7d", "commit list --not v1.3.0"],
  async run({ limit, ...history }, { repo }): Promise<Reading> {
    // Gitea answers an unknown `not` with an empty 500.
    const not = history.not && await commitSha(repo, history.not);
    const { items, total } = await listCommits(repo, { ...history, not }, limit);
    return { block: "commits", rows: items.map(commitRow), total };
  },
});
