import assert from "node:assert/strict";
import { eventually, git } from "../../../scripts/lib/repository.ts";
import { words } from "../../support/outcome.ts";
import { newProject } from "../../support/project.ts";
import { release, storedAssets } from "../../support/releases.ts";
import { reader, scratch, tempFile } from "../../support/server.ts";

Deno.test("an edit is applied on either tea, and says what Gitea cannot do", async () => {
  const project = await newProject();
  await release(project, "v1", { body: "Old" });
  for (const [tea, from, to] of [["old", "v1", "v2"], ["current", "v2", "v3"]] as const) {
    const line = `release edit ${from} --tag ${to} -t "A, ${tea}" -n "B, ${tea}" --prerelease`;
    assert.equal((await project.axi(line, { tea })).ok().data.warning, `The Git tag ${from} stays`);
    const { name, body, prerelease } = await project.get(`releases/tags/${to}`);
    assert.deepEqual([name, body, prerelease], [`A, ${tea}`, `B, ${tea}`, true]);
  }
  (await project.axi(`release edit ${project.url}/releases/tag/v3 --notes ""`)).ok();
  assert.equal((await project.get("releases/tags/v3")).body.trim(), "");
  (await project.axi("release edit v3")).fails("VALIDATION_ERROR", "Nothing to change");
  (await project.axi("release edit v3 -t X", { as: reader })).fails("FORBIDDEN");
  (await project.axi("release view")).fails("NOT_FOUND", /prereleases do not count/);
});

Deno.test("an asset is replaced only with --clobber", async () => {
  const project = await newProject();
  await release(project, "v1", { assets: { "a.txt": "old", "b.txt": "b" } });
  const line = `release upload V1 ${tempFile("new", "a.txt")}`;
  assert.deepEqual((await project.axi(line)).fails("CONFLICT", "v1 already has a.txt").writes, []);
  assert.equal((await project.axi(`${line} --clobber`)).ok().data.release.replaced, 1);
  assert.deepEqual(await storedAssets(project, "v1"), [["a.txt", "new"], ["b.txt", "b"]]);
  (await project.axi(`release upload v1 ${tempFile("c")}`, { as: reader })).fails("FORBIDDEN");
});

Deno.test("a delete keeps the Git tag unless told, and works on a draft", async () => {
  const project = await newProject();
  for (const tag of ["kept", "rel/gone"]) await release(project, tag);
  await release(project, "draft", { draft: true });
  (await project.axi("release delete kept --yes")).ok();
  assert.equal(
    (await project.axi("release delete REL/gone --cleanup-tag")).data.release.tag_deleted,
    true,
  );
  const untagged = await project.axi("release delete draft --cleanup-tag");
  assert.equal(untagged.ok().data.release.tag_deleted, false);
  assert.deepEqual(await project.get("releases"), []);
  assert.deepEqual((await project.get("tags")).map(({ name }) => name), ["kept"]);
  await release(project, "again", { draft: true });
  (await project.axi("release delete again")).ok();
  (await project.axi("release create AGAIN --draft")).ok();
  assert.equal((await project.get("releases"))[0].tag_name, "AGAIN");
  (await project.axi("release delete again")).ok();
  (await project.axi("release create Again")).ok();
  assert.deepEqual((await project.get("tags")).map(({ name }) => name).sort(), ["Again", "kept"]);
  assert.equal((await project.get("releases/latest")).tag_name, "Again");
  const dir = await project.clone();
  await project.rest("DELETE", `releases/${(await release(project, "p1", { draft: true })).id}`);
  await git(dir, "push", "--quiet", "origin", "HEAD:refs/tags/P1");
  const noted = (what) =>
    eventually(async () =>
      (await project.rest("GET", "activities/feeds")).some(({ op_type, ref_name }) =>
        op_type === what && ref_name.endsWith("P1")
      )
    );
  await noted("push_tag");
  (await project.axi("release create P1 --target main")).fails("CONFLICT", /deleted draft/);
  assert.deepEqual((await project.get("releases")).map(({ tag_name }) => tag_name), ["Again"]);
  await git(dir, "push", "--quiet", "--delete", "origin", "P1");
  await noted("delete_tag");
  assert.equal((await project.axi("release create P1 --target main")).ok().data.release.tag, "P1");
  assert.equal(await project.owner.status(`repos/${project.fullName}/tags/p1`), 404);
  (await project.axi("release delete kept")).fails("NOT_FOUND", /No release has the tag "kept"/);
});

Deno.test("the list goes past one page, and its filters keep the total true", async () => {
  const project = await newProject();
  await release(project, "v1");
  await release(project, "rc", { prerelease: true });
  for (let at = 0; at < 52; at++) await release(project, `d${at}`, { draft: true });
  const count = async (flags) => (await project.axi(`release list ${flags}`)).data.count;
  assert.equal(await count(""), "30 of 54 total");
  assert.equal(await count("-L 100"), 54);
  assert.equal(await count("--exclude-drafts"), 2);
  assert.equal(await count("--exclude-drafts --exclude-pre-releases"), 1);

  // tea 0.12 looks for the release on its first page only.
  const upload = await project.axi(`release upload v1 ${tempFile("a")}`);
  if (upload.code) upload.fails("TEA_TOO_OLD");
  assert.equal((await storedAssets(project, "v1")).length, upload.code ? 0 : 1);
});

Deno.test("a new tag for a published release goes on the commit that was released", async () => {
  const project = await newProject();
  await release(project, "1.0");
  const shaOf = async (tag) => (await project.get(`tags/${tag}`)).commit.sha;
  const later = await project.commit("main", { "later.txt": "Not released\n" });
  (await project.axi("release edit 1.0 --tag v1.0")).ok();
  assert.equal(await shaOf("v1.0"), await shaOf("1.0"));
  assert.notEqual(await shaOf("v1.0"), later);
  for (const flags of ["v1.0 --draft", "v1.0 --tag v1.0.0 --draft=false"]) {
    (await project.axi(`release edit ${flags}`)).ok();
  }
  assert.equal(await shaOf("v1.0.0"), await shaOf("1.0"));
  await project.rest("POST", "tags", { tag_name: "v2", target: "main" });
  const taken = await project.axi("release edit v1.0.0 --tag v2");
  assert.deepEqual(taken.fails("CONFLICT", /existing tag v2/).writes, []);
});

Deno.test("delete-asset takes every asset of the exact name, and no other", async () => {
  const project = await newProject();
  await release(project, "v1", { assets: [["a.txt", "1"], ["a.txt", "2"], ["A.txt", "3"]] });
  (await project.axi("release delete-asset v1 '*.txt'")).fails("NOT_FOUND", /no asset/);
  const { data } = (await project.axi("release delete-asset v1 a.txt -y")).ok();
  assert.equal(data.release.assets_deleted, 2);
  assert.deepEqual(await storedAssets(project, "v1"), [["A.txt", "3"]]);
});

const gitWords = (line) => line.split(" ").slice(2);
const ownWords = (line) => words(/`(.*)`/.exec(line)[1]).slice(1);

Deno.test("an edit makes no tag that the checkout has at another commit", async () => {
  const project = await newProject();
  const cwd = await project.clone();
  const axi = (line) => project.axi(line, { cwd });
  (await axi("release create v1 --draft")).ok();
  await git(cwd, "commit", "--allow-empty", "-m", "Local");
  for (const args of [["tag", "v1"], ["tag", "v2"], ["branch", "v1"]]) await git(cwd, ...args);
  (await axi("release edit v1 --title Soon")).ok();
  const { help, writes } = (await axi("release edit v1 --draft=false")).fails("CONFLICT");
  assert.deepEqual(writes, []);
  await git(cwd, ...gitWords(help[0]));
  (await axi("release edit v1 --draft=false")).ok();
  assert.equal((await project.get("tags/v1")).commit.sha, await git(cwd, "rev-parse", "HEAD"));

  await git(cwd, "tag", "v3", "HEAD~1");
  (await axi("release edit v1 --tag v3")).fails("CONFLICT", /Your tag v3/);
  (await axi("release edit v1 --tag v2")).ok();
});

Deno.test("where Gitea's record of a tag differs from Git's, the hint gets past it", async () => {
  const project = await newProject();
  const cwd = await project.clone();
  const axi = (line) => project.axi(line, { cwd });
  for (const tag of ["a/1", "b"]) {
    (await axi(`release create ${tag} --draft`)).ok();
    (await axi(`release delete ${tag}`)).ok();
  }
  const held = (await axi("tag create a/1")).fails("CONFLICT", /deleted draft/);
  (await axi(ownWords(held.help[0]))).ok();
  (await axi("tag create a/1")).ok();

  (await axi("release create v1")).ok();
  const unmoved = (await axi("release edit v1 --tag b")).fails("CONFLICT", /has made it/);
  (await axi(ownWords(unmoved.help[0]))).ok();

  (await axi("release edit v1 --tag v2")).ok();
  await git(cwd, ...gitWords((await axi("tag delete v1")).fails("NOT_SUPPORTED").help[0]));
  assert.deepEqual((await project.get("tags")).map(({ name }) => name).sort(), ["a/1", "b", "v2"]);
});

Deno.test("a draft is published at its target, though another ref has taken that name since", async () => {
  const project = await newProject();
  const first = await project.init();
  const tip = await project.commit("v2", { "fix.txt": "fix\n" }, { from: "main" });
  await project.rest("POST", "tags", { tag_name: "rc", target: first });
  (await project.axi("release create v2.1 --draft --target v2")).ok();
  (await project.axi("release create v1.0 --draft --target rc")).ok();
  await project.rest("POST", "tags", { tag_name: "v2", target: first });
  await git(await project.clone(), "push", "--quiet", "origin", `${tip}:refs/heads/rc`);
  await eventually(() => project.get("branches/rc").catch(() => undefined));
  for (const [tag, sha] of [["v2.1", tip], ["v1.0", first]]) {
    (await project.axi(`release edit ${tag} --draft=false`)).ok();
    assert.equal((await project.get(`tags/${tag}`)).commit.sha, sha, tag);
  }
});

Deno.test("a backslash is part of an asset's name", async () => {
  const project = await newProject();
  await release(project, "v1");
  (await project.axi(["release", "upload", "v1", tempFile("text", "a\\b.txt")])).ok();
  assert.deepEqual(await storedAssets(project, "v1"), [["a\\b.txt", "text"]]);
});

Deno.test("an upload's pattern may be in a folder's name, as it may in a shell", async () => {
  const project = await newProject();
  await project.init();
  await project.rest("POST", "releases", { tag_name: "v1", target_commitish: "main" });
  const cwd = scratch();
  for (const [folder, name] of [["arm", "a.zip"], ["x86", "b.zip"], [".old", "c.zip"]]) {
    Deno.mkdirSync(`${cwd}/dist/${folder}`, { recursive: true });
    Deno.writeTextFileSync(`${cwd}/dist/${folder}/${name}`, name);
  }
  Deno.writeTextFileSync(`${cwd}/dist/notes.txt`, "notes");
  const upload = (pattern) =>
    project.axi(["release", "upload", "v1", pattern, "-r", project.fullName], { cwd });
  (await upload("dist/*/*.zip")).ok();
  (await upload("*/notes.txt")).ok();
  (await upload("dist/*/d.zip")).fails("VALIDATION_ERROR", /No file matches/);
  const { assets } = await project.get("releases/tags/v1");
  assert.deepEqual(assets.map(({ name }) => name).sort(), ["a.zip", "b.zip", "notes.txt"]);
});
