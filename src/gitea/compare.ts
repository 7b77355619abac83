import { at, type Repo } from "../core/mod.ts";
import type { Commit } from "./commit.ts";

/** The commits of `head` that `base` lacks, newest first. Undefined where either is missing. */
export async function compareCommits(
  repo: Repo,
  base: string,
  head: string,
): Promise<Commit[] | undefined> {
  const found = await repo.find<{ commits: Commit[] | null }>(
    at`compare/${`${base}...${head}`.split("/")}?verification=false&files=false`,
  );
  return found && (found.commits ?? []);
}
