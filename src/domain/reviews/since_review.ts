import { AxiError, hint, prefetch, type Repo, sameName } from "../../core/mod.ts";
import { pathsOf } from "../../git/diff.ts";
import { shortSha } from "../../git/object.ts";
import type { TreeChange } from "../../git/tree_diff.ts";
import { findCommit } from "../../gitea/git/commit.ts";
import { baseSha, getPull, type Pull } from "../../gitea/pulls/pull.ts";
import { readDiff } from "../../gitea/pulls/pull_diff.ts";
import { headSha } from "../../gitea/pulls/pull_head.ts";
import type { Review } from "../../gitea/pulls/review.ts";
import { myName } from "../../gitea/user.ts";
import { mergeBase } from "../commits/range.ts";
import { shaValue } from "../commits/refs.ts";
import type { ChosenDiff, DiffFilter } from "../pulls/diff_filter.ts";
import { changesBetween, diffBetween } from "../repos/commit_diff.ts";
import { reviewsProper } from "./thread.ts";

/** A reply in a thread does not count, since its author need not have read anything new. */
async function myLastReview(repo: Repo, number: number): Promise<Review | undefined> {
  const [reviews, me] = await Promise.all([reviewsProper(repo, number), myName(repo.api)]);
  return reviews.filter(({ user }) => user && sameName(user.login, me)).sort((a, b) => a.id - b.id)
    .at(-1);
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

/** The changes, less those that only the base has made, and the paths that it has changed. */
async function authorsChanges(
  repo: Repo,
  pull: Pull,
  from: string,
  to: string,
): Promise<[TreeChange[], Set<string>]> {
  if (from === to) return [[], new Set()];
  const [differing, oldBase, newBase] = await Promise.all([
    changesBetween(repo, from, to),
    ...[from, to].map(async (sha) => await mergeBase(repo, sha, baseSha(pull)) ?? sha),
  ]);
  if (oldBase === newBase) return [differing, new Set()];

  // The PR was rebased, or its base was merged into it.
  const [then, now, byBase] = await Promise.all([
    changedPaths(repo, oldBase, from),
    changedPaths(repo, newBase, to),
    changedPaths(repo, oldBase, newBase),
  ]);
  const isOwn = (path: string): boolean => then.has(path) || now.has(path);
  return [differing.filter((change) => pathsOf(change).some(isOwn)), byBase];
}

/** The diff from the commit that the caller last reviewed to the PR's head. */
export async function diffSinceReview(
  repo: Repo,
  number: number,
  filter: DiffFilter,
  numbered: boolean,
): Promise<ChosenDiff> {
  const [from, to] = await reviewedSpan(repo, number);
  const [changes, byBase] = await authorsChanges(repo, await getPull(repo, number), from, to);
  // `--file` may name a file of the PR that is still as it was reviewed.
  const whole = filter.unmatched(changes) === undefined ? [] : await readDiff(repo, number);
  const { files: chosen, excluded } = filter.divide(changes, whole);
  const files = await diffBetween(repo, from, to, chosen, numbered);
  const mixed = [...new Set(chosen.flatMap(pathsOf))].filter((path) => byBase.has(path));
  return {
    files,
    excluded,
    about: { since: shaValue(from), head_sha: shaValue(to) },
    warnings: [
      ...mixed.length ? [`The base's own changes show too in ${mixed.join(", ")}`] : [],
      ...numbered && files.some(({ deletions }) => deletions)
        ? ["A removed line's number is that of the reviewed commit, which --inline does not take"]
        : [],
    ],
  };
}
