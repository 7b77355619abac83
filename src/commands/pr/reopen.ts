import { command, pullsToChange } from "../../core/mod.ts";
import { commentFlag } from "../../domain/comments/flags.ts";
import { already, ok } from "../../domain/pulls/answers.ts";
import { changePulls } from "../../domain/pulls/change.ts";

export default command({
  summary: "Reopen PRs",
  scope: "repo",
  action: "remote_mutation",
  args: { numbers: pullsToChange() },
  flags: { comment: commentFlag },
  examples: ["pr reopen 42"],
  run: ({ numbers, comment }, context) =>
    changePulls(context, numbers, { state: "open", comment }, {
      answer: ({ after, already: wasOpen }) =>
        wasOpen
          ? already(context.repo, after, { state: "open" })
          : ok(context.repo, "reopened", after),
    }),
});
