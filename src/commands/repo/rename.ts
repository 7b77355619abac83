import { command, type Outcome, required, word } from "../../core/mod.ts";
import { checkRepoName } from "../../domain/repos/cloning.ts";
import { setRepoState } from "../../domain/settings/repository.ts";

export default command({
  summary: "Rename a repository; the old name redirects",
  scope: "repo",
  action: "remote_mutation",
  args: { name: required(word("The new name, without the owner")) },
  examples: ["repo rename shop"],
  run({ name }, { repo }): Promise<Outcome> {
    checkRepoName(name);
    return setRepoState(repo, { name });
  },
});
