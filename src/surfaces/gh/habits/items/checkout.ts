import { type Answer, type Param, unsupportedFlag, word } from "../../../../core/mod.ts";
import { getPull, type Pull } from "../../../../gitea/pulls/pull.ts";
import type { FaceCall } from "../../adapt.ts";
import { leftUndone, partOf, rowsOf } from "../../print.ts";

// gh runs git, which tea-axi does not. These say on stderr what is left to do in the checkout.

/** tea names the branch of a checkout, where gh gives it the name of the PR's own. */
export async function noteBranchName(answer: Answer, call: FaceCall): Promise<void> {
  const [{ repo, checkout }, { input }] = [call.context, call];
  const { head, base } = await getPull(repo, Number(await partOf(answer, "number")));
  const [branch, wanted] = [checkout?.branch, String(input.branch ?? head.label)];
  if (input.recurseSubmodules) {
    const update = "git submodule update --init --recursive".split(" ");
    leftUndone(call, "No submodule was updated. To do so", update);
  }
  if (!checkout || branch === wanted || input.detach) return;
  const rename = (
    name: string,
  ): string[] => ["git", ...branch ? ["branch", "-m"] : ["switch", "-c"], name];
  const steps = !checkout.commit(`refs/heads/${wanted}`)
    ? [rename(wanted)]
    : !input.branch && head.repo?.id !== base.repo?.id
    ? [rename(`${head.repo?.owner.login}/${wanted}`)]
    : input.force
    ? [["git", "switch", "-C", wanted]]
    : [["git", "switch", wanted], ["git", "merge", "--ff-only", head.sha]];
  const what = `tea left you on ${branch ?? "no branch"}, not on ${wanted}. For gh's branch`;
  leftUndone(call, what, ...steps);
}

/** Says what gh would have done to the checkout after `--delete-branch`. */
export function noteLocalBranch(answer: Answer, call: FaceCall): void {
  const { context, input } = call;
  const checkout = input.deleteBranch && context.origin.remote ? context.checkout : undefined;
  for (const { entity } of checkout ? rowsOf(answer) : []) {
    const { head, base, state } = entity as Pull;
    if (state === "open" || !checkout!.commit(`refs/heads/${head.label}`)) continue;
    const leave = checkout!.branch === head.label
      ? [["git", "switch", base.label], ["git", "pull"]]
      : [];
    const what = "The local branch was left as it is. To delete it";
    leftUndone(call, what, ...leave, ["git", "branch", "-D", head.label]);
  }
}

export const noWorktree: Param<undefined> = unsupportedFlag(
  word(""),
  "--worktree: tea-axi does not run git",
  "Make the folder with git worktree add --detach, and repeat the call there",
);
