import assert from "node:assert/strict";
import { eventually, git } from "../../../scripts/lib/repository.ts";
import { reader } from "../../support/server.ts";
import { forkOf, open, protect, refused, seeded } from "./fixture.ts";

Deno.test("a PR without commits is not mergeable until it has one", async () => {
  const project = await seeded([]);
  await project.rest("POST", "branches", { new_branch_name: "topic" });
  await open(project, "topic");
  const { mergeable, blockers } = (await project.axi("pr view 1 --json")).ok().data;
  assert.deepEqual([mergeable, blockers], [false, ["base has all its commits"]]);
  (await project.axi("pr merge 1")).fails("CONFLICT", /base has all its commits/);
  await project.commit("topic", { "a.txt": "a\n" });
  (await project.axi("pr merge 1")).ok();
  assert.equal((await project.get("pulls/1")).merged, true);
});

Deno.test("a fork takes a PR from its parent's branch, which is then spared", async () => {
  const parent = await seeded([["spare"]]);
  const fork = await forkOf(parent, reader);
  await fork.rest("POST", "contents/own.txt", { content: btoa("own\n") });
  await parent.commit("fix", { "fix.txt": "fix\n" }, { from: "main", message: "Fix it" });
  (await fork.axi("pr create --fill --head maintainer:fix")).ok();
  const { title, head } = await fork.get("pulls/1");
  assert.deepEqual([title, head.repo.full_name], ["Fix it", parent.fullName]);
  assert.equal(
    (await fork.axi("pr create --fill --head maintainer:fix -q .already")).said,
    "true\n",
  );
  refused(await parent.axi("branch delete fix"), "CONFLICT", /reader\/.*#1 uses it/);
  await open(parent, "fix");
  refused(await parent.axi("pr close 1 --delete-branch"), "CONFLICT", /reader\/.*#1 uses it/);
  (await parent.axi("branch delete spare")).ok();
});

Deno.test("HEAD names the PR that a call without a target finds", async () => {
  const project = await seeded([["topic"]]);
  await open(project, "topic");
  const cwd = await project.clone();
  for (const how of [["--create", "mine"], ["--detach"]]) {
    await git(cwd, "switch", "--quiet", ...how, "origin/topic");
    for (const target of ["", "HEAD", "@"]) {
      assert.equal((await project.axi(`pr view ${target} -q .number`, { cwd })).said, "1\n");
    }
  }
  await git(cwd, "switch", "--quiet", "main");
  (await project.axi("pr view HEAD", { cwd })).fails("NOT_FOUND");
});

Deno.test("--exclude finds a name with brackets at any depth", async () => {
  const project = await seeded([["topic", { "app/[id]/a.ts": "a\n", "app/b.ts": "b\n" }]]);
  await open(project, "topic");
  const { files } = (await project.axi("pr diff 1 --name-only --exclude [id] --json")).ok().data;
  assert.deepEqual(files, ["app/b.ts"]);
});

Deno.test("a tag of an annotated tag is at that tag's commit", async () => {
  const project = await seeded([]);
  const cwd = await project.clone();
  await git(cwd, "tag", "--message", "A candidate", "rc");
  await git(cwd, "tag", "--message", "Version 1", "v1", "rc");
  await git(cwd, "push", "--quiet", "origin", "v1");
  const sha = await git(cwd, "rev-parse", "HEAD");
  assert.equal((await project.axi("tag list -q .tags[].sha")).said, `${sha}\n`);
  assert.equal((await project.axi("tag list --only name")).requests.length, 1);
  await eventually(async () => (await project.axi("tag create v1")).code === 0, 10);
  (await project.axi("release create v1 --target main --title v1")).ok();
  assert.deepEqual((await project.axi("release view v1 --only name")).data.release, { name: "v1" });
});

Deno.test("a new branch that a rule forbids is refused with that as a possible cause", async () => {
  const project = await seeded([["topic"]]);
  await open(project, "topic");
  await project.merge(1);
  await protect(project, { rule_name: "re*" });
  const commit = "commit create -m Add --branch release --put a --content a";
  for (const line of ["branch create release", commit, "pr revert 1"]) {
    assert.match((await project.axi(line)).fails("UNKNOWN").help[0], /protection rule/, line);
  }
});

Deno.test("--cleanup-tag frees a draft's name for another letter case", async () => {
  const project = await seeded([]);
  for (const line of ["create V2 --draft", "delete V2 --cleanup-tag", "create v2"]) {
    (await project.axi(`release ${line}`)).ok();
  }
  assert.deepEqual((await project.get("tags")).map(({ name }) => name), ["v2"]);
});
