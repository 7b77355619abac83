import { command, invalid, type Outcome } from "../../core/mod.ts";
import { assignmentsOf, eachAssignment, envFileFlag } from "../../domain/settings/env_file.ts";
import {
  checkDescription,
  descriptionFlag,
  optionalName,
  scopeFlags,
  scopeToWrite,
  valueFlag,
} from "../../domain/settings/scope.ts";
import { setSecret } from "../../domain/settings/secret.ts";

const LARGEST = 65_536;

export default command({
  summary: "Create or replace a secret",
  scope: "either",
  action: "remote_mutation",
  args: { name: optionalName("secret") },
  flags: { ...scopeFlags, description: descriptionFlag, body: valueFlag, envFile: envFileFlag },
  examples: [
    "secret set DEPLOY_KEY --body-file id_ed25519",
    "secret set NPM_TOKEN --org acme",
    "secret set --env-file .env",
  ],
  async run({ org, description, ...input }, context): Promise<Outcome> {
    const all = await assignmentsOf(input, context);
    const large = all.find(({ value }) => new TextEncoder().encode(value).length > LARGEST);
    if (large) {
      throw invalid(`The value of ${large.name} is over the server's limit of ${LARGEST} bytes`);
    }
    const scope = scopeToWrite("secret", org, context);
    await checkDescription(context.api, description);
    return eachAssignment(
      "secrets",
      all,
      ({ name, value }) => setSecret(scope, name, value, description),
    );
  },
});
