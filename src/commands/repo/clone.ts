import {
  command,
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
import { getRepo } from "../../gitea/repo.ts";

/** The depth that Git's own flags give, which gh takes after `--`. tea passes no other on. */
function depthIn(flags: readonly string[]): number | undefined {
  const rest = flags.filter((flag) => !/^(-q|--quiet)$/.test(flag)).join(" ");
  const depth = /^--depth[= ](\S+)$/.exec(rest)?.[1];
  if (depth) return wholeNumber(depth, "--depth");
  if (rest) throw invalid(`Of Git's flags, tea takes only --depth, not ${quoted(rest)}`);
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
    const depth = depthIn([...dir ? [] : input.dir ? [input.dir] : [], ...input.git]) ??
      input.depth;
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
