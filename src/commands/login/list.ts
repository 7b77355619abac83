import { command, limit, note, row } from "../../core/mod.ts";
import { loginFields } from "../../domain/accounts/login_fields.ts";

export default command({
  summary: "List tea's logins",
  scope: "none",
  action: "read",
  flags: { limit: limit(100) },
  fields: loginFields,
  examples: ["login list"],
  run: ({ limit }, { logins }) => ({
    block: "logins",
    rows: logins.slice(0, limit).map((login) =>
      row(loginFields, login, ["name", "url", "user", "default"])
    ),
    total: logins.length,
    hints: [!logins.length && note("Add one: tea logins add --url <url> --token <token>")],
  }),
});
