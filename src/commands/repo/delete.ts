import {
  again,
  AxiError,
  command,
  invalid,
  type Outcome,
  plan,
  repoTarget,
  required,
  sameName,
  toggle,
} from "../../core/mod.ts";
import { getRepo } from "../../gitea/repo.ts";
import { deleteRepo } from "../../gitea/repo_admin.ts";

export default command({
  summary: "Delete a repository for good",
  scope: "repo",
  action: "destructive",
  args: {
    target: required(
      repoTarget(),
      "Type the full name of the repository: repo delete <owner/name> --yes",
    ),
  },
  flags: { yes: toggle("Confirm it", { short: "y", aliases: ["confirm"] }) },
  examples: ["repo delete acme/old --yes"],
  async run({ yes }, { repo, dryRun }): Promise<Outcome> {
    const { full_name } = await getRepo(repo);
    if (!sameName(full_name, repo.fullName)) {
      throw new AxiError(
        "CONFLICT",
        `${repo.fullName} is now ${full_name}: to delete that, type its name`,
      );
    }
    if (!yes && !dryRun) {
      throw invalid(
        `Deleting ${full_name} takes its code, issues and PRs for good, and needs --yes`,
        again(["--yes"], "if that is meant"),
      );
    }
    return plan(
      [deleteRepo(repo)],
      () => ({ block: "repo", data: { full_name, status: "deleted" } }),
    );
  },
});
