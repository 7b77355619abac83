import {
  AxiError,
  type Context,
  invalid,
  isList,
  isRecord,
  note,
  parseHead,
  quoted,
  type Remote,
  type Repo,
  sameName,
  spellHead,
} from "../../core/mod.ts";
import { shortSha } from "../../git/object.ts";
import { trackingRef } from "../../git/push.ts";
import { isHead, isRefName } from "../../git/ref_name.ts";
import { branchTip } from "../../gitea/git/branch.ts";
import { commitSha, findAncestor, findCommit } from "../../gitea/git/commit.ts";
import { getRepo } from "../../gitea/repo.ts";
import { currentBranch, headIn, noBranchCause, tipOf } from "./branch.ts";
import { checkForkIsMeant } from "./fork.ts";
import { isSameRepo, isSameServer, ownRemote } from "./remote.ts";

// The server knows nothing of the checkout. It would take `HEAD` for its default branch, and hands
// the rest of Git's syntax to its own Git. So a ref is read here, or refused, and never passed on.

/** A branch of one of the checkout's remotes. */
interface RemoteBranch {
  remote: Remote;
  branch: string;
}

const repoAt = ({ api }: Context, { owner, repo }: Remote): Repo => api.repo(owner, repo);

function unreadable(typed: string, kind: string): AxiError {
  return invalid(
    `${quoted(typed)} names no ${kind} that the server can look up`,
    note(kind === "branch" ? "Give the branch's name" : "Give its sha, as git rev-parse prints it"),
  );
}

/** What `origin/main` names, unless the server has a branch of that very name. */
async function remoteBranch(context: Context, typed: string): Promise<RemoteBranch | undefined> {
  const { checkout } = context;
  const name = typed.replace(/^(refs\/)?remotes\//, "");
  const remote = checkout?.remotes.find((one) => name.startsWith(`${one.name}/`));
  // A search of the whole server needs no repository, and must not fail for want of one.
  const own = remote && await ownRemote(context);
  if (!checkout || !remote || !own || !isSameServer(remote, own)) return undefined;
  const has = (one: Remote, branch: string): boolean =>
    checkout.commit(trackingRef(checkout, one.name, branch)) !== undefined;
  const branch = name.slice(remote.name.length + 1);
  // A fork's remote is often called after its owner, and so are that user's branches here.
  const isForks = !sameName(remote.owner, own.owner) && has(remote, branch);
  if (has(own, typed) || !(isSameRepo(remote, own) || isForks)) return undefined;
  // The parent's checks, runs and PRs are not the fork's.
  if (isForks) await checkForkIsMeant(context);
  if (branch !== "HEAD") return { remote, branch };
  return { remote, branch: (await getRepo(repoAt(context, remote))).default_branch };
}

async function headBranchOnServer(context: Context): Promise<RemoteBranch> {
  const current = await currentBranch(context);
  if (!current) throw invalid(`HEAD names no branch: ${await noBranchCause(context)}`);
  const { checkout, remote, pushedAs: branch, isOnlyNamesake } = current;
  const tip = isOnlyNamesake && await branchTip(repoAt(context, remote), branch);
  if (!tip || tip === checkout.commit("HEAD")) return { remote, branch };
  const message = `The server's ${branch} shares only its name with your HEAD`;
  throw new AxiError("CONFLICT", message, [note("Push your branch, or name the server's")]);
}

/** A branch as `--head` takes it. */
export async function serverBranch(context: Context, typed: string): Promise<string> {
  if (/~|\^\d*$|[@^]\{/.test(typed)) throw unreadable(typed, "branch");
  const found = await (isHead(typed) ? headBranchOnServer(context) : remoteBranch(context, typed));
  if (!found) return typed;
  return spellHead(await headIn(context.repo, { owner: found.remote.owner, branch: found.branch }));
}

/** The checkout's commit. Outside a checkout, HEAD is the server's own. */
async function headCommit(context: Context): Promise<string> {
  const { repo, checkout } = context;
  if (!await ownRemote(context)) return "HEAD";
  const local = checkout!.commit("HEAD");
  if (local && await findCommit(repo, local)) return local;
  const message = local
    ? `Your HEAD, ${shortSha(local)}, has not been pushed to ${repo.fullName}`
    : "Your HEAD has no commit yet";
  throw new AxiError("NOT_FOUND", message, [note("Push it, or name a branch")]);
}

async function namedCommit(context: Context, name: string): Promise<string> {
  if (isHead(name)) return await headCommit(context);
  const found = await remoteBranch(context, name);
  if (!found) return name;
  if (sameName(repoAt(context, found.remote).fullName, context.repo.fullName)) return found.branch;
  const tip = await branchTip(repoAt(context, found.remote), found.branch);
  if (!tip || await findCommit(context.repo, tip)) return tip ?? name;
  const message = `${name} is at ${shortSha(tip)}, which ${context.repo.fullName} does not have`;
  throw new AxiError("NOT_FOUND", message);
}

async function serverCommit(context: Context, typed: string): Promise<string> {
  const { repo } = context;
  // A tag stands for its commit anyway.
  const [, name, steps] = /^(.*?)((?:[~^]\d*)*)$/s.exec(typed.replace(/\^\{(commit)?\}$/, ""))!;
  const head = await headIn(repo, parseHead(name));
  const start = isRefName(`refs/${head.branch}`) &&
    await (head.owner ? tipOf(repo, head) : namedCommit(context, name.replace(/^[^:]+:/, "")));
  if (!start) throw unreadable(typed, "commit");
  if (!steps) return start;
  const sha = await commitSha(repo, start);
  const found = await findAncestor(repo, sha, steps);
  if (!found) throw new AxiError("NOT_FOUND", `There is no commit ${quoted(typed)}`);
  return found;
}

/** A parameter's value, with each ref in it as the server must be given it. */
export async function onServer(
  context: Context,
  kind: "branch" | "commit",
  value: unknown,
): Promise<unknown> {
  if (isList(value)) return await Promise.all(value.map((one) => onServer(context, kind, one)));
  if (isRecord(value)) return { ...value, label: await onServer(context, kind, value.label) };
  if (typeof value !== "string") return value;
  return await (kind === "branch" ? serverBranch : serverCommit)(context, value);
}
