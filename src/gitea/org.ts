import { type Api, at, hint, type Page, quoted } from "../core/mod.ts";
import type { User } from "./user.ts";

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

/** Only a member may read them. */
export async function orgTeams(api: Api, name: string): Promise<OrgTeam[]> {
  return (await api.list<OrgTeam>(at`orgs/${name}/teams`)).items;
}

/** For one who is no member, only those who made their membership public. */
export async function orgMembers(api: Api, name: string, limit: number): Promise<Page<User>> {
  return await api.list(at`orgs/${name}/members`, { limit });
}

/** What a team may do with code. Its own `permission` says that only for admins and owners. */
export function codeAccess({ permission, units_map }: OrgTeam): string {
  return ["admin", "owner"].includes(permission) ? permission : units_map?.["repo.code"] ?? "none";
}
