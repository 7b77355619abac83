import {
  at,
  AxiError,
  body,
  command,
  hasStatus,
  hint,
  invalid,
  names,
  note,
  type Outcome,
  plan,
  slot,
  toggle,
  word,
} from "../../core/mod.ts";
import {
  checkFiling,
  filingBody,
  filingFlags,
  pickFiling,
  titleFlag,
} from "../../domain/items/metadata.ts";
import { about } from "../../domain/pulls/answers.ts";
import {
  headOf,
  missingBranch,
  stayedInFork,
  surprises,
  whichIsMissing,
} from "../../domain/pulls/create_head.ts";
import { fromCommits, fromTemplate } from "../../domain/pulls/create_text.ts";
import { asDraft } from "../../domain/pulls/draft.ts";
import { checkNotAuthor, pickReviewers } from "../../domain/reviews/reviewers.ts";
import { isFromHead } from "../../domain/targets/pull.ts";
import { findOpenPull, isFromFork, type Pull } from "../../gitea/pull.ts";
import { getRepo } from "../../gitea/repo.ts";
import { namesOf, reviewersBody } from "../../gitea/review.ts";
import { getMe } from "../../gitea/user.ts";

export default command({
  summary: "Open a PR",
  action: "remote_mutation",
  flags: {
    title: titleFlag,
    body: body(),
    base: word("By default the default branch", { short: "B", label: "branch" }),
    head: word("By default the current branch; owner:branch for a fork", {
      short: "H",
      label: "branch",
    }),
    draft: toggle("As a draft", { short: "d" }),
    fill: toggle("Title and body from the commits", { short: "f" }),
    template: word("Body from this template", { short: "T" }),
    reviewer: names("Users or org/team to ask", { label: "login" }),
    ...filingFlags,
    project: word("Not on Gitea", { short: "p", hidden: true }),
  },
  examples: [
    'pr create --title "Fix the login" --body "Closes #12"',
    "pr create --fill --reviewer alice",
  ],
  async run(input, context) {
    if (!input.title && !input.fill) {
      throw invalid("--title is required", note("Or take it from the commits with --fill"));
    }
    if (input.project) {
      throw new AxiError("NOT_SUPPORTED", "Gitea's API has no projects", [
        note("Use --milestone or --label"),
      ]);
    }
    if (input.template && input.body !== undefined) {
      throw invalid("Give --body or --template, not both");
    }
    const { repo, api } = context;
    const head = headOf(context, input.head);
    const [base, filing, reviewers, me, template] = await Promise.all([
      input.base ?? getRepo(repo).then(({ default_branch }) => default_branch),
      pickFiling(repo, input),
      pickReviewers(repo, input.reviewer),
      input.reviewer.length ? getMe(api) : undefined,
      input.template && fromTemplate(repo, input.template),
    ]);
    if (me) checkNotAuthor(reviewers, me.login);
    if (head.name === base) {
      throw invalid(
        `The head and the base are both ${base}: switch to your branch, or give --head`,
      );
    }
    const filled = input.fill ? await fromCommits(repo, base, head) : undefined;
    if (input.fill && !filled) throw await whichIsMissing(context, base, head);

    const plain = input.title ?? (filled?.title || head.branch);
    const title = input.draft ? asDraft(plain) : plain;
    const create = repo.write<Pull>("POST", at`pulls`, {
      title,
      body: input.body ?? template ?? filled?.body,
      head: head.name,
      base,
      ...filingBody(filing),
      ...reviewersBody(reviewers),
    }, {
      what: "open the PR",
      check: hint(["pr", "list", "--head", head.name], "to check"),
      never200: true,
    });
    const opening = plan([create], ([pull]): Outcome => {
      const { number, html_url: url } = pull;
      const done = `Created #${number} (${url})`;
      checkFiling(filing, pull, done);
      const dropped = [
        input.draft && !pull.draft && "the draft mark, since it has other prefixes than WIP:",
        ...reviewers.reviewers.filter((name) =>
          !pull.requested_reviewers?.some(({ login }) => login === name)
        )
          .map((name) => `reviewer ${name}`),
        ...reviewers.team_reviewers.filter((name) =>
          !pull.requested_reviewers_teams?.some((team) => team.name === name)
        )
          .map((name) => `team ${name}`),
      ].filter(Boolean);
      if (dropped.length) {
        throw new AxiError("FORBIDDEN", `${done}, but Gitea dropped: ${dropped.join(", ")}`);
      }
      return {
        block: "created",
        data: about(pull, { url }),
        warnings: [
          ...surprises(pull, head),
          ...stayedInFork(context, pull),
          ...pull.title === title ? [] : ["Gitea cut the title"],
        ],
        hints: [hint(["pr", "checks", number, "--watch"], "to monitor CI")],
      };
    }, async (error) => {
      if (error.code === "NOT_FOUND") throw await whichIsMissing(context, base, head);
      // Gitea opens the PR first, and then fails at a reviewer who cannot read the repository.
      const mayBeHalf = hasStatus(error, 500) && namesOf(reviewers).length > 0;
      if (!hasStatus(error, 409) && !mayBeHalf) throw error;
      const open = await findOpenPull(
        repo,
        (pull) =>
          pull.base.label === base && isFromHead(pull, head.name) &&
          isFromFork(pull) === Boolean(head.owner),
      );
      if (!open) throw error;
      if (mayBeHalf) {
        throw new AxiError(
          "FORBIDDEN",
          `Created #${open.number} (${open.html_url}), but Gitea refused a reviewer: each must be able to read the repository`,
          [hint(["pr", "edit", open.number, "--add-reviewer", slot("login")], "to ask another")],
        );
      }
      return {
        block: "pull_request",
        data: about(open, { title: open.title, url: open.html_url, already: true }),
        warnings: surprises(open, head),
        hints: [note("Nothing was changed: `pr edit` does that")],
      };
    });
    return { ...opening, foresee: () => missingBranch(context, base, head) };
  },
});
