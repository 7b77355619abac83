import {
  type Answer,
  AxiError,
  hasStatus,
  hint,
  type Outcome,
  plan,
  type Repo,
} from "../../core/mod.ts";
import { shortSha } from "../../git/object.ts";
import { branchTip } from "../../gitea/git/branch.ts";
import { createBranch } from "../../gitea/git/branch_writes.ts";
import { shaValue, startSha } from "../commits/refs.ts";
import { branchRefusal } from "./name.ts";

/** Makes a branch. One that exists will do where it is at that commit, or with `anywhere`. */
export async function creatingBranch(
  repo: Repo,
  name: string,
  from: string | undefined,
  { anywhere = false } = {},
): Promise<Outcome> {
  const [sha, tip] = await Promise.all([startSha(repo, from), branchTip(repo, name)]);
  const answer = (at: string, already?: true): Answer => (
    { block: "branch", data: { name, sha: shaValue(at), already } }
  );
  if (tip === sha || (tip && anywhere)) return answer(tip, true);
  if (tip) {
    const commits = `${shortSha(tip)}, not at ${shortSha(sha)}`;
    const message = `The branch ${name} already exists at ${commits}`;
    throw new AxiError("CONFLICT", message, [hint(["commit", "view", name], "to see it")]);
  }
  return plan([createBranch(repo, name, sha)], () => answer(sha), async (error) => {
    if (!hasStatus(error, 409, 500)) throw error;
    if (await branchTip(repo, name) === sha) return answer(sha, true);
    throw await branchRefusal(repo, name, error);
  });
}
