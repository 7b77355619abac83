import { at, type Repo } from "../../core/mod.ts";
import { DiffReader, type FileDiff } from "../../git/diff.ts";
import type { Commit } from "./commit.ts";

/** Git's own diff from one commit straight to another, on a server that has `compareDiff`. */
export async function readDiffBetween(
  repo: Repo,
  from: string,
  to: string,
  keeps: (file: FileDiff) => boolean,
  numbered: boolean,
): Promise<FileDiff[]> {
  const sink = (): DiffReader => new DiffReader(keeps, numbered);
  const reader = await repo.stream(at`compare/${from}..${to}?output=diff`, sink);
  return reader.finish().filter(keeps);
}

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
