import {
  AxiError,
  confirmedByStatus,
  hint,
  type Outcome,
  plan,
  type Reply,
} from "../../core/mod.ts";
import type { Secret } from "../../gitea/actions/setting.ts";
import { secretOnOldTea } from "../../gitea/compat/old_tea.ts";
import type { Assignment } from "./env_file.ts";
import type { Scope } from "./scope.ts";

/** A refusal of the body may quote the body, so the server's words are left out. */
function withoutEcho(error: AxiError, name: string): AxiError {
  const { status = 0, said = "" } = error.failure ?? {};
  if (!said || !error.message.includes(said) || /^user should be|^Must be an org/.test(said)) {
    return error;
  }
  const message = `Could not set the secret ${name}: the server answered HTTP ${status}`;
  return new AxiError(error.code, message, error.help);
}

/** Creates or replaces a secret. */
export async function setSecret(
  { client, endpoint, flags, missing }: Scope,
  { name, value }: Assignment,
  description?: string,
): Promise<Outcome> {
  // Gitea clears a description that is not sent again.
  const keep = (secret: Secret): boolean => secret.name === name;
  description ??= (await client.list(endpoint(), { keep, limit: 1, missing })).items[0]
    ?.description;
  const fields = { data: value, description: description || undefined };
  const set = client.write<Reply>("PUT", endpoint(name), fields, {
    what: `set the secret ${name}`,
    check: hint(["secret", "list", ...flags], "to see if it exists; setting it again is safe"),
    secrets: ["data"],
    onOldTea: secretOnOldTea(description),
    expects: confirmedByStatus,
    raw: true,
    missing,
  });
  return plan([set], ([{ status }]) => ({
    block: "secret",
    data: { name, status: status === 201 ? "created" : "updated" },
    warnings: /^.+\r?\n$/.test(value)
      ? ["The value's final newline was kept; piping the value in drops it"]
      : [],
  }), (error) => {
    throw withoutEcho(error, name);
  });
}
