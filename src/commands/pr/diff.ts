import {
  again,
  command,
  globMatcher,
  hint,
  invalid,
  pullTarget,
  slot,
  texts,
  toggle,
  unknownName,
} from "../../core/mod.ts";
import { diffData, fileRows } from "../../domain/pulls/diff_text.ts";
import { pullNumber } from "../../domain/targets/pull.ts";
import type { FileDiff } from "../../git/diff.ts";
import { readDiff } from "../../gitea/pull_diff.ts";

/** As in Git's pathspecs, a folder stands for all below it, and `*` crosses slashes. */
function selects(given: string): (file: FileDiff) => boolean {
  const wanted = given.replace(/^\.?\//, "").replace(/\/$/, "");
  const fits = globMatcher(wanted.replaceAll("**/", "{,*/}"));
  const isWanted = (path: string): boolean =>
    /^\.?$/.test(wanted) || `${path}/`.startsWith(`${wanted}/`) || fits(path);
  return ({ path, from }) => isWanted(path) || (from !== undefined && isWanted(from));
}

export default command({
  summary: "Show a PR's diff",
  scope: "repo",
  action: "read",
  args: { number: pullTarget() },
  flags: {
    file: texts("Only these paths or globs", { label: "path" }),
    stat: toggle("Only each file's counts"),
    nameOnly: toggle("Only the paths"),
    lineNumbers: toggle("Number the lines for --inline"),
  },
  examples: ["pr diff 42 --stat", "pr diff 42 --file 'src/*.ts' --line-numbers"],
  async run({ number: target, file: patterns, stat, nameOnly, lineNumbers }, context) {
    if ([stat, nameOnly, lineNumbers].filter(Boolean).length > 1) {
      throw invalid("Give only one of --stat, --name-only and --line-numbers");
    }
    const selectors = patterns.map(selects);
    const isChosen = (file: FileDiff): boolean =>
      !patterns.length || selectors.some((fits) => fits(file));
    const number = await pullNumber(context, target);
    const all = await readDiff(
      context.repo,
      number,
      (file) => !stat && !nameOnly && isChosen(file),
      lineNumbers,
    );
    const unmatched = patterns.find((_, at) => !all.some(selectors[at]));
    if (unmatched !== undefined) {
      throw unknownName("changed file", unmatched, all.map(({ path }) => path));
    }
    const files = all.filter(isChosen);
    const block = "pr_diff";
    if (nameOnly) return { block, data: { number, files: files.map(({ path }) => path) } };
    if (stat) return { block, data: { number, files: fileRows(files) } };

    const rest = again(["--full"], "to see the complete diff");
    const { full } = context;
    const { data, hint: wasCut } = diffData(files, { full, asPatch: full, rest });
    const narrower = wasCut && files.length > 1 && !patterns.length &&
      hint(["pr", "diff", number, "--file", slot("path")], "for one file");
    return { block, data: { number, ...data }, hints: [wasCut, narrower] };
  },
});
