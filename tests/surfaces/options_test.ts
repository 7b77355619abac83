// What the MCP server and the library set for all their calls.
import assert from "node:assert/strict";
import { pathToFileURL } from "node:url";
import { Client } from "@modelcontextprotocol/sdk/client";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { ListRootsRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import { must, ROOT } from "../../scripts/lib/shell.ts";
import { executable, source, spawnOptions } from "../support/executable.ts";
import { newProject } from "../support/project.ts";
import { contributor, maintainer, tempFile } from "../support/server.ts";

async function connect(args, options = {}, roots = undefined) {
  const client = new Client({ name: "test", version: "1" }, {
    capabilities: roots ? { roots: { listChanged: true } } : {},
  });
  if (roots) {
    client.setRequestHandler(
      ListRootsRequestSchema,
      () => ({ roots: roots.map((path) => ({ uri: pathToFileURL(path).href })) }),
    );
  }
  const { cwd, env } = await spawnOptions(options);
  await client.connect(
    new StdioClientTransport({ command: await executable(), args: ["mcp", ...args], cwd, env }),
  );
  const call = async (name, input) =>
    (await client.callTool({ name, arguments: input })).content.map(({ text }) => text).join("");
  return { client, call, [Symbol.asyncDispose]: () => client.close() };
}

Deno.test("under mcp --dry-run nothing is deleted, and no call can lift it", async () => {
  const project = await newProject();
  await project.issue();
  await using mcp = await connect(["--dry-run", "--repo", project.fullName]);
  for (const dryRun of [null, false]) {
    assert.match(
      await mcp.call("tea_issue", { action: "delete", number: 1, dryRun }),
      /^dry_run: true/,
    );
    assert.match(await mcp.call("tea_issue", { action: "list", dryRun }), /^count: 1\n/);
  }
  await using reading = await connect(["--read-only", "--repo", project.fullName]);
  assert.match(await reading.call("tea_issue", { action: "delete", number: 1 }), /read-only/);
  assert.equal((await project.get("issues")).length, 1);
});

Deno.test("a tool reads and writes files only below the working folder, the roots and the temporary folder", async () => {
  const project = await newProject();
  await project.init();
  await project.issue();
  // The tests' own scratch folders are below the temporary one.
  const base = await Deno.makeTempDir({ dir: "/var/tmp" });
  await using _ = { [Symbol.asyncDispose]: () => Deno.remove(base, { recursive: true }) };
  const [work, root, outside] = ["work", "root", "work-private"].map((name) => `${base}/${name}`);
  for (const folder of [work, root, outside]) {
    await Deno.mkdir(folder);
    await Deno.writeTextFile(`${folder}/note.md`, folder);
  }
  await Deno.symlink(`${outside}/note.md`, `${work}/link.md`);
  await Deno.symlink(outside, `${work}/door`);
  await Deno.symlink(`${outside}/new.md`, `${work}/dangling.md`);
  const roots = [root];
  await using mcp = await connect(["--repo", project.fullName], { cwd: work }, roots);
  const comment = (bodyFile) => mcp.call("tea_issue", { action: "comment", number: 1, bodyFile });
  const save = (output) => mcp.call("tea_api", { endpoint: "version", output, clobber: true });

  const paths = [
    `${outside}/note.md`,
    "../work-private/note.md",
    "link.md",
    "door/note.md",
    "door/../work-private/note.md",
    "dangling.md",
  ];
  for (const path of paths) {
    const answers = [
      await comment(path),
      await save(path),
      await mcp.call("tea_api", { endpoint: "markdown", field: [`text=@${path}`] }),
      await mcp.call("tea_release", { action: "create", tag: "v1", files: [path], notes: "N" }),
    ];
    for (const answer of answers) assert.match(answer, /outside the folders/, path);
  }
  assert.match(
    await mcp.call("tea_repo", { action: "clone", repo: project.fullName, dir: "door/new/clone" }),
    /outside the folders/,
  );
  assert.deepEqual(Array.from(Deno.readDirSync(outside), ({ name }) => name), ["note.md"]);
  assert.deepEqual([await Deno.readTextFile(`${outside}/note.md`), await project.get("releases")], [
    outside,
    [],
  ]);

  for (const path of ["note.md", "../root/note.md", tempFile("temporary")]) await comment(path);
  assert.deepEqual((await project.get("issues/1/comments")).map(({ body }) => body), [
    work,
    root,
    "temporary",
  ]);
  await save("version.json");
  assert.match(await Deno.readTextFile(`${work}/version.json`), /version/);
  roots.pop();
  await mcp.client.sendRootsListChanged();
  assert.match(await comment("../root/note.md"), /outside the folders/);
});

Deno.test("the library's options hold where a verb takes them, and it gives stderr", async () => {
  const project = await newProject();
  await project.issue();
  const script = tempFile(
    `import { teaAxi } from "${ROOT}/mod.ts";
    const options = { repo: "${project.fullName}", login: "contributor", dryRun: true, timeout: 60 };
    console.log(JSON.stringify([
      (await teaAxi(["issue", "comment", 1, "--body", "Hi"], options)).data.dry_run,
      (await teaAxi(["whoami", "-q", ".login"], options)).stdout,
      (await teaAxi(["issue", "view", 9, "-q", ".title"], options).then(({ stdout, stderr }) => [stdout, /NOT_FOUND/.test(stderr)])),
      await teaAxi(["whoami"], { repo: "nonsense" }).catch(({ name }) => name),
    ]));`,
    "script.ts",
  );
  const { program, env } = await source();
  const logins = [maintainer.login(), contributor.login({ default: false })];
  const printed = await must(program.with(-1, script), await spawnOptions({ logins, env }));
  assert.deepEqual(JSON.parse(printed), [true, "contributor\n", ["", true], "TypeError"]);
  assert.deepEqual(await project.get("issues/1/comments"), []);
});
