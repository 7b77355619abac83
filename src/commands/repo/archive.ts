import { command, repoTarget } from "../../core/mod.ts";
import { setRepoState } from "../../domain/settings/repository.ts";

export default command({
  summary: "Make a repository read-only",
  scope: "repo",
  action: "remote_mutation",
  args: { target: repoTarget() },
  examples: ["repo archive"],
  run: (_, { repo }) => setRepoState(repo, { archived: true }),
});
