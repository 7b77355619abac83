import {
  AxiError,
  command,
  type Context,
  fix,
  hasStatus,
  type Outcome,
  plan,
  pullTarget,
  shown,
} from "../../core/mod.ts";
import { isOutstanding } from "../../domain/checks/check.ts";
import { type Checked, watchChecks } from "../../domain/checks/watch.ts";
import { about } from "../../domain/pulls/answers.ts";
import { deleteHead } from "../../domain/pulls/head_branch.ts";
import { conflictsOf } from "../../domain/pulls/merge/conflict.ts";
import {
  askedMethod,
  mergeFlags,
  type MergeInput,
  methodFor,
} from "../../domain/pulls/merge/input.ts";
import {
  assess,
  describeCheck,
  firmBlockers,
  isFailedCheck,
} from "../../domain/pulls/merge/mergeability.ts";
import { cancelWrite, merging } from "../../domain/pulls/merge/merging.ts";
import {
  checkHead,
  checkMergedHead,
  mayNot,
  refusal,
  withWatch,
} from "../../domain/pulls/merge/refusal.ts";
import { unpushed } from "../../domain/targets/checked_out.ts";
import { resolvePull } from "../../domain/targets/pull.ts";
import { protectionOf } from "../../gitea/protection.ts";
import { mustBeOpen, type Pull } from "../../gitea/pull.ts";

async function alreadyMerged(context: Context, pull: Pull, input: MergeInput): Promise<Outcome> {
  const { repo } = context;
  const { merged_by, merged_at, merge_commit_sha } = pull;
  await checkMergedHead(repo, pull, input.matchHeadCommit);
  const deletion = input.deleteBranch ? await deleteHead(repo, pull) : undefined;
  const warnings = await unpushed(context, pull);
  return plan([deletion], () => ({
    warnings,
    block: "pull_request",
    data: about(repo, pull, {
      state: "merged",
      merged_by: merged_by?.login ?? null,
      merged_at,
      merged: shown(true, undefined),
      merge_commit_sha,
      branch_deleted: deletion && shown(true, "yes"),
    }),
  }));
}

function disableAuto({ repo }: Context, pull: Pull): Outcome {
  if (pull.merged) mustBeOpen(pull);
  const answer = (already?: true): Outcome => (
    { block: "auto_merge", data: { number: pull.number, status: "disabled", already } }
  );
  return plan([cancelWrite(repo, pull.number)], () => answer(), (error) => {
    if (hasStatus(error, 404)) return answer(true);
    throw error;
  });
}

/** Whether to schedule. Gitea's auto-merge heeds required checks only, and no head. */
async function mustSchedule({ repo }: Context, seen: Checked, input: MergeInput): Promise<boolean> {
  const { pull, checks } = seen;
  const found = await assess(repo, pull);
  const blocking = firmBlockers(found);
  if (blocking.some(({ kind }) => !["check", "review", "behind"].includes(kind))) {
    throw refusal(pull, input, found);
  }
  const watch = fix(withWatch(pull.number, input));
  const unheeded = checks.filter((check) => isOutstanding(check) && !check.required);
  if (unheeded.length) {
    const names = unheeded.map(describeCheck).join("; ");
    const message =
      `Gitea's auto-merge waits for required checks only, and would merge #${pull.number} past: ${names}`;
    throw new AxiError("CONFLICT", message, [watch]);
  }
  if (blocking.length && input.matchHeadCommit) {
    const message =
      "Gitea's auto-merge would merge a later head too, so it cannot keep --match-head-commit";
    throw new AxiError("NOT_SUPPORTED", message, [watch]);
  }
  return blocking.length > 0;
}

export default command({
  summary: "Merge a PR",
  scope: "repo",
  action: "remote_mutation",
  args: { number: pullTarget() },
  flags: mergeFlags,
  examples: [
    "pr merge 42 --squash --delete-branch",
    "pr merge 42 --watch --match-head-commit 8b43161",
  ],
  async run({ number: target, ...input }, context) {
    askedMethod(input);
    const { repo } = context;
    const first = await resolvePull(context, target);
    if (input.disableAuto) return disableAuto(context, first);
    if (first.state === "open") methodFor(input, first.base.repo);

    const isOver = async ({ pull, checks }: Checked): Promise<boolean> =>
      input.auto || pull.state !== "open" || pull.draft ||
      !pull.head.sha.startsWith(input.matchHeadCommit ?? "") ||
      checks.some(({ conclusion }) => conclusion === "fail") ||
      (await conflictsOf(repo, pull)).paths.length > 0;
    const seen = input.watch || input.auto
      ? await watchChecks(context, first.number, isOver)
      : undefined;
    const pull = seen?.pull ?? first;

    if (pull.merged) return await alreadyMerged(context, pull, input);
    mustBeOpen(pull);
    checkHead(pull, input.matchHeadCommit);

    if (pull.draft || (input.watch && seen?.checks.some(isOutstanding))) {
      const found = await assess(repo, pull);
      const failed = found.cautions.filter(isFailedCheck);
      throw refusal(pull, input, {
        ...found,
        blockers: [...found.blockers, ...input.watch ? failed : []],
      });
    }
    const schedule = input.auto && await mustSchedule(context, seen!, input);
    // The head whose checks were judged is the only one that may be merged.
    const sha = seen || input.matchHeadCommit ? pull.head.sha : undefined;
    const foresee = async (): Promise<AxiError | undefined> => {
      const [found, protection] = await Promise.all([assess(repo, pull), protectionOf(repo, pull)]);
      if (!(protection?.user_can_merge ?? pull.base.repo.permissions?.push ?? true)) {
        return mayNot(pull);
      }
      const stands = !input.admin && !input.auto && firmBlockers(found).length > 0;
      return stands ? refusal(pull, input, found) : undefined;
    };
    const warnings = await unpushed(context, pull);
    return { ...merging({ context, input, sha, schedule, warnings }, pull), foresee, warnings };
  },
});
