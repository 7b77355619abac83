import {
  AND,
  type Answer,
  AxiError,
  checkedByJudge,
  type Checkout,
  command,
  type Context,
  fixWith,
  type Hint,
  invalid,
  plan,
  pullTarget,
  type Remote,
  required,
  type TeaWrite,
  toggle,
} from "../../core/mod.ts";
import { isRemoteOf, pushRepo } from "../../domain/targets/branch.ts";
import { resolvePull } from "../../domain/targets/pull.ts";
import { FOLDER_VARIABLES } from "../../git/discovery.ts";
import { pushDestination } from "../../git/push.ts";
import { headBranch } from "../../git/refs.ts";
import { usesReftable } from "../../git/reftable.ts";
import { findCommit } from "../../gitea/commit.ts";
import { listTree } from "../../gitea/git_object.ts";
import { isFromFork, type Pull } from "../../gitea/pull.ts";
import { hasHeadBranch } from "../../gitea/pull_head.ts";

/** tea picks any branch that is at the PR's head, even one that another worktree has checked out. */
function heldElsewhere(
  context: Context,
  { commonDir, commit }: Checkout,
  sha: string,
): string | undefined {
  const linked = context.host.files.list(`${commonDir}/worktrees`).map((name) =>
    `${commonDir}/worktrees/${name}`
  );
  return [commonDir, ...linked].map((gitDir) =>
    headBranch(context.host.files, { gitDir, commonDir })
  )
    .find((branch) => branch && commit(`refs/heads/${branch}`) === sha);
}

/** tea 0.12's Git library knows none of these, and leaves a shallow clone without parents. */
function unsupportedClone(
  { host, origin }: Context,
  { commonDir, config }: Checkout,
  pull: Pull,
): string | undefined {
  const remote = `remote.${origin.remote?.name}`;
  if (usesReftable(host.files, commonDir)) return "reftable";
  if (host.files.info(`${commonDir}/shallow`)) return "shallow";
  if (config(`${remote}.promisor`) ?? config("remote.origin.promisor")) return "partial";
  const isNarrow = config(`${remote}.fetch`)?.includes("*") === false;
  return isNarrow && !isFromFork(pull) ? "single-branch" : undefined;
}

/** A plain `git push` fails from a branch that is not named as the PR's is. */
function pushHint(checkout: Checkout, own: Remote, pull: Pull): Hint | undefined {
  const { label, repo } = pull.head;
  if (pull.state !== "open" || !repo || !hasHeadBranch(pull)) return undefined;
  const reaches = (name: string): boolean => {
    const target = pushRepo(checkout, name, own);
    return target !== undefined && isRemoteOf(target, repo);
  };
  const plain = checkout.branch && pushDestination(checkout, checkout.branch);
  if (plain && plain.name === label && reaches(plain.remote)) return undefined;
  const remote = [own, ...checkout.remotes].find(({ name }) => reaches(name))?.name;
  const words = ["push", remote ?? repo.clone_url, `HEAD:refs/heads/${label}`];
  return { kind: "command", program: "git", words, why: "to push to the PR" };
}

async function obstacle(
  context: Context,
  checkout: Checkout,
  pull: Pull,
): Promise<string | undefined> {
  const [head, { repo }] = [checkout.commit("HEAD"), context];
  const [tree, isKept, { workAtRisk }] = await Promise.all([
    listTree(repo, pull.head.sha).catch((thrown: AxiError) => {
      if (thrown.code !== "VALIDATION_ERROR") throw thrown;
    }),
    checkout.branch ?? (head && findCommit(repo, head)),
    import("../../git/work_tree.ts"),
  ]);
  if (!tree) return "the PR has too many files to compare";
  if (!isKept) return "HEAD is at a commit that no branch and no server has";
  const held = heldElsewhere(context, checkout, pull.head.sha);
  return held
    ? `another worktree has its branch ${held}`
    : await workAtRisk(context.host, checkout, tree);
}

export default command({
  summary: "Check out a PR here, unless local work would be lost",
  scope: "repo",
  action: "local_mutation",
  args: { number: required(pullTarget(), "Missing PR number") },
  flags: { detach: toggle("Make no branch") },
  examples: ["pr checkout 42"],
  async run({ number: target, detach }, context) {
    const { checkout, origin: { remote }, repo } = context;
    if (!checkout || !remote) throw invalid(`This folder is no checkout of ${repo.fullName}`);
    if (!checkout.root) throw invalid("This is a bare repository or a Git folder, not a work tree");
    const pull = await resolvePull(context, target);
    const { number, head } = pull;
    // tea goes to any branch that is at the PR's head.
    const answer = (warnings: string[] = []): Answer => {
      const { branch } = checkout;
      const other = /^pulls\/(\d+)/.exec(branch ?? "")?.[1] ?? number;
      return {
        block: "checkout",
        data: { number, branch: branch ?? "(detached)", status: "ok" },
        warnings: [
          ...warnings,
          ...detach && branch ? ["HEAD is on a branch at that commit: git switch --detach"] : [],
          ...Number(other) === number
            ? []
            : [`That is the branch of #${other}: give #${number}  by number`],
        ],
        hints: [pushHint(checkout, remote, pull)],
      };
    };
    if (checkout.commit("HEAD") === head.sha) return answer();

    const byHand: Hint[] = [
      fixWith("git", [
        "fetch",
        remote.name,
        `refs/pull/${number}/head`,
        AND,
        "git",
        "switch",
        "--detach",
        "FETCH_HEAD",
      ]),
    ];
    if (!head.repo) {
      const message = `The fork of #${number} was deleted, and tea needs it to check out`;
      throw new AxiError("NOT_SUPPORTED", message, byHand);
    }
    const moved = FOLDER_VARIABLES.find((name) => context.host.env(name)) ??
      (checkout.config("core.worktree") && !checkout.gitDir.includes("/modules/") &&
        "core.worktree");
    if (moved) throw new AxiError("NOT_SUPPORTED", `tea does not follow ${moved}`, byHand);
    const kind = unsupportedClone(context, checkout, pull);
    if (kind) {
      throw new AxiError("NOT_SUPPORTED", `tea cannot check out in a ${kind} clone`, byHand);
    }
    const why = await obstacle(context, checkout, pull);
    if (why) {
      throw new AxiError("CONFLICT", `Not checked out, since tea could lose work: ${why}`, byHand);
    }

    // tea would go to an earlier checkout's branch as it stands, or move one that it did not make.
    const own = `pulls/${number}`;
    const isStale = ![undefined, head.sha].includes(checkout.commit(`refs/heads/${own}`));
    const write: TeaWrite = {
      command: ["pulls", "checkout"],
      args: [
        // Given a slug in --repo, a tea after 0.12 skips the local repository that it needs here.
        `--remote=${remote.name}`,
        ...hasHeadBranch(pull) && !isStale && !detach ? ["--branch"] : [],
        String(number),
      ],
      cwd: checkout.root,
      what: `check out #${number}`,
      check: byHand[0],
      expects: checkedByJudge,
      slow: true,
    };
    return plan([write], () => {
      if (checkout.commit("HEAD") === head.sha) {
        return answer(isStale ? [`Branch ${own} is at another commit, and was left as it is`] : []);
      }
      throw new AxiError(
        "CONFLICT",
        `tea left HEAD at another commit than the head of #${number}`,
        byHand,
      );
    });
  },
});
