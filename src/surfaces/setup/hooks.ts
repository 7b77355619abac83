import { command, PROGRAM } from "../../core/mod.ts";
import { advice, type Agent, agentFlag, dig, type Recipe } from "./agents.ts";

/** Claude Code and Codex share this format, and both add the command's stdout to the context. */
const SESSION_START = JSON.stringify({
  hooks: {
    SessionStart: [{ hooks: [{ type: "command", command: `${PROGRAM} hook`, timeout: 5 }] }],
  },
});

/** OpenCode has no command hooks. Version 1 calls a plugin's `server`, and version 2 its `setup`. */
const OPENCODE_PLUGIN = `import { execFile } from "node:child_process";
const seen = new Map();
function dashboard(session, cwd) {
  if (!seen.has(session)) {
    const run = (done) => execFile("tea-axi", ["hook"], { cwd }, (_, out) => done(out));
    seen.set(session, new Promise(run));
  }
  return seen.get(session);
}
export default {
  id: "tea-axi",
  server: async ({ directory }) => ({
    "experimental.chat.system.transform": async ({ sessionID }, { system }) => {
      const text = await dashboard(sessionID, directory);
      if (text) system.push(text);
    },
  }),
  async setup({ session, location }) {
    await session.hook("context", async ({ sessionID, system }) => {
      const text = await dashboard(sessionID, location.directory);
      if (text) system.push({ type: "text", text });
    });
  },
};`;

function startsSession(text: string): boolean {
  const hooks = JSON.stringify(dig(text, "hooks", "SessionStart") ?? "");
  return /\btea-axi(\.exe)?[\\"']* +hook\b/.test(hooks);
}

const recipes: Record<Agent, Recipe> = {
  claude: {
    files: ({ home, project }) => [
      `${home}/.claude/settings.json`,
      `${project}/.claude/settings.json`,
      `${project}/.claude/settings.local.json`,
    ],
    snippet: SESSION_START,
    isIn: startsSession,
  },
  codex: {
    files: ({ home, project }) =>
      ["hooks.json", "config.toml"].flatMap((name) => [
        `${home}/.codex/${name}`,
        `${project}/.codex/${name}`,
      ]),
    snippet: SESSION_START,
    isIn: (text) =>
      startsSession(text) || /^\s*command\s*=.*\btea-axi(\.exe)?[\\"']* +hook\b/m.test(text),
    remark: "Codex runs a new hook once you trust it in /hooks",
  },
  opencode: {
    files: ({ config, project }) => [
      `${config}/opencode/plugins/tea-axi.js`,
      `${project}/.opencode/plugins/tea-axi.js`,
    ],
    snippet: OPENCODE_PLUGIN,
    isIn: (text) => /tea-axi["'],\s*\[["']hook["']/.test(text),
  },
};

export default command({
  summary: "Print a start-up hook that shows the dashboard",
  scope: "none",
  action: "read",
  flags: { agent: agentFlag() },
  examples: ["setup hooks --agent claude", "setup hooks --agent opencode -q .snippet"],
  run: ({ agent }, context) => advice("hooks", recipes, agent, context),
});
