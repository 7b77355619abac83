import {
  type Api,
  at,
  AxiError,
  hasStatus,
  hint,
  type Page,
  quoted,
  unlessForbidden,
} from "../core/mod.ts";
import { isPerson, myName, type User } from "./user.ts";

export interface Organization {
  username: string;
  full_name: string;
  description: string;
  website: string;
  visibility: "public" | "limited" | "private";
}

export interface OrgTeam {
  id: number;
  name: string;
  permission: string;
  includes_all_repositories: boolean;
  /** From Gitea 1.27 on, which lists a private team only to its members and to the owners. */
  visibility?: string;
  /** The permission in each part of a repository, such as `repo.code`. */
  units_map: Record<string, string> | null;
}

export function listMyOrgs(api: Api, limit: number): Promise<Page<Organization>> {
  return api.list(at`user/orgs`, { limit });
}

export function getOrg(api: Api, name: string): Promise<Organization> {
  return api.get(at`orgs/${name}`, {
    missing: `Organisation ${quoted(name)} not found`,
    help: [hint(["org", "list"], "to see yours")],
  });
}

/** Throws where the token cannot tell. One that may read users finds a person in their search. */
export async function isOrg(api: Api, name: string): Promise<boolean> {
  try {
    return Boolean(await api.find(at`orgs/${name}`));
  } catch (thrown) {
    if (!(thrown instanceof AxiError) || !hasStatus(thrown, 403)) throw thrown;
    if (await unlessForbidden(isPerson(api, name), false)) return false;
    const message =
      `Could not tell whether ${name} is a user or an organisation: ${thrown.message}`;
    throw new AxiError("FORBIDDEN", message, thrown.help);
  }
}

/** Only a member may read them. A warning says where some may be hidden. */
export async function orgTeams(api: Api, name: string): Promise<OrgTeam[]> {
  const { items } = await api.list<OrgTeam>(at`orgs/${name}/teams`);
  if (items.some(({ visibility }) => visibility) && !await ownsOrg(api, name)) {
    api.warn("Private teams that you are not in may be missing: only an owner sees all");
  }
  return items;
}

/** The caller's teams, as a mention spells them: `org/team`. */
export async function myTeamNames(api: Api): Promise<string[]> {
  const { items } = await api.list<OrgTeam & { organization: Organization }>(at`user/teams`);
  return items.map(({ organization, name }) => `${organization.username}/${name}`);
}

async function ownsOrg(api: Api, name: string): Promise<boolean> {
  const endpoint = at`users/${await myName(api)}/orgs/${name}/permissions`;
  const rights = await unlessForbidden(api.find<{ is_owner: boolean }>(endpoint), undefined);
  return rights?.is_owner ?? false;
}

/** For one who is no member, only those who made their membership public. */
export async function orgMembers(api: Api, name: string, limit: number): Promise<Page<User>> {
  return await api.list(at`orgs/${name}/members`, { limit });
}

/** What a team may do with code. Its own `permission` says that only for admins and owners. */
export function codeAccess({ permission, units_map }: OrgTeam): string {
  return ["admin", "owner"].includes(permission) ? permission : units_map?.["repo.code"] ?? "none";
}
