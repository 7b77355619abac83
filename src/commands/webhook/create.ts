import {
  AxiError,
  command,
  fileText,
  hint,
  invalid,
  names,
  type Outcome,
  pickByName,
  plan,
  required,
  row,
  toggle,
  webUrl,
  word,
} from "../../core/mod.ts";
import { webhookFields } from "../../domain/settings/access_fields.ts";
import {
  createWebhook,
  demandEvents,
  type Webhook,
  WEBHOOK_EVENTS,
  webhookTo,
} from "../../gitea/webhook.ts";

function taken({ id }: Webhook): AxiError {
  return new AxiError("CONFLICT", `The webhook ${id} already posts to that URL`, [
    hint(["webhook", "delete", id], "first, to replace it"),
  ]);
}

export default command({
  summary: "Create a webhook that posts JSON",
  scope: "repo",
  action: "remote_mutation",
  args: { url: required(word("Where to post", { label: "url" })) },
  flags: {
    event: names("Such as issues or pull_request; by default push", {
      short: "e",
      aliases: ["events"],
    }),
    secretFile: fileText("The secret that signs each delivery"),
    inactive: toggle("Deliver nothing yet"),
  },
  examples: ["webhook create https://ci.example.com/hook --event push,pull_request"],
  async run({ url, event, secretFile, inactive }, { repo }): Promise<Outcome> {
    if (/\s/.test(url) || !webUrl(url)) {
      throw invalid("<url> must start with https:// or http://, and have no spaces");
    }
    const events = event.length ? pickByName("event", event, WEBHOOK_EVENTS, String) : ["push"];
    const secret = secretFile?.replace(/\r?\n$/, "");
    if (secret === "") throw invalid("The secret is empty");
    const [twin] = await Promise.all([webhookTo(repo, url), demandEvents(repo, events)]);
    if (twin) throw taken(twin);
    return plan(
      [createWebhook(repo, { url, events, active: !inactive, secret })],
      ([made], twinned) => {
        if (twinned) throw taken(made);
        return { block: "webhook", data: row(webhookFields, made, ["id", "events", "active"]) };
      },
    );
  },
});
