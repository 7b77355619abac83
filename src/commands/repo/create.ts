import {
  type Api,
  at,
  AxiError,
  checkNoRepo,
  command,
  confirmedByStatus,
  findByName,
  hasStatus,
  hint,
  invalid,
  longText,
  names,
  note,
  type Outcome,
  parsePlace,
  pickByName,
  plan,
  quoted,
  required,
  row,
  sameName,
  toggle,
  unknownName,
  word,
  type Write,
} from "../../core/mod.ts";
import { checkRepoName, checkVacant, cloning } from "../../domain/repos/cloning.ts";
import { repoFields } from "../../domain/repos/fields.ts";
import { getRepo, type Repository } from "../../gitea/repo.ts";
import { getMe } from "../../gitea/user.ts";

/** The organisation that is to own it, or undefined for the caller. */
async function orgOf(api: Api, owner: string | undefined): Promise<string | undefined> {
  if (owner === undefined || !sameName(owner, api.login.user ?? owner)) return owner;
  return sameName(owner, (await getMe(api)).login) ? undefined : owner;
}

// Gitea answers a template's name in another letter case with an empty 500.

async function licenseOf(api: Api, given: string | undefined): Promise<string | undefined> {
  if (given === undefined) return undefined;
  const keys = (await api.whole<{ key: string }>(at`licenses`)).map(({ key }) => key);
  const key = findByName(given, keys, String);
  if (key === undefined) throw unknownName("license", given, keys);
  return key;
}

async function gitignoresOf(api: Api, given: readonly string[]): Promise<string | undefined> {
  if (!given.length) return undefined;
  return pickByName("gitignore", given, await api.whole(at`gitignore/templates`), String).join(",");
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
    defaultBranch: word("The first branch"),
    template: word("Copy this template", { short: "p", label: "owner/name" }),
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

    const common = {
      name,
      description: input.description,
      private: input.private,
      default_branch: input.defaultBranch,
    };
    const options = {
      what: `create ${input.name}`,
      check: hint(["search", "repos", name], "to check"),
      expects: confirmedByStatus,
    };
    let write: Write<Repository>;
    if (template) {
      const body = { ...common, owner: owner ?? (await getMe(api)).login, git_content: true };
      write = api.repo(template.owner, template.name).write("POST", at`generate`, body, options);
    } else {
      const [org, license, gitignores] = await Promise.all([
        orgOf(api, owner),
        licenseOf(api, input.license),
        gitignoresOf(api, input.gitignore),
      ]);
      const body = { ...common, auto_init: seeded || undefined, license, gitignores };
      write = api.write("POST", org ? at`orgs/${org}/repos` : at`user/repos`, body, {
        ...options,
        missing: `${quoted(org ?? "")} is neither you nor an organisation`,
      });
    }
    return plan([write], async ([reply]) => {
      // The reply to a copy of a template has no default branch yet.
      const made = reply.default_branch
        ? reply
        : await getRepo(api.repo(reply.owner.login, reply.name));
      const left = Object.entries(common)
        .filter(([key, value]) => value !== undefined && value !== made[key as keyof Repository]);
      if (left.length) {
        const message = `Created ${made.full_name}, but not with the given ${
          left.map(([key]) => key).join(", ")
        }`;
        throw new AxiError("FORBIDDEN", message, [
          note("The server may force new repositories to be private"),
        ]);
      }
      const answer = (dir?: string): Outcome => ({
        block: "repo",
        data: row(repoFields, made, ["full_name", "visibility", "default_branch", "clone_url"], {
          also: { dir },
        }),
      });
      // The reply to a seeded repository may still call it empty.
      const filled = { ...made, empty: false };
      return input.clone
        ? cloning(context, filled, { folder: name }, () => answer(name))
        : answer();
    }, (error) => {
      if (!hasStatus(error, 409)) throw error;
      throw new AxiError("CONFLICT", `The repository ${input.name} already exists`);
    });
  },
});
