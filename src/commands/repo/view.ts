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
    const unusual = (["archived", "template", "mirror", "empty"] as const).filter((key) =>
      found[key]
    );
    return {
      block: "repo",
      data: row(repoFields, found, [
        "full_name",
        "description",
        "default_branch",
        "visibility",
        ...unusual,
        "parent",
        "language",
        "topics",
        "stars",
        ...found.forks_count ? ["forks"] as const : [],
        "open_issues",
        "open_prs",
        "permission",
        "url",
      ]),
    };
  },
});
