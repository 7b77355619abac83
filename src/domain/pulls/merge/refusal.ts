import {
  again,
  AxiError,
  fix,
  type Hint,
  hint,
  type Repo,
  slot,
  type Word,
} from "../../../core/mod.ts";
import { pathsOf } from "../../../git/diff.ts";
import { differAt } from "../../../gitea/git/git_object.ts";
import type { Pull } from "../../../gitea/pulls/pull.ts";
import { readDiff } from "../../../gitea/pulls/pull_diff.ts";
import { headSha } from "../../../gitea/pulls/pull_head.ts";
import { resolveByHand } from "./conflict.ts";
import { askedMethod, type MergeInput } from "./input.ts";
import { type Assessment, type Finding, isFailedCheck, isObjection } from "./mergeability.ts";

/** This merge as a command that waits for the checks. */
export function withWatch(number: number, input: MergeInput): Word[] {
  const values = {
    "--method": askedMethod(input),
    "--match-head-commit": input.matchHeadCommit,
    "--subject": input.subject,
    "--body": input.body && slot("text"),
  };
  return [
    ...["pr", "merge", number, "--watch"],
    ...Object.entries(values).flatMap(([flag, value]) => value ? [flag, value] : []),
    ...input.ignoreChecks ? ["--ignore-checks"] : [],
    ...input.deleteBranch === undefined
      ? []
      : [`--delete-branch${input.deleteBranch ? "" : "=false"}`],
  ];
}

const isPending = (finding: Finding): boolean =>
  finding.kind === "check" && !isFailedCheck(finding);

function wayPast(finding: Finding, pull: Pull, input: MergeInput): Hint | [] {
  const { kind } = finding;
  const { number } = pull;
  if (kind === "conflict") return resolveByHand(pull);
  if (kind === "branch" && !pull.base.sha) {
    return fix(["pr", "edit", number, "--base", slot("branch")]);
  }
  if (kind === "draft") return fix(["pr", "ready", number]);
  if (kind === "behind") return fix(["pr", "update-branch", number]);
  if (kind === "check") {
    return isFailedCheck(finding)
      ? hint(["pr", "checks", number, "--log-failed"], "for the errors")
      : hint(withWatch(number, input), "to wait, then merge");
  }
  return isObjection(finding)
    ? hint(["pr", "view", number, "--reviews"], "for what was asked")
    : [];
}

/** The error for a merge that these findings stand against. `said` is Gitea's own reason. */
export function refusal(
  pull: Pull,
  input: MergeInput,
  { blockers, possible, conflicts }: Assessment,
  said?: string,
): AxiError {
  const spell = ({ kind, text }: Finding): string =>
    kind === "conflict" && conflicts.length ? `${text} in ${conflicts.join(", ")}` : text;
  const reasons = [
    ...blockers.map(spell),
    ...blockers.length || !said ? [] : [`the server says: ${said}`],
    ...possible.length ? [`possibly ${possible.map(spell).join(", ")}`] : [],
  ];
  // Waiting helps only where nothing else stands in the way.
  const toMend = blockers.filter((finding) => !isPending(finding));
  const ways = (toMend.length ? toMend : [...blockers, ...possible])
    .flatMap((one) => wayPast(one, pull, input));
  const distinct = [...new Map(ways.map((way) => [JSON.stringify(way), way])).values()];
  const isOurs = blockers.length > 0 && blockers.every((one) => isFailedCheck(one) && !one.blocks);
  const help = [
    ...distinct,
    ...isOurs ? [again(["--ignore-checks"], "to merge all the same")] : [],
  ];
  const message = `Pull request #${pull.number} cannot be merged: ${reasons.join("; ")}`;
  return new AxiError("CONFLICT", message, help.slice(0, 2));
}

/** The error for a merge that is not even sent. Failed checks count, whether Gitea heeds them or not. */
export function ownRefusal(pull: Pull, input: MergeInput, found: Assessment): AxiError {
  const isOverridden = ({ kind }: Finding): boolean =>
    input.admin && ["check", "review", "behind", "rule"].includes(kind);
  const cautions = [
    ...found.blockers.filter(isOverridden).map((one) => ({ ...one, blocks: false })),
    ...found.cautions,
  ];
  const blockers = [
    ...found.blockers.filter((one) => !isOverridden(one)),
    ...input.ignoreChecks ? [] : cautions.filter(isFailedCheck),
  ];
  return refusal(pull, input, {
    ...found,
    blockers: blockers.length ? blockers : cautions.filter(isPending),
  });
}

/** Where a rebase drops every commit, Gitea leaves the PR open, and answers 200 or a bare 500. */
export async function checkHasChange(repo: Repo, { number, head, base }: Pull): Promise<void> {
  const paths = (await readDiff(repo, number)).flatMap(pathsOf);
  if (await differAt(repo, paths, base.sha, head.sha)) return;
  const message =
    `Pull request #${number} cannot be rebased: ${base.label} has its changes already`;
  throw new AxiError("CONFLICT", message, [
    fix(["pr", "close", number]),
    hint(["pr", "merge", number, "--merge"], "to have it count as merged"),
  ]);
}

export function mayNot({ number, base }: Pull): AxiError {
  return new AxiError("FORBIDDEN", `You may not merge #${number} into ${base.label}`);
}

/** A PR that is merged already is only what was asked for if this was its head. */
export async function checkMergedHead(
  repo: Repo,
  pull: Pull,
  wanted: string | undefined,
): Promise<void> {
  const sha = wanted && await headSha(repo, pull);
  if (!sha || sha.startsWith(wanted)) return;
  throw new AxiError("CONFLICT", `#${pull.number} was merged with the head ${sha}, not ${wanted}`, [
    hint(["pr", "view", pull.number, "--commits"], "to see what was merged"),
  ]);
}
