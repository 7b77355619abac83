import { command, item, shown, slot, when } from "../../core/mod.ts";
import {
  checkCommenting,
  commenting,
  commentingAction,
  commentingFlags,
} from "../../domain/comments/commenting.ts";
import { getIssue } from "../../gitea/items/issue.ts";

/** The caller has just typed the text. A long one is left out, since a cut one would look damaged. */
const LONGEST_ECHO = 60;

export default command({
  summary: "Post, edit or delete a comment",
  scope: "repo",
  takes: { full: true },
  ...commentingAction,
  args: { number: item("issue") },
  flags: commentingFlags,
  examples: [
    'issue comment 42 --body "Fixed in 1.4"',
    "issue comment 42 --edit-last --body-file notes.md",
  ],
  run(input, context) {
    checkCommenting(input, input.number);
    const [{ number }, { repo }] = [input.number, context];
    const exists = getIssue(repo, number, "comment", slot("flags"));
    return commenting(repo, { noun: "issue", number }, input, exists, (comment, did) => ({
      block: "comment",
      data: did === "deleted" ? { issue: number, id: comment.id, status: did } : {
        issue: number,
        id: comment.id,
        author: comment.user.login,
        created: when(comment.created_at),
        body: shown(
          comment.body,
          context.full || comment.body.length <= LONGEST_ECHO ? comment.body : undefined,
        ),
        status: did === "edited" ? did : undefined,
        url: shown(comment.html_url, undefined),
      },
    }));
  },
});
