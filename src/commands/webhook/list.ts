import { command, limit, listing, type Reading } from "../../core/mod.ts";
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
    const page = await listWebhooks(repo, limit);
    return listing("webhooks", webhookFields, page, ["id", "url", "events", "active"]);
  },
});
