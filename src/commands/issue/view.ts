import {
  again,
  type Answer,
  command,
  each,
  hint,
  invalid,
  items,
  prefetch,
  row,
  slot,
} from "../../core/mod.ts";
import { commentRows } from "../../domain/comments/fields.ts";
import { commentViewFlags } from "../../domain/comments/flags.ts";
import { timelineFlags } from "../../domain/events/cursor.ts";
import { issueFields } from "../../domain/issues/fields.ts";
import { describingFlag, viewed } from "../../domain/items/viewed.ts";
import { listComments } from "../../gitea/items/comment.ts";
import { getIssue, type Issue } from "../../gitea/items/issue.ts";
import { prefetchTimeline } from "../../gitea/items/timeline.ts";

type Column = keyof typeof issueFields;

const BRIEF: Column[] = ["number", "state", "comment_count"];
const FROM_TIMELINE: Column[] = ["linked_prs", "subissues", "parent"];

function columns(issue: Issue): Column[] {
  const all: (Column | false)[] = [
    "number",
    "title",
    "state",
    "author",
    "created",
    "closed_at",
    "labels",
    "assignees",
    "milestone",
    "due",
    issue.is_locked && "locked",
    issue.pin_order > 0 && "pinned",
    issue.comments > 0 && "comment_count",
    "body",
    "attachments",
    ...FROM_TIMELINE,
  ];
  return all.filter((name) => name !== false);
}

export default command({
  summary: "Show issues",
  scope: "repo",
  action: "read",
  args: { numbers: { ...items("issue"), required: false } },
  flags: { search: describingFlag, ...commentViewFlags, ...timelineFlags },
  fields: issueFields,
  examples: ["issue view 42 --comments", "issue view 42 --last 3", "issue view 4 7 9"],
  async run({ numbers: typed, search, comments, last, timeline, since }, context) {
    const numbers = await viewed(context, "issue", typed, search);
    if (!numbers.length) throw invalid("Missing issue number", again([slot("number")]));
    return each("issues", numbers, async ({ number }): Promise<Answer> => {
      const { repo, showing } = context;
      const withComments = comments || last !== undefined;
      if (timeline || since) {
        if (withComments) {
          throw invalid("--timeline has the comments, so it takes no --comments or --last");
        }
        const { timelineOf } = await import("../../domain/events/view.ts");
        return await timelineOf(context, () => getIssue(repo, number), since);
      }
      const isBrief = withComments && !comments && !search;
      const shown = showing(isBrief ? BRIEF : FROM_TIMELINE);
      if (FROM_TIMELINE.some((name) => shown.has(name))) prefetchTimeline(repo, number);
      if (withComments) prefetch(listComments(repo, number));
      const issue = await getIssue(repo, number);
      const rows = withComments ? commentRows(await listComments(repo, number), last) : undefined;
      return {
        block: "issue",
        data: row(issueFields, issue, isBrief ? BRIEF : columns(issue), { repo }),
        beside: { comments: rows },
        narrowed: last !== undefined,
        hints: [
          !withComments && issue.comments > 0 &&
          hint(["issue", "view", number, "--comments"], "for the comments"),
        ],
      };
    });
  },
});
