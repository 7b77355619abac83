import {
  command,
  type Data,
  type Hint,
  hint,
  ifAny,
  invalid,
  orUnseen,
  prefetch,
  pullTargets,
  type Repo,
  row,
  shown,
  slot,
  toggle,
} from "../../core/mod.ts";
import { tally } from "../../domain/checks/check.ts";
import { describeUnchecked, NONE_REPORTED, signOfPullCi } from "../../domain/checks/ci_sign.ts";
import { commentRows } from "../../domain/comments/fields.ts";
import { commentViewFlags } from "../../domain/comments/flags.ts";
import { timelineFlags } from "../../domain/events/cursor.ts";
import { describingFlag, viewed } from "../../domain/items/viewed.ts";
import { commitRows } from "../../domain/pulls/commits.ts";
import { diffPart, fileRows } from "../../domain/pulls/diff_text.ts";
import { ASSESSED, pullFields } from "../../domain/pulls/fields.ts";
import { caughtUp } from "../../domain/pulls/merge/catch_up.ts";
import { conversation } from "../../domain/reviews/conversation.ts";
import {
  openFeedback,
  reviewRows,
  saidSinceFeedback,
  unresolvedRows,
} from "../../domain/reviews/rows.ts";
import { listThreads } from "../../domain/reviews/thread.ts";
import { eachPull, pullNumber, resolvePull } from "../../domain/targets/pull.ts";
import { listAttachments } from "../../gitea/items/attachment.ts";
import { blockers } from "../../gitea/items/dependency.ts";
import { getPull, type Pull } from "../../gitea/pulls/pull.ts";
import { readDiff } from "../../gitea/pulls/pull_diff.ts";
import { headSha } from "../../gitea/pulls/pull_head.ts";
import { listReviews } from "../../gitea/pulls/review.ts";

type Pick = keyof typeof pullFields;

type Wanted =
  & Record<"comments" | "reviews" | "unresolved" | "files" | "commits" | "diff", boolean>
  & { last: number | undefined };

/** Gitea tests a branch again after each push to either end, which mostly takes under a second. */
const TESTING_MS = 2000;

function picksOf(pull: Pull, wanted: Wanted): Pick[] {
  if (wanted.unresolved || wanted.last) return ["number", "state"];
  return [
    ...["number", "title", "state", "author", "draft", "merged", "merge_commit_sha"] as const,
    ...["head", "base"] as const,
    ...pull.merged ? [] : ["head_sha"] as const,
    ...pull.merged && pull.base.ref === pull.base.repo.default_branch
      ? ["released_in"] as const
      : [],
    ...["changes", "labels", "assignees", "milestone", "review"] as const,
    ...wanted.reviews ? [] : ["reviewed_by"] as const,
    "checks",
    ...pull.state === "open" ? ["stacked_on", ...ASSESSED] as const : [],
    "body",
    "attachments",
    ...wanted.comments ? [] : ["comment_count"] as const,
    ...wanted.reviews ? [] : ["review_count"] as const,
  ];
}

async function partsOf(
  repo: Repo,
  number: number,
  wanted: Wanted,
  diffForm: { showsAll: boolean; name: string },
): Promise<{ also: Data; hints: (Hint | false | undefined)[] }> {
  const threads = wanted.unresolved ? listThreads(repo, number) : undefined;
  const showsComments = wanted.comments || wanted.last;
  const [comments, said, reviews, feedback, commits, files] = await Promise.all([
    showsComments ? conversation(repo, number, threads) : undefined,
    threads && !showsComments &&
    orUnseen(repo.api, "later_comments", conversation(repo, number, threads)),
    wanted.reviews ? reviewRows(repo, number) : undefined,
    threads && openFeedback(repo, number, threads),
    wanted.commits ? getPull(repo, number).then((pull) => commitRows(repo, pull)) : undefined,
    wanted.files || wanted.diff ? readDiff(repo, number, () => wanted.diff) : undefined,
  ]);
  const later = feedback && Array.isArray(said)
    ? saidSinceFeedback(feedback, await listReviews(repo, number), said)
    : [];
  const diff = files && wanted.diff ? diffPart(files, diffForm) : undefined;
  const parts = Object.entries({
    comments: comments && commentRows(comments, wanted.last),
    reviews,
    comment_count: comments && shown(comments.filter(({ verdict }) => !verdict).length, undefined),
    unresolved: feedback && unresolvedRows(feedback),
    later_comments: Array.isArray(said) ? ifAny(commentRows(later)) : said,
    commits,
    files: wanted.files ? files && fileRows(files) : undefined,
  });
  return {
    also: { ...Object.fromEntries(parts.filter(([, part]) => part)), ...diff?.data },
    hints: [
      diff?.hasGenerated &&
      hint(["pr", "diff", number, "--file", slot("path")], "for one that is not shown"),
    ],
  };
}

export default command({
  summary: "Show PRs, with what blocks a merge",
  scope: "repo",
  action: "read",
  args: { numbers: pullTargets() },
  flags: {
    search: describingFlag,
    ...commentViewFlags,
    ...timelineFlags,
    reviews: toggle("Add the reviews"),
    unresolved: toggle("Only the open feedback, and the comments since"),
    files: toggle("Add the files"),
    commits: toggle("Add the commits"),
    diff: toggle("Add the diff"),
  },
  fields: pullFields,
  examples: ["pr view 42", "pr view 42 --diff --reviews", "pr view --unresolved"],
  run: async ({ numbers, search, timeline, since, ...wanted }, context) =>
    eachPull(await viewed(context, "pr", numbers, search), async (target) => {
      const { repo, full } = context;
      if (timeline || since) {
        const other = Object.entries(wanted).find(([, value]) => value)?.[0];
        if (other) throw invalid(`--timeline stands alone, so it takes no --${other}`);
        const { timelineOf } = await import("../../domain/events/view.ts");
        return await timelineOf(context, () => resolvePull(context, target), since);
      }
      const number = await pullNumber(context, target);
      const name = numbers.length > 1 ? `diff_${number}` : "diff";
      const parts = partsOf(repo, number, wanted, { showsAll: full, name });
      prefetch(parts);
      // Only an open PR needs these, but the first round has a core to spare.
      const mayShow = (names: readonly string[]): boolean => {
        const showing = context.showing(wanted.unresolved || wanted.last ? [] : names);
        return names.some((name) => showing.has(name));
      };
      if (mayShow(ASSESSED)) prefetch(blockers(repo, number));
      if (mayShow(["reviewed_by", "review_count"])) prefetch(listReviews(repo, number));
      if (mayShow(["attachments"])) prefetch(listAttachments(repo, number));
      let pull = await getPull(repo, number);
      const showing = context.showing(picksOf(pull, wanted));
      if (showing.has("checks")) prefetch(signOfPullCi(repo, pull));
      if (ASSESSED.some((name) => showing.has(name))) {
        pull = (await caughtUp(context, pull, TESTING_MS)).pull;
      }
      const { also: asked, hints } = await parts;
      // A PR without checks may say that it has no CI only if nothing shows any.
      const sign = showing.has("checks") && await signOfPullCi(repo, pull);
      const also = sign ? { ...asked, checks: shown(tally([]), NONE_REPORTED) } : asked;
      const warnings = sign ? [describeUnchecked(await headSha(repo, pull), sign)] : [];
      // A PR that was found by its words must be recognised by them.
      const picks = new Set<Pick>([
        ...search ? ["number", "title"] as const : [],
        ...picksOf(pull, wanted),
      ]);
      const data = row(pullFields, pull, [...picks], { repo, also, isView: true });
      return { block: "pull_request", data, hints, warnings };
    }),
});
