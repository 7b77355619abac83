import {
  again,
  type Answer,
  at,
  AxiError,
  checkedByJudge,
  confirmedByStatus,
  type Context,
  hasStatus,
  hint,
  ifSo,
  note,
  type Plan,
  plan,
  type Repo,
  shown,
  type Write,
} from "../../../core/mod.ts";
import { getPull, headName, mustBeOpen, type Pull } from "../../../gitea/pull.ts";
import { hasHeadBranch } from "../../../gitea/pull_head.ts";
import { about, ok } from "../answers.ts";
import { askedMethod, type MergeInput, methodFor } from "./input.ts";
import { assess, firmBlockers } from "./mergeability.ts";
import { checkHead, checkMergedHead, mayNot, refusal } from "./refusal.ts";

/** How long Gitea is given to test the branch. */
const TESTING_MS = 30_000;
const FIRST_PAUSE_MS = 250;
const LONGEST_PAUSE_MS = 2000;

const BEHIND = { kind: "behind", text: "behind base", blocks: true } as const;

/** One call's merge of one PR. */
export interface MergeJob {
  context: Context;
  input: MergeInput;
  /** The only head that may be merged, in full. */
  sha: string | undefined;
  /** Gitea is to merge it later. */
  schedule: boolean;
  warnings: readonly string[];
}

function mergeWrite({ context, input, sha, schedule }: MergeJob, pull: Pull): Write<null> {
  const { number } = pull;
  const body = {
    Do: methodFor(input, pull.base.repo),
    MergeTitleField: input.subject,
    MergeMessageField: input.body || undefined,
    head_commit_id: sha,
    delete_branch_after_merge: input.deleteBranch,
    force_merge: input.admin || undefined,
    merge_when_checks_succeed: schedule || undefined,
  };
  return context.repo.write("POST", at`pulls/${number}/merge`, body, {
    expects: checkedByJudge,
    what: `${schedule ? "schedule the merge of" : "merge"} #${number}`,
    check: hint(
      ["pr", "view", number, "--only", schedule ? "state,auto_merge" : "state"],
      "to check",
    ),
  });
}

export function cancelWrite(repo: Repo, number: number): Write<null> {
  return repo.write("DELETE", at`pulls/${number}/merge`, undefined, {
    what: `cancel the scheduled merge of #${number}`,
    check: hint(["pr", "view", number, "--only", "auto_merge"], "to check"),
    expects: confirmedByStatus,
  });
}

/** Gitea answers 200 and keeps a branch that is protected, in use, or not the caller's to delete. */
function merged({ context, input, warnings }: MergeJob, before: Pull, after: Pull): Answer {
  const { number, merge_commit_sha } = after;
  if (input.deleteBranch && hasHeadBranch(after)) {
    throw new AxiError(
      "FORBIDDEN",
      `Merged #${number} as ${merge_commit_sha}, but Gitea kept the branch ${headName(after)}`,
      [note("It keeps one that is protected, that another PR is from, or that you cannot push to")],
    );
  }
  const deleted = hasHeadBranch(before) && !hasHeadBranch(after);
  const answer = ok(context.repo, "merged", after, {
    method: askedMethod(input) ?? "default",
    merged: shown(true, undefined),
    merge_commit_sha,
    branch_deleted: ifSo(deleted),
  });
  return { ...answer, warnings };
}

async function scheduled(
  { context, input, warnings }: MergeJob,
  pull: Pull,
  earlier?: "kept" | "replaced",
): Promise<Answer> {
  const { blockers } = await assess(context.repo, pull);
  return {
    block: "auto_merge",
    data: about(context.repo, pull, {
      status: "scheduled",
      method: askedMethod(input) ?? "default",
      merged: shown(false, undefined),
      already: earlier && true,
      waiting_for: blockers.map(({ text }) => text),
    }),
    warnings: [
      ...earlier === "replaced" ? ["This call's options replace those scheduled before"] : [],
      ...warnings,
    ],
  };
}

/** Waits until Gitea has tested the branch, or a conflict shows. */
async function tested(
  { context, input, sha }: MergeJob,
  pull: Pull,
  deadline: number,
): Promise<Pull> {
  const { repo, host, pause } = context;
  const found = await assess(repo, pull);
  // A rule would refuse the next try too, unless it is overridden or waited for.
  const stands = firmBlockers(found).some(({ kind }) =>
    ["conflict", "branch"].includes(kind) || !(input.admin || input.auto)
  );
  if (stands) throw refusal(pull, input, found);
  for (let ms = FIRST_PAUSE_MS; host.now() < deadline; ms = Math.min(2 * ms, LONGEST_PAUSE_MS)) {
    await pause(ms);
    const now = await getPull(repo, pull.number);
    if (now.merged) return now;
    mustBeOpen(now);
    checkHead(now, sha);
    if (now.mergeable || now.draft || now.base.sha !== pull.base.sha) return now;
  }
  const message = `Gitea has not found #${pull.number} mergeable within ${TESTING_MS / 1000} s: ` +
    "it is still testing the branch, or sees a conflict";
  throw new AxiError("CONFLICT", message, [again([], "to try again")]);
}

/** Sends the merge, and again only after the 405 with which Gitea says that it is testing. */
export function merging(
  job: MergeJob,
  before: Pull,
  { deadline = job.context.host.now() + TESTING_MS, replaced = false } = {},
): Plan {
  const { context: { repo }, input, schedule } = job;
  const { number } = before;
  const judge = async (): Promise<Answer> => {
    const after = await getPull(repo, number);
    if (after.merged) return merged(job, before, after);
    if (schedule) return await scheduled(job, before, replaced ? "replaced" : undefined);
    throw new AxiError(
      "UNKNOWN",
      `Gitea accepted the merge of #${number}, but shows it as ${after.state}`,
    );
  };
  const mergedByOther = async (now: Pull): Promise<Answer> => {
    await checkMergedHead(repo, now, job.sha);
    return merged(job, before, now);
  };
  return plan([mergeWrite(job, before)], judge, async (error) => {
    if (!hasStatus(error, 403, 404, 405, 409, 500)) throw error;
    const said = error.failure?.said ?? "";
    const now = await getPull(repo, number).catch(() => Promise.reject(error));
    if (now.merged) return await mergedByOther(now);
    mustBeOpen(now);
    checkHead(now, job.sha);
    if (/not allowed to merge/i.test(said)) throw mayNot(now);
    if (/already scheduled/i.test(said) && !replaced) {
      // Gitea does not say how it is to merge, so what this call asks for replaces that.
      const asks = askedMethod(input) ?? input.subject ?? input.body ?? input.deleteBranch;
      if (asks === undefined) return await scheduled(job, before, "kept");
      return plan([cancelWrite(repo, number)], () => merging(job, before, { replaced: true }));
    }
    if (hasStatus(error, 405) && /try again later/i.test(said)) {
      const next = await tested(job, now, deadline);
      return next.merged ? await mergedByOther(next) : merging(job, next, { deadline, replaced });
    }
    if (hasStatus(error, 403, 404)) throw error;
    const found = await assess(repo, now);
    const isRule = hasStatus(error, 405) &&
      found.blockers.some(({ blocks }) => blocks === undefined);
    if (input.auto && !schedule && !input.matchHeadCommit && isRule) {
      return merging({ ...job, schedule: true }, now);
    }
    // An open dependency and a diverged fast-forward are both bare 500s.
    const diverged = methodFor(input, now.base.repo) === "fast-forward-only" &&
      now.merge_base !== now.base.sha;
    const blockers = diverged && hasStatus(error, 500)
      ? [...found.blockers.filter(({ kind }) => kind !== "behind"), BEHIND]
      : found.blockers;
    if (hasStatus(error, 500) && !blockers.some(({ blocks }) => blocks)) throw error;
    throw refusal(now, input, { ...found, blockers }, said || "its commits do not apply cleanly");
  });
}
