import { command, firstPage, limit, listing, note } from "../../core/mod.ts";
import { loginFields } from "../../domain/accounts/login_fields.ts";

export default command({
  summary: "List tea's logins",
  scope: "none",
  action: "read",
  flags: { limit: limit(100) },
  fields: loginFields,
  examples: ["login list"],
  run: ({ limit }, { logins }) => ({
    ...listing("logins", loginFields, firstPage(logins, limit), ["name", "url", "user", "default"]),
    hints: [!logins.length && note("Add one: tea logins add --url <url> --token <token>")],
  }),
});
