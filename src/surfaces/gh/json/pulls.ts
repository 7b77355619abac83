import { type Json, type Repo, Unseen } from "../../../core/mod.ts";
import { checksOf, isOutstanding } from "../../../domain/checks/check.ts";
import { closedBy } from "../../../domain/pulls/closing.ts";
import { pullFields } from "../../../domain/pulls/fields.ts";
import { assess } from "../../../domain/pulls/merge/mergeability.ts";
import { asPull, isDraft, type Item, mergedAt } from "../../../gitea/items/item_list.ts";
import { pullTimeline } from "../../../gitea/items/timeline.ts";
import { protectionOf } from "../../../gitea/pulls/protection.ts";
import {
  baseSha,
  decisionOn,
  getPull,
  isFromFork,
  listPulls,
  type Pull,
  reviewsOf,
  wasTestedBehind,
} from "../../../gitea/pulls/pull.ts";
import { readCommits, readDiff } from "../../../gitea/pulls/pull_diff.ts";
import { headSha } from "../../../gitea/pulls/pull_head.ts";
import { findPullMergedAs } from "../../../gitea/pulls/pull_merge.ts";
import {
  awaited,
  isGiven,
  listReviews,
  type Review,
  reviewerOf,
  standing,
} from "../../../gitea/pulls/review.ts";
import { confirmedOwner } from "../../../gitea/repo.ts";
import { reported, rollupEntry } from "./checks.ts";
import { closingReference, itemShape, repoOfItem } from "./items.ts";
import { givenReviews, reviewState, submittedAt } from "./reviews.ts";
import { always, association, type Getter, ghAuthor, ghUser, type Shape, utc } from "./shape.ts";

/** A key that needs the PR as its own routes give it. */
function withPull(get: (pull: Pull, repo: Repo) => Json | Promise<Json>): Getter<Item> {
  return async (item, call) =>
    await get(await asPull(call.context.api, item), repoOfItem(item, call));
}

/** A key that is one of our fields as it is. */
function ownField(name: keyof typeof pullFields): Getter<Item> {
  return async (item, call) => {
    const value = await pullFields[name].get(item, repoOfItem(item, call));
    return value instanceof Unseen ? null : value as Json;
  };
}

function ghReviews(reviews: readonly Review[], repo: Repo): Promise<Json[]> {
  return Promise.all(reviews.map(async (review) => ({
    id: String(review.id),
    author: { login: reviewerOf(review) },
    authorAssociation: await association(repo, review.user),
    body: review.body,
    submittedAt: submittedAt(review),
    includesCreatedEdit: false,
    state: reviewState(review),
    commit: { oid: review.commit_id },
  })));
}

/** Git's subject is the first paragraph, and GitHub's headline the first line. */
export function messageParts(message: string): { messageBody: string; messageHeadline: string } {
  const [, messageHeadline, messageBody] = /^(.*)\s*([^]*)/.exec(message.trim())!;
  return { messageBody, messageHeadline };
}

/** The PR that was merged as a commit, or else the open ones whose head it is. */
export async function pullsOfCommit(repo: Repo, sha: string): Promise<Pull[]> {
  const [merged, open] = await Promise.all([
    findPullMergedAs(repo, sha),
    listPulls(repo, { state: "open" }, { keep: ({ head }) => head.sha === sha }),
  ]);
  return merged ? [merged] : open.items;
}

/** gh's `mergeable` is only about conflicts. */
export async function conflictState(pull: Pull, repo: Repo): Promise<string> {
  if (pull.state !== "open") return "UNKNOWN";
  if (pull.mergeable && !wasTestedBehind(pull)) return "MERGEABLE";
  const { blockers, testing } = await assess(repo, pull);
  if (blockers.some(({ kind, blocks }) => kind === "conflict" && blocks)) return "CONFLICTING";
  // Gitea calls no draft mergeable.
  return !testing && (pull.mergeable || pull.draft) ? "MERGEABLE" : "UNKNOWN";
}

export async function mergeState(pull: Pull, repo: Repo): Promise<string> {
  if (pull.state !== "open") return "UNKNOWN";
  const { blockers, mergeable, testing } = await assess(repo, pull);
  // A check that is not required makes a PR unstable, and who asks makes no difference.
  const checks = await checksOf(repo, pull);
  const needsCheck = checks.some((check) => check.required && isOutstanding(check));
  const kinds = blockers.filter(({ blocks }) => blocks).map(({ kind }): string => kind)
    .filter((kind) => kind !== "permission" && (kind !== "check" || needsCheck));
  if (kinds.includes("conflict")) return "DIRTY";
  if (kinds.includes("draft")) return "DRAFT";
  if (kinds.length) return kinds.includes("behind") ? "BEHIND" : "BLOCKED";
  if (testing || mergeable === null) return "UNKNOWN";
  return checks.some(isOutstanding) ? "UNSTABLE" : "CLEAN";
}

/** On GitHub a request for changes outlasts asking its author again. Gitea sets it aside. */
function awaitsObjector(reviews: readonly Review[]): boolean {
  const objectors = standing(reviews.filter(isGiven))
    .filter(({ state }) => state === "REQUEST_CHANGES").map(reviewerOf);
  return awaited(reviews).some((one) => one.official && objectors.includes(reviewerOf(one)));
}

export const pullShape: Shape<Item> = {
  ...itemShape,
  additions: ownField("additions"),
  autoMergeRequest: withPull(async (pull, repo) => {
    const events = pull.state === "open" ? await pullTimeline(repo, pull.number) : [];
    const last = events.findLast(({ type }) => type.endsWith("_scheduled_merge"));
    if (last?.type !== "pull_scheduled_merge") return null;
    const untold = { authorEmail: null, commitBody: null, commitHeadline: null, mergeMethod: "" };
    return { ...untold, enabledAt: utc(last.created_at), enabledBy: ghAuthor(last.user) };
  }),
  baseRefName: withPull(({ base }) => base.label),
  baseRefOid: withPull(baseSha),
  changedFiles: ownField("changed_files"),
  closingIssuesReferences: withPull(async (pull, repo) =>
    await Promise.all((await closedBy(pull, repo)).map((one) => closingReference(one, repo.api)))
  ),
  commits: withPull(async (pull, repo) =>
    (await readCommits(repo, pull)).map(({ sha, author, commit }) => {
      const texts = messageParts(commit.message);
      const others = [...texts.messageBody.matchAll(/^co-authored-by: *(.*?) *<(.*)>/gim)]
        .map(([, name, email]) => ({ email, id: "", login: "", name }));
      const { name, email, date } = commit.author;
      return {
        authoredDate: utc(date),
        authors: [
          { email, id: String(author?.id ?? ""), login: author?.login ?? "", name },
          ...others,
        ],
        committedDate: utc(commit.committer.date),
        ...texts,
        oid: sha,
      };
    })
  ),
  deletions: ownField("deletions"),
  files: async (item, call) =>
    (await readDiff(repoOfItem(item, call), item.number)).map((
      { path, additions, deletions, status },
    ) => ({ path, additions, deletions, changeType: status.toUpperCase() })),
  fullDatabaseId: withPull(({ id }) => String(id)),
  headRefName: withPull(({ head }) => head.label || head.ref),
  headRefOid: withPull((pull, repo) => headSha(repo, pull)),
  headRepository: withPull(({ head: { repo } }) =>
    repo && { id: String(repo.id), name: repo.name, nameWithOwner: repo.full_name }
  ),
  headRepositoryOwner: withPull(({ head: { repo } }) => repo ? ghUser(repo.owner) : { login: "" }),
  isCrossRepository: withPull(isFromFork),
  isDraft,
  // GitHub leaves out those who have been asked for a review again.
  async latestReviews(item, call): Promise<Json> {
    const repo = repoOfItem(item, call);
    const asked = awaited(await listReviews(repo, item.number)).map(reviewerOf);
    const all = (await givenReviews(repo, item.number))
      .filter(({ state, user }) => state !== "PENDING" && user?.id !== item.user.id);
    const last = new Map(all.map((review) => [reviewerOf(review), review]));
    for (const name of asked) last.delete(name);
    return await ghReviews([...last.values()], repo);
  },
  maintainerCanModify: withPull((pull) => isFromFork(pull) && pull.allow_maintainer_edit),
  mergeCommit: withPull((pull) => pull.merged ? { oid: pull.merge_commit_sha } : null),
  mergeStateStatus: withPull(mergeState),
  mergeable: withPull(conflictState),
  mergedAt: (item) => utc(mergedAt(item)),
  // A list's items do not say who merged.
  mergedBy: withPull(async (pull, repo) => {
    const user = pull.merged
      ? pull.merged_by ?? (await getPull(repo, pull.number)).merged_by
      : null;
    return user && ghAuthor(user);
  }),
  ...always({ potentialMergeCommit: null }),
  reviewDecision: withPull(async (pull, repo) => {
    const decision = await decisionOn(repo, pull);
    if (awaitsObjector(await reviewsOf(repo, pull))) return "CHANGES_REQUESTED";
    if (decision === "unknown") {
      repo.api.warn(
        "reviewDecision is UNKNOWN where it rests on approvals of an earlier head: only an admin may read whether those count",
      );
    }
    if (decision !== "required") return decision === "none" ? "" : decision.toUpperCase();
    return (await protectionOf(repo, pull))?.required_approvals ? "REVIEW_REQUIRED" : "";
  }),
  reviewRequests: withPull(async (pull, repo) =>
    Promise.all(
      awaited(await reviewsOf(repo, pull)).map(async ({ user, team }): Promise<Json> =>
        team && !user
          ? {
            __typename: "Team",
            name: team.name,
            slug: `${await confirmedOwner(repo)}/${team.name}`,
          }
          : { __typename: "User", login: user?.login ?? "ghost" }
      ),
    )
  ),
  async reviews(item, call): Promise<Json> {
    const repo = repoOfItem(item, call);
    return await ghReviews(await givenReviews(repo, item.number), repo);
  },
  statusCheckRollup: withPull(async (pull, repo) =>
    Promise.all(reported(await checksOf(repo, pull), repo).map((one) => rollupEntry(one, repo)))
  ),
};
