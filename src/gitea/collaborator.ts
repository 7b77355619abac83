import { at, confirmedByStatus, hint, type Page, type Repo, type Write } from "../core/mod.ts";
import type { User } from "./user.ts";

const CHECK = hint(["repo", "collaborator", "list"], "to check");

export function listCollaborators(repo: Repo, limit: number): Promise<Page<User>> {
  return repo.list(at`collaborators`, { limit });
}

export async function isCollaborator(repo: Repo, login: string): Promise<boolean> {
  return await repo.find(at`collaborators/${login}`) !== undefined;
}

/** What a user may do there by any right, a team's too: none, read, write, admin or owner. */
export async function permissionOf(repo: Repo, login: string): Promise<string> {
  return (await repo.get<{ permission: string }>(at`collaborators/${login}/permission`)).permission;
}

export function putCollaborator(repo: Repo, login: string, permission: string): Write {
  return repo.write("PUT", at`collaborators/${login}`, { permission }, {
    what: `give ${login} ${permission} access`,
    check: CHECK,
    expects: confirmedByStatus,
  });
}

/** Gitea answers 204 for one who was no collaborator, too. */
export function removeCollaborator(repo: Repo, login: string): Write {
  return repo.write("DELETE", at`collaborators/${login}`, undefined, {
    what: `remove the collaborator ${login}`,
    check: CHECK,
    expects: confirmedByStatus,
  });
}
