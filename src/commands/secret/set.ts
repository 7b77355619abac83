import {
  AxiError,
  command,
  confirmedByStatus,
  hint,
  invalid,
  type Outcome,
  plan,
  type Reply,
} from "../../core/mod.ts";
import {
  checkDescription,
  checkUnreserved,
  descriptionFlag,
  scopeFlags,
  scopeToWrite,
  settingName,
  valueFlag,
} from "../../domain/settings/scope.ts";
import type { Secret } from "../../gitea/actions/setting.ts";
import { secretOnOldTea } from "../../gitea/compat/old_tea.ts";

const LARGEST = 65_536;

/** A refusal of the body may quote the body, so the server's words are left out. */
function withoutEcho(error: AxiError, name: string): AxiError {
  const { status = 0, said = "" } = error.failure ?? {};
  if (!said || !error.message.includes(said) || /^user should be|^Must be an org/.test(said)) {
    return error;
  }
  const message = `Could not set the secret ${name}: the server answered HTTP ${status}`;
  return new AxiError(error.code, message, error.help);
}

export default command({
  summary: "Create or replace a secret",
  scope: "either",
  action: "remote_mutation",
  args: { name: settingName("secret") },
  flags: { ...scopeFlags, description: descriptionFlag, body: valueFlag },
  examples: ["secret set DEPLOY_KEY --body-file id_ed25519", "secret set NPM_TOKEN --org acme"],
  async run({ name, org, body, description }, context): Promise<Outcome> {
    checkUnreserved(name);
    if (new TextEncoder().encode(body).length > LARGEST) {
      throw invalid(`The value is over Gitea's limit of ${LARGEST} bytes`);
    }
    const { client, endpoint, flags, missing } = scopeToWrite("secret", org, context);
    await checkDescription(context.api, description);
    // Gitea clears a description that is not sent again.
    const keep = (secret: Secret): boolean => secret.name === name;
    description ??= (await client.list(endpoint(), { keep, limit: 1, missing })).items[0]
      ?.description;
    const fields = { data: body, description: description || undefined };
    const set = client.write<Reply>("PUT", endpoint(name), fields, {
      what: `set the secret ${name}`,
      check: hint(["secret", "list", ...flags], "to see if it exists; setting it again is safe"),
      secret: "data",
      onOldTea: secretOnOldTea(description),
      expects: confirmedByStatus,
      raw: true,
      missing,
    });
    return plan([set], ([{ status }]) => ({
      block: "secret",
      data: { name, status: status === 201 ? "created" : "updated" },
      warnings: /^.+\r?\n$/.test(body)
        ? ["The value's final newline was kept; piping the value in drops it"]
        : [],
    }), (error) => {
      throw withoutEcho(error, name);
    });
  },
});
