import { command, hint, type Reading, row } from "../../core/mod.ts";
import { variableFields } from "../../domain/settings/fields.ts";
import { scopeFlags, scopeOf, settingName } from "../../domain/settings/scope.ts";
import type { Variable } from "../../gitea/actions/setting.ts";

export default command({
  summary: "Show a variable",
  scope: "either",
  action: "read",
  args: { name: settingName("variable") },
  flags: scopeFlags,
  fields: variableFields,
  examples: ["variable get REGION", "variable get REGION -q .value"],
  async run({ name, org }, context): Promise<Reading> {
    const { client, endpoint, flags, place } = scopeOf("variable", org, context);
    const variable = await client.get<Variable>(endpoint(name), {
      missing: `Variable ${name} not found ${place}`,
      help: [hint(["variable", "list", ...flags], "for the names")],
    });
    const data = row(variableFields, variable, ["name", "value", "description"]);
    return { block: "variable", data };
  },
});
