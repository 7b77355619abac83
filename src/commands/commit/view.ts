import {
  command,
  fetched,
  type Fields,
  prefetch,
  type Reading,
  required,
  row,
} from "../../core/mod.ts";
import { commitChecks, tally } from "../../domain/checks/check.ts";
import { commitDiffFlags, shownDiff } from "../../domain/commits/diff_flags.ts";
import { commitArg, pullOfCommit } from "../../domain/commits/refs.ts";
import { DiffFilter } from "../../domain/pulls/diff_filter.ts";
import { fileRows } from "../../domain/pulls/diff_text.ts";
import { commitFields } from "../../domain/repos/commit_fields.ts";
import { type Commit, getCommit } from "../../gitea/commit.ts";
import { readCommitDiff } from "../../gitea/pull_diff.ts";

const fields = {
  ...commitFields,
  checks: fetched(
    async ({ sha }: Commit, repo) => tally(await commitChecks(repo, sha)),
    ({ state }) => state,
  ),
  pr: fetched(({ sha }: Commit, repo) => pullOfCommit(repo, sha)),
} satisfies Fields<Commit>;

export default command({
  summary: "Show a commit",
  scope: "repo",
  action: "read",
  args: { ref: required(commitArg("Branch, tag, sha or URL")) },
  flags: commitDiffFlags,
  fields,
  examples: ["commit view 1a2b3c4", "commit view main --diff --file src"],
  async run({ ref: { ref }, diff, file, exclude }, context): Promise<Reading> {
    const { repo } = context;
    const filter = new DiffFilter(file, exclude);
    const commit = await getCommit(repo, ref);
    const picks = ["sha", "message", "author", "date", "checks", "pr"] as const;
    const showing = context.showing(picks);
    if (showing.has("checks")) prefetch(commitChecks(repo, commit.sha));
    if (showing.has("pr")) prefetch(pullOfCommit(repo, commit.sha));
    const chosen = filter.divide(
      await readCommitDiff(repo, commit.sha, (one) => diff && filter.shows(one)),
    );
    const { data, hints } = diff
      ? shownDiff(chosen, filter, context)
      : { data: { files: fileRows(chosen.files) }, hints: [] };
    return {
      block: "commit",
      data: row(fields, commit, picks, { repo, also: data, isView: true }),
      hints,
    };
  },
});
