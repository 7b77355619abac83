import { command, fromHome, type Reading } from "../../core/mod.ts";
import { getMe } from "../../gitea/user.ts";

export default command({
  summary: "Check the login against its server; exit 1 if it is unusable",
  scope: "server",
  takes: { full: false, page: false },
  action: "read",
  examples: ["auth status"],
  async run(_, { api, host, configPath }): Promise<Reading> {
    const [me, server, tea] = await Promise.all([
      getMe(api),
      api.version(),
      api.teaVersion(),
    ]);
    return {
      block: "auth",
      data: {
        status: "ok",
        login: api.login.name,
        user: me.login,
        server: api.login.url,
        server_version: server.text,
        tea_version: tea,
        config: fromHome(host, configPath),
      },
    };
  },
});
