import {
  type Api,
  at,
  hasStatus,
  type ListOptions,
  type Page,
  type Query,
  type Repo,
  sameName,
  unlessForbidden,
  unlessStatus,
  withQuery,
} from "../core/mod.ts";
import { isPerson, type User } from "./user.ts";

export interface Repository {
  id: number;
  owner: User & { visibility: "public" | "limited" | "private" };
  name: string;
  full_name: string;
  description: string;
  website: string;
  language: string;
  html_url: string;
  clone_url: string;
  ssh_url: string;
  default_branch: string;
  private: boolean;
  fork: boolean;
  template: boolean;
  mirror: boolean;
  empty: boolean;
  archived: boolean;
  archived_at: string;
  /** What a mirror or a migration was made from. */
  original_url: string;
  /** In KB. */
  size: number;
  stars_count: number;
  forks_count: number;
  watchers_count: number;
  /** Without PRs. */
  open_issues_count: number;
  open_pr_counter: number;
  /** Without drafts. */
  release_counter: number;
  created_at: string;
  updated_at: string;
  topics: string[] | null;
  licenses: string[] | null;
  permissions: { admin: boolean; push: boolean; pull: boolean };
  parent?: Repository | null;
  has_issues: boolean;
  internal_tracker?: { enable_issue_dependencies: boolean };
  has_pull_requests: boolean;
  has_releases: boolean;
  has_actions: boolean;
  has_wiki: boolean;
  has_projects: boolean;
  has_packages: boolean;
  allow_merge_commits: boolean;
  allow_squash_merge: boolean;
  allow_rebase: boolean;
  allow_rebase_explicit: boolean;
  allow_fast_forward_only_merge: boolean;
  allow_rebase_update: boolean;
  default_delete_branch_after_merge: boolean;
  default_merge_style: string;
  /** The base that the settings name for new PRs, from Gitea 1.26 on. */
  default_target_branch?: string;
  /** From Gitea 1.27 on, and on Forgejo. The API itself never applies it. */
  default_update_style?: "merge" | "rebase";
  default_allow_maintainer_edit: boolean;
}

/** Each way to merge, with the setting that allows it. */
export const MERGE_SETTINGS = {
  "merge": "allow_merge_commits",
  "squash": "allow_squash_merge",
  "rebase": "allow_rebase",
  "rebase-merge": "allow_rebase_explicit",
  "fast-forward-only": "allow_fast_forward_only_merge",
} as const;

export const MERGE_STYLES = Object.keys(MERGE_SETTINGS) as (keyof typeof MERGE_SETTINGS)[];

/** The branch that a PR goes into unless another is named. */
export function defaultBase(repo: Repository): string {
  return repo.default_target_branch || repo.default_branch;
}

/** Whether this is the default branch or the default base. Gitea deletes neither. */
export function isTrunk(repo: Repository, branch: string): boolean {
  return [repo.default_branch, defaultBase(repo)].includes(branch);
}

/** The page of a file on the default branch. */
export function fileUrl({ html_url, default_branch }: Repository, path: string): string {
  const place = `${default_branch}/${path}`.split("/").map(encodeURIComponent).join("/");
  return `${html_url}/src/branch/${place}`;
}

/** Who can see it. A public repository is only as visible as its owner. */
export function visibilityOf(repo: Repository): "public" | "internal" | "private" {
  if (repo.private) return "private";
  return (repo.owner.visibility ?? "public") === "public" ? "public" : "internal";
}

/** Whether it has dependencies turned off. That hides them, but they still block a merge. */
export function hidesDependencies({ internal_tracker }: Repository): boolean {
  return internal_tracker?.enable_issue_dependencies === false;
}

/** The client of a repository that a reply describes. */
export function clientOf(api: Api, { owner, name }: Repository): Repo {
  return api.repo(owner.login, name);
}

export function getRepo(repo: Repo): Promise<Repository> {
  return repo.get(at``);
}

/** The bytes of code in each language. */
export function getLanguages(repo: Repo): Promise<Record<string, number>> {
  return repo.get(at`languages`);
}

/** Gitea's repository search, last updated first unless the query says otherwise. */
export function searchRepos(
  api: Api,
  query: Query,
  options: ListOptions<Repository>,
): Promise<Page<Repository>> {
  const endpoint = withQuery(at`repos/search`, { sort: "updated", order: "desc", ...query });
  return api.list(endpoint, { ...options, within: "data" });
}

/** Its owner after any transfer. A token that cannot find that out has the one that was typed. */
export async function confirmedOwner(repo: Repo): Promise<string> {
  await unlessForbidden(repo.confirmName(), undefined);
  return repo.currentOwner();
}

/** Whether a name stands for its owner, by the name that this call uses or by its present one. */
export async function namesOwner(repo: Repo, name: string): Promise<boolean> {
  return sameName(name, repo.owner) || sameName(name, await confirmedOwner(repo));
}

/** False only where a user surely owns it. Gitea answers 405 for the teams of a user's repository. */
export async function mayBeOrgOwned(repo: Repo): Promise<boolean> {
  if (sameName(repo.currentOwner(), repo.api.login.user ?? "")) return false;
  try {
    return Boolean(await repo.raw(at`teams`));
  } catch (thrown) {
    if (!hasStatus(thrown, 403)) return !hasStatus(thrown, 405);
    return !await unlessForbidden(isPerson(repo.api, repo.currentOwner()), false);
  }
}

/** Whether the caller has starred it, or watches it. The server answers 404 for no. */
export function isFollowed(repo: Repo, how: "starred" | "watched"): Promise<boolean> {
  const read = how === "starred"
    ? repo.api.raw(at`user/starred/${repo.owner}/${repo.name}`)
    : repo.raw(at`subscription`);
  return unlessStatus(read.then(() => true), [404], false);
}

/** What the page for a new issue offers beside the templates. */
export function getIssueConfig(repo: Repo): Promise<{
  blank_issues_enabled: boolean;
  contact_links: { name: string; url: string; about: string }[] | null;
}> {
  return repo.get(at`issue_config`);
}
