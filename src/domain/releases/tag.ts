import {
  again,
  AxiError,
  type Context,
  fixWith,
  type Hint,
  invalid,
  note,
  quoted,
  type Repo,
  sameName,
  slot,
} from "../../core/mod.ts";
import { shortSha } from "../../git/object.ts";
import { isRefName, refInTheWay } from "../../git/ref_name.ts";
import { tipIfBranch } from "../../gitea/git/branch.ts";
import { commitSha } from "../../gitea/git/commit.ts";
import { namesOfRefs } from "../../gitea/git/refs.ts";
import { taggedSha } from "../../gitea/git/tag.ts";
import { startSha } from "../commits/refs.ts";
import { ownRemote } from "../targets/remote.ts";

/** The commit of `--target`. Gitea would record it, and leave an existing tag where it is. */
export async function targetSha(repo: Repo, tag: string, target: string): Promise<string> {
  const [tagged, sha] = await Promise.all([taggedSha(repo, tag), commitSha(repo, target)]);
  if (tagged === undefined || tagged === sha) return sha;
  const message = `The tag ${tag} already exists at ${shortSha(tagged)}, not at ${quoted(target)}`;
  throw new AxiError("CONFLICT", message, [note("Drop --target to use the tag where it is")]);
}

/** The push that brings a tag of the checkout to this call's repository, or deletes it there. */
export async function pushTag(context: Context, tag: string, ...flags: string[]): Promise<Hint> {
  const remote = (await ownRemote(context))?.name ?? "origin";
  return fixWith("git", ["push", ...flags, remote, `refs/tags/${tag}`]);
}

/**
 * Refuses to make a tag at `start`, or else at the default branch, where the checkout has another of
 * that name. A push is no remedy where a release `moves`, since it cannot move to an existing tag.
 */
export async function checkNoLocalTag(
  context: Context,
  tag: string,
  flag: string,
  { start, moves }: { start?: string; moves?: boolean } = {},
): Promise<void> {
  const { checkout, repo } = context;
  const local = checkout?.commit(`refs/tags/${tag}`);
  if (!local || (await namesOfRefs(repo, "tags")).includes(tag)) return;
  if (!await ownRemote(context) || local === await startSha(repo, start)) return;
  throw new AxiError("CONFLICT", `Your tag ${tag} has not been pushed to ${repo.fullName}`, [
    ...moves ? [] : [await pushTag(context, tag)],
    again([flag, slot("ref")], "for a new tag there"),
  ]);
}

/** A target as Gitea must be given it: in full where a tag has the name, since a bare one is a branch's. */
export async function commitish(repo: Repo, target: string): Promise<string> {
  if (!(await namesOfRefs(repo, "tags")).includes(target)) return target;
  return await tipIfBranch(repo, target) ? `refs/heads/${target}` : `refs/tags/${target}`;
}

/** Refuses a tag that cannot be made. Gitea answers with an empty 500, or stores it in a draft. */
export function checkTagName(tag: string): void {
  if (isRefName(tag)) return;
  throw invalid(`${quoted(tag)} is not a valid tag name`, note("Use one such as v1.3.0"));
}

/**
 * Another tag that has this name in other letter case. Git can have both. Gitea 1.25 keeps one
 * record for the two, and a write to either goes to the tag of that record.
 */
export function twinOfTag(tags: readonly string[], tag: string): string | undefined {
  return tags.find((one) => one !== tag && sameName(one, tag));
}

/** Refuses a tag that another is in the way of. */
export async function checkTagIsFree(repo: Repo, tag: string): Promise<void> {
  const tags = await namesOfRefs(repo, "tags");
  const twin = twinOfTag(tags, tag);
  if (twin) {
    const way = tags.includes(tag) ? "Delete one of them with git push --delete" : `Use ${twin}`;
    throw new AxiError("CONFLICT", `The server cannot tell ${tag} from the existing tag ${twin}`, [
      note(`${way}, or choose another name`),
    ]);
  }
  const other = refInTheWay(tags, tag);
  if (other) throw new AxiError("CONFLICT", `There can be no tag ${tag} beside the tag ${other}`);
}
