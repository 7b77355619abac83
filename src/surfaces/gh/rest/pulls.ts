import { AxiError, type Outcome, type Repo } from "../../../core/mod.ts";
import type { ItemChange } from "../../../domain/items/change/change.ts";
import { asPull } from "../../../gitea/items/item_list.ts";
import {
  commentCount,
  getPull,
  listPullCommits,
  type Pull,
  reviewsOf,
} from "../../../gitea/pulls/pull.ts";
import { readCommits, readDiff, readPullAs } from "../../../gitea/pulls/pull_diff.ts";
import { headSha } from "../../../gitea/pulls/pull_head.ts";
import { awaited, isSubmitted, listReviews } from "../../../gitea/pulls/review.ts";
import { warnOfTrailers } from "../habits/items/pulls.ts";
import { conflictState, mergeState, pullShape } from "../json/pulls.ts";
import { partOf } from "../print.ts";
import { restFile, withSignatures } from "./git.ts";
import { listedItems } from "./item_reads.ts";
import { editing } from "./item_writes.ts";
import { checkHead } from "./reviews.ts";
import { associated, named, type RestCall, type Routes, type Wire } from "./route.ts";
import { namesIn, planAsGh, replying, through } from "./writing.ts";

/** A PR of a list. Gitea counts past reviewers among those asked. */
async function listedPull(repo: Repo, pull: Pull): Promise<object> {
  const [[own], reviews] = await Promise.all([associated(repo, [pull]), reviewsOf(repo, pull)]);
  return { ...own, requested_reviewers: awaited(reviews).flatMap(({ user }) => user ?? []) };
}

async function restPulls(call: RestCall): Promise<unknown> {
  const { repo, program } = call;
  const pulls = await Promise.all(
    (await listedItems(call, "pr")).map((one) => asPull(repo.api, one)),
  );
  return program && !program.includes("requested_reviewers")
    ? await associated(repo, pulls)
    : await Promise.all(pulls.map((pull) => listedPull(repo, pull)));
}

/** A PR with what GitHub works out for it. */
async function restPull(repo: Repo, number: number): Promise<unknown> {
  const pull = await getPull(repo, number);
  const [own, conflicts, state, commits, comments, sha, reviews] = await Promise.all([
    listedPull(repo, pull),
    conflictState(pull, repo),
    mergeState(pull, repo),
    listPullCommits(repo, pull),
    commentCount(pull, repo),
    headSha(repo, pull),
    listReviews(repo, number),
  ]);
  return {
    ...own,
    comments,
    commits: commits.length,
    head: { ...pull.head, sha },
    mergeable: conflicts === "UNKNOWN" ? null : conflicts === "MERGEABLE",
    mergeable_state: state.toLowerCase(),
    // Gitea counts the reviews there.
    review_comments: reviews.filter(isSubmitted).reduce((sum, one) => sum + one.comments_count, 0),
  };
}

async function autoMerge({ context, repo, number }: RestCall): Promise<unknown> {
  const found = await pullShape.autoMergeRequest(await getPull(repo, number), { context });
  return found && { enabled_by: { login: ((found as Wire).enabledBy as Wire).login } };
}

async function editingPull(call: RestCall, change?: () => ItemChange): Promise<Outcome> {
  // The number of an issue is refused here.
  await getPull(call.repo, call.number);
  return await editing(call, change, () => restPull(call.repo, call.number));
}

function reviewersIn({ repo, body }: RestCall): string[] {
  const teams = namesIn(body, "team_reviewers")?.map((team) => `${repo.owner}/${team}`);
  return [...namesIn(body, "reviewers") ?? [], ...teams ?? []];
}

export const PULL_ROUTES: Routes = {
  "GET pulls state head base sort direction": restPulls,
  "GET pulls/{n}": async (call) => {
    const { repo, number, accept } = call;
    const form = /diff|patch/.exec(accept)?.[0] as "diff" | "patch" | undefined;
    if (form) return await readPullAs(repo, number, form);
    const more = named(call, { auto_merge: () => autoMerge(call) });
    return Object.assign({}, ...await Promise.all([restPull(repo, number), more]));
  },
  "GET pulls/{n}/files": async ({ repo, number, paged }) =>
    (await paged(readDiff(repo, number, () => true))).map(restFile),
  "GET pulls/{n}/commits": async (call) => {
    const { repo, number, paged } = call;
    return withSignatures(call, await paged(readCommits(repo, await getPull(repo, number))));
  },
  "GET pulls/{n}/requested_reviewers": async ({ repo, number }) => {
    const asked = awaited(await listReviews(repo, number));
    const users = asked.flatMap(({ user }) => user ?? []);
    return { users, teams: asked.flatMap(({ team }) => team ?? []) };
  },
  "POST pulls/{n}/requested_reviewers reviewers team_reviewers": (call) =>
    editingPull(call, () => ({ addReviewers: reviewersIn(call) })),
  "DELETE pulls/{n}/requested_reviewers reviewers team_reviewers": (call) =>
    editingPull(call, () => ({ removeReviewers: reviewersIn(call) })),
  "POST pulls title body head base draft": (call) =>
    through(call, "pr create", call.body, async (answer) => {
      if (await partOf(answer, "already")) {
        throw new AxiError("CONFLICT", `A pull request already exists for ${call.body.head}`);
      }
      return await restPull(call.repo, Number(await partOf(answer, "number")));
    }),
  "PATCH|POST pulls/{n} title body state base": editingPull,
  "PUT pulls/{n}/merge merge_method commit_title commit_message sha": (call) => {
    const { merge_method, commit_title: subject, commit_message: body, sha } = call.body;
    const given = { method: merge_method ?? "merge", subject, body, matchHeadCommit: sha };
    const merging = planAsGh(call.context, "pr merge", { ...given, numbers: call.number });
    return replying(call, merging, async () => {
      const pull = await getPull(call.repo, call.number);
      if (merge_method === "squash") await warnOfTrailers(pull, call.repo);
      const { merge_commit_sha: sha, merged } = pull;
      return { sha, merged, message: "Pull Request successfully merged" };
    });
  },
  "PUT pulls/{n}/update-branch expected_head_sha": async (call) => {
    await checkHead(call, "expected_head_sha");
    const reply = { message: "Updating pull request branch." };
    return await through(call, "pr update-branch", { number: call.number }, () => reply);
  },
};
