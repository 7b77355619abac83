import { again, command, limit, type Reading, required } from "../../core/mod.ts";
import { commitDiffFlags, shownDiff, wantsDiff } from "../../domain/commits/diff_flags.ts";
import { changeRow, divergence, rangeArg } from "../../domain/commits/range.ts";
import { startSha } from "../../domain/commits/refs.ts";
import { DiffFilter } from "../../domain/pulls/diff_filter.ts";
import { excludedPart } from "../../domain/pulls/diff_text.ts";
import { changesBetween, diffBetween } from "../../domain/repos/commit_diff.ts";
import { commitRow } from "../../domain/repos/commit_fields.ts";

export default command({
  summary: "Show what one ref adds to another",
  scope: "repo",
  action: "read",
  args: { range: required(rangeArg) },
  flags: { ...commitDiffFlags, limit: limit() },
  examples: ["commit compare v1.2.0...main", "commit compare main...fix --diff"],
  async run({ range, file, exclude, limit, ...flags }, context): Promise<Reading> {
    const diff = wantsDiff(flags);
    const { repo } = context;
    const filter = new DiffFilter(file, exclude);
    const [base, head] = await Promise.all(range.map((ref) => startSha(repo, ref)));
    const { start, items, ahead, behind } = await divergence(repo, base, head, limit);
    const { files, excluded } = filter.divide(await changesBetween(repo, start, head));
    const { data, hints } = diff
      ? shownDiff({ files: await diffBetween(repo, start, head, files), excluded }, filter, context)
      : { data: { files: files.map(changeRow), ...excludedPart(excluded) }, hints: [] };
    return {
      block: "compare",
      data: { ahead, behind, commits: items.map(commitRow), ...data },
      hints: [
        limit > 0 && ahead > items.length && again(["--full"], `for all ${ahead} commits`),
        ...hints,
      ],
    };
  },
});
