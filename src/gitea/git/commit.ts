import {
  at,
  AxiError,
  hasStatus,
  hint,
  invalid,
  type ListOptions,
  type Page,
  PAGE_SIZE,
  quoted,
  type Repo,
  withQuery,
} from "../../core/mod.ts";
import type { User } from "../user.ts";
import { preferBranch, tipIfBranch } from "./branch.ts";

interface Signature {
  name: string;
  email: string;
  date: string;
}

export interface Commit {
  sha: string;
  html_url: string;
  /** Null where no account has the commit's address. */
  author: User | null;
  committer?: User | null;
  commit: { message: string; author: Signature; committer: Signature };
  parents: { sha: string }[] | null;
  /** Only where they were asked for. */
  files?: { filename: string; status: string }[] | null;
}

/** Gitea would otherwise compute a diff and check a signature for every commit. */
const LEAN = { stat: false, files: false, verification: false };

/** The commit that a branch, or else a tag or a sha, names. */
export async function getCommit(repo: Repo, ref: string): Promise<Commit> {
  const missing = `No branch, tag or commit ${quoted(ref)}`;
  const help = [hint(["repo", "branches"], "to see the branches")];
  const full = await preferBranch(repo, ref);
  // This route would read such an ending as the format of its reply.
  const name = /\.(diff|patch)$/.test(full) ? await findAncestor(repo, full, "") : full;
  if (!name) throw new AxiError("NOT_FOUND", missing, help);
  const endpoint = withQuery(at`git/commits/${name}`, LEAN);
  return await repo.get<Commit>(endpoint, { missing, help })
    .catch((thrown) => {
      throw hasStatus(thrown, 422) ? new AxiError("NOT_FOUND", missing, help) : thrown;
    });
}

/** Only that commit's sha, which for a branch takes one request fewer. */
export async function commitSha(repo: Repo, ref: string): Promise<string> {
  return await tipIfBranch(repo, ref) ?? (await getCommit(repo, ref)).sha;
}

/** The commit of a sha, or undefined where the server lacks it. */
export function findCommit(repo: Repo, sha: string): Promise<Commit | undefined> {
  return repo.find<Commit>(withQuery(at`git/commits/${sha}`, LEAN));
}

/** What the server makes of a commit's signature. */
export async function signatureOf(repo: Repo, sha: string): Promise<unknown> {
  const endpoint = withQuery(at`git/commits/${sha}`, { ...LEAN, verification: true });
  return (await repo.get<{ commit: { verification: unknown } }>(endpoint)).commit.verification;
}

/** Whether a commit is in the history of `tip`. Each is a sha or a full ref. */
export async function isInHistory(repo: Repo, commit: string, tip: string): Promise<boolean> {
  const first = async (
    sha: string,
    not: string,
    keep?: ListOptions<Commit>["keep"],
  ): Promise<Commit | undefined> =>
    (await repo.list(withQuery(at`commits`, { sha, not, ...LEAN }), { keep, limit: 1 })).items[0];
  const own = await first(commit, tip);
  if (!own) return true;
  // Git stops excluding early where commits are dated before their ancestors. Parents are exact.
  const isChild = ({ parents }: Commit): boolean =>
    Boolean(parents?.some(({ sha }) => sha === own.sha));
  return Boolean(await first(tip, commit, isChild));
}

export interface History {
  ref?: string;
  /** Leaves out what this ref has. */
  not?: string;
  path?: string;
  since?: Date;
  until?: Date;
}

/** The commits of `sha` that `not` lacks, newest first, each with its files. */
export function listChanges(
  repo: Repo,
  sha: string,
  not: string,
  limit: number,
): Promise<Page<Commit>> {
  return repo.list(withQuery(at`commits`, { sha, not, ...LEAN, files: undefined }), { limit });
}

/** Gitea 1.25 leaves the dates out of its total, and Forgejo ignores them and sends every commit. */
function betweenDates({ since, until }: History): ListOptions<Commit> {
  const second = (time: number): number => Math.floor(time / 1000);
  const timeOf = ({ commit }: Commit): number => second(Date.parse(commit.committer.date));
  const isOld = (one: Commit): boolean => timeOf(one) < second(since?.getTime() ?? -Infinity);
  return {
    endsAt: "short page",
    keep: (one) => !isOld(one) && timeOf(one) <= second(until?.getTime() ?? Infinity),
    isComplete: (commits) => commits.slice(-PAGE_SIZE).every(isOld),
  };
}

/** Git takes a year outside 1970 to 2099 for some other date, so `betweenDates` alone applies it. */
function dateForGit(when: Date | undefined): string | undefined {
  if (!when || when.getUTCFullYear() < 1970 || when.getUTCFullYear() > 2099) return undefined;
  return when.toISOString().replace(/\.\d+/, "");
}

/** Gitea hands a path to Git, for which `[id]` is a pattern and a first colon starts an option. */
function pathspec(path: string): string {
  // Git fails on a path outside the repository, and Gitea then sends an empty 500.
  if (/^\.\.(\/|$)/.test(path)) {
    throw invalid(`The path ${quoted(path)} leaves the repository: give it from the root`);
  }
  return /^:|[[?\\]/.test(path) && !path.includes("*") ? `:(literal)${path}` : path;
}

/** Commits, newest first. */
export async function listCommits(
  repo: Repo,
  { ref, not, path: typed, since, until }: History,
  limit = Infinity,
): Promise<Page<Commit>> {
  const path = typed?.replace(/^(\.?\/|\.$)+|\/+$/g, "") || undefined;
  const filters = {
    // With a path, Gitea's default is the default branch's bare name, which a tag may have too.
    sha: ref ? await preferBranch(repo, ref) : path && "HEAD",
    not,
    path: path && pathspec(path),
    since: dateForGit(since),
    until: dateForGit(until),
  };
  const endpoint = withQuery(at`commits`, { ...LEAN, ...filters });
  try {
    return await repo.list(endpoint, {
      limit,
      ...(since || until) && betweenDates({ since, until }),
    });
  } catch (thrown) {
    // 409 is an empty repository; 404 is an unknown ref, or a path that no commit touches.
    if (!hasStatus(thrown, 404, 409) || thrown.code === "REPO_NOT_FOUND") throw thrown;
    if (ref !== undefined) await getCommit(repo, ref);
    if (path === undefined && hasStatus(thrown, 404)) throw thrown;
    if (path === undefined || not !== undefined) return { items: [], total: 0 };
    throw new AxiError("NOT_FOUND", `No commit touches ${quoted(path)}`, [
      hint(["repo", "file", ...ref ? ["--ref", ref] : []], "to see the files"),
    ]);
  }
}

/** The sha of a commit's ancestor, by Git's steps such as `~2` or `^`. Only the list takes those. */
export async function findAncestor(
  repo: Repo,
  sha: string,
  steps: string,
): Promise<string | undefined> {
  const endpoint = withQuery(at`commits`, { sha: sha + steps, ...LEAN, limit: 1 });
  return (await repo.find<Commit[]>(endpoint))?.[0]?.sha;
}

/** Whether the commit `tip` is `sha` or descends from it. The repository may lack `sha`. */
export async function holdsCommit(repo: Repo, tip: string, sha: string): Promise<boolean> {
  return tip === sha || (Boolean(await findCommit(repo, sha)) && await isInHistory(repo, sha, tip));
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
