import assert from "node:assert/strict";
import { Client } from "@modelcontextprotocol/sdk/client";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { pass, startProxy } from "../../scripts/lib/proxy.ts";
import { axi } from "../support/axi.ts";
import { exe, executable, spawnOptions } from "../support/executable.ts";
import { Outcome } from "../support/outcome.ts";
import { newProject } from "../support/project.ts";
import { contributor, maintainer, scratch, server, tempFile } from "../support/server.ts";
import { tokens } from "./support.ts";

/** The SDK's own client, on the compiled executable. `call` gives an `Outcome` with its envelope. */
async function connect(options = {}, args = [], program = undefined) {
  const { cwd, env } = await spawnOptions(options);
  const client = new Client({ name: "test", version: "1" });
  const command = program ?? await executable();
  await client.connect(new StdioClientTransport({ command, args: ["mcp", ...args], cwd, env }));
  return {
    client,
    async call(name, input, how = undefined) {
      const result = await client.callTool({ name, arguments: input }, undefined, how);
      const code = !result.isError ? 0 : result._meta.parsed?.code === "VALIDATION_ERROR" ? 2 : 1;
      return Object.assign(new Outcome(code, result.content[0].text), {
        result,
        meta: result._meta,
      });
    },
    [Symbol.asyncDispose]: () => client.close(),
  };
}

const via = ({ url }) => ({ logins: [maintainer.login({ url })] });

Deno.test("there is an annotated tool for each noun, in under 6,000 tokens with the instructions", async () => {
  await using mcp = await connect();
  const listed = await mcp.client.listTools();
  const size = tokens(JSON.stringify(listed)) + tokens(mcp.client.getInstructions());
  assert.ok(size < 6000, `${size} tokens`);
  const tools = Object.fromEntries(listed.tools.map((tool) => [tool.name, tool]));
  for (
    const noun of ["issue", "pr", "repo", "run", "workflow", "release", "label", "secret", "api"]
  ) {
    assert.ok(tools[`tea_${noun}`], noun);
  }
  for (const noun of ["gist", "setup", "mcp"]) assert.equal(tools[`tea_${noun}`], undefined);
  assert.equal(tools.tea_search.annotations.readOnlyHint, true);
  assert.ok(
    !tools.tea_issue.annotations.readOnlyHint && tools.tea_issue.annotations.destructiveHint,
  );
  assert.equal(tools.tea_notification.annotations.destructiveHint, false);
  assert.match(tools.tea_issue.description, /^destructive: delete\(/m);
});

Deno.test("a result is the CLI's text once, with the envelope beside it, and is never an earlier reply", async () => {
  const project = await newProject();
  await project.issue({ title: "Before", body: "x".repeat(600) });
  await using mcp = await connect({ cwd: project.dir });
  const view = () => mcp.call("tea_issue", { action: "view", number: 1 });
  const { stdout, data, help, result } = (await view()).ok();
  assert.equal(stdout, (await project.axi("issue view 1")).stdout);
  assert.deepEqual(result, {
    content: [{ type: "text", text: stdout }],
    isError: false,
    _meta: {
      command: ["tea-axi", "issue", "view", "1"],
      parsed: data,
      actionClass: "read",
      warnings: [],
      nextSuggested: help,
    },
  });
  await project.rest("PATCH", "issues/1", { title: "After" });
  assert.equal((await view()).data.issue.title, "After");

  const closed = await mcp.call("tea_issue", { action: "close", number: [1], reason: "duplicate" });
  assert.deepEqual([closed.meta.actionClass, closed.meta.warnings.length], ["remote_mutation", 1]);
  assert.equal((await project.get("issues/1")).state, "closed");
  (await mcp.call("tea_issue", { action: "view", number: 9 })).fails("NOT_FOUND");
  assert.match((await mcp.call("tea_dashboard", {})).ok().stdout, /issues: 0 open/);
  assert.match(
    (await mcp.call("tea_pr", { action: "merge", help: true })).stdout,
    /^usage: tea-axi pr merge/,
  );
});

Deno.test("the server's login holds for every call, and its repository yields to a call's own", async () => {
  const [home, other] = [await newProject(), await newProject()];
  await home.issue({ title: "Here" });
  await other.issue({ title: "There" });
  const logins = [maintainer.login(), contributor.login({ default: false })];
  await using mcp = await connect({ logins }, ["--repo", home.fullName, "--login", "contributor"]);
  const issue = (input) => mcp.call("tea_issue", input);
  for (const number of [`${other.fullName}#1`, `${other.url}/issues/1`]) {
    (await issue({ action: "comment", number, body: "Who?" })).ok();
  }
  const authors = (await other.get("issues/1/comments")).map(({ user }) => user.login);
  assert.deepEqual(authors, ["contributor", "contributor"]);

  const title = async (input) => (await issue({ action: "view", jq: ".title", ...input })).stdout;
  assert.equal(await title({ number: 1 }), "Here\n");
  assert.equal(await title({ number: 1, repo: other.fullName }), "There\n");
  (await issue({ action: "subissue_list", parent: `${other.fullName}#1` })).ok();
  const [next] = (await issue({ action: "list", noLabel: true, title: "Absent" })).ok().help;
  assert.ok(next.includes(`-r ${home.fullName}`), next);
  const mixed = await issue({ action: "close", number: [1, `${other.fullName}#1`] });
  mixed.fails("VALIDATION_ERROR", /one repository/);
  const search = { action: "issues", query: `repo:${other.fullName}`, jq: ".issues[].title" };
  assert.equal((await mcp.call("tea_search", search)).stdout, "There\n");
  (await mcp.call("tea_search", { action: "prs", owner: "reader" })).ok();
  (await mcp.call("tea_status", { owner: "reader" })).ok();
  (await mcp.call("tea_status", { owner: "reader", repo: home.fullName })).fails(
    "VALIDATION_ERROR",
  );
});

Deno.test("a server whose executable has been removed since its start still runs jq", async () => {
  const program = `${scratch()}/tea-axi`;
  await Deno.link(await executable(), program);
  await using mcp = await connect({}, [], program);
  await Deno.remove(program);
  const { stdout } = await mcp.call("tea_api", { endpoint: "/user", jq: ".login | ascii_upcase" });
  assert.equal(stdout, "MAINTAINER\n");
});

Deno.test("values that look like flags stay values", async () => {
  const project = await newProject();
  await using mcp = await connect({}, ["--repo", project.fullName]);
  for (const title of ["--help", "--json", "-r", "--", "-", "=x", "--repo=a/b", "é\u2028🧪"]) {
    const { data } = (await mcp.call("tea_issue", { action: "create", title, body: title })).ok();
    const stored = await project.get(`issues/${data.issue.number}`);
    assert.deepEqual([stored.title, stored.body], [title, title]);
  }
  (await mcp.call("tea_milestone", { action: "create", title: "--version" })).ok();
  assert.equal((await project.get("milestones"))[0].title, "--version");
  (await mcp.call("tea_issue", { action: "close", number: "--dry-run" })).fails(
    "VALIDATION_ERROR",
    /number/,
  );
});

Deno.test("pi-gh-cli's names work, and a file that tea wrote is in the envelope", async () => {
  const project = await newProject();
  const { number, head } = await project.pull();
  await using mcp = await connect();
  const pr = (input) => mcp.call("tea_pr", { repo: project.fullName, number, ...input });
  (await pr({ action: "comment", bodyFile: tempFile("From a file") })).ok();
  assert.equal((await project.get(`issues/${number}/comments`))[0].body, "From a file");
  const merge = { action: "merge", mergeMethod: "squash" };
  (await pr({ ...merge, matchHeadCommit: "" })).fails("VALIDATION_ERROR");
  (await pr({ ...merge, matchHeadCommit: "0123456789" })).fails("CONFLICT");
  (await pr({ ...merge, matchHeadCommit: head.sha })).ok();
  assert.equal((await project.get(`pulls/${number}`)).merged, true);

  const release = (input) =>
    mcp.call("tea_release", { repo: project.fullName, tag: "v1", ...input });
  (await release({ action: "create", files: [tempFile("built", "app.txt")], notes: "Notes" })).ok();
  const { meta } = (await release({ action: "download", dir: scratch() })).ok();
  assert.equal(await Deno.readTextFile(meta.fullOutputPath), "built");
  assert.equal(meta.actionClass, "local_mutation");
});

Deno.test("no call reads the server's stdin, and a JSON document can stand for its file", async () => {
  const project = await newProject();
  await using mcp = await connect({ cwd: project.dir });
  for (const bodyFile of ["-", "/dev/stdin"]) {
    (await mcp.call("tea_issue", { action: "create", title: "x", bodyFile })).fails(
      bodyFile === "-" ? "VALIDATION_ERROR" : "FORBIDDEN",
    );
  }
  (await mcp.call("tea_secret", { action: "set", name: "KEY" })).fails("VALIDATION_ERROR");
  const endpoint = "repos/{owner}/{repo}/issues";
  (await mcp.call("tea_api", { method: "POST", endpoint, input: { title: "Inline" } })).ok();
  assert.deepEqual((await project.get("issues")).map(({ title }) => title), ["Inline"]);
});

Deno.test("a secret's value is nowhere in a result", async () => {
  const project = await newProject();
  await using mcp = await connect({ cwd: project.dir });
  const endpoint = "repos/{owner}/{repo}/actions/secrets/OTHER";
  const calls = [
    ["tea_secret", { action: "set", name: "KEY", body: "hunter2" }],
    ["tea_secret", { action: "set", name: "KEY", value: "hunter2", dryRun: true }],
    ["tea_secret", { action: "set", name: "bad name", body: "hunter2" }],
    ["tea_secret", { action: "set", name: "KEY=hunter2" }],
    ["tea_secret", { action: "set", name: "KEY", bdy: "hunter2" }],
    ["tea_secret", { action: "set", name: "KEY", body: "hunter2", login: "nobody" }],
    ["tea_api", { method: "PUT", endpoint, rawField: ["data=hunter2"] }],
  ];
  for (const call of calls) {
    assert.doesNotMatch(JSON.stringify((await mcp.call(...call)).result), /hunter2/);
  }
  assert.deepEqual((await project.get("actions/secrets")).map(({ name }) => name).sort(), [
    "KEY",
    "OTHER",
  ]);
});

Deno.test("read-only mode hides the writes, and refuses them", async () => {
  const project = await newProject();
  await using mcp = await connect({ cwd: project.dir, env: { TEA_AXI_READ_ONLY: "1" } });
  const { tools } = await mcp.client.listTools();
  assert.ok(tools.every(({ annotations }) => annotations.readOnlyHint));
  const { description, inputSchema: { properties } } = tools.find(({ name }) =>
    name === "tea_issue"
  );
  assert.deepEqual(description.match(/\w+(?=\()/g), [
    "list",
    "view",
    "wait",
    "develop",
    "subissue_list",
  ]);
  assert.equal(properties.addLabel, undefined);
  (await mcp.call("tea_issue", { action: "create", title: "x" })).fails("FORBIDDEN");
  (await mcp.call("tea_api", { method: "DELETE", endpoint: "repos/{owner}/{repo}" })).fails(
    "FORBIDDEN",
  );
  assert.equal((await mcp.call("tea_issue", { action: "list" })).ok().data.count, 0);
});

Deno.test("calls run side by side, and cancelling one ends its tea and no other's", async () => {
  const project = await newProject();
  await project.issue();
  const [arrived, dropped, released] = [1, 2, 3].map(() => Promise.withResolvers());
  await using proxy = await startProxy(server.url, async (passage) => {
    if (passage.seen.url.endsWith("/user")) {
      passage.response.on("close", dropped.resolve);
      return arrived.resolve();
    }
    if (passage.seen.url.includes("/labels")) await released.promise;
    await pass(passage);
  });
  await using mcp = await connect(via(proxy), ["--repo", project.fullName]);
  const stop = new AbortController();
  const stuck = mcp.call("tea_whoami", { timeout: 3600 }, { signal: stop.signal });
  const slow = mcp.call("tea_label", { action: "list" });
  await arrived.promise;
  assert.equal((await mcp.call("tea_issue", { action: "list" })).ok().data.count, 1);
  stop.abort();
  await assert.rejects(stuck);
  await dropped.promise;
  released.resolve();
  (await slow).ok();
});

Deno.test("a wait reports its progress", async () => {
  const project = await newProject();
  const { number, head } = await project.pull();
  await project.status(head.sha, "build", "pending");
  await using mcp = await connect({ cwd: project.dir });
  const waiting = Promise.withResolvers();
  const watch = mcp.call("tea_pr", { action: "checks", number, watch: true }, {
    onprogress: waiting.resolve,
  });
  assert.match((await waiting.promise).message, /waiting for/);
  await project.status(head.sha, "build", "success");
  (await watch).ok();
});

Deno.test("bad lines get errors, and requests are answered although stdin has ended", async () => {
  const params = { name: "tea_whoami", arguments: {} };
  const call = JSON.stringify({ jsonrpc: "2.0", id: 2, method: "tools/call", params });
  const stdin = `\ufeff{"jsonrpc":"2.0","id":0,"method":"ping"}\r\n\nnot json\n{"id":1}\n${call}`;
  const { code, stdout, stderr } = await exe("mcp", { stdin });
  const replies = Object.fromEntries(
    stdout.trimEnd().split("\n").map((line) => [JSON.parse(line).id, JSON.parse(line)]),
  );
  assert.deepEqual([code, stderr, replies[0].result], [0, "", {}]);
  assert.deepEqual([replies.null.error.code, replies[1].error.code], [-32700, -32600]);
  assert.equal(replies[2].result._meta.parsed.user.login, "maintainer");
});

Deno.test("at a terminal, mcp says what it is for", async () => {
  assert.deepEqual((await axi("mcp")).fails("VALIDATION_ERROR").help, ["fix: tea-axi setup mcp"]);
});

Deno.test("a file that is named in more is read, as it is when it has a property", async () => {
  const project = await newProject();
  const cwd = scratch();
  Deno.writeTextFileSync(`${cwd}/.env`, "COLOUR=red\n");
  await using mcp = await connect({ cwd }, ["--repo", project.fullName]);
  (await mcp.call("tea_variable", { action: "set", more: ["envFile=.env"] })).ok();
  assert.equal((await project.get("actions/variables/COLOUR")).data, "red");
  const hook = { action: "create", url: project.url, more: ["secretFile=missing"] };
  (await mcp.call("tea_webhook", hook)).fails("VALIDATION_ERROR", /No such file/);
});

Deno.test("an object of fields that is empty, or that goes with paginate, leaves a call a read", async () => {
  const project = await newProject();
  await project.init();
  await project.issue({ title: "Done", closed: true });
  await using mcp = await connect({ cwd: project.dir, as: contributor });
  const api = (route, rest) =>
    mcp.call("tea_api", { endpoint: `repos/{owner}/{repo}/${route}`, ...rest });
  assert.equal((await api("forks", { field: {} })).ok().meta.actionClass, "read");
  assert.deepEqual(await project.get("forks"), []);
  const closed = await api("issues", {
    field: { state: "closed" },
    paginate: true,
    jq: ".[].title",
  });
  assert.equal(closed.ok().stdout, "Done\n");
});
