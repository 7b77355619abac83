import { command, integer, type Outcome, repoTarget, text } from "../../core/mod.ts";
import { checkVacant, cloning, fetchUpstream } from "../../domain/repos/cloning.ts";
import { getRepo } from "../../gitea/repo.ts";

export default command({
  summary: "Clone a repository",
  scope: "repo",
  action: "local_mutation",
  args: {
    target: repoTarget(),
    dir: text("By default its name", { label: "dir" }),
  },
  flags: { depth: integer("Only this many commits") },
  examples: ["repo clone acme/app"],
  async run({ dir, depth }, context): Promise<Outcome> {
    const found = await getRepo(context.repo);
    const folder = dir ?? found.name;
    checkVacant(context, folder);
    return cloning(context, found, { folder, depth }, (branch) => ({
      block: "clone",
      // tea adds a fork's parent as the remote `upstream`, and makes the branch track it.
      data: { dir: folder, branch, upstream: found.parent?.full_name },
      hints: [Boolean(found.parent) && fetchUpstream(folder)],
    }));
  },
});
