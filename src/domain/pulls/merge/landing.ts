import {
  again,
  AxiError,
  type Context,
  fix,
  type Outcome,
  type Repo,
  unlessForbidden,
} from "../../../core/mod.ts";
import { getPull, mustBeOpen, type Pull } from "../../../gitea/pulls/pull.ts";
import { cancelMerge, isScheduled } from "../../../gitea/pulls/pull_merge.ts";
import { type Check, hasFailed, isOutstanding } from "../../checks/check.ts";
import { describeUnchecked, signOfPullCi } from "../../checks/ci_sign.ts";
import { unpushed } from "../../targets/checked_out.ts";
import { checkHead, watchPull } from "../watch.ts";
import { caughtUp } from "./catch_up.ts";
import { conflictsOf } from "./conflict.ts";
import { type MergeInput, methodFor } from "./input.ts";
import { assessMerge, describeCheck } from "./mergeability.ts";
import { alreadyMerged, CATCH_UP_MS, hasOptions, merging, unscheduling, vet } from "./merging.ts";
import { mayNot, ownRefusal, refusal, withWatch } from "./refusal.ts";
import {
  checkBase,
  deletesBranch,
  landedParentOf,
  parentOf,
  restack,
  strayingChildren,
} from "./stack.ts";

// All that `pr merge` does for one PR before the merge is sent.

export function disableAuto({ repo }: Context, pull: Pull): Outcome {
  if (pull.merged) mustBeOpen(pull);
  return unscheduling(repo, pull.number, (had) => ({
    block: "auto_merge",
    data: { number: pull.number, status: "disabled", already: !had || undefined },
  }));
}

/** Whether to schedule. Gitea's auto-merge heeds required checks only, and no head. */
async function mustSchedule(
  repo: Repo,
  pull: Pull,
  outstanding: readonly Check[],
  input: MergeInput,
): Promise<boolean> {
  const found = await assessMerge(repo, pull, input);
  const { blockers } = found;
  if (blockers.some(({ kind }) => kind === "permission")) throw mayNot(pull);
  if (blockers.some(({ kind }) => !["check", "review", "behind"].includes(kind))) {
    throw refusal(pull, input, found);
  }
  const watch = fix(withWatch(pull.number, input));
  const unheeded = outstanding.filter(({ required }) => !required);
  if (unheeded.length && !input.ignoreChecks) {
    const names = unheeded.map(describeCheck).join("; ");
    const message =
      `The server's auto-merge waits for required checks only, and would merge #${pull.number} past: ${names}`;
    throw new AxiError("CONFLICT", message, [watch]);
  }
  if (blockers.length && input.matchHeadCommit) {
    const message =
      "The server's auto-merge would merge a later head too, so it cannot keep --match-head-commit";
    throw new AxiError("NOT_SUPPORTED", message, [watch]);
  }
  return blockers.length > 0;
}

/** The PR after the wait that `--watch` or `--auto` asks for, and the sign of CI if no check came. */
async function awaitChecks(
  context: Context,
  pull: Pull,
  input: MergeInput,
): Promise<{ pull: Pull; unchecked: string | undefined }> {
  const { repo } = context;
  if (pull.state !== "open") return { pull, unchecked: undefined };
  if (!input.watch && !input.auto) return { pull, unchecked: await signOfPullCi(repo, pull) };
  return await watchPull(
    context,
    pull.number,
    async ({ pull, checks }) =>
      (input.auto && checks.some(isOutstanding)) || pull.state !== "open" || pull.draft ||
      (!input.ignoreChecks && checks.some(hasFailed)) ||
      (!pull.mergeable && (await conflictsOf(repo, pull)).paths.length > 0),
  );
}

/** For a dry run: the refusal that a real call leaves to Gitea. */
async function foresee(repo: Repo, pull: Pull, input: MergeInput): Promise<AxiError | undefined> {
  const found = await assessMerge(repo, pull, input);
  if (found.blockers.some(({ kind }) => kind === "permission")) return mayNot(pull);
  const isRefused = !input.admin && !input.auto && found.blockers.length > 0;
  return isRefused ? refusal(pull, input, found) : undefined;
}

/** Merges one PR. `first` is that PR as it was when the call began. */
export async function land(context: Context, first: Pull, input: MergeInput): Promise<Outcome> {
  const { repo } = context;
  let current = await getPull(repo, first.number);
  if (current.state === "open") {
    methodFor(input, current.base.repo);
    checkHead(current, input.matchHeadCommit);
    // A deleted base has no sha, until Gitea has retargeted the PR.
    if (!current.base.sha) current = (await caughtUp(context, current, CATCH_UP_MS)).pull;
  }
  const { pull, unchecked } = await awaitChecks(context, current, input);
  if (pull.merged) return await alreadyMerged(context, pull, input);
  mustBeOpen(pull);
  checkHead(pull, input.matchHeadCommit ?? current.head.sha);
  await checkBase(repo, first, pull);

  const outstanding = await vet(repo, pull, input);
  if (!pull.base.sha) throw ownRefusal(pull, input, await assessMerge(repo, pull, input));
  const absence = unchecked && describeUnchecked(pull.head.sha, unchecked);
  if (absence && (input.watch || input.auto) && !input.ignoreChecks) {
    throw new AxiError("CONFLICT", `Pull request #${pull.number} was not merged. ${absence}`, [
      again(["--ignore-checks"], "to merge it unchecked"),
    ]);
  }
  const [schedule, children, parent, landed, behindLocal] = await Promise.all([
    input.auto && mustSchedule(repo, pull, outstanding, input),
    deletesBranch(pull, input) ? strayingChildren(repo, pull) : [],
    parentOf(repo, pull),
    landedParentOf(repo, pull),
    unpushed(context, pull),
  ]);
  const warnings = [
    ...absence ? [absence] : [],
    ...parent && !context.dryRun
      ? [`${pull.base.label} is the branch of #${parent.number}, which is still open`]
      : [],
    ...landed
      ? [
        `${pull.base.label} was merged as #${landed.number} already, so this does not reach ${landed.base.label}`,
      ]
      : [],
    ...(schedule ? children : []).map(({ number }) =>
      `At the merge, the server will move #${number} onto the default branch, not onto ${pull.base.label}`
    ),
    ...behindLocal,
  ];
  const job = { context, input, judged: pull, outstanding, schedule, children, warnings };
  const sending = merging(job);
  // A real call learns of an earlier schedule from Gitea's refusal.
  const replaces = context.dryRun && schedule && hasOptions(input) &&
    await unlessForbidden(isScheduled(repo, pull.number), false);
  const replacing = replaces ? [cancelMerge(repo, pull.number), sending.writes[0]!] : [];
  const later = schedule ? replacing : children.map((child) => restack(repo, child, pull));
  return { ...sending, later, foresee: () => foresee(repo, pull, input), warnings };
}
