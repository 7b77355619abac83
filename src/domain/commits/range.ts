import {
  type Data,
  invalid,
  Misspelt,
  type Page,
  type Param,
  quoted,
  type Repo,
  shown,
  single,
} from "../../core/mod.ts";
import type { TreeChange } from "../../git/tree_diff.ts";
import { type Commit, isInHistory, listCommits } from "../../gitea/git/commit.ts";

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

/** The best common ancestor among the parents of the commits that only `few` has. */
async function baseBelow(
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

/**
 * The best common ancestor of two commits, or undefined where they have none. `few` should be the
 * side with fewer commits of its own. Where the other's are dated before their ancestors, Git lists
 * all history as `few`'s own, so the other side is tried too.
 */
export async function mergeBase(
  repo: Repo,
  few: string,
  other: string,
): Promise<string | undefined> {
  return await baseBelow(repo, few, other) ?? await baseBelow(repo, other, few);
}

/** Where two commits part, and how far each has gone since. `items` are the newest of `head`'s. */
export async function divergence(
  repo: Repo,
  base: string,
  head: string,
  limit: number,
): Promise<{ start: string; items: Commit[]; ahead: number; behind: number }> {
  const sides = (start?: string): Promise<Page<Commit>[]> =>
    Promise.all([
      listCommits(repo, { ref: head, not: start ?? base }, limit),
      listCommits(repo, { ref: base, not: start ?? head }, 0),
    ]);
  const size = ({ items, total = items.length }: Page<Commit>): number => total;
  let [own, lacked] = await sides();
  const [few, other] = size(own) < size(lacked) ? [head, base] : [base, head];
  const start = size(lacked) ? await mergeBase(repo, few, other) : base;
  if (!start) throw invalid("The two refs have no commit in common");
  if (size(lacked) && size(own)) {
    // A list is too long where dates are out of order, and one from `start` where there are two bases.
    [own, lacked] = (await sides(start)).map((page, at) =>
      size(page) < size([own, lacked][at]) ? page : [own, lacked][at]
    );
  }
  return { start, items: own.items, ahead: size(own), behind: size(lacked) };
}

/** A changed file as far as two trees show it, which is without its counts of lines. */
export function changeRow({ before, after, path, from }: TreeChange): Data {
  return {
    path,
    status: !before ? "added" : !after ? "deleted" : from ? "renamed" : "modified",
    from: shown(from ?? null, from),
  };
}
