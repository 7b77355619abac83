import {
  AxiError,
  type Context,
  invalid,
  isList,
  isRecord,
  note,
  quoted,
  spellHead,
} from "../../core/mod.ts";
import { shortSha } from "../../git/object.ts";
import { trackingRef } from "../../git/push.ts";
import { findAncestor, findCommit, getCommit } from "../../gitea/git/commit.ts";
import { currentBranch, headAt, noBranchCause } from "./branch.ts";

// The server knows nothing of the checkout, and would take `HEAD` for its default branch.

/** `main` for `origin/main`, unless the server has a branch of that very name. */
function withoutRemote(context: Context, name: string): string {
  const { checkout } = context;
  // A search of the whole server needs no repository, and must not fail for want of one.
  const remote = checkout?.remotes.some((one) => name.startsWith(`${one.name}/`)) &&
    context.origin.remote;
  if (!checkout || !remote || !name.startsWith(`${remote.name}/`)) return name;
  const isOwnName = checkout.commit(trackingRef(checkout, remote.name, name)) !== undefined;
  return isOwnName ? name : name.slice(remote.name.length + 1);
}

function serverBranch(context: Context, typed: string): string {
  if (typed !== "HEAD") return withoutRemote(context, typed);
  const current = currentBranch(context);
  if (!current) throw invalid(`HEAD names no branch: ${noBranchCause(context)}`);
  return spellHead(headAt(context, current));
}

async function serverCommit(context: Context, typed: string): Promise<string> {
  const { repo, checkout, origin } = context;
  const [, name, steps] = /^(.*?)((?:[~^]\d*)*)$/s.exec(typed)!;
  const local = name === "HEAD" && origin.remote && checkout?.commit("HEAD");
  if (local && !await findCommit(repo, local)) {
    const message = `Your HEAD, ${shortSha(local)}, has not been pushed to ${repo.fullName}`;
    throw new AxiError("NOT_FOUND", message, [note("Push it, or name a branch")]);
  }
  const start = local || withoutRemote(context, name);
  if (!steps) return start;
  const { sha } = await getCommit(repo, start);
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
