import {
  AxiError,
  hasStatus,
  hint,
  note,
  type Outcome,
  type Plan,
  plan,
  quoted,
  type Repo,
} from "../../core/mod.ts";
import { branchTip } from "../../gitea/git/branch.ts";
import { createBranch } from "../../gitea/git/branch_writes.ts";
import { changeFiles, type FileChange } from "../../gitea/git/content_writes.ts";
import { branchRefusal } from "../branches/name.ts";
import { commitAsPatch } from "../compat/patch_commit.ts";
import { movedPaths, type Parent } from "./changes.ts";

/** A commit that is ready to be sent. */
export interface NewCommit {
  branch: string;
  parent: Parent;
  message: string;
  changes: readonly FileChange[];
}

/** Gitea 1.25 answers most of these with a 500 that is empty for all but an admin. */
async function explainRefusal(
  repo: Repo,
  { branch, parent, changes }: NewCommit,
  error: AxiError,
): Promise<AxiError> {
  if (hasStatus(error, 403) && /cannot commit|protected/i.test(error.message)) {
    return new AxiError("FORBIDDEN", `The protection of ${branch} does not allow this commit`, [
      note("Commit to a new branch, with --pr"),
    ], error.failure);
  }
  if (!hasStatus(error, 404, 409, 422, 500)) return error;
  const source = parent.branch ?? branch;
  const [moved, tip] = await Promise.all([
    movedPaths(repo, source, changes),
    branchTip(repo, branch),
  ]);
  const conflict = (what: string): AxiError =>
    new AxiError("CONFLICT", `${what} meanwhile, so nothing was committed`, [
      hint(["commit", "view", tip ? branch : source], "to see what is new"),
    ]);
  if (moved.length) return conflict(`${moved.map(quoted).join(", ")} changed on ${source}`);
  if (tip && parent.isNew && parent.branch) return conflict(`The branch ${branch} was made`);
  if (tip && tip !== parent.sha) return conflict(`The branch ${branch} moved`);
  return tip ? error : await branchRefusal(repo, branch, error);
}

/** Makes one commit, and the branch too where that is missing, and hands its sha to `then`. */
export async function committing(
  repo: Repo,
  commit: NewCommit,
  then: (sha: string) => Outcome | Promise<Outcome>,
): Promise<Plan> {
  const { branch, parent, message, changes } = commit;
  // A commit can start a branch only from another branch.
  const first = parent.sha && !parent.branch ? createBranch(repo, branch, parent.sha) : undefined;
  const target = parent.isNew && !first
    ? { branch: parent.branch, new_branch: branch, message }
    : { branch, message };
  const usual = changeFiles(repo, target, changes);
  const write = await repo.api.canSend(usual)
    ? usual
    : await commitAsPatch(repo, usual, target, parent.sha, changes);
  return plan(
    [first, { ...write, standIn: { commit: { sha: "" } } }],
    ([, made]) => then(made.commit.sha),
    async (error) => {
      throw await explainRefusal(repo, commit, error);
    },
  );
}
