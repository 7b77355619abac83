import { again, command, type Reading, slot } from "../../core/mod.ts";
import { checkFields, hasFailed } from "../../domain/checks/check.ts";
import { signOfCi } from "../../domain/checks/ci_sign.ts";
import { checkFlags, reportChecks } from "../../domain/checks/report.ts";
import { standingChecks } from "../../domain/checks/standing.ts";
import { sightChecks, watchCommit } from "../../domain/checks/watch.ts";
import { currentCommit } from "../../domain/commits/current.ts";
import { commitArg } from "../../domain/commits/refs.ts";
import { commitSha } from "../../gitea/git/commit.ts";
import { getRepo } from "../../gitea/repo.ts";

export default command({
  summary: "Show the checks of any ref",
  scope: "repo",
  action: "read",
  args: { ref: commitArg("Branch, tag, sha or URL; by default the current branch") },
  flags: checkFlags,
  fields: checkFields,
  examples: ["commit checks main", "commit checks v1.3.0 --watch --log-failed"],
  async run({ ref, ...flags }, context): Promise<Reading> {
    const { repo } = context;
    const watches = flags.watch || flags.failFast;
    const [{ sha, warnings }, about] = await Promise.all([
      ref
        ? commitSha(repo, ref.label).then((sha) => ({ sha, warnings: [] }))
        : currentCommit(context, again([slot("ref")], "for another ref")),
      watches ? getRepo(repo) : undefined,
    ]);
    const sign = async (): Promise<string | undefined> =>
      await signOfCi(repo, sha, await getRepo(repo));
    const { checks, unchecked } = about
      ? await watchCommit(context, async () => {
        const seen = sightChecks(await standingChecks(repo, sha));
        const isOver = flags.failFast && seen.checks.some(hasFailed);
        return { ...seen, isOver, pushedAt: Date.parse(about.updated_at), sign };
      })
      : await standingChecks(repo, sha).then(async (checks) => (
        { checks, unchecked: checks.length ? undefined : await sign() }
      ));
    const none = "0 passed, 0 failed — this commit has no CI checks configured";
    return await reportChecks(context, { sha, checks, unchecked, none, warnings }, flags);
  },
});
