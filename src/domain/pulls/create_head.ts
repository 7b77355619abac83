import {
  again,
  at,
  AxiError,
  type Context,
  fixWith,
  type Head,
  type Hint,
  invalid,
  note,
  parseHead,
  quoted,
  type Repo,
  sameName,
  shellWord,
  slot,
} from "../../core/mod.ts";
import { shortSha } from "../../git/object.ts";
import { hasBranch } from "../../gitea/branch.ts";
import type { Pull } from "../../gitea/pull.ts";
import type { Repository } from "../../gitea/repo.ts";
import { currentBranch, isRemoteOf, noBranchCause } from "../targets/branch.ts";

/** The branch that a new PR is from. */
export interface NewHead extends Head {
  /** `branch`, or `owner:branch` for a fork. */
  name: string;

  /** The fork's name, where a remote gives it. */
  fork: string | undefined;
  /** What to do where the server lacks it, and its commit here. */
  push: Hint;
  local: string | undefined;
}

export function headOf(context: Context, given: string | undefined): NewHead {
  const { checkout, origin, repo } = context;
  const typed = given === undefined ? undefined : parseHead(given);
  const current = typed ? undefined : currentBranch(context);
  const branch = typed?.branch ?? current?.pushedAs;
  if (!branch) {
    throw invalid(
      `--head needs a branch: ${typed ? `${quoted(given!)} has none` : noBranchCause(context)}`,
      again(["--head", slot("branch")]),
    );
  }
  const remote = typed
    ? checkout?.remotes.find(({ owner }) => typed.owner && sameName(owner, typed.owner)) ??
      origin.remote
    : current?.remote;
  const from = typed ? typed.owner : remote?.owner;
  const owner = from && !sameName(from, repo.owner) ? from : undefined;
  const holder = checkout?.remotes.find((one) =>
    origin.remote && !owner && !sameName(one.owner, repo.owner) &&
    checkout.commit(`refs/remotes/${one.name}/${branch}`)
  );
  const dashes = branch.startsWith("-") ? ["--"] : [];
  return {
    name: owner ? `${owner}:${branch}` : branch,
    branch,
    owner,
    fork: owner && remote && sameName(remote.owner, owner) ? remote.repo : undefined,
    push: holder
      ? note(`It is on ${holder.name}: give --head ${shellWord(`${holder.owner}:${branch}`)}`)
      : fixWith("git", ["push", "-u", remote?.name ?? "origin", ...dashes, branch]),
    local: origin.remote && checkout?.commit(`refs/heads/${current?.branch ?? branch}`),
  };
}

/** The repository that has the head branch. Undefined where that owner has no fork. */
export async function headRepo(repo: Repo, { owner, fork }: NewHead): Promise<Repo | undefined> {
  if (!owner) return repo;
  const keep = (one: Repository): boolean => sameName(one.owner.login, owner);
  const name = fork ?? (await repo.list(at`forks`, { keep, limit: 1 })).items[0]?.name;
  return name ? repo.api.repo(owner, name) : undefined;
}

/** The error for a base or a head that is not on the server, if there is one. */
export async function missingBranch(
  context: Context,
  base: string,
  head: NewHead,
): Promise<AxiError | undefined> {
  const from = await headRepo(context.repo, head);
  const found = await Promise.all([
    hasBranch(context.repo, base),
    !from || hasBranch(from, head.branch),
  ]);
  return found.every(Boolean) ? undefined : await whichIsMissing(context, base, head);
}

/** A PR that went to `origin` by default, although that is a fork. */
export function stayedInFork({ namedRepo, checkout }: Context, { base }: Pull): string[] {
  const { parent } = base.repo;
  if (!parent || namedRepo || !checkout?.remotes.some((one) => isRemoteOf(one, parent))) return [];
  return [
    `This PR is within the fork. For one to ${parent.full_name}, give -r ${parent.full_name}`,
  ];
}

/** Gitea has one 404 for a missing base and a missing head. */
export async function whichIsMissing(
  { repo }: Context,
  base: string,
  head: NewHead,
): Promise<AxiError> {
  if (!await hasBranch(repo, base)) {
    return invalid(`${repo.fullName} has no branch ${quoted(base)} to be the base`);
  }
  const where = head.owner ? `${head.owner}'s fork of ${repo.fullName}` : repo.fullName;
  return new AxiError(
    "NOT_FOUND",
    `The branch ${quoted(head.branch)} has not been pushed to ${where}`,
    [head.push],
  );
}

/** What the caller may not expect of a PR that is there now. */
export function surprises({ head, merge_base }: Pull, { local, branch }: NewHead): string[] {
  return [
    local && local !== head.sha &&
    `The PR is at ${shortSha(head.sha)}, but your ${branch} at ${shortSha(local)}: push or pull`,
    merge_base === head.sha && "The PR has no commits yet",
  ].filter((text) => typeof text === "string" && text !== "") as string[];
}
