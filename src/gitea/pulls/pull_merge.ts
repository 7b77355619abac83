import {
  at,
  hint,
  type Repo,
  unlessForbidden,
  updated,
  withQuery,
  type Write,
} from "../../core/mod.ts";
import { checkItem } from "../items/item.ts";
import { pullTimeline } from "../items/timeline.ts";
import { removal } from "../removal.ts";
import { getPull, type Pull } from "./pull.ts";

// The requests that merge a PR, bring it up to date, or clear up after it.

/** How to merge. `sha` is the only head that Gitea may merge, in full. */
export interface MergeOptions {
  method: string;
  subject: string | undefined;
  body: string | undefined;
  sha: string;
  /** By default the repository decides. */
  deleteBranch: boolean | undefined;
  force: boolean;
  /** Gitea is to merge it once it can, whatever the head is by then. */
  schedule: boolean;
  /** Throws the cause, if it finds one, of a merge that Gitea accepted and did not make. */
  explain: (() => Promise<void>) | undefined;
}

/** Whether Gitea is to merge an open PR once it can. Only the timeline says so. */
export async function isScheduled(repo: Repo, number: number): Promise<boolean> {
  const last = (await pullTimeline(repo, number))
    .findLast(({ type }) => type.endsWith("_scheduled_merge"));
  return last?.type === "pull_scheduled_merge";
}

export function mergePull(repo: Repo, number: number, options: MergeOptions): Write<null> {
  const { schedule } = options;
  const body = {
    Do: options.method,
    MergeTitleField: options.subject,
    MergeMessageField: options.body || undefined,
    head_commit_id: options.sha,
    delete_branch_after_merge: options.deleteBranch,
    force_merge: options.force || undefined,
    merge_when_checks_succeed: schedule || undefined,
  };
  return repo.write("POST", at`pulls/${number}/merge`, body, {
    what: `${schedule ? "schedule the merge of" : "merge"} #${number}`,
    check: checkItem({ noun: "pr", number }, "--only", schedule ? "state,auto_merge" : "state"),
    expects: updated(async () => {
      const { merged, state } = await getPull(repo, number);
      const isDone = merged || schedule && await unlessForbidden(isScheduled(repo, number), true);
      if (!isDone) await options.explain?.();
      return isDone ? [] : [`the merge, for it shows it as ${state}`];
    }),
  });
}

export function cancelMerge(repo: Repo, number: number): Write<null> {
  const check = hint(["pr", "view", number, "--only", "auto_merge"], "to check");
  return removal(
    repo,
    at`pulls/${number}/merge`,
    `cancel the scheduled merge of #${number}`,
    check,
  );
}

/** Brings the base's commits into a PR's branch. */
export function updatePullBranch(
  repo: Repo,
  { number, head }: Pull,
  style: "merge" | "rebase",
): Write<null> {
  return repo.write("POST", withQuery(at`pulls/${number}/update`, { style }), undefined, {
    what: `update the branch of #${number}`,
    check: hint(["pr", "view", number, "--only", "behind,head_sha"], "to check"),
    expects: updated(async () =>
      (await getPull(repo, number)).head.sha === head.sha ? ["a new head"] : []
    ),
  });
}

/** The PR that was merged as this commit. */
export function findPullMergedAs(repo: Repo, sha: string): Promise<Pull | undefined> {
  return repo.find<Pull>(at`commits/${sha}/pull`);
}
