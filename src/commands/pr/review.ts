import {
  body,
  command,
  fileText,
  invalid,
  plan,
  prefetch,
  pullTarget,
  shown,
  texts,
  toggle,
} from "../../core/mod.ts";
import { parseInline, parseInlineFile, placed } from "../../domain/reviews/remarks.ts";
import { pullNumber } from "../../domain/targets/pull.ts";
import { getPull, mustBeOpen } from "../../gitea/pulls/pull.ts";
import { readDiff } from "../../gitea/pulls/pull_diff.ts";
import { headSha } from "../../gitea/pulls/pull_head.ts";
import { listReviews, postReview, VERDICTS } from "../../gitea/pulls/review.ts";

export default command({
  summary: "Review a PR",
  scope: "repo",
  action: "remote_mutation",
  args: { number: pullTarget() },
  flags: {
    approve: toggle("Approve", { short: "a" }),
    requestChanges: toggle("Request changes"),
    comment: toggle("Only comment", { short: "c" }),
    body: body(),
    inline: texts("A comment on a line", { label: "path:line:text" }),
    inlineFile: fileText("JSON: [{path, line, body}]"),
  },
  examples: [
    "pr review 42 --approve",
    'pr review 42 --request-changes --inline "src/login.ts:12:This can be null"',
  ],
  async run(
    { number: target, approve, requestChanges, comment, body, inline, inlineFile },
    context,
  ) {
    if ([approve, requestChanges, comment].filter(Boolean).length > 1) {
      throw invalid("Choose only one of --approve, --request-changes and --comment");
    }
    const given = [
      ...inline.map(parseInline),
      ...inlineFile === undefined ? [] : parseInlineFile(inlineFile),
    ];
    const event = approve ? "APPROVED" : requestChanges ? "REQUEST_CHANGES" : "COMMENT";
    if (!approve && !body?.trim() && !given.length) {
      throw invalid("A review needs --approve, or else --body or --inline to say something");
    }
    const { repo } = context;
    const number = await pullNumber(context, target);
    const diff = given.length ? readDiff(repo, number) : Promise.resolve([]);
    prefetch(diff);
    prefetch(listReviews(repo, number));
    const pull = await getPull(repo, number);
    if (event !== "COMMENT") mustBeOpen(pull);
    const files = await diff;
    const remarks = given.map((remark) => placed(remark, files, number));
    // Gitea refuses a request for changes that has inline comments alone.
    const text = body?.trim() ? body : requestChanges ? "See the inline comments." : undefined;
    const write = await postReview(
      repo,
      number,
      { event, body: text, commit_id: await headSha(repo, pull) },
      remarks,
    );
    return plan([write], ([review]) => ({
      block: "review",
      data: {
        number,
        action: VERDICTS[event],
        inline_comments: shown(review.comments_count, review.comments_count || undefined),
        url: shown(review.html_url, undefined),
      },
      warnings: approve && !review.official
        ? ["Your approval does not count toward required ones"]
        : [],
    }), (error) => {
      if (!/your own pull/i.test(error.message)) throw error;
      throw invalid(
        `#${number} is your own PR, which the server lets you review only with --comment`,
      );
    });
  },
});
