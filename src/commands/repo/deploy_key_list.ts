import { command, limit, type Reading, row } from "../../core/mod.ts";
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
    const { items, total } = await listDeployKeys(repo, limit);
    const rows = items.map((key) =>
      row(deployKeyFields, key, ["id", "title", "read_only", "created"])
    );
    return { block: "deploy_keys", rows, total };
  },
});
