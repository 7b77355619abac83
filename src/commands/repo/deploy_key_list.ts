import { command, limit, listing, type Reading } from "../../core/mod.ts";
import { deployKeyFields } from "../../domain/settings/access_fields.ts";
import { listDeployKeys } from "../../gitea/deploy_key.ts";

export default command({
  summary: "List deploy keys",
  scope: "repo",
  action: "read",
  flags: { limit: limit() },
  fields: deployKeyFields,
  examples: ["repo deploy-key list --fields fingerprint"],
  async run({ limit }, { repo }): Promise<Reading> {
    const page = await listDeployKeys(repo, limit);
    return listing("deploy_keys", deployKeyFields, page, ["id", "title", "read_only", "created"]);
  },
});
