import { command } from "../../core/mod.ts";
import { deleteSetting, scopeFlags, scopeOf, settingName } from "../../domain/settings/scope.ts";

export default command({
  summary: "Delete a secret",
  scope: "either",
  action: "destructive",
  args: { name: settingName("secret") },
  flags: scopeFlags,
  examples: ["secret delete OLD_TOKEN"],
  run: ({ name, org }, context) => deleteSetting(scopeOf("secret", org, context), name),
});
