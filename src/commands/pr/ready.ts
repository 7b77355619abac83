import {
  AxiError,
  command,
  fix,
  invalid,
  plan,
  pullTarget,
  shown,
  slot,
  toggle,
} from "../../core/mod.ts";
import { already, ok } from "../../domain/pulls/answers.ts";
import { asDraft, draftPrefix } from "../../domain/pulls/draft.ts";
import { resolvePull } from "../../domain/targets/pull.ts";
import { editPull, mustBeOpen } from "../../gitea/pull.ts";

export default command({
  summary: "Mark a draft as ready for review",
  action: "remote_mutation",
  args: { number: pullTarget() },
  flags: { undo: toggle("Make it a draft") },
  examples: ["pr ready 42", "pr ready 42 --undo"],
  async run({ number: target, undo }, context) {
    const pull = await resolvePull(context, target);
    const { number, title: old } = pull;
    if (pull.draft === undo) {
      return already(context.repo, pull, { draft: shown(undo, undo ? "yes" : "no") });
    }
    mustBeOpen(pull);
    const title = undo ? asDraft(old) : old.slice(draftPrefix(old).length);
    if (!title) {
      throw invalid(
        `The title of #${number} is only its draft prefix`,
        fix(["pr", "edit", number, "--title", slot("text")]),
      );
    }
    const what = `mark #${number} as ${undo ? "a draft" : "ready"}`;
    return plan([editPull(context.repo, number, { title }, what)], ([after]) => {
      if (after.draft === undo) {
        return ok("ready", after, { draft: undo ? shown(true, "yes") : undefined });
      }
      const message =
        `Retitled #${number}, but this server marks drafts by other prefixes than WIP:`;
      throw new AxiError("NOT_SUPPORTED", message, [fix(["pr", "edit", number, "--title", old])]);
    });
  },
});
