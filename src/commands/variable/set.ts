import { command, type Outcome } from "../../core/mod.ts";
import {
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
  run({ name, org, body, description }, context): Promise<Outcome> {
    checkUnreserved(name);
    return setVariable(scopeToWrite("variable", org, context), name, body, description);
  },
});
