import { command, invalid, type Outcome } from "../../core/mod.ts";
import { assignAll, assignmentFlags, assignmentsOf } from "../../domain/settings/env_file.ts";
import { optionalName, scopeOf } from "../../domain/settings/scope.ts";
import { setSecret } from "../../domain/settings/secret.ts";

const LARGEST = 65_536;

export default command({
  summary: "Create or replace a secret",
  scope: "either",
  action: "remote_mutation",
  args: { name: optionalName("secret") },
  flags: assignmentFlags,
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
    return await assignAll(context, scopeOf("secret", org, context), all, description, setSecret);
  },
});
