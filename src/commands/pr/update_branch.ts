import {
  type Answer,
  AxiError,
  command,
  fix,
  hasStatus,
  hint,
  note,
  plan,
  pullTarget,
  setting,
  shown,
  slot,
} from "../../core/mod.ts";
import { mergeBase } from "../../domain/commits/range.ts";
import { already, ok } from "../../domain/pulls/answers.ts";
import { conflictsOf, resolveByHand } from "../../domain/pulls/merge/conflict.ts";
import { resolvePull } from "../../domain/targets/pull.ts";
import { getPull, mustBeOpen, type Pull, wasTestedBehind } from "../../gitea/pulls/pull.ts";
import { hasHeadBranch, isBehind } from "../../gitea/pulls/pull_head.ts";
import { updatePullBranch } from "../../gitea/pulls/pull_merge.ts";

export default command({
  summary: "Bring the base's commits into a PR's branch",
  scope: "repo",
  action: "remote_mutation",
  args: { number: pullTarget() },
  flags: { rebase: setting("Rebase, in place of a merge; by default the repository decides") },
  examples: ["pr update-branch 42", "pr update-branch 42 --rebase"],
  async run({ number: target, rebase }, context) {
    const { repo } = context;
    const pull = await resolvePull(context, target);
    const { number, base } = pull;
    mustBeOpen(pull);
    if (!base.sha) {
      throw new AxiError("CONFLICT", `The base ${base.label} of #${number} was deleted`, [
        fix(["pr", "edit", number, "--base", slot("branch")]),
      ]);
    }
    const upToDate = (now: Pull): Answer => already(repo, now, { behind: shown(false, "no") });
    if (!wasTestedBehind(pull) && !await isBehind(repo, pull)) return upToDate(pull);

    if (!hasHeadBranch(pull)) {
      throw new AxiError("CONFLICT", `#${number} has no branch on the server to update`, [
        note(`Merge ${base.label} into your own copy, and push that as before`),
      ]);
    }
    const rebases = rebase ?? base.repo.default_update_style === "rebase";
    // Gitea answers this with the 403 of a missing permission.
    if (rebases && !base.repo.allow_rebase_update) {
      throw new AxiError("CONFLICT", `${base.repo.full_name} does not allow updates by rebase`, [
        hint(["pr", "update-branch", number, "--rebase=false"], `to merge ${base.label} into it`),
      ]);
    }
    return plan([updatePullBranch(repo, pull, rebases ? "rebase" : "merge")], async () => {
      const after = await getPull(repo, number);
      const { sha } = after.head;
      const style = rebases && !rebase ? "rebase" : undefined;
      // `merge_base` lags behind the push.
      return ok(repo, "updated", { ...after, merge_base: after.base.sha }, {
        head_sha: sha,
        style,
      });
    }, async (error) => {
      // Gitea gives no reason for a PR that has ended meanwhile (422), or for a needless update (500):
      // `merge_base` lags behind a push, and another call may have made one.
      const now = hasStatus(error, 422, 500) && await getPull(repo, number);
      if (now) mustBeOpen(now);
      if (now && !await isBehind(repo, now)) return upToDate(now);
      if (now && !await mergeBase(repo, now.head.sha, base.sha)) {
        throw new AxiError("CONFLICT", `#${number} has no commit in common with ${base.label}`);
      }
      if (!hasStatus(error, 409)) throw error;
      const { paths } = await conflictsOf(repo, { ...pull, mergeable: false });
      const where = paths.length ? ` in ${paths.join(", ")}` : "";
      throw new AxiError(
        "CONFLICT",
        `The branch of #${number} has a conflict with ${base.label}${where}`,
        [resolveByHand(pull)],
      );
    });
  },
});
