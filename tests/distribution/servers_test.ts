// The suite on a server that it is given, and the script that downloads one.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { must, ROOT, spawn } from "../../scripts/lib/shell.ts";
import { newProject } from "../support/project.ts";
import { maintainer, scratch, server, tempFile } from "../support/server.ts";

const whoAmI = () =>
  tempFile(
    `import { maintainer, server } from "${ROOT}/tests/support/server.ts";
    console.log(server.url, (await maintainer.rest("GET", "user")).login);`,
    "who.ts",
  );

const onServer = (env) =>
  spawn([Deno.execPath(), "run", "-A", "scripts/lib/test_server.ts", whoAmI()], { cwd: ROOT, env });

Deno.test("the tests run on an address that is given, also for a second time", async () => {
  const env = { TEA_AXI_TEST_SERVER: `${server.url}/`, TEA_AXI_TEST_ADMIN_TOKEN: "" };
  assert.match((await onServer(env)).stderr, /Set TEA_AXI_TEST_ADMIN_TOKEN/);
  const { stdout, stderr } = await onServer({
    ...env,
    TEA_AXI_TEST_ADMIN_TOKEN: server.adminToken,
  });
  assert.equal(stdout, `${server.url} maintainer\n`, stderr);
});

Deno.test("the tests run on a program that is given", async () => {
  const [program, log] = [`${scratch()}/other`, `${scratch()}/log`];
  Deno.writeTextFileSync(program, `#!/bin/sh\necho "$3" >>${log}\nexec gitea "$@"\n`, {
    mode: 0o755,
  });
  const { stdout, stderr } = await onServer({ TEA_AXI_TEST_SERVER: program });
  assert.match(stdout, / maintainer\n$/, stderr);
  assert.equal(Deno.readTextFileSync(log), "migrate\nadmin\nweb\n");
});

Deno.test("scripts/fetch-server takes the highest release, or the highest of a series", {
  ignore: Deno.build.target !== "x86_64-unknown-linux-gnu",
}, async () => {
  const project = await newProject({ auto_init: true });
  const api = `${server.url}/api/v1/repos/${project.fullName}`;
  for (const version of ["17.0.1", "18.0.0-rc1", "15.0.10", "15.0.9"]) {
    const { id } = await project.rest("POST", "releases", { tag_name: `v${version}` });
    const [name, program] = [`forgejo-${version}-linux-amd64`, `#!/bin/sh\necho ${version}\n`];
    const sum = `${createHash("sha256").update(program).digest("hex")}  ${name}\n`;
    for (const file of [new File([sum], `${name}.sha256`), new File([program], name)]) {
      const body = new FormData();
      body.set("attachment", file);
      const headers = { authorization: `token ${maintainer.token}` };
      await (await fetch(`${api}/releases/${id}/assets`, { method: "POST", headers, body })).text();
    }
  }
  const fetchServer = (series) =>
    spawn([`${ROOT}/scripts/fetch-server`, "forgejo", series, scratch(), api]);
  for (const [series, version] of [["latest", "17.0.1"], ["15", "15.0.10"]]) {
    const { stdout, stderr } = await fetchServer(series);
    assert.equal(await must([stdout.trim()]), `${version}\n`, stderr);
  }
  assert.match((await fetchServer("16")).stderr, /forgejo has no release 16/);
});
