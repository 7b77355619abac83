import { branchFlag, command, names, pullsToChange } from "../../core/mod.ts";
import { changeOf, editFlags } from "../../domain/items/change/flags.ts";
import { taskReport } from "../../domain/items/change/tasks.ts";
import { ok } from "../../domain/pulls/answers.ts";
import { changePulls } from "../../domain/pulls/change.ts";

export default command({
  summary: "Change PRs",
  scope: "repo",
  action: "remote_mutation",
  args: { numbers: pullsToChange() },
  flags: {
    ...editFlags,
    base: branchFlag("New base", { short: "B" }),
    addReviewer: names("Users or org/team to ask", { label: "login" }),
    removeReviewer: names("Requests to withdraw", { label: "login" }),
  },
  examples: ["pr edit 42 --add-reviewer alice --add-label bug", 'pr edit --title "Fix the login"'],
  run({ numbers, base, addReviewer, removeReviewer, ...input }, context) {
    const change = changeOf(input, {
      base,
      addReviewers: addReviewer,
      removeReviewers: removeReviewer,
    });
    return changePulls(context, numbers, change, {
      // A draft keeps its prefix, which the caller did not type.
      answer: async ({ after }) =>
        ok(context.repo, "edited", after, {
          title: input.title && after.title !== input.title ? after.title : undefined,
          ...await taskReport(after.body, input),
        }),
    });
  },
});
