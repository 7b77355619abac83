import { AxiError, hint, prefetch, type Repo, shown } from "../../core/mod.ts";
import { shortSha } from "../../git/object.ts";
import { pathsOf } from "../../git/tree_diff.ts";
import { findCommit } from "../../gitea/git/commit.ts";
import { getPull, type Pull } from "../../gitea/pulls/pull.ts";
import { headSha } from "../../gitea/pulls/pull_head.ts";
import type { Review } from "../../gitea/pulls/review.ts";
import { getMe } from "../../gitea/user.ts";
import { mergeBase } from "../commits/range.ts";
import type { ChosenDiff, DiffFilter } from "../pulls/diff_filter.ts";
import { changesBetween, diffBetween } from "../repos/commit_diff.ts";
import { reviewsProper } from "./thread.ts";

/** A reply in a thread does not count, since its author need not have read anything new. */
async function myLastReview(repo: Repo, number: number): Promise<Review | undefined> {
  const [reviews, me] = await Promise.all([reviewsProper(repo, number), getMe(repo.api)]);
  return reviews.filter(({ user }) => user?.id === me.id).sort((a, b) => a.id - b.id).at(-1);
}

async function changedPaths(repo: Repo, from: string, to: string): Promise<Set<string>> {
  return new Set((await changesBetween(repo, from, to)).flatMap(pathsOf));
}

/** The commit that the caller reviewed, and the PR's head. It fails with the reason where unknown. */
async function reviewedSpan(repo: Repo, number: number): Promise<[from: string, to: string]> {
  const reading = myLastReview(repo, number);
  prefetch(reading);
  const pull = await getPull(repo, number);
  const [review, to] = await Promise.all([reading, headSha(repo, pull)]);
  const unknown = (reason: string): AxiError =>
    new AxiError("NOT_FOUND", reason, [hint(["pr", "diff", number], "for the whole diff")]);
  if (!review) throw unknown(`You have not reviewed #${number}`);
  if (!review.commit_id) throw unknown(`Your review of #${number} names no commit`);
  const from = review.commit_id === to ? to : (await findCommit(repo, review.commit_id))?.sha;
  if (from) return [from, to];
  throw unknown(
    `The server no longer has ${shortSha(review.commit_id)}, which you reviewed, ` +
      "so what changed since cannot be known",
  );
}

/** The paths that differ, less those that only the base has changed, and those that it has too. */
async function authorsPaths(
  repo: Repo,
  pull: Pull,
  from: string,
  to: string,
): Promise<[string[], Set<string>]> {
  if (from === to) return [[], new Set()];
  // For a moment after a push, Gitea's `merge_base` is still that of the earlier head.
  const tip = pull.state === "open" ? pull.base.sha : pull.merge_base;
  const [differing, oldBase, newBase] = await Promise.all([
    changedPaths(repo, from, to),
    ...[from, to].map(async (sha) => await mergeBase(repo, sha, tip) ?? sha),
  ]);
  if (oldBase === newBase) return [[...differing], new Set()];

  // The PR was rebased, or its base was merged into it.
  const [then, now, byBase] = await Promise.all([
    changedPaths(repo, oldBase, from),
    changedPaths(repo, newBase, to),
    changedPaths(repo, oldBase, newBase),
  ]);
  return [[...differing].filter((path) => then.has(path) || now.has(path)), byBase];
}

/** The diff from the commit that the caller last reviewed to the PR's head. */
export async function diffSinceReview(
  repo: Repo,
  number: number,
  filter: DiffFilter,
  numbered: boolean,
): Promise<ChosenDiff> {
  const [from, to] = await reviewedSpan(repo, number);
  const [paths, byBase] = await authorsPaths(repo, await getPull(repo, number), from, to);
  filter.check(paths);
  const shownPaths = new Set(paths.filter((path) => filter.shows({ path })));
  const files = await diffBetween(repo, from, to, (path) => shownPaths.has(path), numbered);
  const mixed = [...shownPaths].filter((path) => byBase.has(path));
  return {
    files,
    excluded: filter.excluded(paths.map((path) => ({ path }))),
    about: { since: shown(from, shortSha(from)), head_sha: shown(to, shortSha(to)) },
    warnings: [
      ...mixed.length ? [`The base's own changes show too in ${mixed.join(", ")}`] : [],
      ...numbered && files.some(({ deletions }) => deletions)
        ? ["A removed line's number is that of the reviewed commit, which --inline does not take"]
        : [],
    ],
  };
}
