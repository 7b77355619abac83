import { AxiError, type Context, type Hint, quoted } from "../../core/mod.ts";
import { shortSha } from "../../git/object.ts";
import { findCommit } from "../../gitea/git/commit.ts";
import { currentBranch, headAt, tipOf } from "../targets/branch.ts";
import { localCommit } from "../targets/remote.ts";
import { startSha } from "./refs.ts";

/** The warning for an answer about `sha`, where the checkout is at a commit that the server lacks. */
export async function unlessPushed({ repo, checkout }: Context, sha: string): Promise<string[]> {
  const local = checkout?.commit("HEAD");
  return !local || local === sha || await findCommit(repo, local)
    ? []
    : [`Your ${shortSha(local)} was not pushed: these are of ${shortSha(sha)}`];
}

/**
 * The commit that a call without a ref means: the checkout's as the server has it, or outside a
 * checkout the tip of the default branch. `otherwise` says how to name another.
 */
export async function currentCommit(
  context: Context,
  otherwise: Hint,
): Promise<{ sha: string; warnings: string[] }> {
  const { repo } = context;
  const [local, current] = await Promise.all([localCommit(context), currentBranch(context)]);
  if (!current && !local) return { sha: await startSha(repo, undefined), warnings: [] };

  const [tip, pushed] = await Promise.all([
    current && !current.isOnlyNamesake
      ? headAt(context, current).then((head) => tipOf(repo, head))
      : undefined,
    local ? findCommit(repo, local) : undefined,
  ]);
  const sha = tip ?? pushed?.sha;
  if (sha) return { sha, warnings: await unlessPushed(context, sha) };
  const what = current ? `The branch ${quoted(current.branch)}` : `The commit ${shortSha(local!)}`;
  throw new AxiError("NOT_FOUND", `${what} has not been pushed to ${repo.fullName}`, [otherwise]);
}
