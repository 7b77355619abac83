import { aka, field, type Fields, joined, shown, time, yesNo } from "../../core/mod.ts";
import { type Repository, visibilityOf } from "../../gitea/repo.ts";

function permissionOf({ permissions }: Repository): string {
  return permissions.admin ? "admin" : permissions.push ? "write" : "read";
}

export const repoFields = {
  /** `owner/name`, which is what `-r` takes. */
  full_name: aka(field((repo: Repository) => repo.full_name), "nameWithOwner", "repo"),
  name: field((repo) => repo.name),
  owner: field((repo) => repo.owner.login),
  description: field((repo) => shown(repo.description, repo.description || undefined)),
  default_branch: aka(
    field((repo: Repository) => repo.default_branch),
    "defaultBranchRef",
    "branch",
  ),
  visibility: field(visibilityOf),
  stars: aka(
    field((repo: Repository) => repo.stars_count),
    "stargazerCount",
    "stargazersCount",
    "stars_count",
  ),
  forks: aka(field((repo: Repository) => repo.forks_count), "forkCount", "forksCount"),
  watchers: aka(field((repo: Repository) => repo.watchers_count), "watchersCount"),
  open_issues: aka(
    field((repo: Repository) => repo.open_issues_count),
    "issues",
    "openIssuesCount",
  ),
  open_prs: aka(field((repo: Repository) => repo.open_pr_counter), "prs", "pullRequests"),
  releases: field((repo) => repo.release_counter),
  language: aka(field((repo: Repository) => repo.language || null), "primaryLanguage"),
  topics: aka(field((repo: Repository) => joined(repo.topics ?? [])), "repositoryTopics"),
  license: aka(field((repo: Repository) => joined(repo.licenses ?? [])), "licenseInfo"),
  homepage: aka(field((repo: Repository) => repo.website || null), "homepageUrl", "website"),
  parent: field((repo) => repo.parent?.full_name),
  permission: aka(field(permissionOf), "viewerPermission"),
  private: aka(yesNo((repo: Repository) => repo.private), "isPrivate"),
  fork: aka(yesNo((repo: Repository) => repo.fork), "isFork"),
  archived: aka(yesNo((repo: Repository) => repo.archived), "isArchived"),
  template: aka(yesNo((repo: Repository) => repo.template), "isTemplate"),
  mirror: aka(yesNo((repo: Repository) => repo.mirror), "isMirror"),
  empty: aka(yesNo((repo: Repository) => repo.empty), "isEmpty"),
  has_issues: aka(yesNo((repo: Repository) => repo.has_issues), "hasIssuesEnabled"),
  has_pull_requests: yesNo((repo) => repo.has_pull_requests),
  has_releases: yesNo((repo) => repo.has_releases),
  has_actions: yesNo((repo) => repo.has_actions),
  has_wiki: aka(yesNo((repo: Repository) => repo.has_wiki), "hasWikiEnabled"),
  has_projects: aka(yesNo((repo: Repository) => repo.has_projects), "hasProjectsEnabled"),
  has_packages: yesNo((repo) => repo.has_packages),
  allow_merge_commits: aka(
    yesNo((repo: Repository) => repo.allow_merge_commits),
    "mergeCommitAllowed",
  ),
  allow_squash_merge: aka(
    yesNo((repo: Repository) => repo.allow_squash_merge),
    "squashMergeAllowed",
  ),
  allow_rebase: aka(yesNo((repo: Repository) => repo.allow_rebase), "rebaseMergeAllowed"),
  allow_rebase_explicit: yesNo((repo) => repo.allow_rebase_explicit),
  allow_fast_forward_only_merge: yesNo((repo) => repo.allow_fast_forward_only_merge),
  default_merge_style: aka(
    field((repo: Repository) => repo.default_merge_style),
    "viewerDefaultMergeMethod",
  ),
  delete_branch_on_merge: yesNo((repo) => repo.default_delete_branch_after_merge),
  size_kb: aka(field((repo: Repository) => repo.size), "diskUsage", "size"),
  created: time((repo) => repo.created_at),
  updated: aka(time((repo: Repository) => repo.updated_at), "pushedAt"),
  url: aka(field((repo: Repository) => repo.html_url), "html_url"),
  clone_url: field((repo) => repo.clone_url),
  ssh_url: field((repo) => repo.ssh_url),
  id: field((repo) => repo.id),
} satisfies Fields<Repository>;
