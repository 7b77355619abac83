import {
  again,
  type Answer,
  AxiError,
  branchFlag,
  command,
  hasStatus,
  invalid,
  note,
  type Outcome,
  parseHead,
  plan,
  prefetch,
  quoted,
  repoTarget,
  sameName,
  spellHead,
  toggle,
  unsupportedFlag,
} from "../../core/mod.ts";
import { shaValue } from "../../domain/commits/refs.ts";
import { demand } from "../../gitea/capabilities.ts";
import { branchTip } from "../../gitea/git/branch.ts";
import { syncFork } from "../../gitea/git/branch_writes.ts";
import { holdsCommit } from "../../gitea/git/commit.ts";
import { taggedSha } from "../../gitea/git/tag.ts";
import { clientOf, getRepo } from "../../gitea/repo.ts";

export default command({
  summary: "Bring a fork's branch up to its parent's",
  scope: "repo",
  action: "remote_mutation",
  args: { target: repoTarget() },
  flags: {
    branch: branchFlag("By default the default branch", { short: "b", label: "name" }),
    merge: toggle("Make a merge commit where both have new commits"),
    force: unsupportedFlag(toggle(""), "The server cannot reset a fork's branch", "Use --merge"),
  },
  examples: ["repo sync me/app --branch main"],
  async run({ branch: given, merge }, { repo, api }): Promise<Outcome> {
    prefetch(api.version());
    const { parent, default_branch } = await getRepo(repo);
    if (!parent) {
      throw invalid(`${repo.fullName} is not a fork`, note("Name your fork as owner/name"));
    }
    // The parent's branch, as in `upstream/main`, has the same name.
    const head = parseHead(given ?? default_branch);
    const branch = sameName(head.owner ?? "", parent.owner.login) ? head.branch : spellHead(head);
    const source = clientOf(api, parent);
    const [ours, theirs] = await Promise.all([repo, source].map(async (home) => {
      const tip = await branchTip(home, branch);
      if (tip) return tip;
      throw new AxiError("NOT_FOUND", `${home.fullName} has no branch ${quoted(branch)}`);
    }));
    const answer = (sha: string, already?: true): Answer => (
      { block: "synced", data: { branch, from: parent.full_name, sha: shaValue(sha), already } }
    );
    const [isCurrent, isBehind] = await Promise.all([
      holdsCommit(repo, ours, theirs),
      holdsCommit(source, theirs, ours),
    ]);
    if (isCurrent) return answer(ours, true);
    if (!isBehind && !merge) {
      throw new AxiError("CONFLICT", `${branch} has commits that ${parent.full_name} lacks`, [
        again(["--merge"], "to make a merge commit"),
      ]);
    }
    if (!isBehind) await demand(api, "mergeUpstream");
    return plan(
      [await syncFork(repo, branch, theirs, merge)],
      async () => answer((await branchTip(repo, branch))!),
      async (error) => {
        // Gitea 1.25 pushes by the bare name, which Git refuses where a tag has it too.
        const namesake = hasStatus(error, 500) &&
          (await Promise.all(
            [source, repo].map(async (home) => await taggedSha(home, branch) && home),
          )).find(Boolean);
        if (namesake) {
          const message =
            `The server cannot sync ${branch} while ${namesake.fullName} has a tag of that name`;
          throw new AxiError("CONFLICT", message, [note("Push it from a clone")], error.failure);
        }
        // Gitea 1.25 answers a conflict with a 500, which is empty for all but an admin.
        if (isBehind || !hasStatus(error, 409, 500)) throw error;
        const message =
          `The server could not merge ${parent.full_name} into ${branch}: the two may conflict`;
        throw new AxiError("CONFLICT", message, [note("Merge them in a clone")], error.failure);
      },
    );
  },
});
