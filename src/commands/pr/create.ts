import {
  type Answer,
  AxiError,
  body,
  branchFlag,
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
  unitOff,
  unlessForbidden,
  unsupportedFlag,
  word,
  type Write,
} from "../../core/mod.ts";
import { NO_PROJECTS } from "../../domain/issues/unsupported.ts";
import { resolveChange } from "../../domain/items/change/change.ts";
import { createItem } from "../../domain/items/change/create.ts";
import { metadataFlags, metadataOf } from "../../domain/items/change/flags.ts";
import {
  prefixedTitle,
  templateFlag,
  withTemplateMetadata,
  withTitlePrefix,
} from "../../domain/items/change/template.ts";
import { fittingTitle, titleFlag } from "../../domain/items/change/title.ts";
import { shortfall } from "../../domain/items/change/verify.ts";
import { about } from "../../domain/pulls/answers.ts";
import { firstOpenPull, pullTwins } from "../../domain/pulls/change.ts";
import { headOf, headProblem, missingBase, surprises } from "../../domain/pulls/create_head.ts";
import { fromCommits } from "../../domain/pulls/create_text.ts";
import { checkNotAuthor } from "../../domain/reviews/reviewers.ts";
import { checkForkIsMeant } from "../../domain/targets/fork.ts";
import { currentPulls } from "../../domain/targets/pull.ts";
import { setMaintainerEdits } from "../../gitea/fork.ts";
import { templateBody } from "../../gitea/items/template.ts";
import { isFromHead, type Pull } from "../../gitea/pulls/pull.ts";
import { pickPullTemplate } from "../../gitea/pulls/pull_template.ts";
import { listReviews } from "../../gitea/pulls/review.ts";
import { defaultBase, getRepo } from "../../gitea/repo.ts";
import { getMe } from "../../gitea/user.ts";

export default command({
  summary: "Open a PR",
  scope: "repo",
  action: "remote_mutation",
  flags: {
    title: titleFlag,
    body: body(),
    base: branchFlag("By default the repository's usual base", { short: "B" }),
    head: branchFlag("By default the current branch; owner:branch for a fork", { short: "H" }),
    draft: toggle("As a draft", { short: "d" }),
    fill: toggle("Title and body from the commits", { short: "f" }),
    template: templateFlag,
    reviewer: names("Users or org/team to ask", { label: "login" }),
    ...metadataFlags,
    noMaintainerEdit: toggle("Maintainers may not push to the fork's branch"),
    project: unsupportedFlag(word("", { short: "p" }), NO_PROJECTS, "Use --milestone or --label"),
  },
  examples: [
    'pr create --title "Fix the login" --body "Closes #12"',
    "pr create --fill --reviewer alice",
  ],
  async run(input, context): Promise<Outcome> {
    if (!input.title && !input.fill) {
      throw invalid("--title is required", note("Or take it from the commits with --fill"));
    }

    const { repo, api } = context;
    const head = await headOf(context, input.head);
    await checkForkIsMeant(context);
    if (input.label.length || input.assignee.length) api.expectList();
    const [settings, change, me, template] = await Promise.all([
      getRepo(repo),
      resolveChange(repo, { ...metadataOf(input), addReviewers: input.reviewer }),
      input.reviewer.length ? unlessForbidden(getMe(api), undefined) : undefined,
      input.template ? pickPullTemplate(repo, input.template) : undefined,
    ]);
    if (settings.mirror) {
      throw new AxiError("NOT_SUPPORTED", `${repo.fullName} is a mirror, which takes no PRs`, [
        note("Open the PR in the repository that it mirrors"),
      ]);
    }
    const off = unitOff(settings, "pull_requests");
    if (off) throw off;
    const base = input.base ?? defaultBase(settings);
    if (me) checkNotAuthor(change.addReviewers, me.login);
    if (head.name === base) {
      throw invalid(
        `The head and the base are both ${base}: switch to your branch, or give --head`,
      );
    }
    const existing = (open: Pull): Answer => ({
      block: "pull_request",
      data: about(repo, open, { title: open.title, url: open.html_url, already: true }),
      warnings: surprises(open, head),
      hints: [note("Nothing was changed: `pr edit` does that")],
    });
    const [noBase, problem] = await Promise.all([
      input.base && missingBase(repo, base),
      headProblem(context, base, head),
    ]);
    if (noBase) throw noBase;
    if (problem) {
      // Commits that wait for a push do not undo the PR that the checkout's branch already has.
      const open = problem.code === "CONFLICT" && !input.head &&
        (await currentPulls(context)).find((one) => one.base.label === base);
      if (open && isFromHead(open, head)) return existing(open);
      throw problem;
    }
    const filled = input.fill ? await fromCommits(repo, base, head) : undefined;

    const pull = {
      ...await withTemplateMetadata(repo, change, template),
      title: input.title
        ? withTitlePrefix("pr", input.title, template)
        : fittingTitle(prefixedTitle("pr", filled?.title || head.branch, template), input.draft),
      body: input.body ??
        (template
          ? [filled?.body, templateBody(template).trimStart()].filter(Boolean).join("\n\n")
          : filled?.body),
      draft: input.draft || undefined,
      head: head.name,
      base,
    };
    const mayEdit = !input.noMaintainerEdit && settings.default_allow_maintainer_edit;
    const edits = (opened: Pull): Write | undefined =>
      head.owner ? setMaintainerEdits(repo, opened, mayEdit) : undefined;
    const made = (opened: Pull): Outcome => {
      const answer = (...warnings: string[]): Answer => ({
        block: "created",
        data: about(repo, opened, { url: opened.html_url }),
        warnings: [...surprises(opened, head), ...warnings],
        hints: [hint(["pr", "checks", opened.number, "--watch"], "to monitor CI")],
      });

      return plan(
        [edits(opened)],
        () => answer(),
        (error) => {
          // Only one who can push to the fork may let others do so.
          if (!mayEdit || !hasStatus(error, 403)) throw error;
          return answer("Maintainers may not push to it, since you cannot push to the fork");
        },
      );
    };

    return createItem<Pull>(
      repo,
      "pr",
      pull,
      (opened, twinned) => twinned ? existing(opened) : made(opened),
      {
        twins: pullTwins(repo, head, base),
        later: [edits({ number: 0 } as Pull)],
        async refused(error): Promise<Answer> {
          // Gitea opens the PR first, and then fails at a reviewer who cannot read the repository.
          const mayBeHalf = hasStatus(error, 500) && input.reviewer.length > 0;
          const open = (hasStatus(error, 409) || mayBeHalf) &&
            await firstOpenPull(repo, head, base);
          if (!open) throw error;
          if (!mayBeHalf) return existing(open);
          const reviews = await listReviews(repo, open.number).catch(() => undefined);
          const lacks = reviews && shortfall(open, { ...change, reviews }, false);
          throw new AxiError(
            "FORBIDDEN",
            `Created #${open.number} (${open.html_url}), but the server refused a reviewer: each must be able to read the repository, and not be the author${
              lacks ? `. Not applied: ${lacks}` : ""
            }`,
            [hint(["pr", "edit", open.number, "--add-reviewer", slot("login")], "to ask another")],
          );
        },
      },
    );
  },
});
