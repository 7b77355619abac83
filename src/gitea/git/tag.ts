import { at, created, type Hint, hint, type Page, type Repo, type Write } from "../../core/mod.ts";
import { findCommit } from "./commit.ts";

export interface Tag {
  name: string;
  /** The same as `commit.sha`, unless the tag is annotated. */
  id: string;
  /** That of its commit, where it has none of its own. */
  message: string;
  commit: { sha: string; created: string };
}

/**
 * For a tag of an annotated tag, Gitea gives that tag's id in place of the commit. No list shows
 * which tags are so, and therefore each annotated one costs a request.
 */
export async function commitOfTag(repo: Repo, { id, commit }: Tag): Promise<string> {
  return id === commit.sha ? id : (await findCommit(repo, commit.sha) ?? commit).sha;
}

/** Tags, newest first. */
export function listTags(repo: Repo, limit: number): Promise<Page<Tag>> {
  return repo.list<Tag>(at`tags`, { limit });
}

/** With a message, the tag is an annotated one. */
export function createTag(repo: Repo, name: string, sha: string, message?: string): Write<Tag> {
  return repo.write<Tag>("POST", at`tags`, { tag_name: name, target: sha, message }, {
    what: `create the tag ${name}`,
    check: hint(["tag", "list"], "to check"),
    expects: created((made) => made.name === name && made.commit.sha === sha ? [] : ["its commit"]),
  });
}

/** Gitea 1.25 may delete only its record of a deleted draft whose name differs in letter case. */
export function deleteTag(repo: Repo, tag: string): Write {
  return repo.write("DELETE", at`tags/${tag}`, undefined, {
    what: `delete the tag ${tag}`,
    check: hint(["tag", "list"], "to check"),
    expects: created(async () =>
      await taggedSha(repo, tag) ? ["the deletion, which only git push --delete can make"] : []
    ),
  });
}

/** Suggests deleting Gitea's record of a tag that Git lacks, which a deleted draft leaves behind. */
export function freeTagName({ owner, name }: Repo, tag: string): Hint {
  return hint(["api", "-X", "DELETE", at`repos/${owner}/${name}/tags/${tag}`], "to free it");
}

/** The commit of a tag, or undefined where there is no such tag. */
export async function taggedSha(repo: Repo, tag: string): Promise<string | undefined> {
  const found = await repo.find<Tag>(at`tags/${tag}`);
  return found && await commitOfTag(repo, found);
}

/** An annotated tag's message, or else its commit's. */
export async function tagMessage(repo: Repo, tag: string): Promise<string> {
  const missing = `The tag ${tag} is not on the server: push it first`;
  return (await repo.get<{ message: string }>(at`tags/${tag}`, { missing })).message.trimEnd();
}
