import { command, type Outcome } from "../../core/mod.ts";
import {
  checkDescription,
  checkUnreserved,
  descriptionFlag,
  scopeFlags,
  scopeToWrite,
  settingName,
  valueFlag,
} from "../../domain/settings/scope.ts";
import { setVariable } from "../../domain/settings/variable.ts";

export default command({
  summary: "Create or update a variable",
  scope: "either",
  action: "remote_mutation",
  args: { name: settingName("variable") },
  flags: { ...scopeFlags, description: descriptionFlag, body: valueFlag },
  examples: ["variable set REGION --body eu-west-1"],
  async run({ name, org, body, description }, context): Promise<Outcome> {
    checkUnreserved(name);
    const scope = scopeToWrite("variable", org, context);
    await checkDescription(context.api, description);
    return await setVariable(scope, name, body, description);
  },
});
