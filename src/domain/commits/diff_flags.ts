import {
  again,
  type Context,
  type Data,
  type Hint,
  invalid,
  slot,
  toggle,
} from "../../core/mod.ts";
import { type ChosenDiff, type DiffFilter, diffFilterFlags } from "../pulls/diff_filter.ts";
import { diffPart } from "../pulls/diff_text.ts";

export const commitDiffFlags = {
  diff: toggle("Show the diff"),
  stat: toggle("List the files, as is done without --diff"),
  ...diffFilterFlags,
};

/** Whether the diff is shown, in place of the list of files. */
export function wantsDiff({ diff, stat }: { diff: boolean; stat: boolean }): boolean {
  if (diff && stat) throw invalid("Give --diff or --stat, not both");
  return diff;
}

/** The diff of a commit, a comparison or a PR as part of an answer, with its hint. */
export function shownDiff(
  { files, excluded }: ChosenDiff,
  filter: DiffFilter,
  { full }: Context,
): { data: Data; hints: (Hint | false)[] } {
  const showsAll = full || filter.file.length > 0;
  const { data, hasGenerated } = diffPart(files, { showsAll, excluded });
  const more = again(["--file", slot("path")], "for one that is not shown");
  return { data, hints: [hasGenerated && more] };
}
