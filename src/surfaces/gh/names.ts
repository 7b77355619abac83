import { type Dialect, fieldName, readsKey } from "../../core/mod.ts";

/** gh's names for fields of ours, where letter case and underscores do not explain them. */
const GH_NAMES: Readonly<Record<string, string>> = {
  allow_merge_commits: "mergeCommitAllowed",
  allow_rebase: "rebaseMergeAllowed",
  allow_squash_merge: "squashMergeAllowed",
  archived: "isArchived",
  authored: "authoredDate",
  auto_merge: "autoMergeRequest",
  base: "baseRefName",
  base_sha: "baseRefOid",
  branch: "headBranch",
  checks: "statusCheckRollup",
  comment_count: "commentsCount",
  conclusion: "bucket",
  date: "committedDate",
  default_branch: "defaultBranchRef",
  default_merge_style: "viewerDefaultMergeMethod",
  draft: "isDraft",
  empty: "isEmpty",
  fork: "isCrossRepository isFork",
  forks: "forkCount forksCount",
  full_name: "nameWithOwner",
  has_issues: "hasIssuesEnabled",
  has_projects: "hasProjectsEnabled",
  has_wiki: "hasWikiEnabled",
  head: "headRefName",
  head_sha: "headRefOid",
  homepage: "homepageUrl",
  id: "databaseId",
  language: "primaryLanguage",
  license: "licenseInfo",
  linked_prs: "closedByPullRequestsReferences",
  locked: "isLocked",
  merge_commit_sha: "mergeCommit",
  mergeable: "mergeStateStatus",
  mirror: "isMirror",
  open_issues: "openIssuesCount",
  open_prs: "pullRequests",
  permission: "viewerPermission",
  pinned: "isPinned",
  prerelease: "isPrerelease",
  private: "isPrivate",
  required: "isRequired",
  review: "reviewDecision",
  reviews: "latestReviews",
  sha: "headSha oid",
  size_kb: "diskUsage",
  stars: "stargazerCount stargazersCount",
  subject: "messageHeadline",
  tag: "tagName",
  target: "targetCommitish",
  template: "isTemplate",
  title: "displayTitle",
  topics: "repositoryTopics",
  updated: "pushedAt",
  updated_at: "completedAt",
  url: "link detailsUrl targetUrl",
  watchers: "watchersCount",
  workflow: "workflowName",
};

/** gh has an object where we have just its name, so `.author.login` is `.author`. */
const NESTING =
  /^((author|owner|assignees|merged_?By|review_?Requests)\.login|(labels|defaultBranchRef)\.name|milestone\.title|mergeCommit\.oid)$/i;

/** Lets `--fields`, `--only` and `-q` reach our fields by gh's names. The values stay ours. */
export const ghDialect: Dialect = {
  field(table, given) {
    const wanted = given.replace(/[\s_-]/g, "").toLowerCase();
    return fieldName(table, given) ??
      Object.keys(table).find((name) => GH_NAMES[name]?.toLowerCase().split(" ").includes(wanted));
  },
  isOwnName: (parent, key) => NESTING.test(`${parent}.${key}`),
};

/** Whether a call takes `checks` for gh's bare array, which has the passing ones too. */
export function wantsEveryCheck(
  words: readonly string[],
  hasFields: boolean,
  query: string | undefined,
): boolean {
  // A path may leave out its first dot.
  const isBare = query !== undefined && query.trim() !== "." &&
    !readsKey(query.replace(/^\s*(?=\w+([.[]|\s*$))/, "."), ["summary", "checks", "logs"]);
  return words[1] === "checks" && (hasFields || isBare);
}
