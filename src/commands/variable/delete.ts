import { command } from "../../core/mod.ts";
import { deleteSetting, scopeFlags, scopeOf, settingName } from "../../domain/settings/scope.ts";

export default command({
  summary: "Delete a variable",
  scope: "either",
  action: "destructive",
  args: { name: settingName("variable") },
  flags: scopeFlags,
  examples: ["variable delete REGION"],
  run: ({ name, org }, context) => deleteSetting(scopeOf("variable", org, context), name),
});
