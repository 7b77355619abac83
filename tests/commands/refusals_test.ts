import assert from "node:assert/strict";
import { Account } from "../../scripts/lib/account.ts";
import { startGitea } from "../../scripts/lib/gitea.ts";
import { axi } from "../support/axi.ts";
import { faked, teaFails } from "../support/fake.ts";
import { newProject } from "../support/project.ts";
import { scratch, tempFile } from "../support/server.ts";

Deno.test("an asset over the server's limit is refused, and the old one stays", async () => {
  const small = await startGitea(
    "[attachment]\nMAX_SIZE = 1\n[repository.release]\nFILE_MAX_SIZE = 1",
  );
  try {
    const project = await newProject({ owner: await Account.create(small, "owner") });
    await project.init();
    (await project.axi(["release", "create", "v1", tempFile("old", "app.bin")])).ok();
    const large = tempFile(new Uint8Array(2 * 2 ** 20), "app.bin");
    (await project.axi(["release", "upload", "v1", large, "--clobber"]))
      .fails("VALIDATION_ERROR", /^Could not upload app.bin to v1: .*exceeds limit 1048576/);
    assert.deepEqual((await project.get("releases/tags/v1")).assets.map(({ size }) => size), [3]);
  } finally {
    await small.stop();
  }
});

const git = new TextDecoder().decode(
  new Deno.Command("git", { args: ["version"] }).outputSync().stdout,
);
const hasSha256 = Number(/ 2\.(\d+)/.exec(git)?.[1] ?? Infinity) >= 42;

Deno.test(
  "a SHA-256 repository is cloned, or gets the git line (skipped where Git is older than 2.42)",
  {
    ignore: !hasSha256,
  },
  async () => {
    const project = await newProject({ object_format_name: "sha256" });
    await project.init();
    const cwd = scratch();
    const outcome = await axi(`repo clone ${project.fullName} app`, { cwd });
    if (outcome.code === 0) return assert.ok(Deno.statSync(`${cwd}/app/README.md`).isFile);
    assert.match(outcome.fails("NOT_SUPPORTED", /SHA-256/).help[0], /^fix: git clone /);
    assert.deepEqual([...Deno.readDirSync(cwd)], []);
  },
);

Deno.test("tea 0.12's complaint about a SHA-256 repository is no unknown outcome", async () => {
  const outcome = await faked("repo clone o/r /x", {
    "GET .": { full_name: "o/r", name: "r", clone_url: "https://git.example.com/o/r.git" },
    "tea clone": teaFails(
      "Error: pkt-line 3: no space after hash (7727d684db7f15c970a91a86 HEAD\n",
    ),
  });
  assert.match(outcome.fails("NOT_SUPPORTED", /SHA-256/).help[0], /^fix: git clone /);
});

Deno.test("--dry-run shows the steps that depend on an earlier write", async () => {
  const project = await newProject();
  const steps = async (line, cwd = project.dir) =>
    (await axi(`${line} --dry-run --json`, { cwd })).ok().data.requests
      .map(({ method, command }) => method ?? command.split(" ")[1]);
  assert.deepEqual(await steps('milestone create "a, b" --due 2031-03-04'), ["POST", "PATCH"]);
  assert.deepEqual(await steps("repo create x --private --add-readme --clone", scratch()), [
    "POST",
    "clone",
  ]);
  assert.deepEqual(await steps(`repo fork ${project.fullName} --clone`, scratch()), [
    "POST",
    "clone",
  ]);
});
