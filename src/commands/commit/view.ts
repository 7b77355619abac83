import { command, fetched, type Fields, type Reading, required, row } from "../../core/mod.ts";
import { tally } from "../../domain/checks/check.ts";
import { standingChecks } from "../../domain/checks/standing.ts";
import { commitDiffFlags, shownDiff, wantsDiff } from "../../domain/commits/diff_flags.ts";
import { commitArg, pullOfCommit } from "../../domain/commits/refs.ts";
import { DiffFilter } from "../../domain/pulls/diff_filter.ts";
import { excludedPart, fileRows } from "../../domain/pulls/diff_text.ts";
import { commitFields } from "../../domain/repos/commit_fields.ts";
import type { FileDiff } from "../../git/diff.ts";
import { type Commit, getCommit } from "../../gitea/git/commit.ts";
import { readCommitDiff } from "../../gitea/pulls/pull_diff.ts";

const fields = {
  ...commitFields,
  checks: fetched(
    async ({ sha }: Commit, repo) => tally(await standingChecks(repo, sha)),
    ({ state }) => state,
  ),
  pr: fetched(({ sha }: Commit, repo) => pullOfCommit(repo, sha)),
  files: fetched(async ({ sha, filter }: Commit & { filter: DiffFilter }, repo) =>
    fileRows(filter.divide(await readCommitDiff(repo, sha, () => false)).files)
  ),
} satisfies Fields<Commit & { filter: DiffFilter }>;

export default command({
  summary: "Show a commit",
  scope: "repo",
  action: "read",
  args: { ref: required(commitArg("Branch, tag, sha or URL")) },
  flags: commitDiffFlags,
  fields,
  examples: ["commit view 1a2b3c4", "commit view main --diff --file src"],
  async run({ ref, file, exclude, ...flags }, context): Promise<Reading> {
    const diff = wantsDiff(flags);
    const { repo } = context;
    const filter = new DiffFilter(file, exclude);
    const commit = await getCommit(repo, ref.label);
    const picks: (keyof typeof fields)[] = ["sha", "message", "author", "date", "checks", "pr"];
    const keeps = (one: FileDiff): boolean => diff && filter.shows(one);
    const all = diff || exclude.length ? await readCommitDiff(repo, commit.sha, keeps) : undefined;
    if (!diff) picks.push("files");
    const { data: also, hints } = all && diff
      ? shownDiff(filter.divide(all), filter, context)
      : { data: all && excludedPart(filter.divide(all).excluded), hints: [] };
    const data = row(fields, { ...commit, filter }, picks, { repo, also, isView: true });
    return { block: "commit", data, hints };
  },
});
