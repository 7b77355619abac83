import { command, pickOne, type Reading, row, word } from "../../core/mod.ts";
import { loginFields } from "../../domain/accounts/login_fields.ts";

export default command({
  summary: "Show a login; by default the one that this folder uses",
  scope: "server",
  takes: { timeout: false, full: false, page: false },
  action: "read",
  args: { name: word("The login's name") },
  fields: loginFields,
  examples: ["login view", "login view work"],
  run({ name }, context): Reading {
    const login = name
      ? pickOne("login", name, context.logins, (one) => one.name)
      : context.api.login;
    const data = row(loginFields, login, ["name", "url", "user", "default", "ssh_host"]);
    return { block: "login", data };
  },
});
