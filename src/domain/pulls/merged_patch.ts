import { AxiError, type Hint, note, NotKept, type Repo, textOf } from "../../core/mod.ts";
import { type FileDiff, filesIn, pathsIn, pathsOf } from "../../git/diff.ts";
import { blobIds, isSameId, partsOf } from "../../git/inverse_patch.ts";
import { subjectOf } from "../../git/message.ts";
import { shortSha } from "../../git/object.ts";
import { type Commit, getCommit, listCommits } from "../../gitea/git/commit.ts";
import { listTree } from "../../gitea/git/git_object.ts";
import { getCommitPatch } from "../../gitea/git/patch.ts";
import { findMergedPull, listPullCommits, type Pull } from "../../gitea/pulls/pull.ts";
import { readPullAs } from "../../gitea/pulls/pull_diff.ts";
import { headSha } from "../../gitea/pulls/pull_head.ts";
import { findPullMergedAs } from "../../gitea/pulls/pull_merge.ts";

// A PR's diff also has what the base got some other way, such as the squash of a PR that this one
// was cut from. The commits that the merge put on the base have only what was new.

/** What a merge changed in its base. */
export interface MergedPatch {
  patch: string;
  /** The commit that the patch starts from. */
  from: string;
}

/** The most commits of a rebase that are undone one by one, at two requests each. */
const MOST_REBASED = 100;

/** One rebase makes all its commits within this time. */
const REBASE_MS = 120_000;

export function revertByHand({ merge_commit_sha }: Pull): Hint {
  return note(`Revert it in a clone with git revert; it was merged as ${merge_commit_sha}`);
}

function unclear(pull: Pull, why: string): AxiError {
  const message = `Cannot tell the changes of #${pull.number} from others: ${why}`;
  return new AxiError("CONFLICT", message, [revertByHand(pull)]);
}

/** A rebase recodes a text that is not UTF-8, which therefore tells nothing. */
function mayBeKept(copy: string, own: string): boolean {
  return copy === own || own.includes("\ufffd");
}

/** A rebase keeps a commit's author and time. Gitea's template may reword the last message. */
function isCopyOf({ commit: copy }: Commit, { commit: own }: Commit): boolean {
  return mayBeKept(copy.author.name, own.author.name) &&
    Date.parse(copy.author.date) === Date.parse(own.author.date);
}

function isOfOneRebase(
  { commit: { committer: a } }: Commit,
  { commit: { committer: b } }: Commit,
): boolean {
  return a.email === b.email && Math.abs(Date.parse(a.date) - Date.parse(b.date)) < REBASE_MS;
}

/** The commits that a rebase put on the base, oldest first. It drops those that the base had. */
async function rebased(repo: Repo, pull: Pull, tip: Commit, own: Commit[]): Promise<Commit[]> {
  const reach = Math.min(own.length, MOST_REBASED + 1);
  const { items } = await listCommits(repo, { ref: tip.sha }, reach);
  const chain = [tip];
  for (const commit of items.slice(1)) {
    const isNext = commit.sha === chain[0].parents?.[0]?.sha && commit.parents?.length === 1;
    const isOwn = own.some((one) =>
      isCopyOf(commit, one) &&
      mayBeKept(subjectOf(commit.commit.message), subjectOf(one.commit.message))
    );
    if (!isNext || !isOwn || commit.sha === pull.merge_base) break;
    if (await findPullMergedAs(repo, commit.sha)) break;
    if (!isOfOneRebase(commit, tip)) {
      throw unclear(pull, `${shortSha(commit.sha)} may have reached ${pull.base.label} before it`);
    }
    chain.unshift(commit);
  }
  if (chain.length > MOST_REBASED) {
    throw unclear(pull, `it has over ${MOST_REBASED} rebased commits`);
  }
  return chain;
}

/**
 * The commits that hold the PR's changes and no others. Undefined after a fast-forward, and where a
 * merge by hand has no commit of its own.
 */
async function landed(repo: Repo, pull: Pull, tip: Commit): Promise<Commit[] | undefined> {
  const [head, own] = await Promise.all([headSha(repo, pull), listPullCommits(repo, pull)]);
  const isCopy = (commit: Commit): boolean => own.some((one) => isCopyOf(commit, one));
  const [first, second] = tip.parents?.map(({ sha }) => sha) ?? [];
  const isForwarded = tip.sha === head;
  if (!isForwarded) {
    if (!second) return isCopy(tip) ? await rebased(repo, pull, tip, own) : [tip];
    if (second === head || (first !== head && isCopy(await getCommit(repo, second)))) return [tip];
  }
  // Gitea 1.25 keeps the merge base that a PR had before it was closed and reopened, so even the
  // commits of a fast-forward may include some that the base had by then.
  const shas = new Set<string | null>(own.map(({ sha }) => sha));
  const isAmongOwn = (one: Pull): boolean =>
    isForwarded
      ? one.base.label === pull.base.label && shas.has(one.merge_commit_sha)
      : shas.has(one.head.sha);
  const earlier = await findMergedPull(repo, (one) => one.id !== pull.id && isAmongOwn(one));
  if (!earlier) return undefined;
  const how = isForwarded ? "fast-forwarded" : "merged by hand";
  throw unclear(pull, `it was ${how}, and has the commits of #${earlier.number}`);
}

const firstLine = (part: string): string => part.slice(0, part.indexOf("\n"));

const idsOf = (part: string): string[] => blobIds({ header: [part], body: "" });

/** Whether one part makes the same change as a run of others. */
function spans(part: string, run: readonly string[]): boolean {
  const wanted = [idsOf(run[0])[0], idsOf(run.at(-1)!)[1]];
  const ids = idsOf(part);
  return ids.length > 0 &&
    ids.every((id, side) => wanted[side] && isSameId(id, wanted[side]));
}

/** The paths that one part brings into being and a later one touches. */
function revisited(parts: readonly string[]): Set<string> {
  const files = filesIn(parts.join(""));
  const lastAt = new Map(files.flatMap((file, at) => pathsOf(file).map((path) => [path, at])));
  const isRevisited = ({ path, status }: FileDiff, at: number): boolean =>
    status !== "modified" && status !== "deleted" && lastAt.get(path)! > at;
  return new Set(files.filter(isRevisited).map(({ path }) => path));
}

/**
 * Git writes a patch's files after all its removals, so undoing such parts in turn would leave the
 * file behind. The PR's own parts take their place, for every name that those files have had.
 */
async function inOneStep(
  repo: Repo,
  pull: Pull,
  { parts, own, from }: { parts: string[]; own: string[]; from: string },
): Promise<string[]> {
  const paths = revisited(parts);
  if (!paths.size) return parts;
  if (!own.length) throw unclear(pull, "the server shows no diff for it");
  const linked = [...parts, ...own].map(pathsIn);
  for (const path of paths) {
    linked.filter((names) => names.includes(path)).flat().forEach((name) => paths.add(name));
  }
  const trees = await Promise.all(
    [from, pull.merge_base].map(async (sha) =>
      new Map((await listTree(repo, sha)).map((entry) => [entry.path, entry]))
    ),
  );
  const changed = [...paths].find((path) => {
    const [now, then] = trees.map((tree) => tree.get(path));
    return now?.sha !== then?.sha || now?.mode !== then?.mode;
  });
  if (changed) throw unclear(pull, `${pull.base.label} changed ${changed} before it was merged`);
  const isAbout = (part: string): boolean => pathsIn(part).some((path) => paths.has(path));
  return [...parts.filter((part) => !isAbout(part)), ...own.filter(isAbout)];
}

/** What a PR's merge changed in its base, and nothing that the base had before. */
export async function mergedPatch(repo: Repo, pull: Pull): Promise<MergedPatch> {
  const diff = readPullAs(repo, pull.number, "diff", true).then(textOf);
  const [whole, tip] = await Promise.all([
    // A merge commit tells the changes without it.
    diff.catch((thrown) => thrown instanceof NotKept ? "" : Promise.reject(thrown)),
    getCommit(repo, pull.merge_commit_sha ?? pull.head.sha),
  ]);
  const isPlain = !tip.parents?.length || tip.parents[0].sha === pull.merge_base;
  const commits = isPlain ? undefined : await landed(repo, pull, tip);
  const from = commits?.[0].parents?.[0].sha ?? pull.merge_base;
  if (!commits || from === pull.merge_base) return { patch: await diff, from };

  // Where the PR's own part for a file makes the same change, it is one step and has a binary's bytes.
  const own = partsOf(whole);
  const ofPull = new Map(own.map((part) => [firstLine(part), part]));
  const patches = await Promise.all(commits.map(({ sha }) => getCommitPatch(repo, sha)));
  const all = patches.flatMap(partsOf);
  const runs = Map.groupBy(all, firstLine);
  const renamed = new Set(filesIn(all.join("")).filter((file) => file.from).flatMap(pathsOf));
  const steps = all.flatMap((part) => {
    const [run, single] = [runs.get(firstLine(part))!, ofPull.get(firstLine(part))];
    // A rename may lie between the parts of a run.
    const isUnbroken = run.length === 1 || !pathsIn(part).some((path) => renamed.has(path));
    if (!single || !isUnbroken || !spans(single, run)) return part;
    return part === run[0] ? single : [];
  });
  const parts = await inOneStep(repo, pull, { parts: steps, own, from });
  if (parts.some((part) => /^Binary files /m.test(part))) {
    throw unclear(pull, `${pull.base.label} had a part of its change to a binary file`);
  }
  return { patch: parts.join(""), from };
}
