import {
  type Answer,
  AxiError,
  findByName,
  fold,
  invalid,
  type Json,
  type List,
  type Outcome,
  own,
  plan,
  quoted,
  sameName,
  unlessStatus,
} from "../../../core/mod.ts";
import { generateNotes } from "../../../domain/releases/notes.ts";
import { permissionOf } from "../../../gitea/collaborator.ts";
import { commitSha } from "../../../gitea/git/commit.ts";
import { taggedSha } from "../../../gitea/git/tag.ts";
import { getOrg, type OrgTeam, orgTeams } from "../../../gitea/org.ts";
import { type Asset, assetEndpoint, deleteAsset, type Release } from "../../../gitea/release.ts";
import { getRepo, type Repository, visibilityOf } from "../../../gitea/repo.ts";
import { isInTeam, myName } from "../../../gitea/user.ts";
import { rowsOf } from "../print.ts";
import {
  AS_IT_IS,
  asDocument,
  orNotFound,
  type RestCall,
  type Routes,
  type Wire,
} from "./route.ts";
import { planAsGh, replying, textValue, through } from "./writing.ts";

async function releaseNotes({ repo, body }: RestCall): Promise<Answer> {
  const [tag, target, startTag] = ["tag_name", "target_commitish", "previous_tag_name"]
    .map((key) => textValue(body[key], key) || undefined);
  if (!tag) throw invalid("tag_name is required");
  const [about, tagged] = await Promise.all([getRepo(repo), taggedSha(repo, tag)]);
  const ref = tagged ?? await commitSha(repo, target ?? about.default_branch);
  const { text } = await generateNotes(repo, about, { tag, ref, prerelease: false, startTag });
  return { json: { name: tag, body: text }, brief: {} };
}

/** Has `release create` or `release edit` do what a body says. */
function releasing(call: RestCall, verb: string, more: Wire): Promise<Outcome> {
  const { tag_name: tag, target_commitish: target, body: notes, make_latest, ...rest } = call.body;
  const latest = make_latest === "legacy" ? undefined : make_latest;
  const given = { ...rest, tag, target, notes, latest, ...more };
  return through(call, `release ${verb}`, given, (answer) => rowsOf(answer)[0].entity);
}

/** GitHub names an asset by its id alone, where Gitea's routes want its release's too. */
async function assetOf({ repo, number, all }: RestCall): Promise<[Asset, Release]> {
  const pairs = (await all<Release>("releases")).flatMap((release) =>
    release.assets.map((asset): [Asset, Release] => [asset, release])
  );
  const found = pairs.find(([{ id }]) => id === number);
  return orNotFound(found, `No release of ${repo.fullName} has the asset ${number}`);
}

/** The flag of `repo edit` for each of GitHub's settings. */
const SETTING_FLAGS: Readonly<Record<string, string>> = {
  ...{ description: "description", homepage: "homepage", default_branch: "defaultBranch" },
  ...{ has_issues: "enableIssues", has_wiki: "enableWiki", has_projects: "enableProjects" },
  ...{ allow_merge_commit: "enableMergeCommit", allow_squash_merge: "enableSquashMerge" },
  ...{ allow_rebase_merge: "enableRebaseMerge", delete_branch_on_merge: "deleteBranchOnMerge" },
  ...{ is_template: "template", visibility: "visibility", has_discussions: "enableDiscussions" },
  ...{ allow_auto_merge: "enableAutoMerge", allow_update_branch: "allowUpdateBranch" },
};

function editingRepo(call: RestCall): Promise<Outcome> {
  const given = Object.entries(call.body).map((
    [key, value],
  ) => [SETTING_FLAGS[key], textValue(value, key)]);
  const edit = planAsGh(call.context, "repo edit", Object.fromEntries(given));
  return replying(call, edit, () => getRepo(call.repo));
}

/**
 * GitHub counts the owner and the teams' members too. A role takes a request for each of them, so
 * they have it only where `--jq` names it.
 */
async function collaborators({ repo, all, paged, program }: RestCall): Promise<Wire[]> {
  const both = await Promise.all([all<Wire>("assignees"), all<Wire>()]);
  const users = await paged([...new Map(both.flat().map((user) => [user.id, user])).values()]);
  if (!/\b(role_name|permissions)\b/.test(program)) return users;
  return await Promise.all(users.map(async (user) => {
    const role_name = (await permissionOf(repo, String(user.login))).replace("owner", "admin");
    const permissions = { admin: role_name === "admin", push: role_name !== "read", pull: true };
    return { ...user, role_name, permissions };
  }));
}

async function searchRepositories({ context, query, limit, paged }: RestCall): Promise<unknown> {
  const given = { query: query.q, sort: query.sort, order: query.order, limit };
  const found = await planAsGh(context, "search repos", given) as List;
  const items = await paged(rowsOf(found).map(({ entity }) => entity));
  return { total_count: found.total ?? found.rows.length, incomplete_results: false, items };
}

/** By GitHub's word for an order: the key, and whether the highest come first. */
const ORDERS: Readonly<Record<string, [key: string, isFalling: boolean]>> = {
  ...{ name: ["name", false], full_name: ["full_name", false], stargazers: ["stars_count", true] },
  ...{ created: ["id", true], newest: ["id", true], oldest: ["id", false] },
  ...{ updated: ["updated_at", true], pushed: ["updated_at", true] },
};

/** The repositories that each `type` or `visibility` keeps of an account's. */
const REPO_KINDS: Readonly<Record<string, (repo: Wire, isOwn: boolean) => unknown>> = {
  ...{ all: () => true, owner: (_, isOwn) => isOwn },
  ...{ forks: ({ fork }) => fork, sources: ({ fork }) => !fork },
  public: (repo) => visibilityOf(repo as unknown as Repository) === "public",
  private: (repo) => visibilityOf(repo as unknown as Repository) !== "public",
};

async function reposOfAccount(call: RestCall): Promise<Wire[]> {
  const { context: { api }, query: { type, visibility }, parts } = call;
  const tests = [type, visibility].map((kind = "all") => {
    const test = own(REPO_KINDS, kind);
    if (test) return test;
    throw new AxiError("NOT_SUPPORTED", `On this server, that list cannot keep ${quoted(kind)}`);
  });
  const account = parts.join("") || await myName(api);
  const isOwn = ({ owner }: Wire): boolean => sameName(String((owner as Wire).login), account);
  return (await call.all<Wire>()).filter((repo) => tests.every((test) => test(repo, isOwn(repo))));
}

/** A list that Gitea cannot sort as GitHub does. */
function sortedBy(
  usual: string,
  read = (call: RestCall): Promise<Wire[]> => call.all(),
): (call: RestCall) => Promise<Wire[]> {
  return async (call) => {
    const { query: { sort = usual, direction, protected: isProtected }, paged } = call;
    const [key, isFalling] = own(ORDERS, sort) ?? [];
    if (!key) throw invalid(`sort must be one of: ${Object.keys(ORDERS).join(", ")}`);
    const valueOf = (row: Wire): Json => key === "full_name" ? fold(String(row[key])) : row[key]!;
    const rows = (await read(call))
      .filter((row) => !isProtected || String(row.protected) === isProtected)
      .sort((a, b) => valueOf(a)! < valueOf(b)! ? -1 : 1);
    return await paged((direction ? direction === "desc" : isFalling) ? rows.reverse() : rows);
  };
}

/** Gitea does not mark an account as an organisation's, so that is asked where it is wanted. */
async function withType(account: Wire, { context, program }: RestCall): Promise<Wire> {
  if (program && !/\btype\b/.test(program)) return account;
  const org = await unlessStatus(getOrg(context.api, String(account.login)), [404], undefined);
  return { ...account, type: org ? "Organization" : "User" };
}

/** GitHub names a team by its slug, where Gitea's routes take its id. */
async function teamOf({ context: { api }, parts: [org, slug] }: RestCall): Promise<OrgTeam> {
  const team = findByName(slug, await orgTeams(api, org), ({ name }) => name);
  return orNotFound(team, `${org} has no team ${quoted(slug)}`);
}

const ofTeam = (part: string) => async (call: RestCall): Promise<Wire[]> =>
  await call.paged(call.all<Wire>(`/teams/${(await teamOf(call)).id}/${part}`));

async function teamMembership(call: RestCall): Promise<Wire> {
  const { context: { api }, parts: [org, slug, user] } = call;
  const isMember = await isInTeam(api, (await teamOf(call)).id, user);
  return orNotFound(isMember ? { state: "active" } : undefined, `${user} is not in ${org}/${slug}`);
}

const RELEASE_KEYS = "tag_name target_commitish name body draft prerelease make_latest";

export const REPO_ROUTES: Routes = {
  "GET topics": async ({ repo }) => ({ names: (await getRepo(repo)).topics ?? [] }),
  "PUT topics names": (call) =>
    replying(call, call.send({ body: { topics: call.body.names } }), () => call.body),
  "GET (|)": async (call) => {
    const repo = await call.current<Wire>();
    return { ...repo, owner: await withType(repo.owner as Wire, call) };
  },
  "GET /users/{user}": async (call) => withType(await call.current(), call),
  "GET forks sort": sortedBy("newest"),
  "GET /(user|users/{user})/repos sort direction type visibility …": sortedBy(
    "full_name",
    reposOfAccount,
  ),
  "GET /orgs/{org}/repos sort direction type …": sortedBy("created", reposOfAccount),
  "GET (/|)notifications all since before …": AS_IT_IS,
  "PATCH /notifications/threads/{n}": AS_IT_IS,
  "GET branches protected": sortedBy("name"),
  "GET /search/repositories q sort order": searchRepositories,
  "GET collaborators": collaborators,
  "PUT collaborators/{user} permission": (call) => {
    const { parts: [user], body: { permission: given = "push" } } = call;
    const permission = own({ pull: "read", push: "write" }, String(given)) ?? given;
    return through(call, "repo collaborator add", { user, permission }, () => null);
  },
  "DELETE collaborators/{user}": AS_IT_IS,
  "POST forks organization name": (call) => {
    const given = { org: call.body.organization, forkName: call.body.name };
    return through(call, "repo fork", given, (answer) => rowsOf(answer)[0].entity);
  },
  "POST transfer new_owner": AS_IT_IS,
  "GET (labels|languages|assignees|stargazers|collaborators/{user}(/permission)?)": AS_IT_IS,
  "GET|PUT|DELETE /user/starred/{owner}/{name}": AS_IT_IS,
  "POST merge-upstream branch": AS_IT_IS,
  [`PATCH (|) ${Object.keys(SETTING_FLAGS).join(" ")} …`]: editingRepo,
  "GET /gitignore/templates(/{name})?": ({ current }) => current(),
  "GET releases(/latest|/{n}(/assets)?)?": AS_IT_IS,
  // GitHub finds only a published release by its tag.
  "GET releases/tags/{path}": async ({ current, parts: [tag] }) => {
    const release = await current<Release>();
    return orNotFound(release.draft ? undefined : release, `The release ${quoted(tag)} is a draft`);
  },
  "POST releases/generate-notes tag_name target_commitish previous_tag_name": releaseNotes,
  [`POST releases ${RELEASE_KEYS} generate_release_notes`]: (call) => {
    const { name, generate_release_notes: generateNotes } = call.body;
    return releasing(call, "create", { title: name === "" ? undefined : name, generateNotes });
  },
  [`PATCH releases/{n} ${RELEASE_KEYS}`]: async (call) =>
    releasing(call, "edit", {
      title: call.body.name,
      release: (await call.current<Release>()).tag_name,
    }),
  "DELETE releases/{n}": AS_IT_IS,
  "GET releases/assets/{n}": async (call) => {
    const [asset] = await assetOf(call);
    if (!/octet-stream/.test(call.accept)) return asset;
    return (await call.repo.api.raw(assetEndpoint(asset))).body;
  },
  "DELETE releases/assets/{n}": async (call) => {
    const [asset, release] = await assetOf(call);
    return plan([deleteAsset(call.repo, release, asset)], () => asDocument(null));
  },
  "GET (tarball|zipball)/{path}": AS_IT_IS,
  "GET /(user(/orgs|/emails)?|orgs/{org}(/members|/teams|/(public_)?members/{user})?)": AS_IT_IS,
  "GET /orgs/{org}/teams/{slug}": teamOf,
  "GET /orgs/{org}/teams/{slug}/members": ofTeam("members"),
  "GET /orgs/{org}/teams/{slug}/repos": ofTeam("repos"),
  "GET /orgs/{org}/teams/{slug}/memberships/{user}": teamMembership,
  "GET /user/teams": AS_IT_IS,
  // Gitea links references only in the mode for comments.
  "POST /markdown text mode context": ({ send, body }) =>
    send({ body: { ...body, mode: body.mode === "gfm" ? "comment" : body.mode } }),
  "* (dependabot|code-scanning|secret-scanning|vulnerability-alerts)(/{path})?":
    "The server does not scan code or dependencies",
  "* (environments|deployments|pages)(/{path})?":
    "The server has no environments, deployments or Pages",
  "* /(user|(orgs|users)/{owner})/packages(/{path})?":
    "The server's packages are of another form, with a row for each version. GET packages/{owner}/{type}/{name}",
  "* /search/code": "The server's API has no code search. Use git grep in a clone",
  "* /rate_limit": "The server has no rate limit of its own, so there is none to wait for",
};
