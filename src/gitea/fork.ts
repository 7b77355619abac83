import { at, type Repo, sameName, type Write } from "../core/mod.ts";
import { editItem } from "./items/item.ts";
import type { Pull } from "./pulls/pull.ts";
import { getRepo, type Repository } from "./repo.ts";

/** The fork of a repository that this user or organisation owns, or else its parent if they own that. */
export async function findRelative(repo: Repo, owner: string): Promise<Repository | undefined> {
  const keep = (one: Repository): boolean => sameName(one.owner.login, owner);
  return (await repo.list(at`forks`, { keep, limit: 1 })).items[0] ??
    [(await getRepo(repo)).parent ?? []].flat().find(keep);
}

/** The forks that have an open PR, which may be from a branch of this repository. */
export async function forksWithPulls(repo: Repo): Promise<Repository[]> {
  const keep = (one: Repository): boolean => one.open_pr_counter > 0;
  return (await repo.list(at`forks`, { keep })).items;
}

/**
 * The write that sets whether maintainers may push to a new PR from a fork, unless that is so
 * already. Gitea 1.25 applies the repository's default on its web page only.
 */
export function setMaintainerEdits(
  repo: Repo,
  { number, allow_maintainer_edit: now }: Pull,
  allowed: boolean,
): Write<Pull> | undefined {
  if (Boolean(now) === allowed) return undefined;
  const what = `${allowed ? "allow" : "forbid"} edits by maintainers on #${number}`;
  return editItem(repo, { noun: "pr", number }, { allow_maintainer_edit: allowed }, what);
}
