import { command, limit, type Reading, row } from "../../core/mod.ts";
import { webhookFields } from "../../domain/settings/access_fields.ts";
import { listWebhooks } from "../../gitea/webhook.ts";

export default command({
  summary: "List webhooks",
  scope: "repo",
  action: "read",
  flags: { limit: limit() },
  fields: webhookFields,
  examples: ["webhook list"],
  async run({ limit }, { repo }): Promise<Reading> {
    const { items, total } = await listWebhooks(repo, limit);
    const rows = items.map((hook) => row(webhookFields, hook, ["id", "url", "events", "active"]));
    return { block: "webhooks", rows, total };
  },
});
