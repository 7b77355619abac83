import {
  AxiError,
  fix,
  type Hint,
  hint,
  note,
  type Repo,
  slot,
  type Word,
} from "../../../core/mod.ts";
import type { Pull } from "../../../gitea/pull.ts";
import { headSha } from "../../../gitea/pull_head.ts";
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
    ...input.deleteBranch === undefined
      ? []
      : [`--delete-branch${input.deleteBranch ? "" : "=false"}`],
  ];
}

const isAwaited = (finding: Finding): boolean =>
  finding.kind === "check" && !isFailedCheck(finding);

function wayPast(finding: Finding, pull: Pull, input: MergeInput): Hint | [] {
  const { kind } = finding;
  const { number } = pull;
  if (kind === "conflict") return resolveByHand(pull);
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
  { blockers, conflicts, doubt }: Assessment,
  said?: string,
): AxiError {
  const reasons = blockers.map(({ kind, text }) =>
    kind === "conflict" && conflicts.length ? `${text} in ${conflicts.join(", ")}` : text
  );
  const isExplained = blockers.some(({ blocks }) => blocks);
  const all = isExplained || !said ? reasons : [...reasons, `Gitea says: ${said}`];
  // Waiting helps only where nothing else stands in the way.
  const toMend = blockers.filter((finding) => finding.blocks !== undefined && !isAwaited(finding));
  const ways = (toMend.length ? toMend : blockers).flatMap((one) => wayPast(one, pull, input));
  const distinct = [...new Map(ways.map((way) => [JSON.stringify(way), way])).values()];
  const help = doubt ? [...distinct.slice(0, 1), note(`Note that ${doubt}`)] : distinct.slice(0, 2);
  return new AxiError(
    "CONFLICT",
    `Pull request #${pull.number} cannot be merged: ${all.join("; ")}`,
    help,
  );
}

export function mayNot({ number, base }: Pull): AxiError {
  return new AxiError("FORBIDDEN", `You may not merge #${number} into ${base.label}`);
}

export function checkHead({ number, head }: Pull, wanted: string | undefined): void {
  if (!wanted || head.sha.startsWith(wanted)) return;
  throw new AxiError(
    "CONFLICT",
    `The head of #${number} has moved: it is ${head.sha}, not ${wanted}`,
    [hint(["pr", "view", number, "--commits"], "to see what is new")],
  );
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
