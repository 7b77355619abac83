import { command, pullTarget, shown, toggle } from "../../core/mod.ts";
import { already, ok } from "../../domain/pulls/answers.ts";
import { changePulls } from "../../domain/pulls/change.ts";

export default command({
  summary: "Mark a draft as ready for review",
  scope: "repo",
  action: "remote_mutation",
  args: { number: pullTarget() },
  flags: { undo: toggle("Make it a draft") },
  examples: ["pr ready 42", "pr ready 42 --undo"],
  run: ({ number: target, undo }, context) =>
    changePulls(context, target ? [target] : [], { draft: undo }, {
      answer: ({ after, already: wasSo }) =>
        wasSo
          ? already(context.repo, after, { draft: shown(undo, undo ? "yes" : "no") })
          : ok(context.repo, "ready", after, { draft: undo ? shown(true, "yes") : undefined }),
    }),
});
