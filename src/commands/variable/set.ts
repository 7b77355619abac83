import { command, type Outcome } from "../../core/mod.ts";
import { assignmentsOf, eachAssignment, envFileFlag } from "../../domain/settings/env_file.ts";
import {
  checkDescription,
  descriptionFlag,
  optionalName,
  scopeFlags,
  scopeToWrite,
  valueFlag,
} from "../../domain/settings/scope.ts";
import { setVariable } from "../../domain/settings/variable.ts";

export default command({
  summary: "Create or update a variable",
  scope: "either",
  action: "remote_mutation",
  args: { name: optionalName("variable") },
  flags: { ...scopeFlags, description: descriptionFlag, body: valueFlag, envFile: envFileFlag },
  examples: ["variable set REGION --body eu-west-1", "variable set --env-file .env"],
  async run({ org, description, ...input }, context): Promise<Outcome> {
    const all = await assignmentsOf(input, context);
    const scope = scopeToWrite("variable", org, context);
    await checkDescription(context.api, description);
    return eachAssignment(
      "variables",
      all,
      ({ name, value }) => setVariable(scope, name, value, description),
    );
  },
});
