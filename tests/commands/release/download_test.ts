import assert from "node:assert/strict";
import { startProxy } from "../../../scripts/lib/proxy.ts";
import { safeName } from "../../../src/domain/downloads/destination.ts";
import { through, when } from "../../support/faults.ts";
import { newProject, shared } from "../../support/project.ts";
import { release } from "../../support/releases.ts";
import { scratch, server, tempFile } from "../../support/server.ts";

const BYTES = Uint8Array.from({ length: 70_000 }, (_, at) => at % 256);
const listed = (dir) => Array.from(Deno.readDirSync(dir), ({ name }) => name).sort();

const shipped = shared(async () => {
  const project = await newProject({ private: true });
  await release(project, "rel/odd", {
    draft: true,
    assets: [["../up", "1"], ["a.tgz", "2"], ["a.tgz", "3"]],
  });
  await release(project, "rel/1", { assets: { "app.bin": BYTES, empty: "", "r.html": "<html>" } });
  return project;
});

Deno.test("the latest release of a private repository comes down byte for byte", async () => {
  const dir = scratch();
  (await (await shipped()).axi(`release download -D ${dir}`)).ok();
  assert.deepEqual(listed(dir), ["app.bin", "empty", "r.html"]);
  assert.deepEqual(Deno.readFileSync(`${dir}/app.bin`), BYTES);
});

Deno.test("an asset stays in the folder whatever it is called, and equal names are numbered", async () => {
  const outer = scratch();
  Deno.mkdirSync(`${outer}/in`);
  (await (await shipped()).axi(`release download rel/odd -D ${outer}/in`)).ok();
  assert.deepEqual(listed(outer), ["in"]);
  assert.deepEqual(listed(`${outer}/in`), [".._up", "a-2.tgz", "a.tgz"]);
  assert.deepEqual(["..", "", "a\\b\n"].map((name) => safeName(name, "linux")), [
    "_..",
    "_",
    "a_b_",
  ]);
  assert.deepEqual(["c:x", "NUL.txt"].map((name) => safeName(name, "windows")), [
    "c_x",
    "_NUL.txt",
  ]);
  assert.match(safeName(`${"é".repeat(300)}.zip`, "linux"), /^é{120}\.zip$/);
});

Deno.test("nothing is overwritten unasked, and never through a link", async () => {
  const project = await shipped();
  const file = tempFile("mine", "r.html");
  const dir = file.replace("/r.html", "");
  (await project.axi(`release download -D ${dir}`)).fails("CONFLICT", /already exists/);
  assert.deepEqual([listed(dir), Deno.readTextFileSync(file)], [["r.html"], "mine"]);
  const other = scratch();
  Deno.symlinkSync(file, `${other}/r.html`);
  (await project.axi(`release download -D ${other} --clobber`)).fails("CONFLICT", /symbolic link/);
  (await project.axi(`release download -p *.html -D ${dir} --clobber`)).ok();
  assert.deepEqual([listed(dir), Deno.readTextFileSync(file)], [["r.html"], "<html>"]);
});

Deno.test("a missing folder and an idle pattern are errors, and the source can be had", async () => {
  const project = await shipped();
  const dir = scratch();
  const missing = await project.axi(`release download -D ${dir}/new`);
  assert.deepEqual(missing.fails("VALIDATION_ERROR").help, [`fix: mkdir -p ${dir}/new`]);
  (await project.axi(`release download -p *.bin -p *.zip -D ${dir}`)).fails("NOT_FOUND", /\*\.zip/);
  (await project.axi(`release download -O ${dir}/x`)).fails("VALIDATION_ERROR", /one asset/);
  (await project.axi(`release download rel/1 -A zip -O ${dir}/s.zip`)).ok();
  assert.deepEqual([listed(dir), [...Deno.readFileSync(`${dir}/s.zip`).slice(0, 2)]], [["s.zip"], [
    80,
    75,
  ]]);
});

Deno.test("an error page is never the download, and a bad leftover is named", async () => {
  const project = await shipped();
  await using proxy = await startProxy(server.url);
  const attempt = async (spoilt, status) => {
    const dir = scratch();
    let requests = 0;
    proxy.handler = when(
      ({ url }) => url.startsWith("/attachments/") && ++requests === spoilt,
      ({ response }) => response.writeHead(status, { "content-type": "text/plain" }).end("short"),
    );
    const line = ["release", "download", "-p", "app.bin", "-D", dir];
    return { dir, outcome: await through(proxy, line, { as: project.owner, cwd: project.dir }) };
  };
  const refused = await attempt(1, 404);
  refused.outcome.fails("NOT_FOUND");
  assert.deepEqual(listed(refused.dir), []);
  for (const [status, code] of [[404, "NOT_FOUND"], [200, "NETWORK_ERROR"]]) {
    const { dir, outcome } = await attempt(2, status);
    assert.ok(outcome.fails(code).help.at(-1).startsWith(`${dir}/app.bin may be left incomplete`));
  }
});

Deno.test("a numbered copy never takes the name of another asset", async () => {
  const project = await newProject();
  await release(project, "v1", { assets: [["a.png", "1"], ["a.png", "2"], ["a-2.png", "own"]] });
  await project.issue();
  for (const name of ["a.png", "a.png", "a-2.png"]) {
    await project.attach("issues/1", name, name === "a.png" ? "copy" : "own");
  }
  for (const line of ["release download v1", "issue download 1"]) {
    const dir = scratch();
    (await project.axi(`${line} -D ${dir}`)).ok();
    assert.deepEqual(listed(dir), ["a-2.png", "a-3.png", "a.png"]);
    assert.equal(Deno.readTextFileSync(`${dir}/a-2.png`), "own");
  }
});

Deno.test("a PR's attachments include those of a review, and of its inline comments", async () => {
  const project = await newProject();
  await project.pull();
  const [{ filename: path }] = await project.get("pulls/1/files");
  const comments = [{ path, new_position: 1, body: "Here" }];
  const review = await project.rest("POST", "pulls/1/reviews", {
    event: "COMMENT",
    body: "See",
    comments,
  });
  const own = (await project.get("issues/1/timeline")).find(({ type }) => type === "review");
  const [inline] = await project.get(`pulls/1/reviews/${review.id}/comments`);
  await project.attach(`issues/comments/${own.id}`, "review.txt", "A");
  await project.attach(`issues/comments/${inline.id}`, "inline.txt", "B");
  const dir = scratch();
  (await project.axi(`pr download 1 --dir ${dir}`)).ok();
  const read = (name) => Deno.readTextFileSync(`${dir}/${name}.txt`);
  assert.deepEqual(["review", "inline"].map(read), ["A", "B"]);
});
