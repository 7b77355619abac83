import {
  AxiError,
  bareRef,
  invalid,
  LIMITS,
  type Param,
  placeOf,
  quoted,
  type Reference,
  referring,
  type Repo,
  type Shown,
  shown,
  texts,
  webUrl,
} from "../../core/mod.ts";
import { shortSha } from "../../git/object.ts";
import { branchTip } from "../../gitea/git/branch.ts";
import { commitSha } from "../../gitea/git/commit.ts";
import { pullsEndingAt } from "../../gitea/pulls/pull_head.ts";
import { findPullMergedAs } from "../../gitea/pulls/pull_merge.ts";
import { getRepo } from "../../gitea/repo.ts";

/** A sha: whole in JSON, and short elsewhere. */
export function shaValue(sha: string): Shown {
  return shown(sha, shortSha(sha));
}

export const START_HELP = "Branch, tag or sha; by default the default branch";

/** The commit that a ref names, or else the tip of the default branch. */
export async function startSha(repo: Repo, ref: string | undefined): Promise<string> {
  if (ref !== undefined) return await commitSha(repo, ref);
  const { empty, default_branch } = await getRepo(repo);
  const tip = empty ? undefined : await branchTip(repo, default_branch);
  if (tip) return tip;
  throw new AxiError("NOT_FOUND", `${repo.fullName} has no commits on ${default_branch} yet`);
}

/** A branch, a tag or a sha, or a commit's URL, which then also names the repository. */
export function commitArg(help: string): Param<Reference & { label: string } | undefined> {
  const param = referring(help, "ref", (value) => {
    const url = webUrl(value);
    const parts = url && placeOf(url, "(?:/pulls/\\d+)?/commits?/([\\da-f]+)/?");
    if (url && !parts) throw invalid(`${quoted(url.href)} is not the URL of a commit`);
    return { place: parts?.place, label: parts?.found[0] ?? value.trim() };
  });
  return { ...param, ref: "commit" };
}

/** The PR that was merged as this commit, or else the newest whose last commit it is. */
export async function pullOfCommit(repo: Repo, sha: string): Promise<number | null> {
  const [merged, ending] = await Promise.all([
    findPullMergedAs(repo, sha),
    pullsEndingAt(repo, sha),
  ]);
  return merged?.number ?? ending[0] ?? null;
}

/** The names of several branches or tags, for `each`. A comma may be part of one. */
export function refNames(help: string, kind: "heads" | "tags"): Param<readonly string[]> {
  return {
    ...texts(help, { label: "name" }),
    read(values): string[] {
      if (values.length > LIMITS.targets) {
        throw invalid(`${values.length} targets are too many: the limit is ${LIMITS.targets}`);
      }
      return values.map((value) => bareRef(value, kind));
    },
  };
}
