import { at, type Repo } from "../core/mod.ts";

/** The reactions to an issue or a PR itself. */
export async function listReactions(repo: Repo, number: number): Promise<{ content: string }[]> {
  return (await repo.list<{ content: string }>(at`issues/${number}/reactions`)).items;
}
