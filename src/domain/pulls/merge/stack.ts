import {
  again,
  AxiError,
  fix,
  type Hint,
  hint,
  invalid,
  type Repo,
  slot,
  type Write,
} from "../../../core/mod.ts";
import { editItem } from "../../../gitea/items/item.ts";
import { hasBranch } from "../../../gitea/git/branch.ts";
import {
  findMergedPull,
  findOpenPull,
  isFromFork,
  isFromHead,
  listOpenPulls,
  listPulls,
  type Pull,
} from "../../../gitea/pulls/pull.ts";
import { hasHeadBranch } from "../../../gitea/pulls/pull_head.ts";
import { isTrunk } from "../../../gitea/repo.ts";
import { timeOf } from "../../items/query/query.ts";
import { sharesHead } from "../head_branch.ts";
import type { MergeInput } from "./input.ts";

// A PR is stacked on another when its base is that one's branch.

function isBranchOf(parent: Pull, { base }: Pull): boolean {
  return isFromHead(parent, { owner: undefined, branch: base.label });
}

/** The open PR that an open one is stacked on. */
export async function parentOf(repo: Repo, pull: Pull): Promise<Pull | undefined> {
  if (pull.state !== "open" || isTrunk(pull.base.repo, pull.base.label)) return undefined;
  return await findOpenPull(repo, (other) => isBranchOf(other, pull));
}

/** The PRs stacked on this one that Gitea would move to the default branch, although it goes elsewhere. */
export async function strayingChildren(repo: Repo, pull: Pull): Promise<Pull[]> {
  if (pull.base.label === pull.base.repo.default_branch || isFromFork(pull)) return [];
  return await listOpenPulls(repo, (other) => isBranchOf(pull, other), pull.head.label);
}

/** The write that moves a stacked PR to where its parent went, as GitHub does by itself. */
export function restack(repo: Repo, { number }: Pull, { base }: Pull): Write<Pull> {
  const what = `move #${number} onto ${base.label}`;
  return editItem(repo, { noun: "pr", number }, { base: base.label }, what);
}

/**
 * The PR that this one was stacked on, if that was merged and its branch kept. A long-lived branch
 * such as `develop` looks just the same, so this is no reason to refuse.
 */
export async function landedParentOf(repo: Repo, pull: Pull): Promise<Pull | undefined> {
  if (isTrunk(pull.base.repo, pull.base.label)) return undefined;
  const keep = (other: Pull): boolean => other.merged && isBranchOf(other, pull);
  const until = (other: Pull): boolean =>
    Date.parse(other.updated_at) < Date.parse(pull.created_at);
  return (await listPulls(repo, { state: "closed", sort: "recentupdate" }, {
    keep,
    until,
    limit: 1,
  })).items[0];
}

/** Moves a PR to where its parent went, if that branch is still there. */
async function following(repo: Repo, { number }: Pull, { base }: Pull): Promise<Hint> {
  const name = await hasBranch(repo, base.label) ? base.label : slot("branch");
  return fix(["pr", "edit", number, "--base", name]);
}

/** The merged PR that took a PR's base away, and if its own base is gone, the one that took that. */
async function lastCarrier(
  repo: Repo,
  pull: Pull,
  passed: readonly Pull[] = [],
): Promise<Pull | undefined> {
  const isLater = (other: Pull): boolean =>
    passed.every((one) =>
      one.number !== other.number && timeOf(one, "merged") <= timeOf(other, "merged")
    );
  const parent = await findMergedPull(repo, (other) => isBranchOf(other, pull) && isLater(other));
  if (!parent || await hasBranch(repo, parent.base.label)) return parent;
  return await lastCarrier(repo, parent, [...passed, parent]) ?? parent;
}

/** Forgejo applies the repository's default on its web page only, so that is always sent. */
export function deletesBranch(pull: Pull, { deleteBranch }: MergeInput): boolean | undefined {
  const isUsual = pull.base.repo.default_delete_branch_after_merge && hasHeadBranch(pull);
  return deleteBranch ?? (isUsual || undefined);
}

/**
 * A PR's `--delete-branch`, where the call merges `pulls` in order. A branch that a later one is
 * stacked on must go, so there the repository's default counts as the flag. One that a later PR is
 * from goes with that PR.
 */
export function deletionOf(
  pull: Pull,
  pulls: readonly Pull[],
  input: MergeInput,
): boolean | undefined {
  const later = pulls.slice(pulls.indexOf(pull) + 1).filter(({ state }) => state === "open");
  if (later.some((other) => isBranchOf(pull, other))) return deletesBranch(pull, input);
  return input.deleteBranch && !later.some((other) => sharesHead(pull, other));
}

/**
 * Refuses, before anything is merged, an order in which a PR would land in the branch of one that
 * was just merged. Gitea retargets it only if that branch is deleted.
 */
export async function checkStack(
  repo: Repo,
  pulls: readonly Pull[],
  input: MergeInput,
): Promise<void> {
  for (const [index, pull] of pulls.entries()) {
    const parent = pulls.slice(0, index).find((other) => isBranchOf(other, pull));
    if (!parent || pull.state !== "open" || !pull.base.sha) continue;
    if (input.deleteBranch === false || !parent.merged && deletionOf(parent, pulls, input)) {
      continue;
    }
    throw invalid(
      `#${pull.number} is stacked on #${parent.number}, and would be merged into ${pull.base.label}, not ${parent.base.label}`,
      parent.merged ? await following(repo, pull, parent) : again(["--delete-branch"]),
    );
  }
}

/**
 * Refuses a PR that got another base during this call, unless the PR that it was stacked on went
 * there too. Gitea retargets to the default branch, wherever that one was merged.
 */
export async function checkBase(repo: Repo, first: Pull, now: Pull): Promise<void> {
  if (now.base.label === first.base.label) return;
  const parent = await lastCarrier(repo, first);
  if (parent?.base.label === now.base.label) return;
  const moved =
    `The base of #${now.number} has changed from ${first.base.label} to ${now.base.label}`;
  throw new AxiError(
    "CONFLICT",
    parent ? `${moved}, but #${parent.number} was merged into ${parent.base.label}` : moved,
    parent
      ? [await following(repo, now, parent)]
      : [hint(["pr", "view", now.number], "to see what it would merge now")],
  );
}
