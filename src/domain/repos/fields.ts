import { aka, type Field, field, type Fields, joined, shown, time, yesNo } from "../../core/mod.ts";
import { type Repository, visibilityOf } from "../../gitea/repo.ts";

function permissionOf({ permissions }: Repository): string {
  return permissions.admin ? "admin" : permissions.push ? "write" : "read";
}

/** The switches that have the same name here as in Gitea's reply. */
function switches<K extends keyof Repository>(...keys: K[]): Record<K, Field<Repository>> {
  const entries = keys.map((key) => [key, yesNo((repo: Repository) => repo[key] as boolean)]);
  return Object.fromEntries(entries);
}

export const repoFields = {
  /** `owner/name`, which is what `-r` takes. */
  full_name: aka(field((repo: Repository) => repo.full_name), "repo"),
  name: field((repo) => repo.name),
  owner: field((repo) => repo.owner.login),
  description: field((repo) => shown(repo.description, repo.description || undefined)),
  default_branch: aka(field((repo: Repository) => repo.default_branch), "branch"),
  visibility: field(visibilityOf),
  stars: aka(field((repo: Repository) => repo.stars_count), "stars_count"),
  forks: field((repo: Repository) => repo.forks_count),
  watchers: field((repo: Repository) => repo.watchers_count),
  open_issues: aka(field((repo: Repository) => repo.open_issues_count), "issues"),
  open_prs: aka(field((repo: Repository) => repo.open_pr_counter), "prs"),
  releases: field((repo) => repo.release_counter),
  language: field((repo: Repository) => repo.language || null),
  topics: field((repo: Repository) => joined(repo.topics ?? [])),
  license: field((repo: Repository) => joined(repo.licenses ?? [])),
  homepage: aka(field((repo: Repository) => repo.website || null), "website"),
  parent: field((repo) => repo.parent?.full_name),
  permission: field(permissionOf),
  ...switches("private", "fork", "archived", "template", "mirror", "empty"),
  ...switches("has_issues", "has_pull_requests", "has_releases", "has_actions", "has_wiki"),
  ...switches("has_projects", "has_packages", "allow_merge_commits", "allow_squash_merge"),
  ...switches("allow_rebase", "allow_rebase_explicit", "allow_fast_forward_only_merge"),
  default_merge_style: field((repo: Repository) => repo.default_merge_style),
  delete_branch_on_merge: yesNo((repo) => repo.default_delete_branch_after_merge),
  size_kb: aka(field((repo: Repository) => repo.size), "size"),
  created: time((repo) => repo.created_at),
  updated: time((repo: Repository) => repo.updated_at),
  url: aka(field((repo: Repository) => repo.html_url), "html_url"),
  clone_url: field((repo) => repo.clone_url),
  ssh_url: field((repo) => repo.ssh_url),
  id: field((repo) => repo.id),
} satisfies Fields<Repository>;
