import { baseName, hasStatus, type Json, type Repo } from "../../../core/mod.ts";
import type { DeployKey } from "../../../gitea/deploy_key.ts";
import type { Commit } from "../../../gitea/git/commit.ts";
import { allLabels } from "../../../gitea/items/label.ts";
import { allMilestones } from "../../../gitea/items/milestone.ts";
import { listedTemplates } from "../../../gitea/items/template.ts";
import { pullTemplates } from "../../../gitea/pulls/pull_template.ts";
import { getRelease, type Release } from "../../../gitea/release.ts";
import {
  getIssueConfig,
  getLanguages,
  getRepo,
  isFollowed,
  mayBeOrgOwned,
  type Repository,
  visibilityOf,
} from "../../../gitea/repo.ts";
import { getMe, listAssignable } from "../../../gitea/user.ts";
import {
  always,
  copied,
  exported,
  foundUser,
  type Getter,
  ghLabels,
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
  ...copied(`apiUrl=url body createdAt databaseId=id id isDraft=draft isPrerelease=prerelease name
    tagName tarballUrl url=html_url zipballUrl`),
  ...always({ isImmutable: false }),
  assets: ({ assets, url }) =>
    assets.map(({ id, name, size, created_at, download_count, browser_download_url }) => ({
      ...{ apiUrl: `${url}/assets/${id}`, contentType: "", createdAt: utcOrZero(created_at) },
      ...{ downloadCount: download_count, id: String(id), label: "", name, size, digest: null },
      ...{ state: "uploaded", updatedAt: utcOrZero(created_at), url: browser_download_url },
    })),
  author: ({ author }) => ({ id: String(author?.id ?? ""), login: author?.login ?? "" }),
  isLatest: async ({ id }, { context }) => (await latestOf(context.repo))?.id === id,
  publishedAt: (release) => release.draft ? null : utc(release.published_at),
  // The release of a tag that was pushed may have no target, where GitHub names the default branch.
  targetCommitish: async ({ target_commitish }, { context }) =>
    target_commitish || (await getRepo(context.repo)).default_branch,
  uploadUrl: (release) => `${release.url}/assets`,
};

/** gh's list has Go's zero time for a draft, where its view has null. */
export const listedReleaseShape: Shape<Release> = {
  ...releaseShape,
  publishedAt: (release) => utcOrZero(release.draft ? null : release.published_at),
};

export const deployKeyShape: Shape<DeployKey> = {
  ...copied("createdAt key readOnly title"),
  id: ({ id }) => id,
};

const ownerOfRepo = ({ owner }: Repository): Json => ({ id: String(owner.id), login: owner.login });

const assignable: Getter<Repository> = async (repo, call) =>
  (await listAssignable(clientOf(repo, call))).map(ghUser);

const IN_ANY_REPO =
  `createdAt description id isArchived=archived isFork=fork name pushedAt=updated_at
  updatedAt url=html_url`;

export const repoShape: Shape<Repository> = {
  ...copied(`${IN_ANY_REPO} deleteBranchOnMerge=default_delete_branch_after_merge diskUsage=size
    forkCount=forks_count hasIssuesEnabled=has_issues hasProjectsEnabled=has_projects
    hasWikiEnabled=has_wiki homepageUrl=website isEmpty=empty isMirror=mirror isTemplate=template
    mergeCommitAllowed=allow_merge_commits nameWithOwner=full_name rebaseMergeAllowed=allow_rebase
    squashMergeAllowed=allow_squash_merge sshUrl stargazerCount=stars_count`),
  ...always({ fundingLinks: [], hasDiscussionsEnabled: false, isSecurityPolicyEnabled: false }),
  ...always({ openGraphImageUrl: "", securityPolicyUrl: "", usesCustomOpenGraphImage: false }),
  ...lacking("tea-axi does not look for it", {
    codeOfConduct: null,
    viewerPossibleCommitEmails: [],
  }),
  ...lacking("The server's API has no projects", { projects: [], projectsV2: { Nodes: [] } }),
  ...lacking("The server does not tell a repository's template", { templateRepository: null }),
  archivedAt: (repo) => repo.archived ? utc(repo.archived_at) : null,
  assignableUsers: assignable,
  contactLinks: async (repo, call) =>
    (await getIssueConfig(clientOf(repo, call))).contact_links ?? [],
  isBlankIssuesEnabled: async (repo, call) =>
    (await getIssueConfig(clientOf(repo, call))).blank_issues_enabled,
  defaultBranchRef: (repo) => ({ name: repo.empty ? "" : repo.default_branch }),
  isInOrganization: (repo, call) => mayBeOrgOwned(clientOf(repo, call)),
  isPrivate: (repo) => visibilityOf(repo) !== "public",
  isUserConfigurationRepository: (repo) => repo.name === ".profile",
  // As on GitHub, a form is no template here.
  issueTemplates: async (repo, call) =>
    (await listedTemplates(clientOf(repo, call))).filter(({ body }) => !body)
      .map(({ name, title, content, about = "" }) => ({ name, title, body: content, about })),
  pullRequestTemplates: async (repo, call) =>
    (repo.empty ? [] : await pullTemplates(clientOf(repo, call))).filter(({ body }) => !body)
      .map(({ file_name, content }) => ({ filename: baseName(file_name), body: content })),
  issues: (repo) => ({ totalCount: repo.open_issues_count }),
  labels: async (repo, call) => ghLabels(await allLabels(clientOf(repo, call))),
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
  milestones: async (repo, call) =>
    (await allMilestones(clientOf(repo, call))).filter(({ state }) => state === "open")
      .map(ghMilestone),
  mirrorUrl: (repo) => repo.mirror ? repo.original_url : "",
  owner: ownerOfRepo,
  parent: ({ parent }) =>
    parent ? { id: String(parent.id), name: parent.name, owner: ownerOfRepo(parent) } : null,
  primaryLanguage: ({ language }) => language ? { name: language } : null,
  pullRequests: (repo) => ({ totalCount: repo.open_pr_counter }),
  repositoryTopics: ({ topics }) => topics?.length ? topics.map((name) => ({ name })) : null,
  viewerCanAdminister: (repo) => repo.permissions.admin,
  viewerDefaultCommitEmail: async (_, { context }) => (await getMe(context.api)).email,
  viewerDefaultMergeMethod: ({ default_merge_style: style }) =>
    style === "squash" ? "SQUASH" : style.startsWith("rebase") ? "REBASE" : "MERGE",
  viewerHasStarred: (repo, call) => isFollowed(clientOf(repo, call), "starred"),
  viewerSubscription: async (repo, call) =>
    await isFollowed(clientOf(repo, call), "watched") ? "SUBSCRIBED" : "UNSUBSCRIBED",
  viewerPermission: ({ permissions }) =>
    permissions.admin ? "ADMIN" : permissions.push ? "WRITE" : "READ",
  visibility: (repo) => visibilityOf(repo).toUpperCase(),
  watchers: (repo) => ({ totalCount: repo.watchers_count }),
};

export const foundRepoShape: Shape<Repository> = {
  ...copied(`${IN_ANY_REPO} defaultBranch forksCount fullName hasDownloads=has_releases hasIssues
    hasProjects hasWiki homepage=website language size stargazersCount=stars_count
    watchersCount=stars_count`),
  ...always({ hasPages: false, isDisabled: false }),
  isPrivate: repoShape.isPrivate,
  license: ({ licenses }) => (
    { key: licenses?.[0]?.toLowerCase() ?? "", name: licenses?.[0] ?? "", url: "" }
  ),
  openIssuesCount: (repo) => repo.open_issues_count + repo.open_pr_counter,
  owner: async (repo, call) =>
    foundUser(repo.owner, call, await mayBeOrgOwned(clientOf(repo, call))),
  visibility: visibilityOf,
};

export const foundCommitShape: Shape<Commit> = {
  ...copied("id=sha sha url=html_url"),
  author: (one, call) => foundUser(one.author, call),
  commit: ({ commit: { author, committer, message } }) => ({
    author: { ...author, date: utc(author.date) },
    comment_count: 0,
    committer: { ...committer, date: utc(committer.date) },
    message: message.trimEnd(),
  }),
  committer: (one, call) => foundUser(one.committer, call),
  parents: (one) => one.parents?.map(({ sha }) => ({ sha })) ?? [],
  async repository(_, call): Promise<Json> {
    const keys = ["description", "fullName", "id", "isFork", "isPrivate", "name", "owner", "url"];
    return await exported(foundRepoShape, await getRepo(call.context.repo), keys, call);
  },
};
