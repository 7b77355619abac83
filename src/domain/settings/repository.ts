import { differences, type Plan, plan, type Repo, row, updated } from "../../core/mod.ts";
import { getRepo } from "../../gitea/repo.ts";
import { editRepo } from "../../gitea/repo_admin.ts";
import { repoFields } from "../repos/fields.ts";

/** Archives, unarchives or renames a repository. A repeat changes nothing. */
export async function setRepoState(
  repo: Repo,
  wanted: { archived: boolean } | { name: string },
): Promise<Plan> {
  const before = await getRepo(repo);
  const isSo = !differences(before, wanted).length;
  return plan([isSo ? undefined : editRepo(repo, wanted, updated(wanted))], ([after = before]) => ({
    block: "repo",
    data: row(repoFields, after, ["full_name", "name" in wanted ? "url" : "archived"], {
      also: { message: isSo ? "Already so" : undefined },
    }),
  }));
}
