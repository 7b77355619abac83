import {
  AxiError,
  command,
  fromHome,
  hasStatus,
  note,
  type Reading,
  releaseName,
  type TeaFeature,
} from "../../core/mod.ts";
import {
  CAPABILITIES,
  type Capability,
  type CapabilityEntry,
  supports,
} from "../../gitea/capabilities.ts";
import { missingScopes } from "../../gitea/token.ts";
import { getMe } from "../../gitea/user.ts";

/** What a verb or a flag needs, and no workaround gives. */
const OF_SERVER: readonly Capability[] = [
  "lockIssue",
  "resolveThreads",
  "jobLogs",
  "artifacts",
  "rerun",
  "cancelRun",
  "runAttempts",
  "deleteRun",
  "switchWorkflow",
];

const OF_TEA: readonly [TeaFeature, string][] = [
  ["data", "post inline review comments, or add an organisation's label to an issue"],
  ["git", "check out a PR in a shallow clone, or beside uncommitted changes"],
];

export default command({
  summary: "Check the login, and what its tea, server and token cannot do; exit 1 if unusable",
  scope: "server",
  takes: { full: false, page: false },
  action: "read",
  examples: ["auth status"],
  async run(_, { api, host, configPath }): Promise<Reading> {
    const { login, tea } = api;
    const scoping = missingScopes(api);
    const [me, server, missing, teaVersion, teaHas] = await Promise.all([
      getMe(api).catch(async (thrown) => {
        const all = hasStatus(thrown, 403) ? await scoping : [];
        if (all.length < 2) throw thrown;
        const message = `The token of login ${login.name} lacks the scopes ${all.join(", ")}`;
        throw new AxiError("FORBIDDEN", message, thrown.help);
      }),
      api.version(),
      scoping,
      tea.version(),
      Promise.all(OF_TEA.map(([feature]) => tea.has(feature))),
    ]);
    const ofTea = OF_TEA.filter((_, at) => !teaHas[at])
      .map(([, what]) => ({ what, needs: `tea ${tea.fullFrom}` }));
    const ofServer = OF_SERVER.filter((one) => supports(server, one) === false).map((one) => {
      const { to, [server.kind]: since }: CapabilityEntry = CAPABILITIES[one];
      return { what: to, needs: since ? releaseName(server.kind, since) : "the web page" };
    });
    return {
      block: "auth",
      data: {
        status: "ok",
        login: login.name,
        user: me.login,
        server: login.url,
        server_kind: server.kind,
        server_version: server.text,
        tea_version: teaVersion,
        config: fromHome(host, configPath),
        missing_scopes: missing,
        cannot: [...ofTea, ...ofServer],
      },
      hints: [
        missing.length > 0 &&
        note(`Make a token with those scopes at ${login.url}/user/settings/applications`),
        ofTea.length > 0 && { ...tea.install, fix: false, why: "for a current tea" },
      ],
    };
  },
});
