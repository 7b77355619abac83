import { AxiError, invalid, note, quoted, type Repo, sameName } from "../../core/mod.ts";
import { shortSha } from "../../git/object.ts";
import { isRefName } from "../../git/ref_name.ts";
import { preferBranch } from "../../gitea/git/branch.ts";
import { getCommit } from "../../gitea/git/commit.ts";
import { taggedSha, tagNames } from "../../gitea/git/tag.ts";

/** Refuses a name that Git would. Gitea answers it with an empty 500, or stores it in a draft. */
export function checkTagName(tag: string): void {
  if (!isRefName(tag)) {
    throw invalid(`${quoted(tag)} is not a valid tag name`, note("Use one such as v1.3.0"));
  }
}

/** The commit of `--target`. Gitea would record it, and leave an existing tag where it is. */
export async function targetSha(repo: Repo, tag: string, target: string): Promise<string> {
  const [tagged, { sha }] = await Promise.all([taggedSha(repo, tag), getCommit(repo, target)]);
  if (tagged === undefined || tagged === sha) return sha;
  const message = `The tag ${tag} already exists at ${shortSha(tagged)}, not at ${quoted(target)}`;
  throw new AxiError("CONFLICT", message, [note("Drop --target to use the tag where it is")]);
}

/** A target as Gitea must be given it. It would take a branch's bare name for a tag's. */
export async function commitish(repo: Repo, target: string): Promise<string> {
  return (await tagNames(repo)).includes(target) ? await preferBranch(repo, target) : target;
}

/** Gitea would put the release on an existing tag that differs only in letter case. */
export async function checkNoTwin(repo: Repo, tag: string): Promise<void> {
  const tags = await tagNames(repo);
  const twin = !tags.includes(tag) && tags.find((one) => sameName(one, tag));
  if (!twin) return;
  throw new AxiError("CONFLICT", `Gitea cannot tell ${tag} from the existing tag ${twin}`, [
    note(`Use ${twin}, or choose another name`),
  ]);
}
