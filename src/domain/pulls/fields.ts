import {
  aka,
  counted,
  fetched,
  type Field,
  type Fields,
  type Repo,
  shown,
  type Value,
} from "../../core/mod.ts";
import { listComments } from "../../gitea/comment.ts";
import { commentCount, decisionOn, getPull, type Pull, reviewsOf } from "../../gitea/pull.ts";
import { readDiff } from "../../gitea/pull_diff.ts";
import { isGiven } from "../../gitea/review.ts";
import { pullTimeline } from "../../gitea/timeline.ts";
import { checksOf, describeTally, tally } from "../checks/check.ts";
import { commentRows } from "../comments/fields.ts";
import { reviewRows, unresolvedRows } from "../reviews/rows.ts";
import { pullFields } from "./base_fields.ts";
import { commitRows } from "./commits.ts";
import { fileRows } from "./diff_text.ts";
import { assess, type Assessment, isObjection } from "./merge/mergeability.ts";

const LISTS = {
  blockers: ({ blockers, cautions }) => [
    ...blockers.map(({ text }) => text),
    // An objection stands in the way even where Gitea would merge past it.
    ...cautions.filter(isObjection).map(({ text }) => `${text} (not enforced)`),
  ],
  conflicts: ({ conflicts }) => conflicts,
  not_blocking: ({ cautions }) =>
    cautions.filter((one) => !isObjection(one)).map(({ text }) => text),
  unseen: ({ unseen }) => unseen,
} satisfies Record<string, (found: Assessment) => string[]>;

/** The fields that come of assessing an open PR. */
export const ASSESSED = ["mergeable", "blockers", "conflicts", "not_blocking", "unseen"] as const;

function assessedList(name: keyof typeof LISTS, brief: (texts: string[]) => Value): Field<Pull> {
  return fetched(
    async (pull: Pull, repo) => pull.state === "open" ? LISTS[name](await assess(repo, pull)) : [],
    (texts) => texts.length ? brief(texts) : undefined,
  );
}

const oneCell = (texts: string[]): string => texts.join("; ");

type Size = { files: number; additions: number; deletions: number };

/** Gitea gives no sizes for a PR that was pushed to `refs/for/`, or whose fork is gone. */
async function sizeOf(pull: Pull, repo: Repo): Promise<Size> {
  const { changed_files: files, additions = 0, deletions = 0 } = pull;
  if (files !== undefined) return { files, additions, deletions };
  const diff = await readDiff(repo, pull.number);
  const sum = (key: "additions" | "deletions"): number =>
    diff.reduce((total, file) => total + file[key], 0);
  return { files: diff.length, additions: sum("additions"), deletions: sum("deletions") };
}

/** Not marked as fetched, so that JSON always has it. */
function sized(get: (size: Size) => Value): Field<Pull> {
  return { get: async (pull, repo) => get(await sizeOf(pull, repo)) };
}

function changes({ files, additions, deletions }: Size): Value {
  const brief = `${counted(files, "file")}, +${additions}, -${deletions}`;
  return shown({ files, additions, deletions }, brief);
}

const sizeFields = {
  changes: sized(changes),
  additions: sized(({ additions }) => additions),
  deletions: sized(({ deletions }) => deletions),
  changed_files: sized(({ files }) => files),
} satisfies Fields<Pull>;

/** A list's items have no sizes, so there each costs the PR's own request. */
function fromOwnRequest(name: keyof typeof sizeFields): Field<Pull> {
  return fetched(async (pull: Pull, repo) =>
    await sizeFields[name].get(await getPull(repo, pull.number), repo)
  );
}

function part(load: (repo: Repo, number: number) => Promise<Value>): Field<Pull> {
  return fetched((pull: Pull, repo) => load(repo, pull.number));
}

export const listFields = {
  ...pullFields,
  mergeable: aka(
    fetched(
      async (pull: Pull, repo) => pull.state === "open" && (await assess(repo, pull)).mergeable,
      (mergeable) => mergeable === null ? "unknown" : mergeable ? "yes" : "no",
    ),
    "mergeStateStatus",
  ),
  blockers: assessedList("blockers", oneCell),
  conflicts: assessedList("conflicts", oneCell),
  not_blocking: assessedList("not_blocking", oneCell),
  unseen: assessedList("unseen", oneCell),
  auto_merge: aka(
    fetched(async (pull: Pull, repo) => {
      const events = pull.state === "open" ? await pullTimeline(repo, pull.number) : [];
      const last = events.findLast(({ type }) => type.endsWith("_scheduled_merge"));
      return last?.type === "pull_scheduled_merge";
    }, (scheduled) => scheduled ? "yes" : "no"),
    "autoMergeRequest",
  ),
  merged_by: fetched(async (pull: Pull, repo) =>
    pull.merged ? (await getPull(repo, pull.number)).merged_by?.login : null
  ),
  changes: fromOwnRequest("changes"),
  additions: fromOwnRequest("additions"),
  deletions: fromOwnRequest("deletions"),
  changed_files: fromOwnRequest("changed_files"),
  comments: part(async (repo, number) => commentRows(await listComments(repo, number))),
  reviews: aka(part(reviewRows), "latestReviews"),
  unresolved: part(unresolvedRows),
  files: part(async (repo, number) => fileRows(await readDiff(repo, number))),
  commits: part(commitRows),
} satisfies Fields<Pull>;

export const viewFields = {
  ...listFields,
  ...sizeFields,
  review: aka(fetched((pull: Pull, repo) => decisionOn(repo, pull)), "reviewDecision"),
  checks: aka(
    fetched(async (pull: Pull, repo) => tally(await checksOf(repo, pull)), describeTally),
    "statusCheckRollup",
  ),
  blockers: assessedList("blockers", (texts) => texts),
  conflicts: assessedList("conflicts", (texts) => texts),
  not_blocking: assessedList("not_blocking", (texts) => texts),
  merged_by: pullFields.merged_by,
  // Not marked as fetched, so that JSON always has it.
  comment_count: {
    get: fetched(commentCount, (count) => `${count} — use --comments to see full comments`).get,
  },
  review_count: fetched(
    async (pull: Pull, repo) => (await reviewsOf(repo, pull)).filter(isGiven).length,
    (count) => `${count} — use --reviews to see full reviews`,
  ),
} satisfies Fields<Pull>;
