import {
  again,
  type Answer,
  AxiError,
  type Context,
  hasStatus,
  ifSo,
  joined,
  note,
  type Outcome,
  type Plan,
  plan,
  type Repo,
  shown,
} from "../../../core/mod.ts";
import { mergedAt } from "../../../gitea/items/item_list.ts";
import {
  getPull,
  headName,
  mustBeOpen,
  type Pull,
  wasTestedBehind,
} from "../../../gitea/pulls/pull.ts";
import { hasHeadBranch } from "../../../gitea/pulls/pull_head.ts";
import { cancelMerge, mergePull } from "../../../gitea/pulls/pull_merge.ts";
import { type Check, checksOf, hasFailed, isOutstanding, isToCome } from "../../checks/check.ts";
import { unpushed } from "../../targets/checked_out.ts";
import { about, ok } from "../answers.ts";
import { deleteHead, isBranchGone } from "../head_branch.ts";
import { checkHead } from "../watch.ts";
import { caughtUp } from "./catch_up.ts";
import { askedMethod, type MergeInput, methodFor } from "./input.ts";
import {
  type Assessment,
  assessMerge,
  DEPENDENCIES_UNSEEN,
  describeCheck,
} from "./mergeability.ts";
import { checkHasChange, checkMergedHead, mayNot, ownRefusal, refusal } from "./refusal.ts";
import { checkBase, deletesBranch, restack } from "./stack.ts";

/** How long Gitea is given to catch up with a push or a retarget. */
export const CATCH_UP_MS = 30_000;
const RESEND_PAUSE_MS = 250;

/** One call's merge of one PR. */
export interface MergeJob {
  context: Context;
  input: MergeInput;
  /** The PR when its checks were judged. Only that head may be merged. */
  judged: Pull;
  /** The checks that had not passed by then. */
  outstanding: readonly Check[];
  /** Gitea is to merge it later. */
  schedule: boolean;
  /** The stacked PRs that must follow it to its base, once its branch is deleted. */
  children: readonly Pull[];
  warnings: readonly string[];
}

/**
 * Gitea answers 200 and keeps a branch that is protected, in use, or not the caller's to delete.
 * Where calls merge at once, it may also leave the deletion to another that is still going on.
 */
async function deletingKept(job: MergeJob, after: Pull): Promise<Outcome> {
  const { repo } = job.context;
  const { number, base, merge_commit_sha } = after;
  async function ended(): Promise<Outcome> {
    const now = await getPull(repo, number);
    if (!hasHeadBranch(now)) return await merged(job, now);
    throw new AxiError(
      "FORBIDDEN",
      `Merged #${number} into ${base.label} as ${merge_commit_sha}, but the server kept the branch ${
        headName(after)
      }`,
      [note("It keeps one that is protected, that another PR is from, or that you cannot push to")],
    );
  }
  const deletion = await deleteHead(repo, after).catch(() => undefined);
  return deletion ? plan([deletion], ended, ended) : await ended();
}

async function merged(job: MergeJob, after: Pull): Promise<Outcome> {
  const { context, input, warnings, judged, outstanding, children } = job;
  const { repo } = context;
  if (input.deleteBranch && hasHeadBranch(after)) return await deletingKept(job, after);
  const past = outstanding.map(describeCheck);
  // Gitea's own move comes first, since it would undo an earlier one.
  const moved = await Promise.all(
    (hasHeadBranch(after) ? [] : children).map(async (child) =>
      (await caughtUp(context, await getPull(repo, child.number), CATCH_UP_MS)).pull
    ),
  );
  const strays = moved.filter(({ state, base }) =>
    state === "open" && base.label === base.repo.default_branch
  );
  const answer = ok(repo, "merged", after, {
    method: askedMethod(input) ?? "default",
    head: headName(after),
    base: after.base.label,
    merged: shown(true, undefined),
    merge_commit_sha: after.merge_commit_sha,
    merged_past: shown(past, past.join("; ") || undefined),
    branch_deleted: ifSo(hasHeadBranch(judged) && !hasHeadBranch(after)),
    restacked: strays.length ? joined(strays.map(({ number }) => number)) : undefined,
  });
  return plan(strays.map((one) => restack(repo, one, after)), () => ({ ...answer, warnings }));
}

/** For a PR that was merged, but not by this call. */
export async function alreadyMerged(
  context: Context,
  pull: Pull,
  input: MergeInput,
): Promise<Outcome> {
  const { repo } = context;
  const { number, merged_by, merge_commit_sha } = pull;
  await checkMergedHead(repo, pull, input.matchHeadCommit);
  const deletion = input.deleteBranch ? await deleteHead(repo, pull) : undefined;
  const answer = {
    warnings: await unpushed(context, pull),
    block: "pull_request",
    data: about(repo, pull, {
      state: "merged",
      head: headName(pull),
      base: pull.base.label,
      merged_by: merged_by?.login ?? null,
      merged_at: mergedAt(pull),
      merged: shown(true, undefined),
      merge_commit_sha,
      branch_deleted: deletion && shown(true, "yes"),
    }),
  };
  return plan([deletion], () => answer, async (error) => {
    if (!await isBranchGone(repo, number, error)) throw error;
    return answer;
  });
}

async function scheduled(
  { context, input, warnings, judged: pull }: MergeJob,
  earlier?: "kept" | "replaced",
): Promise<Answer> {
  const { blockers, possible } = await assessMerge(context.repo, pull, input);
  return {
    block: "auto_merge",
    data: about(context.repo, pull, {
      status: "scheduled",
      // Gitea does not say by which method an earlier call had it merge.
      method: earlier === "kept" ? shown(null, undefined) : askedMethod(input) ?? "default",
      head: headName(pull),
      base: pull.base.label,
      merged: shown(false, undefined),
      already: earlier && true,
      waiting_for: [...blockers, ...possible].map(({ text }) => text),
    }),
    warnings: [
      ...earlier === "replaced" ? ["This call's options replace those scheduled before"] : [],
      ...warnings,
    ],
  };
}

/** Cancels a scheduled merge. `then` learns whether there was one. */
export function unscheduling(repo: Repo, number: number, then: (had: boolean) => Outcome): Plan {
  return plan([cancelMerge(repo, number)], () => then(true), (error) => {
    if (!hasStatus(error, 404)) throw error;
    return then(false);
  });
}

/** Gitea does not say how a scheduled merge is to be made, so a call with any of these replaces it. */
export function hasOptions(input: MergeInput): boolean {
  return (askedMethod(input) ?? input.subject ?? input.body ?? input.deleteBranch) !== undefined;
}

/** Refuses what Gitea would merge and the caller would not. Gives the checks that have not passed. */
export async function vet(repo: Repo, pull: Pull, input: MergeInput): Promise<Check[]> {
  const outstanding = (await checksOf(repo, pull)).filter(isOutstanding);
  const isRed = !input.ignoreChecks && outstanding.some(hasFailed);
  if (pull.draft || isRed || (input.watch && outstanding.some(isToCome))) {
    throw ownRefusal(pull, input, await assessMerge(repo, pull, input));
  }
  return outstanding;
}

/** Whether a refusal wrote nothing and comes only of Gitea being behind, so that it may be repeated. */
function isPassing(error: AxiError, pull: Pull, { testing }: Assessment): boolean {
  const said = error.failure?.said ?? "";
  // Another merge moved the base between Gitea's fetch and its push.
  if (hasStatus(error, 409)) return /cannot lock ref|out of date|failed to update ref/i.test(said);
  if (hasStatus(error, 500)) return !pull.base.sha;
  return hasStatus(error, 405) &&
    (testing || /try again later/i.test(said) || (/behind/i.test(said) && !wasTestedBehind(pull)));
}

/** Whether a blocker would refuse the next try too, since no flag overrides it or waits for it. */
function stands({ admin, auto }: MergeInput, { blockers }: Assessment, pull: Pull): boolean {
  return Boolean(pull.base.sha) &&
    blockers.some(({ kind }) => ["conflict", "branch"].includes(kind) || !(admin || auto));
}

function tooSlow({ number, base }: Pull): AxiError {
  const cause = base.sha
    ? "it is still testing the branch, or sees a conflict"
    : `its base ${base.label} was deleted`;
  const message = `The server has not found #${number} mergeable within ${
    CATCH_UP_MS / 1000
  } s: ${cause}`;
  return new AxiError("CONFLICT", message, [again([], "to try again")]);
}

/** Sends the merge, and sends it again only after a refusal that provably wrote nothing. */
export function merging(
  job: MergeJob,
  { deadline = job.context.api.now() + CATCH_UP_MS, replaced = false } = {},
): Plan {
  const { context, input, schedule, judged } = job;
  const { repo, api } = context;
  const { number, head: { sha } } = judged;
  const deleteBranch = deletesBranch(judged, input);
  const method = methodFor(input, judged.base.repo);
  const explain = method.startsWith("rebase") ? () => checkHasChange(repo, judged) : undefined;
  const write = mergePull(repo, number, {
    ...{ sha, schedule, force: input.admin, deleteBranch },
    ...{ method, subject: input.subject, body: input.body },
    explain,
  });
  const judge = async (): Promise<Outcome> => {
    const after = await getPull(repo, number);
    return after.merged
      ? await merged(job, after)
      : await scheduled(job, replaced ? "replaced" : undefined);
  };
  /** The answer where another caller has merged it. It fails for any other change that matters. */
  const overtaken = async (now: Pull): Promise<Outcome | undefined> => {
    if (now.merged) return await alreadyMerged(context, now, { ...input, matchHeadCommit: sha });
    mustBeOpen(now);
    checkHead(now, sha);
    await checkBase(repo, judged, now);
  };
  const resend = async (): Promise<Outcome> => {
    await context.pause(RESEND_PAUSE_MS);
    const { pull, testing } = await caughtUp(
      context,
      await getPull(repo, number),
      deadline - api.now(),
    );
    const answer = await overtaken(pull);
    if (answer) return answer;
    const outstanding = await vet(repo, pull, input);
    const found = await assessMerge(repo, pull, input);
    if (stands(input, found, pull)) throw refusal(pull, input, found);
    if (testing || api.now() >= deadline) throw tooSlow(pull);
    return merging({ ...job, judged: pull, outstanding }, { deadline, replaced });
  };
  return plan([write], judge, async (error) => {
    if (!hasStatus(error, 403, 404, 405, 409, 500)) throw error;
    const said = error.failure?.said ?? "";
    const now = await getPull(repo, number).catch(() => Promise.reject(error));
    // The server can fail after its own merge, as when it deletes the branch.
    if (now.merged && !hasStatus(error, 405, 409)) {
      return await checkMergedHead(repo, now, sha).then(() => merged(job, now));
    }
    const answer = await overtaken(now);
    if (answer) return answer;
    if (/not allowed to merge/i.test(said)) throw mayNot(now);
    if (/already scheduled/i.test(said) && (!replaced || api.now() < deadline)) {
      if (!hasOptions(input)) return await scheduled(job, "kept");
      return unscheduling(repo, number, () => merging(job, { deadline, replaced: true }));
    }
    if (hasStatus(error, 403, 404)) throw error;
    const found = await assessMerge(repo, now, input);
    const wasRetargeted = now.base.label !== judged.base.label;
    if ((wasRetargeted || isPassing(error, now, found)) && !stands(input, found, now)) {
      return await resend();
    }
    const isRule = hasStatus(error, 405) && found.possible.length > 0;
    if (input.auto && !schedule && !input.matchHeadCommit && isRule) {
      return merging({ ...job, judged: now, schedule: true });
    }
    if (!hasStatus(error, 500)) {
      throw refusal(now, input, found, said || "its commits do not apply cleanly");
    }
    // An open dependency and a diverged fast-forward are both bare 500s.
    const isExplained = found.blockers.length ||
      found.possible.some(({ kind }) => kind === "dependency");
    if (isExplained) throw refusal(now, input, found);
    await explain?.();
    if (!found.unseen.includes(DEPENDENCIES_UNSEEN)) throw error;
    const text = "an open dependency, which only a token with read:issue can see";
    const possible = [...found.possible, { kind: "dependency", text, blocks: undefined } as const];
    throw refusal(now, input, { ...found, possible });
  });
}
