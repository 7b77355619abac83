import { at, ifVisible, type Repo } from "../../core/mod.ts";
import type { OrgTeam } from "../org.ts";
import { getRepo, mayBeOrgOwned } from "../repo.ts";
import { isInTeam, myName } from "../user.ts";
import type { ItemRef } from "./item.ts";

async function isInWritingTeam(repo: Repo, unit: string): Promise<boolean> {
  const teams = await mayBeOrgOwned(repo) ? await repo.whole<OrgTeam>(at`teams`) : [];
  const joined = teams.filter(({ units_map }) => units_map?.[unit] === "write")
    .map(async ({ id }) => isInTeam(repo.api, id, await myName(repo.api)));
  return (await Promise.all(joined)).includes(true);
}

/** Whether the caller may label and assign. `push` is about the code, and a team may give more. */
export async function mayTriage(repo: Repo, noun: ItemRef["noun"]): Promise<boolean> {
  if ((await getRepo(repo)).permissions.push) return true;
  const byTeam = isInWritingTeam(repo, noun === "pr" ? "repo.pulls" : "repo.issues");
  return await ifVisible(repo.api, "the access that teams give", byTeam) ?? false;
}
