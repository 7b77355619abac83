import {
  type Answer,
  type Api,
  AxiError,
  checkNoRepo,
  command,
  hasStatus,
  invalid,
  longText,
  names,
  note,
  type Outcome,
  parsePlace,
  pickByName,
  pickOne,
  plan,
  required,
  row,
  sameName,
  toggle,
  updated,
  word,
  type Write,
} from "../../core/mod.ts";
import { branchName } from "../../domain/branches/name.ts";
import { checkRepoName, checkVacant, cloneStandIn, cloning } from "../../domain/repos/cloning.ts";
import { repoFields } from "../../domain/repos/fields.ts";
import {
  completeRepo,
  createRepo,
  editRepo,
  gitignoreNames,
  licenseKeys,
} from "../../gitea/repo_admin.ts";
import { getMe } from "../../gitea/user.ts";

/** The organisation that is to own it, or undefined for the caller. */
async function orgOf(api: Api, owner: string | undefined): Promise<string | undefined> {
  if (owner === undefined || !sameName(owner, api.login.user ?? owner)) return owner;
  return sameName(owner, (await getMe(api)).login) ? undefined : owner;
}

export default command({
  summary: "Make a repository",
  scope: "server",
  action: "remote_mutation",
  args: { name: required(word("name, or owner/name")) },
  flags: {
    public: toggle("Anyone can see it"),
    private: toggle("Only members can"),
    description: longText("Description", undefined, { short: "d" }),
    addReadme: toggle("Start with a README"),
    gitignore: names("A .gitignore template", { short: "g" }),
    license: word("A licence, such as MIT"),
    defaultBranch: branchName("The first branch"),
    template: word("Copy this template", { short: "p", label: "owner/name" }),
    homepage: word("Its website", { label: "url" }),
    disableIssues: toggle("Turn off issues"),
    disableWiki: toggle("Turn off the wiki"),
    clone: toggle("Clone it here", { short: "c" }),
  },
  examples: ['repo create acme/app --private --description "The app" --add-readme'],
  async run(input, context): Promise<Outcome> {
    const { api } = context;
    if (input.public === input.private) throw invalid("Give one of --public and --private");
    const [, owner, name] = /^(?:([\w.-]+)\/)?(.*)$/s.exec(input.name) ?? [];
    checkRepoName(name);
    checkNoRepo(context, "a new one's owner/name");
    const seeded = input.addReadme || input.gitignore.length > 0 || input.license !== undefined;
    const template = input.template && parsePlace(input.template, "--template");
    if (template && (seeded || template.server)) {
      throw invalid("--template is owner/name, and takes no README, .gitignore or licence");
    }
    if (input.clone && !seeded && !template) {
      throw invalid(
        "tea cannot clone an empty repository",
        note("Add --add-readme, or drop --clone"),
      );
    }
    if (input.clone) checkVacant(context, name);

    const fields = {
      name,
      description: input.description,
      private: input.private,
      default_branch: input.defaultBranch,
    };
    const [org, license, gitignores] = await Promise.all([
      template ? undefined : orgOf(api, owner),
      // Gitea answers these names in another letter case with an empty 500.
      input.license &&
      licenseKeys(api).then((keys) => pickOne("license", input.license!, keys, String)),
      input.gitignore.length
        ? gitignoreNames(api).then((all) => pickByName("gitignore", input.gitignore, all, String))
        : undefined,
    ]);
    const content = template
      ? {
        template: api.repo(template.owner, template.name),
        owner: owner ?? (await getMe(api)).login,
      }
      : { org, auto_init: seeded || undefined, license, gitignores: gitignores?.join(",") };
    // Gitea takes these only in an edit.
    const settings = {
      website: input.homepage,
      has_issues: input.disableIssues ? false : undefined,
      has_wiki: input.disableWiki ? false : undefined,
    };
    const hasSettings = Object.values(settings).some((value) => value !== undefined);
    const standIn = input.clone || hasSettings ? cloneStandIn(api, owner, name) : undefined;
    return plan([{ ...createRepo(api, input.name, fields, content), standIn }], async ([reply]) => {
      const made = await completeRepo(api, reply);
      const answer = (dir?: string): Answer => ({
        block: "repo",
        data: row(repoFields, made, ["full_name", "visibility", "default_branch", "clone_url"], {
          also: { dir },
        }),
      });
      // The reply to a seeded repository may still call it empty.
      const filled = { ...made, empty: false };
      const home = api.repo(made.full_name.split("/")[0], name);
      const edit = hasSettings
        ? { ...editRepo(home, settings, updated(settings)), standIn } as Write
        : undefined;
      return plan(
        [edit],
        () =>
          input.clone ? cloning(context, filled, { folder: name }, () => answer(name)) : answer(),
      );
    }, (error) => {
      if (!hasStatus(error, 409)) throw error;
      throw new AxiError("CONFLICT", `The repository ${input.name} already exists`);
    });
  },
});
