import {
  asAxiError,
  AxiError,
  concat,
  invalid,
  LIMITS,
  type Outcome,
  type Page,
  sameName,
} from "../../../core/mod.ts";
import { endpointOf } from "../../../domain/api/endpoint.ts";
import { diffBetween } from "../../../domain/repos/commit_diff.ts";
import { DiffReader, type FileDiff } from "../../../git/diff.ts";
import { findBranch } from "../../../gitea/git/branch.ts";
import {
  type Commit,
  commitSha,
  getCommit,
  listCommits,
  signatureOf,
} from "../../../gitea/git/commit.ts";
import { bytesEndpoint, findReadme, getContent, segmentsOf } from "../../../gitea/git/content.ts";
import { listTree } from "../../../gitea/git/git_object.ts";
import { getCommitPatch } from "../../../gitea/git/patch.ts";
import { findRef, listRefs } from "../../../gitea/git/refs.ts";
import { statusHistory } from "../../../gitea/git/status.ts";
import { listPullCommits, listPulls, type Pull, stateOf } from "../../../gitea/pulls/pull.ts";
import { namesOwner } from "../../../gitea/repo.ts";
import { pullsOfCommit } from "../json/pulls.ts";
import {
  AS_IT_IS,
  associated,
  named,
  orNotFound,
  type RestCall,
  type Routes,
  timeIn,
  type Wire,
} from "./route.ts";
import { replying } from "./writing.ts";

const encoded = (text: string): Uint8Array => new TextEncoder().encode(text);

export function restFile({ path, from, status, additions, deletions, body }: FileDiff): Wire {
  return {
    filename: path,
    status: status === "deleted" ? "removed" : status,
    ...{ additions, deletions, changes: additions + deletions },
    patch: body.replace(/\n$/, "") || undefined,
    previous_filename: from,
  };
}

/** Commits, each with what the server makes of its signature where that is wanted. */
export function withSignatures(call: RestCall, commits: readonly Commit[]): Promise<Commit[]> {
  return Promise.all(commits.map(async (one) => {
    const signed = await named(call, { verification: () => signatureOf(call.repo, one.sha) });
    return { ...one, commit: { ...one.commit, ...signed } };
  }));
}

/** Commits as `git format-patch` writes them. */
async function mailed(
  { repo, context }: RestCall,
  commits: readonly Commit[],
): Promise<Uint8Array> {
  const endpoints = commits.map(({ sha }) => endpointOf(`git/commits/${sha}.patch`, context));
  return concat(await Promise.all(endpoints.map(async (one) => (await repo.raw(one)).body)));
}

async function restComparison(call: RestCall): Promise<unknown> {
  const { repo, parts: [range], accept } = call;
  const ends = await Promise.all(
    range.split("...").map(async (end) => {
      const [owner, ref] = end.split(/:(.*)/);
      return ref !== undefined && await namesOwner(repo, owner) ? ref : end;
    }),
  );
  if (ends.length !== 2 || ends.some((end) => end.includes(":"))) {
    throw new AxiError("NOT_SUPPORTED", "compare takes base...head, both of this repository");
  }
  const [base, head] = await Promise.all(ends.map((ref) => getCommit(repo, ref)));
  const only = async (ref: string, not: string): Promise<Commit[]> =>
    (await listCommits(repo, { ref, not }, LIMITS.scan)).items;
  const [ahead, behind] = await Promise.all([only(head.sha, base.sha), only(base.sha, head.sha)]);
  if (/patch/.test(accept)) {
    return await mailed(call, ahead.filter(({ parents }) => !parents?.[1]).reverse());
  }
  // The merge base is the newest commit at which the head's own commits end.
  const own = new Set(ahead.map(({ sha }) => sha));
  const parents = ahead.flatMap((one) => one.parents ?? []).filter(({ sha }) => !own.has(sha));
  const bounds = await Promise.all(parents.map(({ sha }) => getCommit(repo, sha)));
  const timeOf = ({ commit }: Commit): number => Date.parse(commit.committer.date);
  const common = !behind.length ? base : bounds.sort((a, b) => timeOf(b) - timeOf(a))[0] ?? head;
  const files = await diffBetween(repo, common.sha, head.sha);
  if (/diff/.test(accept)) return encoded(files.map(({ header, body }) => header + body).join(""));
  const [ifAhead, otherwise] = behind.length ? ["diverged", "behind"] : ["ahead", "identical"];
  return {
    html_url: `${repo.api.login.url}/${repo.fullName}/compare/${range}`,
    base_commit: base,
    merge_base_commit: common,
    status: ahead.length ? ifAhead : otherwise,
    ...{ ahead_by: ahead.length, behind_by: behind.length, total_commits: ahead.length },
    commits: ahead.reverse(),
    files: files.map(restFile),
  };
}

async function restCommit(call: RestCall): Promise<unknown> {
  const { repo, parts: [ref], accept } = call;
  const found = await getCommit(repo, ref);
  if (/\.sha/.test(accept)) return encoded(found.sha);
  if (/patch/.test(accept)) return await mailed(call, [found]);
  const diff = encoded(await getCommitPatch(repo, found.sha));
  if (/diff/.test(accept)) return diff;
  const reader = new DiffReader(() => true, false);
  reader.push(diff);
  const files = reader.finish();
  const [additions, deletions] = (["additions", "deletions"] as const)
    .map((key) => files.reduce((sum, file) => sum + file[key], 0));
  const stats = { additions, deletions, total: additions + deletions };
  return { ...(await withSignatures(call, [found]))[0], stats, files: files.map(restFile) };
}

async function restCommits(call: RestCall): Promise<Commit[]> {
  const { repo, query: { sha: ref, path, author, committer } } = call;
  const history = { ref, path, since: timeIn(call, "since"), until: timeIn(call, "until") };
  const isSifted = Boolean(author || committer);
  const page = await listCommits(repo, history, isSifted ? LIMITS.scan : call.limit).catch(
    (thrown): Page<Commit> => {
      if (!asAxiError(thrown).message.startsWith("No commit touches")) throw thrown;
      return { items: [], total: 0 };
    },
  );
  const isBy = (one: Commit, role: "author" | "committer"): boolean => {
    const wanted = call.query[role];
    return !wanted ||
      [one[role]?.login ?? "", one.commit[role].email].some((name) => sameName(name, wanted));
  };
  const kept = page.items.filter((one) => isBy(one, "author") && isBy(one, "committer"));
  return await withSignatures(call, await call.paged(kept, isSifted ? kept.length : page.total));
}

/** The accounts that wrote the default branch's commits, with the busiest first. */
async function restContributors({ repo, paged }: RestCall): Promise<unknown> {
  const authors = (await listCommits(repo, {}, LIMITS.scan)).items.flatMap((one) =>
    one.author ?? []
  );
  const counted = [...Map.groupBy(authors, ({ id }) => id).values()]
    .map((all) => ({ ...all[0], contributions: all.length }));
  return await paged(counted.sort((a, b) => b.contributions - a.contributions));
}

/** How many PRs are searched for a commit that is neither a head nor a merge. */
const PULLS_OPENED = 30;

/** Gitea only knows the PR of a merge, so others are looked for among those updated since the commit. */
async function restPullsOfCommit({ repo, parts: [ref] }: RestCall): Promise<Pull[]> {
  const sha = await commitSha(repo, ref);
  const known = await pullsOfCommit(repo, sha);
  if (known.length) return known;
  const made = Date.parse((await getCommit(repo, sha)).commit.committer.date);
  const { items } = await listPulls(repo, { state: "all", sort: "recentupdate" }, {
    keep: (pull) => stateOf(pull) !== "closed",
    until: (pull) => Date.parse(pull.updated_at) < made,
    limit: PULLS_OPENED + 1,
  });
  const searched = items.slice(0, PULLS_OPENED);
  const commits = await Promise.all(searched.map((pull) => listPullCommits(repo, pull)));
  const found = searched.filter((_, at) => commits[at].some((one) => one.sha === sha));
  if (!found.length && searched.length < items.length) {
    repo.api.warn(
      `Only the ${PULLS_OPENED} PRs that were last updated were searched`,
    );
  }
  const merged = found.filter((pull) => pull.merged);
  return merged.length ? merged.slice(-1) : found;
}

async function restContent({ repo, query, accept }: RestCall, path: string): Promise<unknown> {
  const { found, ref } = await getContent(repo, segmentsOf(path), query.ref);
  const isRaw = /\braw\b/.test(accept) && !Array.isArray(found);
  return isRaw ? (await repo.raw(bytesEndpoint(found, ref))).body : found;
}

async function creatingRef(call: RestCall): Promise<Outcome> {
  const { body: { ref, sha }, send } = call;
  const [, kind, name] = /^refs\/(heads|tags)\/(.+)$/.exec(String(ref)) ?? [];
  if (!kind || !sha) throw invalid("Give sha, and a ref below refs/heads/ or refs/tags/");
  if (await findRef(call.repo, `${kind}/${name}`)) {
    throw new AxiError("CONFLICT", `Reference already exists (HTTP 422): ${ref}`);
  }
  const request = kind === "heads"
    ? { path: "branches", body: { new_branch_name: name, old_ref_name: sha } }
    : { path: "tags", body: { tag_name: name, target: sha } };
  return await replying(call, send(request), () => ({ ref, object: { sha, type: "commit" } }));
}

export const GIT_ROUTES: Routes = {
  "GET contents(/{path})? ref": (call) => restContent(call, call.parts[0]),
  "GET readme ref": async (call) => {
    const file = await findReadme(call.repo, call.query.ref);
    return await restContent(call, orNotFound(file, `${call.repo.fullName} has no README`).path);
  },
  "PUT|DELETE contents/{path} message content sha branch author committer": ({ send, body }) =>
    send(body.sha || body.content === undefined ? undefined : { method: "POST" }),
  "GET compare/{path}": restComparison,
  "GET commits/{ref}/status": AS_IT_IS,
  "GET (commits/{ref}/statuses|statuses/{ref})": ({ repo, parts, limit, paged }) =>
    paged(statusHistory(repo, parts.join(""), limit)),
  "POST statuses/{sha} state target_url description context": AS_IT_IS,
  "GET commits/{ref}/pulls": async (call) => associated(call.repo, await restPullsOfCommit(call)),
  "GET commits/{ref}/(comments|check-suites|branches-where-head)":
    "The server has no such thing of a commit. Use gh pr checks, or gh pr view --comments",
  "GET commits/{path}": restCommit,
  "GET commits sha path since until author committer": restCommits,
  "GET contributors": restContributors,
  "GET git/commits/{sha}": async (call) => {
    const found = await getCommit(call.repo, call.parts[0]);
    const [{ sha, html_url, parents, commit }] = await withSignatures(call, [found]);
    return { ...commit, sha, html_url, parents };
  },
  "GET git/(ref|refs)/{kind}/{path}": async ({ repo, parts }) =>
    orNotFound(await findRef(repo, parts.join("/")), `There is no refs/${parts.join("/")}`),
  "GET git/(matching-refs/{path}|refs/{kind})": ({ repo, parts, paged }) =>
    paged(listRefs(repo, parts.join(""))),
  "POST git/refs ref sha": creatingRef,
  "DELETE git/refs/heads/{path}": ({ send, parts }) =>
    send({ path: `branches/${encodeURI(parts[0])}` }),
  "DELETE git/refs/tags/{path}": ({ send, parts }) => send({ path: `tags/${encodeURI(parts[0])}` }),
  "POST branches/{path}/rename new_name": (call) => {
    const { repo, parts: [old], body: { new_name: name }, send } = call;
    const request = send({ method: "PATCH", path: `branches/${encodeURI(old)}`, body: { name } });
    return replying(call, request, () => findBranch(repo, String(name)));
  },
  "POST git/(blobs|trees|commits)":
    "The server's API writes no Git objects. Use `tea-axi commit create`",
  "GET git/trees/{path} recursive": async ({ repo, parts: [ref], query, current }) => {
    // Gitea ends a tree after 1,000 entries, and GitHub takes any value of `recursive` for yes.
    const [top, tree] = await Promise.all([
      current<Wire>(),
      listTree(repo, ref, "recursive" in query),
    ]);
    return { sha: top.sha, url: top.url, tree, truncated: false };
  },
  "GET (branches/{path}|tags|git/(blobs|tags)/{sha})": AS_IT_IS,
};
