import {
  command,
  limit,
  orUnseen,
  prefetch,
  type Reading,
  required,
  row,
  Unseen,
  word,
} from "../../core/mod.ts";
import { orgFields } from "../../domain/accounts/org_fields.ts";
import { codeAccess, getOrg, orgMembers, orgTeams } from "../../gitea/org.ts";

const MEMBERS = 100;

export default command({
  summary: "Show an organisation with its teams and members",
  scope: "server",
  action: "read",
  args: { name: required(word("The organisation")) },
  flags: { limit: { ...limit(MEMBERS), help: "Most members" } },
  examples: ["org view acme"],
  async run({ name, limit }, { api }): Promise<Reading> {
    const parts = Promise.all([
      orUnseen(api, "teams, nor private members", orgTeams(api, name)),
      orgMembers(api, name, limit),
    ]);
    prefetch(parts);
    const org = await getOrg(api, name);
    const [teams, { items, total }] = await parts;
    const also = {
      member_count: total,
      members: items.map(({ login }) => login),
      teams: teams instanceof Unseen ? teams : teams.map((team) => ({
        id: team.id,
        name: team.name,
        code: codeAccess(team),
        repos: team.includes_all_repositories ? "all" : "some",
      })),
    };
    return {
      block: "org",
      data: row(orgFields, org, ["name", "full_name", "visibility", "description"], { also }),
      warnings: items.length !== total && limit === MEMBERS
        ? [`These are only the first ${MEMBERS} members: add --full for all`]
        : [],
    };
  },
});
