import {
  type Answer,
  AxiError,
  command,
  invalid,
  names,
  pullsToChange,
  quoted,
  type Repo,
  sameName,
  word,
} from "../../core/mod.ts";
import { type Edited, type Extra, triage } from "../../domain/items/change/edit.ts";
import { triageFlags } from "../../domain/items/change/flags.ts";
import { ok } from "../../domain/pulls/answers.ts";
import { keepingDraft } from "../../domain/pulls/draft.ts";
import { checkReopening } from "../../domain/pulls/reopening.ts";
import { checkNotAuthor, pickReviewers } from "../../domain/reviews/reviewers.ts";
import { pullNumber, resolvePull } from "../../domain/targets/pull.ts";
import { hasBranch } from "../../gitea/branch.ts";
import { mustBeOpen, type Pull, reviewsOf } from "../../gitea/pull.ts";
import {
  awaited,
  changeRequests,
  listReviews,
  namesOf,
  type Review,
  reviewerOf,
  type Reviewers,
} from "../../gitea/review.ts";

function isAwaited(reviews: readonly Review[], name: string): boolean {
  return awaited(reviews).some((review) => sameName(reviewerOf(review), name));
}

function those(all: Reviewers, keep: (name: string) => boolean): Reviewers {
  return { reviewers: all.reviewers.filter(keep), team_reviewers: all.team_reviewers.filter(keep) };
}

/** Gitea changes the base last, and would keep the rest of an edit that names a missing one. */
async function checkBase(repo: Repo, base: string | undefined): Promise<void> {
  if (base && !await hasBranch(repo, base)) {
    throw invalid(`${repo.fullName} has no branch ${quoted(base)}`);
  }
}

export default command({
  summary: "Change PRs",
  action: "remote_mutation",
  args: { numbers: pullsToChange() },
  flags: {
    ...triageFlags,
    base: word("New base", { short: "B", label: "branch" }),
    addReviewer: names("Users or org/team to ask", { label: "login" }),
    removeReviewer: names("Requests to withdraw", { label: "login" }),
  },
  examples: ["pr edit 42 --add-reviewer alice --add-label bug", 'pr edit --title "Fix the login"'],
  async run({ numbers, base, addReviewer, removeReviewer, title, ...input }, context) {
    const { repo } = context;
    const [adding, removing, targets] = await Promise.all([
      pickReviewers(repo, addReviewer),
      pickReviewers(repo, removeReviewer),
      numbers.length ? numbers : pullNumber(context, undefined).then((number) => [number]),
      checkBase(repo, base),
    ]);
    const both = namesOf(adding).find((name) => namesOf(removing).includes(name));
    if (both) throw invalid(`${quoted(both)} is both added and removed`);
    const asksReviewers = addReviewer.length + removeReviewer.length > 0;
    const reopens = input.state === "open";
    const titleFor = (pull: Pull): string | undefined =>
      title && pull.draft ? keepingDraft(title, pull.title) : title;

    const extra = async (pull: Pull): Promise<Extra> => {
      const newBase = base === pull.base.label ? undefined : base;
      if (newBase || addReviewer.length) mustBeOpen(pull);
      if (reopens) await checkReopening(repo, pull);
      checkNotAuthor(adding, pull.user.login);
      const reviews = asksReviewers ? await reviewsOf(repo, pull) : [];
      return {
        fields: {
          base: newBase,
          title: titleFor(pull) === pull.title ? undefined : titleFor(pull),
        },
        writes: [
          changeRequests(
            repo,
            "DELETE",
            pull.number,
            those(removing, (name) => isAwaited(reviews, name)),
          ),
          changeRequests(
            repo,
            "POST",
            pull.number,
            those(adding, (name) => !isAwaited(reviews, name)),
          ),
        ],
      };
    };
    const answer = async ({ before, after, replies }: Edited<Pull>): Promise<Answer> => {
      const { number } = before;
      const reviews = replies.some((reply) => reply !== undefined) &&
        await listReviews(repo, number);
      const dropped = [
        title && after.title !== titleFor(before) && "title",
        base && after.base.label !== base && "base",
        ...reviews ? namesOf(adding).filter((name) => !isAwaited(reviews, name)) : [],
        ...reviews ? namesOf(removing).filter((name) => isAwaited(reviews, name)) : [],
      ].filter(Boolean);
      if (dropped.length) {
        throw new AxiError(
          "FORBIDDEN",
          `Edited #${number}, but Gitea dropped the change of: ${dropped.join(", ")}`,
        );
      }
      return ok("edited", after, {
        title: title && after.title !== title ? after.title : undefined,
      });
    };
    return await triage<number | string, Pull>(context, { ...input, title: undefined }, {
      noun: "pr",
      block: "pull_requests",
      targets,
      read: (target) => resolvePull(context, target),
      extra: title || base || asksReviewers || reopens ? extra : undefined,
      answer,
    });
  },
});
