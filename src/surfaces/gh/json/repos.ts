import { hasStatus, type Json, type Repo } from "../../../core/mod.ts";
import type { Commit } from "../../../gitea/git/commit.ts";
import { allLabels } from "../../../gitea/items/label.ts";
import { allMilestones } from "../../../gitea/items/milestone.ts";
import { getRelease, type Release } from "../../../gitea/release.ts";
import {
  getLanguages,
  getRepo,
  mayBeOrgOwned,
  type Repository,
  visibilityOf,
} from "../../../gitea/repo.ts";
import { getMe, listAssignable } from "../../../gitea/user.ts";
import {
  always,
  exported,
  foundUser,
  type Getter,
  ghLabel,
  ghMilestone,
  ghUser,
  lacking,
  type Shape,
  type ShapeCall,
  utc,
  utcOrZero,
} from "./shape.ts";

function clientOf({ owner, name }: Repository, { context }: ShapeCall): Repo {
  return context.api.repo(owner.login, name);
}

/** The release that `release view` shows without a tag. */
async function latestOf(repo: Repo): Promise<Release | undefined> {
  return await getRelease(repo, undefined).catch((thrown) => {
    if (hasStatus(thrown, 404)) return undefined;
    throw thrown;
  });
}

export const releaseShape: Shape<Release> = {
  apiUrl: (release) => release.url,
  assets: ({ assets, url }) =>
    assets.map((asset) => ({
      apiUrl: `${url}/assets/${asset.id}`,
      contentType: "",
      createdAt: utcOrZero(asset.created_at),
      downloadCount: asset.download_count,
      id: String(asset.id),
      label: "",
      name: asset.name,
      size: asset.size,
      state: "uploaded",
      updatedAt: utcOrZero(asset.created_at),
      url: asset.browser_download_url,
    })),
  author: ({ author }) => ({ id: String(author?.id ?? ""), login: author?.login ?? "" }),
  body: (release) => release.body,
  createdAt: (release) => utc(release.created_at),
  databaseId: (release) => release.id,
  id: (release) => String(release.id),
  isDraft: (release) => release.draft,
  isImmutable: always(false),
  isLatest: async ({ id }, { context }) => (await latestOf(context.repo))?.id === id,
  isPrerelease: (release) => release.prerelease,
  name: (release) => release.name,
  publishedAt: (release) => release.draft ? null : utc(release.published_at),
  tagName: (release) => release.tag_name,
  tarballUrl: (release) => release.tarball_url,
  targetCommitish: (release) => release.target_commitish,
  uploadUrl: (release) => `${release.url}/assets`,
  url: (release) => release.html_url,
  zipballUrl: (release) => release.zipball_url,
};

const ownerOfRepo = ({ owner }: Repository): Json => ({ id: String(owner.id), login: owner.login });

const assignable: Getter<Repository> = async (repo, call) =>
  (await listAssignable(clientOf(repo, call))).map(ghUser);

const NOT_READ = "tea-axi does not look for it";

export const repoShape: Shape<Repository> = {
  archivedAt: (repo) => repo.archived ? utc(repo.archived_at) : null,
  assignableUsers: assignable,
  codeOfConduct: lacking(null, NOT_READ),
  contactLinks: lacking([], NOT_READ),
  createdAt: (repo) => utc(repo.created_at),
  defaultBranchRef: (repo) => ({ name: repo.empty ? "" : repo.default_branch }),
  deleteBranchOnMerge: (repo) => repo.default_delete_branch_after_merge,
  description: (repo) => repo.description,
  diskUsage: (repo) => repo.size,
  forkCount: (repo) => repo.forks_count,
  fundingLinks: always([]),
  hasDiscussionsEnabled: always(false),
  hasIssuesEnabled: (repo) => repo.has_issues,
  hasProjectsEnabled: (repo) => repo.has_projects,
  hasWikiEnabled: (repo) => repo.has_wiki,
  homepageUrl: (repo) => repo.website,
  id: (repo) => String(repo.id),
  isArchived: (repo) => repo.archived,
  isBlankIssuesEnabled: lacking(true, NOT_READ),
  isEmpty: (repo) => repo.empty,
  isFork: (repo) => repo.fork,
  isInOrganization: (repo, call) => mayBeOrgOwned(clientOf(repo, call)),
  isMirror: (repo) => repo.mirror,
  isPrivate: (repo) => visibilityOf(repo) !== "public",
  isSecurityPolicyEnabled: always(false),
  isTemplate: (repo) => repo.template,
  isUserConfigurationRepository: (repo) => repo.name === ".profile",
  issueTemplates: lacking([], NOT_READ),
  issues: (repo) => ({ totalCount: repo.open_issues_count }),
  labels: async (repo, call) => (await allLabels(clientOf(repo, call))).map(ghLabel),
  languages: async (repo, call) =>
    Object.entries(await getLanguages(clientOf(repo, call)))
      .map(([name, size]) => ({ size, node: { name } })),
  async latestRelease(repo, call): Promise<Json> {
    const release = await latestOf(clientOf(repo, call));
    const keys = ["name", "tagName", "url", "publishedAt"];
    return release ? await exported(releaseShape, release, keys, call) : null;
  },
  licenseInfo: ({ licenses }) =>
    licenses?.length ? { key: licenses[0].toLowerCase(), name: licenses[0], nickname: "" } : null,
  mentionableUsers: assignable,
  mergeCommitAllowed: (repo) => repo.allow_merge_commits,
  milestones: async (repo, call) =>
    (await allMilestones(clientOf(repo, call))).filter(({ state }) => state === "open")
      .map(ghMilestone),
  mirrorUrl: (repo) => repo.mirror ? repo.original_url : "",
  name: (repo) => repo.name,
  nameWithOwner: (repo) => repo.full_name,
  openGraphImageUrl: always(""),
  owner: ownerOfRepo,
  parent: ({ parent }) =>
    parent ? { id: String(parent.id), name: parent.name, owner: ownerOfRepo(parent) } : null,
  primaryLanguage: ({ language }) => language ? { name: language } : null,
  projects: lacking([], "Gitea's API has no projects"),
  projectsV2: lacking({ Nodes: [] }, "Gitea's API has no projects"),
  pullRequestTemplates: lacking([], NOT_READ),
  pullRequests: (repo) => ({ totalCount: repo.open_pr_counter }),
  pushedAt: (repo) => utc(repo.updated_at),
  rebaseMergeAllowed: (repo) => repo.allow_rebase,
  repositoryTopics: ({ topics }) => topics?.length ? topics.map((name) => ({ name })) : null,
  securityPolicyUrl: always(""),
  squashMergeAllowed: (repo) => repo.allow_squash_merge,
  sshUrl: (repo) => repo.ssh_url,
  stargazerCount: (repo) => repo.stars_count,
  templateRepository: lacking(null, "Gitea does not tell a repository's template"),
  updatedAt: (repo) => utc(repo.updated_at),
  url: (repo) => repo.html_url,
  usesCustomOpenGraphImage: always(false),
  viewerCanAdminister: (repo) => repo.permissions.admin,
  viewerDefaultCommitEmail: async (_, { context }) => (await getMe(context.api)).email,
  viewerDefaultMergeMethod: ({ default_merge_style: style }) =>
    style === "squash" ? "SQUASH" : style.startsWith("rebase") ? "REBASE" : "MERGE",
  viewerHasStarred: lacking(false, NOT_READ),
  viewerPermission: ({ permissions }) =>
    permissions.admin ? "ADMIN" : permissions.push ? "WRITE" : "READ",
  viewerPossibleCommitEmails: lacking([], NOT_READ),
  viewerSubscription: lacking("", NOT_READ),
  visibility: (repo) => visibilityOf(repo).toUpperCase(),
  watchers: (repo) => ({ totalCount: repo.watchers_count }),
};

export const foundRepoShape: Shape<Repository> = {
  ...Object.fromEntries(
    "createdAt description id isArchived isFork isPrivate name pushedAt updatedAt url".split(" ")
      .map((key) => [key, repoShape[key]]),
  ),
  defaultBranch: (repo) => repo.default_branch,
  forksCount: repoShape.forkCount,
  fullName: repoShape.nameWithOwner,
  hasDownloads: (repo) => repo.has_releases,
  hasIssues: repoShape.hasIssuesEnabled,
  hasPages: always(false),
  hasProjects: repoShape.hasProjectsEnabled,
  hasWiki: repoShape.hasWikiEnabled,
  homepage: repoShape.homepageUrl,
  isDisabled: always(false),
  language: (repo) => repo.language,
  license: ({ licenses }) => (
    { key: licenses?.[0]?.toLowerCase() ?? "", name: licenses?.[0] ?? "", url: "" }
  ),
  openIssuesCount: (repo) => repo.open_issues_count + repo.open_pr_counter,
  owner: (repo, call) => foundUser(repo.owner, call),
  size: repoShape.diskUsage,
  stargazersCount: repoShape.stargazerCount,
  visibility: visibilityOf,
  watchersCount: (repo) => repo.watchers_count,
};

export const foundCommitShape: Shape<Commit> = {
  author: (one, call) => foundUser(one.author, call),
  commit: ({ commit: { author, committer, message } }) => ({
    author: { ...author, date: utc(author.date) },
    comment_count: 0,
    committer: { ...committer, date: utc(committer.date) },
    message: message.trimEnd(),
  }),
  committer: (one, call) => foundUser(one.committer, call),
  id: (one) => one.sha,
  parents: (one) => one.parents?.map(({ sha }) => ({ sha })) ?? [],
  async repository(_, call): Promise<Json> {
    const keys = ["description", "fullName", "id", "isFork", "isPrivate", "name", "owner", "url"];
    return await exported(foundRepoShape, await getRepo(call.context.repo), keys, call);
  },
  sha: (one) => one.sha,
  url: (one) => one.html_url,
};
