import assert from "node:assert/strict";
import { load } from "js-yaml";
import { ROOT } from "../../scripts/lib/shell.ts";
import { exe } from "../support/executable.ts";
import { faked } from "../support/fake.ts";
import { newProject } from "../support/project.ts";
import { scratch } from "../support/server.ts";
import { tokens } from "./support.ts";

const AGENTS = ["claude", "codex", "opencode"];
const KEY = "sk-private-key";

const advice = async (verb, agent, options = {}) =>
  (await faked(["setup", verb, "--agent", agent, "--json"], {}, options)).ok().data;

for (const verb of ["hooks", "mcp"]) {
  Deno.test(`setup ${verb} finds its own snippet where it said to put it`, async () => {
    for (const agent of AGENTS) {
      const { file, installed, snippet } = await advice(verb, agent);
      assert.equal(installed, false);
      const files = {
        [file.replace("~", "/home/me")]: `\ufeff${snippet.replaceAll("\n", "\r\n")}`,
      };
      assert.equal((await advice(verb, agent, { files })).installed, true, agent);
      const { stdout } = await faked(["setup", verb, "--agent", agent], {}, { files });
      assert.match(stdout, /installed: already/);
      assert.doesNotMatch(stdout, /^help/m);
    }
  });

  Deno.test(`setup ${verb} has a row for each host, and a hint that prints the bare snippet`, async () => {
    const { data } = (await faked(["setup", verb])).ok();
    assert.deepEqual(data[verb].map(({ agent }) => agent), AGENTS);
    const { help } = await faked(["setup", verb, "--agent", "claude"]);
    const bare = await faked(/`tea-axi (.*)`/.exec(help[1])[1]);
    assert.equal(bare.stdout, `${data[verb][0].snippet}\n`);
  });
}

Deno.test("a hook or a server that was written by hand is found, and nothing beside it is shown", async () => {
  const hook = (command, event = "SessionStart") =>
    JSON.stringify({ env: { KEY }, hooks: { [event]: [{ hooks: [{ command }] }] } }, null, 2);
  const server = { gitea: { env: { KEY }, args: ["mcp", "-l", "work"], command: "/opt/tea-axi" } };
  const cases = [
    ["hooks", "claude", "r/.claude/settings.local.json", hook('"/opt/my bin/tea-axi" hook'), true],
    ["hooks", "claude", ".claude/settings.json", hook("tea-axi hook", "Stop"), false],
    ["hooks", "claude", ".claude/settings.json", hook("gh-axi"), false],
    ["hooks", "claude", ".claude/settings.json", `{"key": "${KEY}", broken`, false],
    ["hooks", "codex", ".codex/config.toml", `k = "${KEY}"\ncommand = "tea-axi hook"`, true],
    ["hooks", "codex", ".codex/config.toml", `k = "${KEY}"\n# command = "tea-axi hook"`, false],
    ["mcp", "claude", "r/.mcp.json", JSON.stringify({ mcpServers: server }), true],
    [
      "mcp",
      "claude",
      ".claude.json",
      JSON.stringify({ projects: { "/home/me/r": { mcpServers: server } } }),
      true,
    ],
    [
      "mcp",
      "claude",
      ".claude.json",
      JSON.stringify({ projects: { "/other": { mcpServers: server } } }),
      false,
    ],
    ["mcp", "codex", ".codex/config.toml", `k = "${KEY}"\ncommand = "tea-axi hook"`, false],
    ["mcp", "opencode", "r/opencode.jsonc", `// ${KEY}\n{"command": [\n"tea-axi",\n"mcp"]}`, true],
    ["mcp", "opencode", "r/opencode.jsonc", `// "command": ["tea-axi", "mcp"] ${KEY}`, false],
  ];
  for (const [verb, agent, path, text, expected] of cases) {
    const got = await advice(verb, agent, { files: { [`/home/me/${path}`]: text } });
    assert.equal(got.installed, expected, text);
    if (expected) assert.equal(got.file, `~/${path}`);
    assert.ok(!JSON.stringify(got).includes(KEY));
  }
});

Deno.test("setup mcp --read-only sets the variable, and takes no other server for its own", async () => {
  const { data } = await faked("setup mcp --read-only");
  for (const { snippet } of data.mcp) assert.match(snippet, /TEA_AXI_READ_ONLY"?( = |:)"1"/);
  for (const agent of AGENTS) {
    const { file, snippet } = await advice("mcp", agent);
    const isFound = async (text) => {
      const files = { [file.replace("~", "/home/me")]: text };
      return (await faked(`setup mcp -a ${agent} --read-only -q .installed`, {}, { files })).stdout;
    };
    assert.equal(await isFound(snippet), "false\n");
    assert.equal(await isFound(data.mcp[AGENTS.indexOf(agent)].snippet), "true\n");
  }
});

Deno.test("the skill is a whole SKILL.md of under 1,000 tokens that says where it goes", async () => {
  const { stdout } = (await faked("setup skill")).ok();
  assert.ok(tokens(stdout) < 1000, `${tokens(stdout)} tokens`);
  const head = load(stdout.split("---\n")[1]);
  assert.deepEqual([Object.keys(head), head.name], [["name", "description"], "tea-axi"]);
  const { file, text } = await advice("skill", "claude");
  assert.equal(file, "~/.claude/skills/tea-axi/SKILL.md");
  assert.equal(text.split("\n")[1], `# Save as ${file}`);
  const moved = await advice("skill", "opencode", { env: { XDG_CONFIG_HOME: "/xdg" } });
  assert.equal(moved.file, "/xdg/opencode/skills/tea-axi/SKILL.md");
});

Deno.test("setup pi prints the repository's extension", async () => {
  const { stdout } = (await faked("setup pi")).ok();
  assert.equal(stdout, await Deno.readTextFile(`${ROOT}/extensions/tea-axi.ts`));
});

Deno.test("no command creates an agent host's settings", async () => {
  const { dir } = await newProject();
  const HOME = scratch();
  for (const line of ["", "hook", "setup hooks", "setup skill", "setup mcp", "setup pi"]) {
    (await exe(line, { cwd: dir, env: { HOME } })).ok();
  }
  const names = (folder) => Array.from(Deno.readDirSync(folder), ({ name }) => name);
  // The runtime keeps its own cache there.
  assert.deepEqual(names(HOME).filter((name) => name !== ".cache"), []);
  assert.deepEqual(names(dir), [".git"]);
});

Deno.test("a login and a repository go into the server's snippet, and are refused for the hook", async () => {
  for (const agent of AGENTS) {
    const plain = await advice("mcp", agent);
    const files = { [plain.file.replace("~", "/home/me")]: plain.snippet };
    const line = `setup mcp --agent ${agent} -l work -r o/r --json`;
    const { snippet, installed } = (await faked(line, {}, { files })).ok().data;
    assert.ok(snippet.includes('"mcp","--repo","o/r","--login","work"]'), snippet);
    assert.equal(installed, false);
  }
  const { stdout } = await faked(
    "setup mcp -a claude --remote up --timeout 5 --dry-run -q .snippet",
  );
  assert.ok(stdout.includes('"mcp","--remote","up","--timeout","5","--dry-run"]'), stdout);
  for (const line of ["setup hooks -l work", "setup pi -r o/r"]) {
    (await faked(line)).fails("VALIDATION_ERROR", /asks no server/);
  }
});

Deno.test("setup mcp finds a server by its whole arguments", async () => {
  const cases = [
    ["-r acme/app", ["--repo", "acme/app2"], false],
    ["-r acme/app", ["--repo=acme/app"], true],
    ["--read-only", ["--read-only"], true],
  ];
  for (const [flags, more, isThere] of cases) {
    const gitea = { command: "tea-axi", args: ["mcp", ...more] };
    const files = { "/home/me/.claude.json": JSON.stringify({ mcpServers: { gitea } }) };
    const { stdout } = await faked(`setup mcp -a claude ${flags} -q .installed`, {}, { files });
    assert.equal(stdout, `${isThere}\n`, `${more}`);
  }
});

Deno.test("another server's --read-only, or a comment, does not make this one read-only", async () => {
  const toml = (more) => `[mcp_servers.tea-axi]\ncommand = "tea-axi"\nargs = ["mcp"]\n${more}`;
  const json = (own, other) =>
    `{"$schema": "https://a/b", "mcp": {"a": {"command": ["tea-axi", "mcp", ${own}]}, "b": {"command": ["b", ${other}]},}}`;
  const cases = [
    ["codex", toml('[mcp_servers.b]\ncommand = "b"\nargs = ["--read-only"]'), false],
    ["codex", toml('# env = { TEA_AXI_READ_ONLY = "1" }'), false],
    ["codex", toml('[mcp_servers.tea-axi.env]\nTEA_AXI_READ_ONLY = "1"'), true],
    ["opencode", json("", '"--read-only"'), false],
    ["opencode", json('/* "--read-only" */', ""), false],
    ["opencode", json('"--read-only" // for now\n', ""), true],
  ];
  for (const [agent, text, isThere] of cases) {
    const files = { [(await advice("mcp", agent)).file.replace("~", "/home/me")]: text };
    const { stdout } = await faked(`setup mcp -a ${agent} --read-only -q .installed`, {}, {
      files,
    });
    assert.equal(stdout, `${isThere}\n`, text);
  }
});
