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
import { preferBranch } from "../../gitea/git/branch.ts";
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

/** The push that brings a tag of the checkout to this call's repository. */
export async function pushTag(context: Context, tag: string): Promise<Hint> {
  return fixWith("git", ["push", (await ownRemote(context))?.name ?? "origin", tag]);
}

/** Refuses to make a tag at the default branch where the checkout has another of that name. */
export async function checkNoLocalTag(context: Context, tag: string, flag: string): Promise<void> {
  const { checkout, repo } = context;
  const local = checkout?.commit(`refs/tags/${tag}`);
  if (!local || (await namesOfRefs(repo, "tags")).includes(tag)) return;
  if (!await ownRemote(context) || local === await startSha(repo, undefined)) return;
  throw new AxiError("CONFLICT", `Your tag ${tag} has not been pushed to ${repo.fullName}`, [
    await pushTag(context, tag),
    again([flag, slot("ref")], "for a new tag there"),
  ]);
}

/** A target as Gitea must be given it. It would take a branch's bare name for a tag's. */
export async function commitish(repo: Repo, target: string): Promise<string> {
  return (await namesOfRefs(repo, "tags")).includes(target)
    ? await preferBranch(repo, target)
    : target;
}

/** Refuses a tag that cannot be made. Gitea answers with an empty 500, or stores it in a draft. */
export function checkTagName(tag: string): void {
  if (isRefName(tag)) return;
  throw invalid(`${quoted(tag)} is not a valid tag name`, note("Use one such as v1.3.0"));
}

/** Refuses a new tag that another is in the way of. Gitea would take one in other letter case for it. */
export async function checkTagIsFree(repo: Repo, tag: string): Promise<void> {
  const tags = await namesOfRefs(repo, "tags");
  if (tags.includes(tag)) return;
  const twin = tags.find((one) => sameName(one, tag));
  if (twin) {
    throw new AxiError("CONFLICT", `The server cannot tell ${tag} from the existing tag ${twin}`, [
      note(`Use ${twin}, or choose another name`),
    ]);
  }
  const other = refInTheWay(tags, tag);
  if (other) throw new AxiError("CONFLICT", `There can be no tag ${tag} beside the tag ${other}`);
}
