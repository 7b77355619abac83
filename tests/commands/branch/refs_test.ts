import assert from "node:assert/strict";
import { newProject, Project } from "../../support/project.ts";
import { contributor } from "../../support/server.ts";

const namesOf = async (project, kind = "branches") =>
  (await project.get(kind)).map(({ name }) => name).sort();
const tipOf = async (project, branch) => (await project.get(`branches/${branch}`)).commit.id;

async function forkOf(project) {
  await project.init();
  return new Project(contributor, (await project.rest("POST", "forks", {}, contributor)).full_name);
}

Deno.test("a branch is made once, and a name or a start that cannot be is named", async () => {
  const project = await newProject();
  (await project.axi("branch create x")).fails("NOT_FOUND", /no commits/);
  const first = await project.init();
  await project.rest("POST", "tags", { tag_name: "v1", message: "One" });
  await project.commit("main", { "a.txt": "a\n" });
  (await project.axi("branch create fix/é,a --from v1")).ok();
  assert.equal(await tipOf(project, "fix/é,a"), first);
  assert.equal(
    (await project.axi("branch create fix/é,a --from v1")).ok().data.branch.already,
    true,
  );
  (await project.axi("branch create fix/é,a")).fails("CONFLICT", /already exists at/);
  (await project.axi("branch create fix")).fails("CONFLICT", /beside the branch fix\/é,a/);
  (await project.axi("branch create v1")).fails("CONFLICT", /beside the tag/);
  (await project.axi("branch create 'a b'")).fails("VALIDATION_ERROR", /not a valid branch name/);
  (await project.axi("branch create x --from nope")).fails("NOT_FOUND", /"nope"/);
  assert.deepEqual(await namesOf(project), ["fix/é,a", "main"]);
});

Deno.test("deleting spares what is in use, and its hint restores the branch", async () => {
  const project = await newProject();
  const sha = await project.commit("spike/a", { "a.txt": "a\n" }, { from: "main" });
  for (const name of ["stable", "base", "b", "c"]) {
    await project.rest("POST", "branches", { new_branch_name: name });
  }
  await project.rest("POST", "branch_protections", { rule_name: "stable" });
  await project.pull({ head: "open", base: "base" });
  const { code, data } = await project.axi("branch delete main stable open base nope b c");
  assert.equal(code, 1);
  assert.deepEqual(data.deleted.map(({ error }) => error?.replace(/.*: /, "") || "ok"), [
    "it is the default branch",
    "it is protected",
    "#1 uses it",
    "#1 uses it",
    'No branch "nope"',
    "ok",
    "ok",
  ]);
  const { help } = (await project.axi("branch delete spike/a")).ok();
  assert.deepEqual(await namesOf(project), ["base", "main", "open", "stable"]);
  (await project.axi(/`tea-axi (.*)`/.exec(help[0])[1])).ok();
  assert.equal(await tipOf(project, "spike/a"), sha);
  for (const line of ["branch delete", "branch delete open --merged"]) {
    (await project.axi(line)).fails("VALIDATION_ERROR");
  }
});

Deno.test("--merged deletes the branches whose tip was merged, and no other", async () => {
  const project = await newProject();
  for (const head of ["done", "went-on", "stacked-on"]) {
    await project.merge((await project.pull({ head })).number, { Do: "squash" });
  }
  const done = await tipOf(project, "done");
  await project.rest("POST", "branches", { new_branch_name: "cut", old_ref_name: done });
  await project.commit("went-on", { "more.txt": "more\n" });
  await project.pull({ head: "upper", base: "stacked-on" });
  await project.rest("PATCH", `pulls/${(await project.pull({ head: "closed" })).number}`, {
    state: "closed",
  });
  const { data } = (await project.axi("branch delete --merged")).ok();
  assert.deepEqual(data.deleted, [{ name: "done", sha: done.slice(0, 10) }]);
  assert.equal(data.warning, "Kept stacked-on: #4 uses it");
  assert.deepEqual(await namesOf(project), [
    "closed",
    "cut",
    "main",
    "stacked-on",
    "upper",
    "went-on",
  ]);
  assert.equal((await project.axi("branch delete --merged")).ok().data.count, 0);
});

Deno.test("a fork's branch goes by its PR in the parent", async () => {
  const project = await newProject();
  const fork = await forkOf(project);
  const files = [{ operation: "create", path: "a.txt", content: "" }];
  await fork.rest("POST", "contents", { new_branch: "fix", files });
  await project.rest(
    "POST",
    "pulls",
    { title: "Fix", head: "contributor:fix", base: "main" },
    contributor,
  );
  (await fork.axi("branch delete fix")).fails(
    "CONFLICT",
    new RegExp(`${project.fullName}#1 uses it`),
  );
  await project.merge(1);
  (await fork.axi("branch delete --merged")).ok();
  assert.deepEqual(await namesOf(fork), ["main"]);
});

Deno.test("a tag is made once, and deleted only by its exact name and without a release", async () => {
  const project = await newProject();
  assert.equal((await project.axi("tag list")).ok().data.count, 0);
  const first = await project.init();
  await project.commit("main", { "a.txt": "a\n" });
  const create = ["tag", "create", "api/v1,a", "--from", first, "-m", "One, é\n\nMore"];
  (await project.axi(create)).ok();
  const stored = await project.get("tags/api/v1,a");
  assert.deepEqual([stored.commit.sha, stored.message], [first, "One, é\n\nMore"]);
  assert.equal((await project.axi(create)).ok().data.tag.already, true);
  assert.equal((await project.axi("tag list -q .tags[0].sha")).stdout, `${first}\n`);
  (await project.axi("tag create api/v1,a")).fails("CONFLICT", /already exists at/);
  (await project.axi("tag create API/v1,a")).fails("CONFLICT", /cannot tell/);
  (await project.axi("tag create v1..2")).fails("VALIDATION_ERROR", /not a valid tag name/);
  (await project.axi("tag delete API/v1,a")).fails("NOT_FOUND");
  await project.rest("POST", "releases", { tag_name: "v2" });
  (await project.axi("tag delete v2")).fails("CONFLICT", "The tag v2 has a release");
  (await project.axi("tag delete api/v1,a")).ok();
  assert.deepEqual(await namesOf(project, "tags"), ["v2"]);
});

Deno.test("an issue's branch is named after it, listed, and left alone on a repeat", async () => {
  const project = await newProject();
  await project.init();
  await project.issue({ title: `[Bug] Café: ${"long ".repeat(30)}` });
  const { name } = (await project.axi("issue develop 1")).ok().data.branch;
  assert.match(name, /^1-bug-café(-long){10}$/);
  const sha = await project.commit(name, { "a.txt": "a\n" });
  assert.deepEqual((await project.axi("issue develop 1 --json")).data, {
    name,
    sha,
    already: true,
  });
  (await project.axi(["issue", "develop", 1, "--name", "11-other", "--base", name])).ok();
  assert.equal(await tipOf(project, "11-other"), sha);
  const listed = await project.axi("issue develop 1 --list", { env: { TEA_AXI_READ_ONLY: "1" } });
  assert.deepEqual(listed.ok().data.branches, [{ name }]);
  (await project.axi("issue develop 9")).fails("NOT_FOUND");
});

Deno.test("a fork with commits of its own is synced only with --merge", async () => {
  const project = await newProject();
  const fork = await forkOf(project);
  const add = (path) => fork.rest("POST", `contents/${path}`, { content: btoa("fork\n") });
  (await project.axi("repo sync")).fails("VALIDATION_ERROR", /is not a fork/);
  (await fork.axi("repo sync --branch nope")).fails("NOT_FOUND", /has no branch "nope"/);
  await add("mine.txt");
  assert.equal((await fork.axi("repo sync")).ok().data.synced.already, true);
  await project.commit("main", { "theirs.txt": "theirs\n" });
  assert.deepEqual((await fork.axi("repo sync")).fails("CONFLICT", /has commits that/).writes, []);
  (await fork.axi("repo sync --merge")).ok();
  assert.deepEqual(await namesOf(fork, "contents"), ["README.md", "mine.txt", "theirs.txt"]);
  await add("both.txt");
  await project.commit("main", { "both.txt": "parent\n" });
  (await fork.axi("repo sync --merge")).fails("CONFLICT", /could not merge/);
});

Deno.test("a sync that a tag of the branch's name stops says so", async () => {
  const project = await newProject();
  const fork = await forkOf(project);
  await project.commit("main", { "theirs.txt": "theirs\n" });
  const before = await tipOf(fork, "main");
  for (const home of [fork, project]) {
    await home.rest("POST", "tags", { tag_name: "main", target: before });
    (await fork.axi("repo sync")).fails("CONFLICT", new RegExp(`${home.fullName} has a tag`));
    assert.equal(await tipOf(fork, "main"), before);
  }
});
