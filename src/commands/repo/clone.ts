import {
  command,
  fixWith,
  type Hint,
  integer,
  invalid,
  type Outcome,
  quoted,
  repoTarget,
  text,
  texts,
  wholeNumber,
} from "../../core/mod.ts";
import { checkVacant, cloning, fetchUpstream } from "../../domain/repos/cloning.ts";
import { getRepo, type Repository } from "../../gitea/repo.ts";

/** Git's flags that only quieten it or make the clone smaller. A clone without them serves too. */
const NEEDLESS = /^(-q|--quiet|--progress|--single-branch|--no-tags|--filter=.*)$/;

/** The depth that Git's own flags give, which gh takes after `--`. tea passes no other on. */
function depthIn(flags: string[], { default_branch }: Repository, byGit: Hint): number | undefined {
  const given = flags.filter((flag) => !NEEDLESS.test(flag))
    .flatMap((flag) => flag.split(/(?<=^--\w+)=/));
  let depth: number | undefined;
  while (given.length) {
    const [name, value = ""] = given.splice(0, 2);
    if (name === "--depth") depth = wholeNumber(value, name);
    else if (!/^(-b|--branch)$/.test(name) || value !== default_branch) {
      throw invalid(`Of Git's flags, tea takes only --depth, not ${quoted(name)}`, byGit);
    }
  }
  return depth;
}

export default command({
  summary: "Clone a repository",
  scope: "repo",
  action: "local_mutation",
  args: {
    target: repoTarget(),
    dir: text("By default its name", { label: "dir" }),
    git: texts("Git's --depth, after --", { hidden: true }),
  },
  flags: { depth: integer("Only this many commits") },
  examples: ["repo clone acme/app"],
  async run(input, context): Promise<Outcome> {
    const dir = input.dir?.startsWith("-") ? undefined : input.dir;
    const flags = [...dir || !input.dir ? [] : [input.dir], ...input.git];
    const found = await getRepo(context.repo);
    const folder = dir ?? found.name;
    const url = `${context.api.login.url}/${found.full_name}.git`;
    const depth = depthIn(flags, found, fixWith("git", ["clone", ...flags, "--", url, folder])) ??
      input.depth;
    checkVacant(context, folder);
    return cloning(context, found, { folder, depth }, (branch) => ({
      block: "clone",
      // tea adds a fork's parent as the remote `upstream`, and makes the branch track it.
      data: { dir: folder, branch, upstream: found.parent?.full_name },
      hints: [Boolean(found.parent) && fetchUpstream(folder)],
    }));
  },
});
