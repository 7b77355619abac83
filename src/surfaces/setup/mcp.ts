import { command, isRecord, PROGRAM } from "../../core/mod.ts";
import { readOnlyFlag } from "../mcp/mcp.ts";
import { advice, type Agent, agentFlag, dig, type Recipe } from "./agents.ts";

/** A waiting verb has ten minutes, and Codex would give a tool one. */
const WAIT_SECONDS = 660;

/** What tea needs to find its config, its keyring and a server behind a proxy. */
const PASSED_ON = [
  "XDG_CONFIG_HOME",
  "TEA_AXI_READ_ONLY",
  "DBUS_SESSION_BUS_ADDRESS",
  "SSL_CERT_FILE",
  ...["HTTPS_PROXY", "HTTP_PROXY", "NO_PROXY"].flatMap((name) => [name, name.toLowerCase()]),
];

const STARTS_SERVER = /tea-axi(\.exe)?",("args":\[)?"mcp"/;

const READ_ONLY = /["']--read-only["']|TEA_AXI_READ_ONLY"?\s*[:=]\s*["'](1|true|yes|on)["']/i;

/** A table's header, other than that of a server's variables. */
const TOML_TABLE = /^\s*\[(?!.*\.env\s*\])/m;

/** JSON without its comments, and without the commas before a closing bracket. */
function withoutComments(text: string): string {
  const keep = (_: string, string = ""): string => string;
  return text.replace(/("(?:[^"\\]|\\.)*")|\/\/.*|\/\*[^]*?\*\//g, keep)
    .replace(/("(?:[^"\\]|\\.)*")|,(?=\s*[\]}])/g, keep);
}

/** Each object with a `command`, at any depth. */
function entriesIn(json: unknown): Record<string, unknown>[] {
  return !isRecord(json) ? [] : json.command ? [json] : Object.values(json).flatMap(entriesIn);
}

function recipes(readOnly: boolean, scope: readonly string[]): Record<Agent, Recipe> {
  const args = ["mcp", ...scope];
  const env = readOnly ? { TEA_AXI_READ_ONLY: "1" } : undefined;
  // A server that can write, or that acts as someone else, is not the one that is asked for.
  const fits = (text: string): boolean => {
    const words = text.split(/["']|(?<=["']--[a-z-]+)=/);
    return (!readOnly || READ_ONLY.test(text)) && scope.every((word) => words.includes(word));
  };
  const hasServer = (servers: unknown): boolean =>
    entriesIn(servers).some(({ command, args, env, environment }) => {
      const text = JSON.stringify({ command, args, env, environment });
      return STARTS_SERVER.test(text) && fits(text);
    });
  return {
    claude: {
      files: ({ home, project }) => [`${home}/.claude.json`, `${project}/.mcp.json`],
      snippet: JSON.stringify({
        mcpServers: { [PROGRAM]: { type: "stdio", command: PROGRAM, args, env } },
      }),
      isIn: (text, { project }) =>
        hasServer(dig(text, "mcpServers")) ||
        hasServer(dig(text, "projects", project, "mcpServers")),
    },
    codex: {
      files: ({ home, project }) => [home, project].map((base) => `${base}/.codex/config.toml`),
      snippet: [
        `[mcp_servers.${PROGRAM}]`,
        `command = "${PROGRAM}"`,
        `args = ${JSON.stringify(args)}`,
        `tool_timeout_sec = ${WAIT_SECONDS}`,
        // Codex hands a server only the variables that are named.
        `env_vars = ${JSON.stringify(PASSED_ON)}`,
        ...readOnly ? [`env = { TEA_AXI_READ_ONLY = "1" }`] : [],
      ].join("\n"),
      isIn: (text) =>
        text.replace(/^\s*#.*/gm, "").split(TOML_TABLE).some((table) =>
          /^\s*command\s*=\s*["'][^"']*\btea-axi(\.exe)?["']/m.test(table) && fits(table)
        ),
    },
    opencode: {
      files: ({ config, project }) =>
        ["json", "jsonc"].flatMap((type) => [
          `${config}/opencode/opencode.${type}`,
          `${project}/opencode.${type}`,
        ]),
      snippet: JSON.stringify({
        mcp: { [PROGRAM]: { type: "local", command: [PROGRAM, ...args], environment: env } },
      }),
      isIn: (text) => hasServer(dig(withoutComments(text))),
    },
  };
}

export default command({
  summary: "Print the settings that start the MCP server",
  scope: "either",
  takes: { dryRun: true, full: false, page: false },
  action: "read",
  flags: {
    agent: agentFlag(),
    readOnly: readOnlyFlag,
  },
  examples: ["setup mcp --agent codex", "setup mcp --agent claude --read-only -q .snippet"],
  run({ agent, readOnly }, context) {
    const { repo, login, hostname, remote, timeout, dryRun } = context.program.options;
    const server = repo?.server?.href.replace(/\/?$/, "/") ?? "";
    const scope = [
      ...repo ? ["--repo", `${server}${repo.owner}/${repo.name}`] : [],
      ...Object.entries({ login, hostname, remote, timeout })
        .flatMap(([key, value]) => value === undefined ? [] : [`--${key}`, `${value}`]),
      ...dryRun ? ["--dry-run"] : [],
    ];
    const flags = [...readOnly ? ["--read-only"] : [], ...scope];
    return advice("mcp", recipes(readOnly, scope), agent, context, flags);
  },
});
