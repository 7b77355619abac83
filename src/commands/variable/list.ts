import { command, limit } from "../../core/mod.ts";
import { variableFields } from "../../domain/settings/fields.ts";
import { listSettings, scopeFlags, scopeOf } from "../../domain/settings/scope.ts";

const COLUMNS = ["name", "value", "description"];

export default command({
  summary: "List variables with their values",
  scope: "either",
  action: "read",
  flags: { ...scopeFlags, limit: limit(100) },
  fields: variableFields,
  examples: ["variable list", "variable list --org acme"],
  run: ({ org, limit }, context) =>
    listSettings(scopeOf("variable", org, context), variableFields, COLUMNS, limit),
});
