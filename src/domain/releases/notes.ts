import { fold, type Repo } from "../../core/mod.ts";
import { type Commit, commitSha, isInHistory, listCommits } from "../../gitea/git/commit.ts";
import { taggedSha } from "../../gitea/git/tag.ts";
import { listPulls, type Pull } from "../../gitea/pulls/pull.ts";
import { listReleases } from "../../gitea/release.ts";
import type { Repository } from "../../gitea/repo.ts";

/** What the notes are for. `ref` is the commit that is released. */
export interface Span {
  tag: string;
  ref: string;
  prerelease: boolean;
  startTag: string | undefined;
}

/** Allows for a committer's clock that runs ahead of the server's. */
const SKEW_MS = 24 * 3600_000;

const tagRef = (tag: string): string => `refs/tags/${tag}`;

/** What stands before a tag's version: `api` in `api-v2`, and nothing in `v2`. Undefined without one. */
function prefixOf(tag: string): string | undefined {
  const version = /(^|[-_/@])v?\d/i.exec(tag) ?? /v?\d/i.exec(tag);
  return version ? fold(tag.slice(0, version.index)) : undefined;
}

/**
 * The newest release with the same prefix in this commit's history. So one part of a repository
 * skips the releases of another, and a backport those of other lines.
 */
async function previousTag(
  repo: Repo,
  { tag, ref, prerelease }: Span,
): Promise<string | undefined> {
  const tried = new Set([tag]);
  const prefix = prefixOf(tag);
  for (const limit of [10, Infinity]) {
    const { items, total } = await listReleases(
      repo,
      { drafts: false, prereleases: prerelease },
      limit,
    );
    for (const { tag_name } of items.filter(({ tag_name }) => !tried.has(tag_name))) {
      tried.add(tag_name);
      if (prefix !== undefined && prefixOf(tag_name) !== prefix) continue;
      if (await isInHistory(repo, tagRef(tag_name), ref)) return tag_name;
    }
    if (items.length === total) break;
  }
  return undefined;
}

/** The PRs that these commits merged, in the order of merging. */
async function mergedBy(repo: Repo, commits: readonly Commit[]): Promise<Pull[]> {
  if (!commits.length) return [];
  const order = new Map(commits.map(({ sha }, at) => [sha, at]));
  const place = (pull: Pull): number => order.get(pull.merge_commit_sha ?? "") ?? -1;
  const oldest = commits.reduce(
    (time, { commit }) => Math.min(time, Date.parse(commit.committer.date)),
    Infinity,
  );
  const { items } = await listPulls(repo, { state: "closed", sort: "recentupdate" }, {
    keep: (pull) => pull.merged && place(pull) >= 0,
    until: (pull) => Date.parse(pull.updated_at) < oldest - SKEW_MS,
  });
  return items.sort((a, b) => place(b) - place(a) || a.number - b.number);
}

/** Notes that list the PRs merged since the last release. Git's history decides, not the dates. */
export async function generateNotes(
  repo: Repo,
  { html_url }: Repository,
  span: Span,
): Promise<{ text: string; pulls: number; since: string | undefined }> {
  const since = span.startTag ?? await previousTag(repo, span);
  const not = span.startTag
    ? await taggedSha(repo, span.startTag) ?? await commitSha(repo, span.startTag)
    : since && tagRef(since);
  const pulls = await mergedBy(repo, (await listCommits(repo, { ref: span.ref, not })).items);
  const inUrl = (tag: string): string => tag.split("/").map(encodeURIComponent).join("/");
  const log = since
    ? `compare/${inUrl(since)}...${inUrl(span.tag)}`
    : `commits/tag/${inUrl(span.tag)}`;
  const lines = pulls.map(({ title, user, number }) =>
    `* ${title} by @${user.login} in #${number}`
  );
  const changes = pulls.length ? `## What's Changed\n${lines.join("\n")}\n\n` : "";
  return { text: `${changes}**Full Changelog**: ${html_url}/${log}`, pulls: pulls.length, since };
}
