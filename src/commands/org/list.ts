import { command, limit, type Reading, row } from "../../core/mod.ts";
import { orgFields } from "../../domain/accounts/org_fields.ts";
import { listMyOrgs } from "../../gitea/org.ts";

export default command({
  summary: "List your organisations",
  scope: "server",
  action: "read",
  flags: { limit: limit() },
  fields: orgFields,
  examples: ["org list"],
  async run({ limit }, { api }): Promise<Reading> {
    const { items, total } = await listMyOrgs(api, limit);
    return {
      block: "orgs",
      rows: items.map((org) => row(orgFields, org, ["name", "visibility"])),
      total,
    };
  },
});
