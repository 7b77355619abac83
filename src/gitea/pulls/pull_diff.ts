import { at, hint, NotKept, type Repo, withQuery } from "../../core/mod.ts";
import { DiffReader, type FileDiff } from "../../git/diff.ts";
import { shortSha } from "../../git/object.ts";
import type { Commit } from "../git/commit.ts";
import { findPull, listPullCommits, type Pull } from "./pull.ts";

/**
 * For a PR that shows no files or commits. Once a push gives the base a PR's commits, Gitea moves
 * the merge base up to its head, and leaves it there when the PR is then marked as merged.
 */
async function mustKnowChanges(repo: Repo, number: number): Promise<void> {
  const pull = await findPull(repo, number);
  if (!pull?.merged || (await listPullCommits(repo, pull)).length) return;
  const merge = shortSha(pull.merge_commit_sha ?? pull.head.sha);
  throw new NotKept(
    `The server no longer knows the changes of #${number}, which was merged by hand as commit ${merge}`,
    hint(["commit", "view", merge], "for that commit"),
  );
}

/** A PR's commits, for an answer that shows them. */
export async function readCommits(repo: Repo, pull: Pull): Promise<Commit[]> {
  const commits = await listPullCommits(repo, pull);
  if (!commits.length) await mustKnowChanges(repo, pull.number);
  return commits;
}

/** A PR's files. Gitea's own list of them would work the diff out again for each page of 50. */
export async function readDiff(
  repo: Repo,
  number: number,
  keeps: (file: FileDiff) => boolean = () => false,
  numbered = false,
): Promise<FileDiff[]> {
  const sink = (): DiffReader => new DiffReader(keeps, numbered);
  const missing = `Pull request #${number} does not exist`;
  const files = (await repo.stream(at`pulls/${number}.diff`, sink, { missing })).finish();
  if (!files.length) await mustKnowChanges(repo, number);
  return files;
}

/** A PR as Git's diff, or as one mail for each commit. `binary` adds the bytes of binary files. */
export async function readPullAs(
  repo: Repo,
  number: number,
  form: "diff" | "patch",
  binary?: true,
): Promise<Uint8Array> {
  const missing = `Pull request #${number} does not exist`;
  const { body } = await repo.raw(withQuery(at`pulls/${number}.${form}`, { binary }), { missing });
  if (!body.length) await mustKnowChanges(repo, number);
  return body;
}

/** The files that a commit changed from its first parent. */
export async function readCommitDiff(
  repo: Repo,
  sha: string,
  keeps: (file: FileDiff) => boolean,
): Promise<FileDiff[]> {
  return (await repo.stream(at`git/commits/${sha}.diff`, () => new DiffReader(keeps))).finish();
}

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
