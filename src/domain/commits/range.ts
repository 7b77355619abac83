import {
  type Data,
  invalid,
  Misspelt,
  type Param,
  quoted,
  type Repo,
  shown,
  single,
} from "../../core/mod.ts";
import type { TreeChange } from "../../git/tree_diff.ts";
import { isInHistory, listCommits } from "../../gitea/git/commit.ts";

/** `<base>...<head>`. A base that is left out is the default branch. */
export const rangeArg: Param<(string | undefined)[] | undefined> = {
  ...single("Two refs; one alone is compared with the default branch", { type: "string" }, {
    label: "a...b",
  }, parseRange),
  ref: "commit",
};

function parseRange(value: string): (string | undefined)[] {
  const [, base, dots, head] = /^(?:(.*?)(\.\.\.?))?(.*)$/s.exec(value.trim())!;
  if (!head) throw invalid(`${quoted(value)} lacks its second ref, as in main...fix`);
  if (dots !== "..") return [base || undefined, head];
  throw new Misspelt("Put three dots between the two refs", value, `${base}...${head}`);
}

/**
 * The best common ancestor of two commits, or undefined where they have none. It is among the
 * parents of the commits that only one side has, so `few` should be the side with fewer.
 */
export async function mergeBase(
  repo: Repo,
  few: string,
  other: string,
): Promise<string | undefined> {
  const { items } = await listCommits(repo, { ref: few, not: other });
  if (!items.length) return few;
  const own = new Set(items.map(({ sha }) => sha));
  const parents = new Set(items.flatMap(({ parents }) => parents ?? []).map(({ sha }) => sha));
  let best: string | undefined;
  for (const sha of [...parents].filter((one) => !own.has(one))) {
    if (!best || await isInHistory(repo, best, sha)) best = sha;
  }
  return best;
}

/** A changed file as far as two trees show it, which is without its counts of lines. */
export function changeRow({ before, after, path, from }: TreeChange): Data {
  return {
    path,
    status: !before ? "added" : !after ? "deleted" : from ? "renamed" : "modified",
    from: shown(from ?? null, from),
  };
}
