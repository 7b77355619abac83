import assert from "node:assert/strict";
import { git } from "../../scripts/lib/repository.ts";
import { installTea } from "../../src/tea/install.ts";
import { axi } from "../support/axi.ts";
import { faked, teaFails } from "../support/fake.ts";
import { newProject, shared } from "../support/project.ts";
import { maintainer, scratch, server } from "../support/server.ts";

const withPull = shared(async () => {
  const project = await newProject();
  await project.init({ "README.md": "one\n", "keep.txt": "keep\n", ".gitignore": "*.env\n" });
  const files = { "README.md": "two\n", "pr.env": "theirs\n" };
  return { project, sha: (await project.pull({ head: "feat/x", files })).head.sha };
});

/** A current tea from a distribution, which does not know its version. */
const unversioned = (usual) => ({
  tea: (call) => call.args[0] === "--version" ? { code: 0, stderr: "" } : usual.tea(call),
});

Deno.test("every tea checks out where the remote's URL is not the login's", async () => {
  const { project, sha } = await withPull();
  const urls = [`git@work:${project.fullName}.git`, project.url.replace("//", "//me@")];
  for (const kind of [{}, { tea: "current" }, { tea: "current", host: unversioned }]) {
    for (const url of urls) {
      const cwd = await project.clone();
      await git(cwd, "remote", "set-url", "origin", url);
      (await project.axi("pr checkout 1 --login maintainer", { cwd, ...kind })).ok();
      assert.equal(await git(cwd, "rev-parse", "HEAD"), sha);
      assert.equal(await git(cwd, "config", "--get-all", "remote.origin.url"), url);
    }
  }
});

Deno.test("a tea that runs Git checks out in a shallow, single-branch or partial clone", async () => {
  const { project, sha } = await withPull();
  for (const flag of ["--depth=1", "--single-branch", "--filter=blob:none"]) {
    const cwd = scratch();
    await git(cwd, "clone", "--quiet", flag, `${project.url}.git`, ".");
    const { data } = (await project.axi("pr checkout 1", { cwd, tea: "current" })).ok();
    assert.deepEqual([data.checkout.branch, await git(cwd, "rev-parse", "HEAD")], ["pulls/1", sha]);
  }
});

Deno.test("a tea that runs Git follows GIT_DIR", async () => {
  const { project, sha } = await withPull();
  const [cwd, GIT_DIR] = [await project.clone(), `${scratch()}/moved.git`];
  Deno.renameSync(`${cwd}/.git`, GIT_DIR);
  (await project.axi("pr checkout 1", { cwd, tea: "current", env: { GIT_DIR } })).ok();
  assert.equal(await git(GIT_DIR, "rev-parse", "HEAD"), sha);
});

Deno.test("a tea that runs Git carries changes along, and loses none", async () => {
  const { project, sha } = await withPull();
  for (const [file, cause] of [["keep.txt"], ["README.md", /overwritten/], ["pr.env", /pr.env/]]) {
    const cwd = await project.clone();
    Deno.writeTextFileSync(`${cwd}/${file}`, "mine\n");
    const outcome = await project.axi("pr checkout 1", { cwd, tea: "current" });
    cause ? outcome.fails("CONFLICT", cause) : outcome.ok();
    assert.equal(await git(cwd, "rev-parse", "HEAD") === sha, !cause);
    assert.equal(Deno.readTextFileSync(`${cwd}/${file}`), "mine\n");
  }
});

Deno.test("a tea that runs Git clones a repository without commits", async () => {
  const [project, cwd] = [await newProject(), scratch()];
  (await axi(`repo clone ${project.fullName} here`, { cwd, tea: "current" })).ok();
  assert.equal(await git(`${cwd}/here`, "remote", "get-url", "origin"), `${project.url}.git`);
});

Deno.test("a login whose host has capitals can download", async () => {
  const { project } = await withPull();
  const { id } = await project.rest("POST", "releases", { tag_name: "v1" });
  const body = new FormData();
  body.set("attachment", new Blob(["bytes"]), "a.txt");
  const upload = await fetch(
    `${server.url}/api/v1/repos/${project.fullName}/releases/${id}/assets`,
    {
      method: "POST",
      headers: { authorization: `token ${maintainer.token}` },
      body,
    },
  );
  await upload.body.cancel();
  const [cwd, url] = [scratch(), server.url.replace("127.0.0.1", "LocalHost")];
  const options = { cwd, tea: "current", logins: [maintainer.login({ url })] };
  (await axi(`release download v1 -r ${project.fullName}`, options)).ok();
  assert.equal(Deno.readTextFileSync(`${cwd}/a.txt`), "bytes");
});

Deno.test("tea's own timeouts are told apart: before a request was sent, and after", async () => {
  const write = "PATCH /notifications/threads/1";
  const gives = (method, why) =>
    teaFails(`Error: request failed: ${method} "https://h/x": ${why}\n`);
  const [early, late] = ["TLS handshake timeout", "timeout awaiting response headers"];
  const marking = (why) =>
    faked("notification read 1", {
      "GET /notifications/threads/1": { unread: true },
      [write]: gives("Patch", why),
    });
  (await marking(early)).fails("NETWORK_ERROR");
  (await marking(late)).fails("OUTCOME_UNKNOWN");
  const read = await faked("whoami", { "GET /user": gives("Get", late) });
  assert.equal(read.fails("TIMEOUT").requests.length, 1);
});

Deno.test("/dev/stdin is read as stdin, which Deno 2 would not open", async () => {
  const { project } = await withPull();
  (await project.axi("pr comment 1 --body-file /dev/stdin", { stdin: "Piped" })).ok();
  assert.equal((await project.get("issues/1/comments"))[0].body, "Piped");
});

Deno.test("the install line fits the machine", () => {
  const line = (os, arch) => installTea({ os, arch })[0].words.join(" ");
  assert.match(line("linux", "aarch64"), /\/v([\d.]+)\/tea-\1-linux-arm64 /);
  assert.match(line("windows", "x86_64"), /-windows-amd64\.exe$/);
  assert.equal(line("darwin", "aarch64"), "install tea");
});
