import {
  aka,
  counted,
  fetched,
  type Field,
  field,
  type Fields,
  joined,
  type Occasion,
  orUnseen,
  shown,
  time,
  type Value,
  yesNo,
} from "../../core/mod.ts";
import { attachmentsOf } from "../../gitea/items/attachment.ts";
import { homeName, isDraft, isPull, type Item, mergedAt } from "../../gitea/items/item_list.ts";
import { reference } from "../../gitea/items/timeline.ts";
import {
  baseSha,
  commentCount,
  decisionOn,
  getPull,
  headName,
  isFromFork,
  isListed,
  type Pull,
  reviewsOf,
  stateOf,
} from "../../gitea/pulls/pull.ts";
import { headSha, isBehind } from "../../gitea/pulls/pull_head.ts";
import { isScheduled } from "../../gitea/pulls/pull_merge.ts";
import { awaited, isSubmitted, listReviews, reviewerOf } from "../../gitea/pulls/review.ts";
import { checksOf, describeTally, tally } from "../checks/check.ts";
import { attachmentsValue } from "../items/attachments.ts";
import { itemFields } from "../items/fields.ts";
import type { AssessedList, PULL_PARTS, Size } from "./details.ts";

/** Most answers show none of the fields that need this code, so it is loaded when one does. */
const details = (): Promise<typeof import("./details.ts")> => import("./details.ts");

/** The fields that come of assessing an open PR. */
export const ASSESSED = [
  "mergeable",
  "blockers",
  "possible_blockers",
  "conflicts",
  "not_blocking",
  "unseen",
] as const;

/** One cell in a table, and a list in a view unless it is `isProse`. */
function assessedList(name: AssessedList, isProse = false): Field<Item> {
  return ofPull(fetched(
    async (pull: Pull, repo, occasion) =>
      (await details()).listOfAssessment(repo, pull, name, occasion?.askedWith),
    (texts, _, { isView }) =>
      !texts.length ? undefined : isView && !isProse ? texts : texts.join("; "),
  ));
}

/** Whether it is the reply to the PR's own request. A list's items lack sizes and `merged_by`. */
function isWhole(item: Item): item is Pull {
  return isPull(item) && !isListed(item);
}

/** A field for which a reply may not be `enough`, so that the PR is then read. */
function ofPull(base: Field<Pull>, enough: (item: Item) => item is Pull = isPull): Field<Item> {
  return {
    ...base,
    fetched: (item) => !enough(item) || base.fetched === true,
    async get(item, repo, occasion): Promise<Value> {
      return await base.get(enough(item) ? item : await getPull(repo, item.number), repo, occasion);
    },
  };
}

/** It is null where it cannot be known, also if it was asked for: one PR must not fail a whole list. */
function sized(get: (size: Size) => Value): Field<Item> {
  return ofPull({
    get: async (pull, repo) =>
      orUnseen(repo.api, "changes", (await details()).sizeOf(pull, repo).then(get)),
  }, isWhole);
}

function changes({ files, additions, deletions }: Size): Value {
  const brief = `${counted(files, "file")}, +${additions}, -${deletions}`;
  return shown({ files, additions, deletions }, brief);
}

/** Whether a field needs more than the list of issues tells of a PR. */
export function needsOwnRoutes(name: string): boolean {
  return typeof (pullFields as Fields<Item>)[name]?.fetched === "function";
}

function part(name: keyof typeof PULL_PARTS): Field<Item> {
  return fetched(async (item: Item, repo): Promise<Value> =>
    (await details()).PULL_PARTS[name](repo, item.number)
  );
}

/** In a view, a count that comes unasked says how to see what it counts, as gh-axi's does. */
function withFlag(noun: string): (count: number, item: unknown, occasion: Occasion) => Value {
  return (count, _, { isView, isAsked }) =>
    isView && !isAsked && count ? `${count} — use --${noun} to see full ${noun}` : count;
}

/** The fields of a PR, in every list, view, search and answer to a write. */
export const pullFields = {
  ...itemFields,
  draft: yesNo(isDraft),
  review: ofPull(fetched((pull: Pull, repo) => decisionOn(repo, pull))),
  checks: ofPull(fetched(
    async (pull: Pull, repo) => tally(await checksOf(repo, pull)),
    (counts, _, { isView }) => isView ? describeTally(counts) : counts.state,
  )),
  reviewed_by: ofPull(fetched(
    async (pull: Pull, repo) => (await details()).reviewedBy(repo, pull),
    (all) => all.map(({ author, verdict }) => `${author} ${verdict}`).join("; ") || undefined,
  )),
  review_requests: ofPull(
    fetched(async (pull: Pull, repo) =>
      joined(awaited(await reviewsOf(repo, pull)).map(reviewerOf))
    ),
  ),
  head: aka(ofPull(field(headName)), "branch"),
  base: ofPull(field((pull: Pull) => pull.base.label)),
  stacked_on: ofPull(fetched(async (pull: Pull, repo) => (await details()).stackedOn(repo, pull))),
  // JSON always has it, although an ended PR's may cost a request.
  head_sha: aka(ofPull({ get: (pull, repo) => headSha(repo, pull) }), "sha"),
  base_sha: ofPull(field(baseSha)),
  fork: ofPull(yesNo(isFromFork)),
  behind: ofPull(fetched((pull: Pull, repo) => isBehind(repo, pull), (is) => is ? "yes" : "no")),
  merged: field(
    (item) => stateOf(item) === "merged",
    (merged, item) => merged ? mergedAt(item) : "no",
  ),
  merged_at: time(mergedAt),
  merged_by: ofPull(field((pull: Pull) => pull.merged_by?.login), isWhole),
  merge_commit_sha: ofPull(field((pull: Pull) => pull.merged ? pull.merge_commit_sha : null)),
  released_in: ofPull(fetched(
    async (pull: Pull, repo) => (await import("./released.ts")).releasedIn(repo, pull),
    (tag, { merged, base }) =>
      tag ?? (merged && base.repo.release_counter ? "no release" : undefined),
  )),
  comment_count: aka(fetched(commentCount, withFlag("comments")), "comments_count"),
  review_count: ofPull(fetched(
    async (pull: Pull, repo) => (await listReviews(repo, pull.number)).filter(isSubmitted).length,
    withFlag("reviews"),
  )),
  mergeable: ofPull(fetched(
    async (pull: Pull, repo) => (await details()).isMergeable(repo, pull),
    (mergeable) => mergeable === null ? "unknown" : mergeable ? "yes" : "no",
  )),
  blockers: assessedList("blockers"),
  possible_blockers: assessedList("possible_blockers"),
  conflicts: assessedList("conflicts"),
  not_blocking: assessedList("not_blocking"),
  unseen: assessedList("unseen", true),
  auto_merge: fetched(
    async (item: Item, repo) => item.state === "open" && await isScheduled(repo, item.number),
    (scheduled) => scheduled ? "yes" : "no",
  ),
  changes: sized(changes),
  additions: sized(({ additions }) => additions),
  deletions: sized(({ deletions }) => deletions),
  changed_files: sized(({ files }) => files),
  closes: aka(
    fetched(async (item: Item, repo) => {
      const { closedBy } = await import("./closing.ts");
      return joined((await closedBy(item, repo)).map((one) => reference(one, homeName(item)!)));
    }),
    "linked_issues",
  ),
  attachments: fetched(async (item: Item, repo) =>
    attachmentsValue(await attachmentsOf(repo, item))
  ),
  comments: part("comments"),
  reviews: part("reviews"),
  unresolved: part("unresolved"),
  files: part("files"),
  commits: ofPull(
    fetched(async (pull: Pull, repo) => (await import("./commits.ts")).commitRows(repo, pull)),
  ),
} satisfies Fields<Item>;
