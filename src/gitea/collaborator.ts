import {
  at,
  confirmedByStatus,
  hint,
  ifVisible,
  type Page,
  type Repo,
  type Write,
} from "../core/mod.ts";
import { codeAccess, type OrgTeam } from "./org.ts";
import { removal } from "./removal.ts";
import { mayBeOrgOwned } from "./repo.ts";
import { isInTeam, type User } from "./user.ts";

const CHECK = hint(["repo", "collaborator", "list"], "to check");

export function listCollaborators(repo: Repo, limit: number): Promise<Page<User>> {
  return repo.list(at`collaborators`, { limit });
}

export async function isCollaborator(repo: Repo, login: string): Promise<boolean> {
  return await repo.find(at`collaborators/${login}`) !== undefined;
}

const LEVELS = ["none", "read", "write", "admin", "owner"];

/** The highest access that a team gives to the code, if that is more than `least`. */
async function teamAccess(repo: Repo, login: string, least: string): Promise<string | undefined> {
  const teams = await mayBeOrgOwned(repo) ? await repo.whole<OrgTeam>(at`teams`) : [];
  // The server counts the teams of admins and owners itself.
  const higher = LEVELS.slice(LEVELS.indexOf(least) + 1, LEVELS.indexOf("admin"));
  const given = await Promise.all(
    teams.filter((team) => higher.includes(codeAccess(team))).map(async (team) =>
      await isInTeam(repo.api, team.id, login) && codeAccess(team)
    ),
  );
  return higher.findLast((level) => given.includes(level));
}

/** What a user may do there by any right: none, read, write, admin or owner. Gitea leaves teams out. */
export async function permissionOf(repo: Repo, login: string): Promise<string> {
  const { permission } = await repo.get<{ permission: string }>(
    at`collaborators/${login}/permission`,
  );
  if (["admin", "owner"].includes(permission)) return permission;
  const byTeam = teamAccess(repo, login, permission);
  return await ifVisible(repo.api, "the access that teams give", byTeam) ?? permission;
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
  return removal(repo, at`collaborators/${login}`, `remove the collaborator ${login}`, CHECK);
}
