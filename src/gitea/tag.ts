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

/** An annotated tag's message, or else its commit's. */
export async function tagMessage(repo: Repo, tag: string): Promise<string> {
  const missing = `The tag ${tag} is not on the server: push it first`;
  return (await repo.get<{ message: string }>(at`tags/${tag}`, { missing })).message.trimEnd();
}

/** A ref by its whole name below `refs/`. Gitea answers with every one that starts so. */
export async function findRef(repo: Repo, name: string): Promise<{ ref: string } | undefined> {
  const refs = await repo.find<{ ref: string }[]>(at`git/refs/${name.split("/")}`) ?? [];
  return [refs].flat().find(({ ref }) => ref === `refs/${name}`);
}
