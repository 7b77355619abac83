import { command, integer, plan, required } from "../../core/mod.ts";
import { deleteWebhook } from "../../gitea/webhook.ts";

export default command({
  summary: "Delete a webhook",
  scope: "repo",
  action: "destructive",
  args: { id: required(integer("The webhook's id", { label: "id" })) },
  examples: ["webhook delete 3"],
  run: ({ id }, { repo }) =>
    plan([deleteWebhook(repo, id)], () => ({ block: "webhook", data: { id, status: "deleted" } })),
});
