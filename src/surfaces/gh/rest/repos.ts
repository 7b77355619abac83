import { type Answer, invalid, type Outcome } from "../../../core/mod.ts";
import { generateNotes } from "../../../domain/releases/notes.ts";
import { commitSha } from "../../../gitea/git/commit.ts";
import { taggedSha } from "../../../gitea/git/tag.ts";
import type { Release } from "../../../gitea/release.ts";
import { getRepo } from "../../../gitea/repo.ts";
import { rowsOf } from "../print.ts";
import { AS_IT_IS, type RestCall, type Routes, type Wire } from "./route.ts";
import { planOf, replying, textValue, through } from "./writing.ts";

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

/** The flag of `repo edit` for each of GitHub's settings. */
const SETTING_FLAGS: Readonly<Record<string, string>> = {
  ...{ description: "description", homepage: "homepage", default_branch: "defaultBranch" },
  ...{ has_issues: "enableIssues", has_wiki: "enableWiki", has_projects: "enableProjects" },
  ...{ allow_merge_commit: "enableMergeCommit", allow_squash_merge: "enableSquashMerge" },
  ...{ allow_rebase_merge: "enableRebaseMerge", delete_branch_on_merge: "deleteBranchOnMerge" },
  ...{ is_template: "template", visibility: "visibility" },
};

function editingRepo(call: RestCall): Outcome | Promise<Outcome> {
  const { repo, context, body: { allow_auto_merge, ...body } } = call;
  if (String(allow_auto_merge) === "false") repo.api.warn("The server always allows auto-merge");
  const given = Object.entries(body).map((
    [key, value],
  ) => [SETTING_FLAGS[key], textValue(value, key)]);
  const edit = given.length
    ? planOf(context, "repo edit", Object.fromEntries(given))
    : { data: {} };
  return replying(call, edit, () => getRepo(repo));
}

const RELEASE_KEYS = "tag_name target_commitish name body draft prerelease make_latest";

export const REPO_ROUTES: Routes = {
  "GET topics": async ({ repo }) => ({ names: (await getRepo(repo)).topics ?? [] }),
  "GET (|labels|languages|assignees|forks|stargazers|collaborators(/{user}(/permission)?)?)":
    AS_IT_IS,
  [`PATCH (|) ${Object.keys(SETTING_FLAGS).join(" ")} allow_auto_merge …`]: editingRepo,
  "GET /gitignore/templates(/{name})?": ({ current }) => current(),
  "GET releases(/latest|/{n}(/assets)?|/tags/{path})?": AS_IT_IS,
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
  "GET /(user(/orgs|/emails)?|users/{user}|orgs/{org}(/members|/teams|/(public_)?members/{user})?)":
    AS_IT_IS,
  "* /search/code": "The server's API has no code search. Use git grep in a clone",
  "* /rate_limit": "The server has no rate limit of its own, so there is none to wait for",
};
