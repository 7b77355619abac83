import {
  type Api,
  at,
  AxiError,
  type Body,
  confirmedByStatus,
  created,
  differences,
  type Expectation,
  hint,
  note,
  type Page,
  quoted,
  type Repo,
  type RequestWrite,
  type Write,
  type WriteOptions,
} from "../core/mod.ts";
import { removal } from "./removal.ts";
import { clientOf, getRepo, type Repository } from "./repo.ts";

// Making, forking and configuring repositories.

/** The templates that a new repository can start from. */
export async function licenseKeys(api: Api): Promise<string[]> {
  return (await api.whole<{ key: string }>(at`licenses`)).map(({ key }) => key);
}

export function gitignoreNames(api: Api): Promise<string[]> {
  return api.whole(at`gitignore/templates`);
}

/** An owner's repositories, or all that the caller works in, in no useful order. */
export function listRepos(
  api: Api,
  owner: string | undefined,
  limit: number,
): Promise<Page<Repository>> {
  return api.list(owner === undefined ? at`user/repos` : at`users/${owner}/repos`, { limit });
}

type NewRepo =
  & Pick<Repository, "name" | "private">
  & Partial<Pick<Repository, "description" | "default_branch">>;

/** What a new repository holds: a template's files, or else a README, a licence and a .gitignore. */
export type RepoContent =
  | { template: Repo; owner: string }
  | { org: string | undefined; auto_init?: true; license?: string; gitignores?: string };

/** A new repository in full. The reply to a copy of a template has no default branch yet. */
export async function completeRepo(api: Api, reply: Repository): Promise<Repository> {
  return reply.default_branch ? reply : await getRepo(clientOf(api, reply));
}

/** Makes a repository. `label` is its name as the caller gave it. */
export function createRepo(
  api: Api,
  label: string,
  fields: NewRepo,
  content: RepoContent,
): RequestWrite<Repository> {
  const options: WriteOptions<Repository> = {
    what: `create ${label}`,
    missing: `${quoted(label.split("/")[0])} is neither you nor an organisation`,
    check: hint(["search", "repos", fields.name], "to check"),
    expects: created(async (reply) => {
      const unmet = differences(await completeRepo(api, reply), fields);
      if (!unmet.includes("private")) return unmet;
      const message = `Created ${reply.full_name}, but not with the given ${unmet.join(", ")}`;
      const cause = note("The server may force new repositories to be private");
      throw new AxiError("FORBIDDEN", message, [cause]);
    }),
  };
  if ("template" in content) {
    const body = { ...fields, owner: content.owner, git_content: true };
    return content.template.write("POST", at`generate`, body, options);
  }
  const { org, ...files } = content;
  const endpoint = org ? at`orgs/${org}/repos` : at`user/repos`;
  return api.write("POST", endpoint, { ...fields, ...files }, options);
}

export function forkRepo(
  repo: Repo,
  org: string | undefined,
  name: string | undefined,
): RequestWrite<Repository> {
  return repo.write("POST", at`forks`, { organization: org, name }, {
    what: `fork ${repo.fullName}`,
    check: hint(["repo", "list", ...org ? [org] : [], "--fork"], "to check"),
    expects: created({ name, fork: true }),
  });
}

const CHECK = hint(["repo", "view", "--json"], "to check");

export function editRepo(
  repo: Repo,
  body: Body,
  expects: Expectation<Repository>,
): Write<Repository> {
  return repo.write("PATCH", at``, body, { what: "edit the settings", check: CHECK, expects });
}

export function changeTopic(repo: Repo, method: "PUT" | "DELETE", topic: string): Write {
  return repo.write(method, at`topics/${topic}`, undefined, {
    what: `${method === "PUT" ? "add" : "remove"} the topic ${topic}`,
    check: CHECK,
    expects: confirmedByStatus,
  });
}

export function deleteRepo(repo: Repo): Write {
  const check = hint(["repo", "view", repo.fullName], "to check");
  return removal(repo, at``, `delete ${repo.fullName}`, check);
}
