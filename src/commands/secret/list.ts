import { command, limit } from "../../core/mod.ts";
import { secretFields } from "../../domain/settings/fields.ts";
import { listSettings, scopeFlags, scopeOf } from "../../domain/settings/scope.ts";

const COLUMNS = ["name", "description", "created"];

export default command({
  summary: "List secrets' names",
  scope: "either",
  action: "read",
  flags: { ...scopeFlags, limit: limit(100) },
  fields: secretFields,
  examples: ["secret list", "secret list --org acme"],
  run: ({ org, limit }, context) =>
    listSettings(scopeOf("secret", org, context), secretFields, COLUMNS, limit),
});
