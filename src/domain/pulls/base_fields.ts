import {
  aka,
  CUT,
  fetched,
  field,
  type Fields,
  joined,
  prose,
  time,
  yesNo,
} from "../../core/mod.ts";
import { dayOf } from "../../gitea/due.ts";
import { labelNames, loginsOf } from "../../gitea/item.ts";
import {
  commentCount,
  decisionOn,
  hasReviewers,
  headName,
  isBehind,
  isFromFork,
  type Pull,
  reviewsOf,
  stateOf,
} from "../../gitea/pull.ts";
import { headSha } from "../../gitea/pull_head.ts";
import { awaited, reviewerOf } from "../../gitea/review.ts";
import { checksOf, tally } from "../checks/check.ts";

export const pullFields = {
  number: field((pull) => pull.number),
  title: field((pull) => pull.title),
  state: field(stateOf),
  author: field((pull) => pull.user.login),
  draft: aka(yesNo((pull) => pull.draft), "isDraft"),
  review: aka(
    fetched(async (pull: Pull, repo) => hasReviewers(pull) ? await decisionOn(repo, pull) : "none"),
    "reviewDecision",
  ),
  checks: aka(
    fetched(async (pull: Pull, repo) => tally(await checksOf(repo, pull)).state),
    "statusCheckRollup",
  ),
  review_requests: fetched(async (pull: Pull, repo) =>
    joined(awaited(await reviewsOf(repo, pull)).map(reviewerOf))
  ),
  head: aka(field(headName), "headRefName", "branch"),
  base: aka(field((pull) => pull.base.label), "baseRefName"),
  // Not marked as fetched, so that JSON always has it: only an ended PR's may cost a request.
  head_sha: aka(
    { get: (pull: Pull, repo) => repo ? headSha(repo, pull) : pull.head.sha },
    "headRefOid",
    "sha",
  ),
  base_sha: aka(field((pull) => pull.base.sha), "baseRefOid"),
  fork: aka(yesNo(isFromFork), "isCrossRepository"),
  behind: yesNo((pull) => pull.state === "open" && isBehind(pull)),
  closed: yesNo((pull) => pull.state === "closed"),
  merged: field((pull) => pull.merged, (merged, pull) => merged ? pull.merged_at : "no"),
  merged_at: time((pull) => pull.merged_at),
  merged_by: field((pull) => pull.merged_by?.login),
  merge_commit_sha: aka(field((pull) => pull.merged ? pull.merge_commit_sha : null), "mergeCommit"),
  labels: field((pull) => joined(labelNames(pull))),
  assignees: field((pull) => joined(loginsOf(pull))),
  milestone: field((pull) => pull.milestone?.title),
  comment_count: fetched(commentCount),
  created: time((pull) => pull.created_at),
  updated_at: time((pull) => pull.updated_at),
  closed_at: time((pull) => pull.closed_at),
  due: field((pull) => dayOf(pull.due_date)),
  url: aka(field((pull: Pull) => pull.html_url), "html_url"),
  body: prose((pull) => pull.body, CUT.body),
} satisfies Fields<Pull>;
