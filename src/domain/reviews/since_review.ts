import { AxiError, hint, prefetch, type Repo, shown } from "../../core/mod.ts";
import { shortSha } from "../../git/object.ts";
import { pathsOf } from "../../git/tree_diff.ts";
import { findCommit, listCommits } from "../../gitea/git/commit.ts";
import { getPull } from "../../gitea/pulls/pull.ts";
import { headSha } from "../../gitea/pulls/pull_head.ts";
import type { Review } from "../../gitea/pulls/review.ts";
import { getMe } from "../../gitea/user.ts";
import type { ChosenDiff, DiffFilter } from "../pulls/diff_filter.ts";
import { changesBetween, diffBetween } from "../repos/commit_diff.ts";
import { reviewsProper } from "./thread.ts";

/** What a PR's author has changed since the caller reviewed it. */
interface SinceReview {
  /** The commit that was reviewed, and the PR's head. */
  from: string;
  to: string;
  /** The paths that differ between the two, less those that only the base has changed. */
  paths: ReadonlySet<string>;
  /** Those of them that the base has changed as well. */
  alsoByBase: readonly string[];
}

/** A reply in a thread does not count, since its author need not have read anything new. */
async function myLastReview(repo: Repo, number: number): Promise<Review | undefined> {
  const [reviews, me] = await Promise.all([reviewsProper(repo, number), getMe(repo.api)]);
  return reviews.filter(({ user }) => user?.id === me.id).sort((a, b) => a.id - b.id).at(-1);
}

/** The newest commit of the base that `sha` has. `base` is a later one, or the same. */
async function forkPoint(repo: Repo, sha: string, base: string): Promise<string> {
  const { items } = await listCommits(repo, { ref: sha, not: base });
  const own = new Set(items.map((commit) => commit.sha));
  return items.flatMap(({ parents }) => parents ?? []).find((one) => !own.has(one.sha))?.sha ?? sha;
}

async function changedPaths(repo: Repo, from: string, to: string): Promise<Set<string>> {
  return new Set((await changesBetween(repo, from, to)).flatMap(pathsOf));
}

/** Fails with the reason where it cannot be known. */
async function sinceMyReview(repo: Repo, number: number): Promise<SinceReview> {
  const reading = myLastReview(repo, number);
  prefetch(reading);
  const pull = await getPull(repo, number);
  const [review, to] = await Promise.all([reading, headSha(repo, pull)]);
  const unknown = (reason: string): AxiError =>
    new AxiError("NOT_FOUND", reason, [hint(["pr", "diff", number], "for the whole diff")]);
  if (!review) throw unknown(`You have not reviewed #${number}`);
  if (!review.commit_id) throw unknown(`Your review of #${number} names no commit`);
  if (review.commit_id === to) return { from: to, to, paths: new Set(), alsoByBase: [] };
  const from = (await findCommit(repo, review.commit_id))?.sha;
  if (!from) {
    throw unknown(
      `The server no longer has ${shortSha(review.commit_id)}, which you reviewed, ` +
        "so what changed since cannot be known",
    );
  }
  // For a moment after a push, Gitea's `merge_base` is still that of the earlier head.
  const tip = pull.state === "open" ? pull.base.sha : pull.merge_base;
  const [differing, oldBase, newBase] = await Promise.all([
    changedPaths(repo, from, to),
    forkPoint(repo, from, tip),
    forkPoint(repo, to, tip),
  ]);
  if (oldBase === newBase) return { from, to, paths: differing, alsoByBase: [] };

  // The PR was rebased, or its base was merged into it.
  const [then, now, byBase] = await Promise.all([
    changedPaths(repo, oldBase, from),
    changedPaths(repo, newBase, to),
    changedPaths(repo, oldBase, newBase),
  ]);
  const paths = [...differing].filter((path) => then.has(path) || now.has(path));
  return { from, to, paths: new Set(paths), alsoByBase: paths.filter((path) => byBase.has(path)) };
}

/** The diff from the commit that the caller last reviewed to the PR's head. */
export async function diffSinceReview(
  repo: Repo,
  number: number,
  filter: DiffFilter,
  numbered: boolean,
): Promise<ChosenDiff> {
  const { from, to, paths, alsoByBase } = await sinceMyReview(repo, number);
  filter.check([...paths]);
  const includes = (path: string): boolean => paths.has(path) && filter.shows({ path });
  const files = await diffBetween(repo, from, to, { includes, numbered });
  const mixed = alsoByBase.filter(includes);
  return {
    files,
    excluded: [...paths].filter((path) => filter.chooses({ path }) && filter.excludes({ path })),
    about: { since: shown(from, shortSha(from)), head_sha: shown(to, shortSha(to)) },
    warnings: [
      ...mixed.length ? [`The base's own changes show too in ${mixed.join(", ")}`] : [],
      ...numbered && files.some(({ deletions }) => deletions)
        ? ["A removed line's number is that of the reviewed commit, which --inline does not take"]
        : [],
    ],
  };
}
