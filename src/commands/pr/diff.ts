import {
  command,
  type Data,
  type Entity,
  invalid,
  pullTarget,
  type Reading,
  shown,
  textOf,
  texts,
  toggle,
} from "../../core/mod.ts";
import { shownDiff } from "../../domain/commits/diff_flags.ts";
import { type ChosenDiff, DiffFilter, diffFilterFlags } from "../../domain/pulls/diff_filter.ts";
import { searchDiff } from "../../domain/pulls/diff_search.ts";
import { excludedPart, fileRows, onePerPath } from "../../domain/pulls/diff_text.ts";
import { diffSinceReview } from "../../domain/reviews/since_review.ts";
import { pullNumber } from "../../domain/targets/pull.ts";
import type { FileDiff } from "../../git/diff.ts";
import { readDiff, readPullAs } from "../../gitea/pulls/pull_diff.ts";
import { patternNote } from "../../logs/search.ts";

export default command({
  summary: "Show a PR's diff",
  scope: "repo",
  action: "read",
  args: { number: pullTarget() },
  flags: {
    ...diffFilterFlags,
    sinceReview: toggle("Only what changed since my last review"),
    grep: texts("Only the lines that hold this text, or a|b, and two on each side"),
    stat: toggle("Only each file's counts"),
    nameOnly: toggle("Only the paths"),
    lineNumbers: toggle("Number the lines for --inline"),
    patch: toggle("Only Git's own bytes, for git apply"),
  },
  examples: [
    "pr diff 42 --stat",
    "pr diff 42 --file 'src/*.ts' --line-numbers",
    "pr diff 42 --since-review --exclude '*.snap'",
  ],
  async run(
    { number: target, file, exclude, sinceReview, grep, ...form },
    context,
  ): Promise<Reading> {
    const { stat, nameOnly, patch } = form;
    const lineNumbers = form.lineNumbers || grep.length > 0;
    if (grep.length && (stat || nameOnly || patch)) {
      throw invalid("--grep shows lines, so it takes no --stat, --name-only or --patch");
    }
    if (Object.values(form).filter(Boolean).length > 1) {
      throw invalid("Give only one of --stat, --name-only, --line-numbers and --patch");
    }
    if (patch && sinceReview) {
      throw invalid("The server has no patch between two commits: give --patch or --since-review");
    }
    const { repo } = context;
    const filter = new DiffFilter(file, exclude);
    const number = await pullNumber(context, target);
    if (patch) {
      const bytes = filter.patch(await readPullAs(repo, number, "diff", true));
      return { verbatim: textOf(bytes), bytes, about: { number } };
    }

    const keeps = (one: FileDiff): boolean => !stat && !nameOnly && filter.shows(one);
    const { files, excluded, about, warnings }: ChosenDiff = sinceReview
      ? await diffSinceReview(repo, number, filter, lineNumbers)
      : filter.divide(await readDiff(repo, number, keeps, lineNumbers));
    const answer = (data: Data): Entity => (
      { block: "pr_diff", data: { number, ...about, ...data, ...excludedPart(excluded) }, warnings }
    );
    if (nameOnly) return answer({ files: onePerPath(files).map(({ path }) => path) });
    if (stat) return answer({ files: fileRows(files) });

    const found = grep.length ? searchDiff(files, grep) : undefined;
    if (found?.matches === 0) {
      return { ...answer({ matches: 0, diff: shown("", undefined) }), hints: [patternNote(grep)] };
    }
    const { data, hints } = shownDiff({ files: found?.files ?? files, excluded }, filter, context);
    return { ...answer(found ? { matches: found.matches, ...data } : data), hints };
  },
});
