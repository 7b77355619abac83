import {
  AND,
  type Answer,
  AxiError,
  type Checkout,
  command,
  type Context,
  fixWith,
  type Hint,
  invalid,
  namedPull,
  plan,
  quoted,
  type Remote,
  type TeaWrite,
  toggle,
  updated,
} from "../../core/mod.ts";
import {
  beyondGitLibrary,
  checkoutScope,
  fetchSources,
  remoteOverBranches,
  tagAtRisk,
} from "../../domain/pulls/tea_checkout.ts";
import { checkTokenStays, unconverted } from "../../domain/repos/cloning.ts";
import { checkedOutNumber, pushRepo, pushRepos } from "../../domain/targets/branch.ts";
import { resolvePull } from "../../domain/targets/pull.ts";
import { isSameRepo, remoteOf } from "../../domain/targets/remote.ts";
import { pushDestination } from "../../git/push.ts";
import { headBranch } from "../../git/refs.ts";
import { findCommit } from "../../gitea/git/commit.ts";
import { listTree } from "../../gitea/git/git_object.ts";
import type { Pull } from "../../gitea/pulls/pull.ts";
import { hasHeadBranch, headSha } from "../../gitea/pulls/pull_head.ts";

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

/** A plain `git push` fails from a branch that is not named as the PR's is. */
function pushHint(
  checkout: Checkout,
  own: Remote,
  pull: Pull,
  home: Remote | undefined,
): Hint | undefined {
  const { label, repo } = pull.head;
  if (pull.state !== "open" || !repo || !hasHeadBranch(pull)) return undefined;
  const plain = checkout.branch && pushDestination(checkout, checkout.branch);
  const target = plain && plain.name === label && pushRepo(checkout, plain.remote, own);
  if (target && home && isSameRepo(target, home)) return undefined;
  const words = ["push", home?.name ?? repo.clone_url, `HEAD:refs/heads/${label}`];
  return { kind: "command", program: "git", words, why: "to push to the PR" };
}

async function obstacle(
  context: Context,
  checkout: Checkout,
  pull: Pull,
  runsGit: boolean,
): Promise<string | undefined> {
  const mirror = remoteOverBranches(checkout, pull);
  if (mirror) return `the remote ${quoted(mirror)} is set to fetch over your own branches`;
  const [head, { repo }] = [checkout.commit("HEAD"), context];
  const [tree, isKept, tag, { workAtRisk }] = await Promise.all([
    listTree(repo, pull.head.sha).catch((thrown: AxiError) => {
      if (thrown.code !== "VALIDATION_ERROR") throw thrown;
    }),
    checkout.branch ?? (head && findCommit(repo, head)),
    !runsGit && tagAtRisk(context, checkout, pull),
    import("../../git/work_tree.ts"),
  ]);
  if (!tree) return "the PR has too many files to compare";
  if (!isKept) return "HEAD is on no branch and no server has its commit";
  if (tag) return `your tag ${quoted(tag)} would be replaced by the server's`;
  const held = heldElsewhere(context, checkout, pull.head.sha);
  return held
    ? `another worktree has its branch ${held}`
    : await workAtRisk(context.host, checkout, tree, runsGit);
}

export default command({
  summary: "Check out a PR here, unless local work would be lost",
  scope: "repo",
  action: "local_mutation",
  args: { number: namedPull() },
  flags: { detach: toggle("Make no branch") },
  examples: ["pr checkout 42"],
  async run({ number: target, detach }, context) {
    const { checkout, origin: { remote }, repo } = context;
    if (!checkout || !remote) throw invalid(`This folder is no checkout of ${repo.fullName}`);
    if (!checkout.root) throw invalid("This is a bare repository or a Git folder, not a work tree");
    const [pull, runsGit] = await Promise.all([
      resolvePull(context, target),
      repo.api.tea.has("git"),
    ]);
    const { number, head } = pull;

    const [sha, home] = await Promise.all([
      headSha(repo, pull),
      remoteOf(context, pushRepos(checkout, remote), head.repo),
    ]);
    // tea goes to any branch that is at the PR's head.
    const answer = (warnings: string[] = []): Answer => {
      const { branch } = checkout;
      const other = checkedOutNumber(branch ?? "") ?? number;
      return {
        block: "checkout",
        data: { number, branch: branch ?? "(detached)", status: "ok" },
        warnings: [
          ...warnings,
          ...detach && branch ? ["HEAD is on a branch at that commit: git switch --detach"] : [],
          ...Number(other) === number
            ? []
            : [`That is the branch of #${other}: give #${number} by number`],
        ],
        hints: [pushHint(checkout, remote, pull, home)],
      };
    };
    if (checkout.commit("HEAD") === sha) return answer();

    const byHand: Hint[] = [
      fixWith("git", [
        "fetch",
        remote.name,
        `refs/pull/${number}/head`,
        AND,
        "git",
        "switch",
        "--detach",
        "--no-overwrite-ignore",
        "FETCH_HEAD",
      ]),
    ];
    if (!head.repo || sha !== head.sha) {
      const message = head.repo
        ? `${head.label} has moved since #${number} ended, and tea would check out its new tip`
        : `The fork of #${number} was deleted, and tea needs it to check out`;
      throw new AxiError("NOT_SUPPORTED", message, byHand);
    }
    for (const source of fetchSources(checkout, pull)) checkTokenStays(repo.api, source, byHand);
    const lack = runsGit ? undefined : beyondGitLibrary(context, checkout, remote, pull);
    if (lack) {
      const message = `This tea ${lack}: that needs tea ${repo.api.tea.fullFrom}`;
      throw new AxiError("NOT_SUPPORTED", message, byHand);
    }
    const why = await obstacle(context, checkout, pull, runsGit);
    if (why) {
      throw new AxiError("CONFLICT", `Not checked out, since tea could lose work: ${why}`, byHand);
    }

    // tea would go to an earlier checkout's branch as it stands, or move one that it did not make.
    const own = `pulls/${number}`;
    const isStale = ![undefined, head.sha].includes(checkout.commit(`refs/heads/${own}`));
    // It cannot make that branch below one called `pulls`, or where only its settings are left.
    const isBarred = checkout.commit("refs/heads/pulls") ??
      (!checkout.commit(`refs/heads/${own}`) && checkout.config(`branch.${own}.merge`));
    const write: TeaWrite = {
      command: ["pulls", "checkout"],
      ...checkoutScope(context, checkout, remote, pull, runsGit, [
        ...hasHeadBranch(pull) && !isStale && !isBarred && !detach ? ["--branch"] : [],
        String(number),
      ]),
      cwd: checkout.root,
      what: `check out #${number}`,
      check: byHand[0],
      expects: updated(() => {
        if (checkout.commit("HEAD") === head.sha) return [];
        const message = `tea left HEAD at another commit than the head of #${number}`;
        throw new AxiError("CONFLICT", message, byHand);
      }),
      slow: true,
    };
    const kept = isStale ? [`Branch ${own} is at another commit, and was left as it is`] : [];
    return plan(
      [write],
      async () => answer([...kept, ...await unconverted(context, checkout.root!)]),
    );
  },
});
