import { at, type Repo } from "../../core/mod.ts";
import { DiffReader, type FileDiff } from "../../git/diff.ts";

/** A PR's files. Gitea's own list of them would work the diff out again for each page of 50. */
export async function readDiff(
  repo: Repo,
  number: number,
  keeps: (file: FileDiff) => boolean = () => false,
  numbered = false,
): Promise<FileDiff[]> {
  const sink = (): DiffReader => new DiffReader(keeps, numbered);
  const reader = await repo.stream(at`pulls/${number}.diff`, sink, {
    missing: `Pull request #${number} does not exist`,
  });
  return reader.finish();
}

/** A PR's diff as Git wrote it, with the bytes of binary files. */
export async function readPatch(repo: Repo, number: number): Promise<Uint8Array> {
  const missing = `Pull request #${number} does not exist`;
  return (await repo.raw(at`pulls/${number}.diff?binary=true`, { missing })).body;
}

/** A PR as Git's plain diff, or as one mail for each commit. */
export async function readPullAs(
  repo: Repo,
  number: number,
  form: "diff" | "patch",
): Promise<Uint8Array> {
  const missing = `Pull request #${number} does not exist`;
  return (await repo.raw(at`pulls/${number}.${form}`, { missing })).body;
}

/** The files that a commit changed from its first parent. */
export async function readCommitDiff(
  repo: Repo,
  sha: string,
  keeps: (file: FileDiff) => boolean,
): Promise<FileDiff[]> {
  return (await repo.stream(at`git/commits/${sha}.diff`, () => new DiffReader(keeps))).finish();
}
