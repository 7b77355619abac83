import { command } from "../../core/mod.ts";
import {
  deleteSetting,
  scopeFlags,
  scopeToWrite,
  settingName,
} from "../../domain/settings/scope.ts";

export default command({
  summary: "Delete a variable",
  scope: "either",
  action: "destructive",
  args: { name: settingName("variable") },
  flags: scopeFlags,
  examples: ["variable delete REGION"],
  run: ({ name, org }, context) => deleteSetting(scopeToWrite("variable", org, context), name),
});
