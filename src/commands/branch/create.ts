import { command, refFlag, required } from "../../core/mod.ts";
import { creatingBranch } from "../../domain/branches/create.ts";
import { branchName } from "../../domain/branches/name.ts";
import { START_HELP } from "../../domain/commits/refs.ts";

export default command({
  summary: "Create a branch",
  scope: "repo",
  action: "remote_mutation",
  args: { name: required(branchName("Its name")) },
  flags: { from: refFlag(START_HELP) },
  examples: ["branch create release/1.3 --from v1.3.0"],
  run: ({ name, from }, { repo }) => creatingBranch(repo, name, from),
});
