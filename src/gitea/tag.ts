import { at, confirmedByStatus, hint, type Repo, type Write } from "../core/mod.ts";

/** The names of all tags. */
export async function tagNames(repo: Repo): Promise<string[]> {
  const refs = await repo.find<{ ref: string }[]>(at`git/refs/tags`) ?? [];
  return refs.map(({ ref }) => ref.replace("refs/tags/", ""));
}

export function deleteTag(repo: Repo, tag: string): Write {
  return repo.write("DELETE", at`tags/${tag}`, undefined, {
    what: `delete the tag ${tag}`,
    check: hint(["api", "repos/{owner}/{repo}/tags"], "to check"),
    expects: confirmedByStatus,
  });
}

/** The commit of a tag, or undefined where there is no such tag. */
export async function taggedSha(repo: Repo, tag: string): Promise<string | undefined> {
  return (await repo.find<{ commit: { sha: string } }>(at`tags/${tag}`))?.commit.sha;
}

export async function hasTag(repo: Repo, name: string): Promise<boolean> {
  return Boolean(await repo.find(at`tags/${name.split("/")}`));
}
