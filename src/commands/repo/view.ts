import { command, type Reading, repoTarget, row } from "../../core/mod.ts";
import { repoFields } from "../../domain/repos/fields.ts";
import { getRepo } from "../../gitea/repo.ts";

export default command({
  summary: "Show a repository",
  scope: "repo",
  action: "read",
  args: { target: repoTarget() },
  fields: repoFields,
  examples: ["repo view", "repo view acme/app -q .default_branch"],
  async run(_, { repo }): Promise<Reading> {
    const found = await getRepo(repo);
    const states = ["archived", "template", "mirror", "empty"] as const;
    const picks = [
      ...["full_name", "description", "default_branch", "visibility"] as const,
      ...states.filter((key) => found[key]),
      ...["parent", "language", "topics", "stars"] as const,
      ...found.forks_count ? ["forks"] as const : [],
      ...["open_issues", "open_prs", "permission", "url"] as const,
    ];
    return { block: "repo", data: row(repoFields, found, picks) };
  },
});
