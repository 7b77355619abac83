import { command, repoTarget } from "../../core/mod.ts";
import { setRepoState } from "../../domain/settings/repository.ts";

export default command({
  summary: "Make an archived repository writable again",
  scope: "repo",
  action: "remote_mutation",
  args: { target: repoTarget() },
  examples: ["repo unarchive"],
  run: (_, { repo }) => setRepoState(repo, { archived: false }),
});
