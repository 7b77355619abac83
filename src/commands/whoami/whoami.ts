import { command, type Reading, row } from "../../core/mod.ts";
import { userFields } from "../../domain/accounts/user_fields.ts";
import { getMe } from "../../gitea/user.ts";

export default command({
  summary: "Ask the server who the login is",
  scope: "server",
  takes: { full: false, page: false },
  action: "read",
  fields: userFields,
  examples: ["whoami", "whoami -q .login"],
  async run(_, { api }): Promise<Reading> {
    const me = { ...await getMe(api), server: api.login.url };
    return { block: "user", data: row(userFields, me, ["login", "name", "server"]) };
  },
});
