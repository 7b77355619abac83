// The other MCP tests use the SDK's client for the revisions before 2026.
import assert from "node:assert/strict";
import { pathToFileURL } from "node:url";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { exe, executable, spawnOptions } from "../support/executable.ts";
import { newProject } from "../support/project.ts";

const REVISION = "2026-07-28";

Deno.test("a client of the current revision lists tools, and reads files below its roots alone", async () => {
  const project = await newProject();
  await project.issue();
  // The tests' own scratch folders are below the temporary one, which is always allowed.
  const root = await Deno.makeTempDir({ dir: "/var/tmp" });
  await Deno.writeTextFile(`${root}/note.md`, "Noted");
  const roots = [{ uri: pathToFileURL(root).href }];
  const client = new Client({ name: "test", version: "1" }, {
    capabilities: { roots: {} },
    versionNegotiation: { mode: { pin: REVISION } },
  });
  client.setRequestHandler("roots/list", () => ({ roots }));
  const { cwd, env } = await spawnOptions({ cwd: project.dir });
  try {
    const command = await executable();
    await client.connect(new StdioClientTransport({ command, args: ["mcp"], cwd, env }));
    assert.equal(client.getNegotiatedProtocolVersion(), REVISION);
    assert.ok((await client.listTools()).tools.some(({ name }) => name === "tea_issue"));
    const input = { action: "comment", number: 1, bodyFile: `${root}/note.md` };
    const comment = () => client.callTool({ name: "tea_issue", arguments: input });
    assert.equal((await comment())._meta.actionClass, "remote_mutation");
    roots.pop();
    assert.match((await comment()).content[0].text, /outside the folders/);
    assert.deepEqual((await project.get("issues/1/comments")).map(({ body }) => body), ["Noted"]);
  } finally {
    await client.close();
    await Deno.remove(root, { recursive: true });
  }
});

Deno.test("an open subscription does not keep the server from ending with its stdin", async () => {
  const _meta = {
    "io.modelcontextprotocol/protocolVersion": REVISION,
    "io.modelcontextprotocol/clientCapabilities": {},
  };
  const stdin = [
    ["subscriptions/listen", { notifications: { toolsListChanged: true } }],
    ["tools/call", { name: "tea_whoami", arguments: {} }],
  ].map(([method, params], id) =>
    JSON.stringify({ jsonrpc: "2.0", id, method, params: { ...params, _meta } })
  ).join("\n");
  const { code, stdout } = await exe("mcp", { stdin });
  assert.equal(code, 0);
  assert.match(stdout, /subscriptions\/acknowledged[^]*login: maintainer/);
});
