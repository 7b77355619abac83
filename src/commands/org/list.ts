import { command, limit, listing, type Reading } from "../../core/mod.ts";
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
    return listing("orgs", orgFields, await listMyOrgs(api, limit), ["name", "visibility"]);
  },
});
