import type { Repo, Value } from "../../core/mod.ts";
import type { Pull } from "../../gitea/pulls/pull.ts";
import { readDiff } from "../../gitea/pulls/pull_diff.ts";
import { headSha } from "../../gitea/pulls/pull_head.ts";
import { isSubmitted, listReviews, verdictsIn } from "../../gitea/pulls/review.ts";
import { commentRows } from "../comments/fields.ts";
import { conversation } from "../reviews/conversation.ts";
import { openFeedback, reviewRows, unresolvedRows } from "../reviews/rows.ts";
import { reviewsProper } from "../reviews/thread.ts";
import { fileRows, onePerPath } from "./diff_text.ts";
import { assess, type Assessment, isObjection } from "./merge/mergeability.ts";
import { parentOf } from "./merge/stack.ts";

const LISTS = {
  blockers: ({ blockers, cautions }) => [
    ...blockers.map(({ text }) => text),
    // An objection stands in the way even where Gitea would merge past it.
    ...cautions.filter(isObjection).map(({ text }) => `${text} (not enforced)`),
  ],
  possible_blockers: ({ possible }) => possible.map(({ text }) => text),
  conflicts: ({ conflicts }) => conflicts,
  not_blocking: ({ cautions }) =>
    cautions.filter((one) => !isObjection(one)).map(({ text }) => text),
  unseen: ({ unseen }) => unseen,
} satisfies Record<string, (found: Assessment) => string[]>;

export type Size = { files: number; additions: number; deletions: number };

/**
 * Gitea gives no sizes for a PR that was pushed to `refs/for/`, or whose fork is gone. Those of an
 * ended PR follow its branch. Where it says that nothing changed, the diff tells whether that is so.
 */
export async function sizeOf(pull: Pull, repo: Repo): Promise<Size> {
  const { changed_files: files, additions = 0, deletions = 0 } = pull;
  if (files && await headSha(repo, pull) === pull.head.sha) {
    return { files, additions, deletions };
  }
  const diff = onePerPath(await readDiff(repo, pull.number));
  const sum = (key: "additions" | "deletions"): number =>
    diff.reduce((total, file) => total + file[key], 0);
  return { files: diff.length, additions: sum("additions"), deletions: sum("deletions") };
}

export type AssessedList = keyof typeof LISTS;

/** `asked` are the fields that the caller named, and so maybe all that they will read. */
export async function listOfAssessment(
  repo: Repo,
  pull: Pull,
  name: AssessedList,
  asked: readonly string[] = [],
): Promise<string[]> {
  if (pull.state !== "open") return [];
  const found = await assess(repo, pull);
  // On its own, the list would say that nothing else stands in the way.
  const standsAlone = asked.includes(name) &&
    !["mergeable", "unseen"].some((one) => asked.includes(one));
  if (name === "blockers" && standsAlone) {
    for (const why of found.unseen) repo.api.warn(`There may be blockers: ${why.split(". ")[0]}`);
  }
  return LISTS[name](found);
}

export async function isMergeable(repo: Repo, pull: Pull): Promise<boolean | null> {
  return pull.state === "open" && (await assess(repo, pull)).mergeable;
}

/** What each reviewer has said. A reply in a thread makes nobody a reviewer. */
export async function reviewedBy(repo: Repo, pull: Pull): Promise<ReturnType<typeof verdictsIn>> {
  const all = await listReviews(repo, pull.number);
  const proper = new Set(
    all.length ? (await reviewsProper(repo, pull.number)).map(({ id }) => id) : [],
  );
  return verdictsIn(all.filter((one) => !isSubmitted(one) || proper.has(one.id)));
}

export async function stackedOn(repo: Repo, pull: Pull): Promise<number | undefined> {
  return (await parentOf(repo, pull))?.number;
}

/** The fields of a PR that are tables of their own. */
export const PULL_PARTS = {
  comments: async (repo, number) => commentRows(await conversation(repo, number)),
  reviews: reviewRows,
  unresolved: async (repo, number) => unresolvedRows(await openFeedback(repo, number)),
  files: async (repo, number) => fileRows(await readDiff(repo, number)),
} satisfies Record<string, (repo: Repo, number: number) => Promise<Value>>;
