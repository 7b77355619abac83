import {
  type Answer,
  command,
  type Data,
  type Outcome,
  plan,
  repoTarget,
  row,
  toggle,
  word,
} from "../../core/mod.ts";
import {
  checkRepoName,
  checkVacant,
  cloneStandIn,
  cloning,
  fetchUpstream,
} from "../../domain/repos/cloning.ts";
import { repoFields } from "../../domain/repos/fields.ts";
import { getRepo, type Repository } from "../../gitea/repo.ts";
import { forkRepo } from "../../gitea/repo_admin.ts";

export default command({
  summary: "Fork a repository",
  scope: "repo",
  action: "remote_mutation",
  args: { target: repoTarget() },
  flags: {
    org: word("Into this organisation"),
    forkName: word("The fork's name", { aliases: ["name"] }),
    clone: toggle("Clone the fork here"),
  },
  examples: ["repo fork acme/app --clone"],
  run({ org, forkName, clone }, context): Outcome {
    const { repo, api } = context;
    const folder = forkName ?? repo.name;
    checkRepoName(folder);
    if (clone) checkVacant(context, folder);
    const finish = (fork: Repository, also: Data = {}): Outcome | Promise<Outcome> => {
      const answer = (dir?: string): Answer => ({
        block: "repo",
        data: row(repoFields, fork, ["full_name", "clone_url"], { also: { ...also, dir } }),
        hints: [dir !== undefined && fetchUpstream(dir)],
      });
      return clone ? cloning(context, fork, { folder }, () => answer(folder)) : answer();
    };
    const standIn = clone ? cloneStandIn(api, org, folder) : undefined;
    return plan(
      [{ ...forkRepo(repo, org, forkName), standIn }],
      ([fork]) => finish(fork),
      async (error) => {
        // An owner has at most one fork of a repository, and only the refusal names it.
        const said = error.failure?.said ?? "";
        const [, owner, name] = /already forked.*fork path: ([\w.-]+)\/([\w.-]+)/.exec(said) ?? [];
        if (!owner || (forkName && forkName.toLowerCase() !== name.toLowerCase())) throw error;
        return finish(await getRepo(api.repo(owner, name)), { already: true });
      },
    );
  },
});
