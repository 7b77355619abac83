import {
  AxiError,
  hasStatus,
  invalid,
  quoted,
  type Repo,
  sameName,
  type Write,
} from "../../../core/mod.ts";
import { hasBranch } from "../../../gitea/git/branch.ts";
import { holdsCommit } from "../../../gitea/git/commit.ts";
import {
  findOpenPull,
  isFromHead,
  mustBeOpen,
  type Pull,
  reviewsOf,
} from "../../../gitea/pulls/pull.ts";
import { changeRequests, namesOf, type Reviewers } from "../../../gitea/pulls/review.ts";
import { sharesHead } from "../../pulls/head_branch.ts";
import { checkReopening } from "../../pulls/reopening.ts";
import { checkNotAuthor } from "../../reviews/reviewers.ts";
import type { ResolvedChange } from "./change.ts";
import { askedIn } from "./verify.ts";

/** Gitea changes the base last, and would keep the rest of an edit that names a missing one. */
export async function checkBase(repo: Repo, base: string | undefined): Promise<void> {
  if (base && !await hasBranch(repo, base)) {
    throw invalid(`${repo.fullName} has no branch ${quoted(base)}`);
  }
}

/** Gitea answers with a bare 500 where the new base is ahead of the head. */
export async function whyNoBase(
  repo: Repo,
  { number, head }: Pull,
  base: string,
  error: AxiError,
): Promise<AxiError> {
  const isAhead = hasStatus(error, 500) &&
    await holdsCommit(repo, `refs/heads/${base}`, head.sha).catch(() => false);
  const message = `${base} has all the commits of #${number}, so it cannot be its base`;
  return isAhead ? new AxiError("CONFLICT", message, [], error.failure) : error;
}

/**
 * Refuses what this PR cannot be changed to, and gives the writes that change who is asked to
 * review. `all` are the PRs that the call changes.
 */
export async function pullWrites(
  repo: Repo,
  pull: Pull,
  change: ResolvedChange,
  all: readonly Pull[],
): Promise<(Write | undefined)[]> {
  const { addReviewers, removeReviewers, base = pull.base.label, draft = pull.draft } = change;
  const isAsking = namesOf(addReviewers).length > 0;
  const moves = base !== pull.base.label;
  if (change.state !== "open" && (moves || draft !== pull.draft || isAsking)) mustBeOpen(pull);
  // Gitea would close it first, and then refuse the base.
  if (change.state === "closed" && moves) throw invalid("Give --base or --state closed, not both");
  if (isFromHead(pull, { owner: undefined, branch: base })) {
    throw invalid(`${base} is the head of #${pull.number}, so it cannot be its base`);
  }
  if (change.state === "open") await checkReopening(repo, pull, all, change.base);
  // Gitea refuses the second of two such moves only if the first is over by then.
  const isTwin = (one: Pull): boolean => one.state === "open" && sharesHead(pull, one);
  const twin = moves && (all.find(isTwin) ?? await findOpenPull(repo, isTwin, base));
  if (twin) {
    const message = `#${pull.number} and #${twin.number} have one head, so only one can go into`;
    throw new AxiError("CONFLICT", `${message} ${base}`);
  }
  checkNotAuthor(addReviewers, pull.user.login);
  const reviews = isAsking || namesOf(removeReviewers).length ? await reviewsOf(repo, pull) : [];
  const asked = askedIn(reviews);
  const those = (some: Reviewers, areAsked: boolean): Reviewers => {
    const of = (kind: keyof Reviewers): string[] =>
      some[kind].filter((name) => asked[kind].some((one) => sameName(one, name)) === areAsked);
    return { reviewers: of("reviewers"), team_reviewers: of("team_reviewers") };
  };
  return [
    changeRequests(repo, "DELETE", pull.number, those(removeReviewers, true)),
    changeRequests(repo, "POST", pull.number, those(addReviewers, false)),
  ];
}
