import assert from "node:assert/strict";
import { eventually, git } from "../../../scripts/lib/repository.ts";
import { must } from "../../../scripts/lib/shell.ts";
import { actionsRun } from "../../support/actions_runner.ts";
import { newProject } from "../../support/project.ts";
import { contributor } from "../../support/server.ts";
import { forkOf, open, refused, review } from "./fixture.ts";

Deno.test("commits that are dated before their ancestors hide no release and no merge base", async () => {
  const project = await newProject();
  await project.pull();
  await project.merge(1);
  const cwd = await project.clone();
  await git(cwd, "push", "origin", "HEAD:refs/heads/old");
  await git(cwd, "config", "user.name", "t");
  await git(cwd, "config", "user.email", "t@example.com");
  for (let second = 10; second < 22; second++) {
    const env = { GIT_COMMITTER_DATE: `2020-01-01T00:00:${second}` };
    await must(["git", "commit", "--allow-empty", "-m", "Early"], { cwd, env });
  }
  await git(cwd, "commit", "--allow-empty", "-m", "On time");
  await git(cwd, "push");
  const tip = await git(cwd, "rev-parse", "HEAD");
  await eventually(async () => (await project.get("branches/main")).commit.id === tip);
  (await project.axi("release create v1")).ok();
  assert.equal((await project.axi("pr view 1 -q .released_in")).ok().stdout, "v1\n");
  const apart = async (range) => {
    const { ahead, behind, commits, files } =
      (await project.axi(`commit compare ${range} --json`)).ok().data;
    return [ahead, behind, commits.length, files.map(({ path }) => path)];
  };
  assert.deepEqual(await apart("old...main"), [13, 0, 13, []]);
  assert.deepEqual(await apart("main...old"), [0, 13, 0, []]);
  await project.commit("old", { "own.txt": "1\n" });
  assert.deepEqual(await apart("main...old"), [1, 13, 1, ["own.txt"]]);
});

Deno.test("a PR that the server rebased is still the checkout's, until something is committed", async () => {
  const project = await newProject();
  await project.pull({ head: "fix" });
  const cwd = await project.clone();
  const axi = (line) => project.axi(line, { cwd });
  await git(cwd, "switch", "fix");
  await project.commit("main", { "b.txt": "b\n" });
  await project.tested(1);
  (await axi("pr update-branch --rebase")).ok();
  await eventually(async () =>
    (await project.get("issues/1/timeline")).some(({ body }) =>
      body.includes('"is_force_push":true')
    )
  );
  await git(cwd, "fetch");
  assert.equal((await axi("pr merge --squash --delete-branch")).ok().data.warning, undefined);
  await git(cwd, "fetch", "--prune");
  assert.equal((await axi("pr view -q .state")).ok().stdout, "merged\n");
  assert.deepEqual((await axi("pr merge")).ok().writes, []);
  await git(cwd, "commit", "--allow-empty", "-m", "Later");
  (await axi("pr view")).fails("NOT_FOUND", /has later commits/);
  await git(cwd, "push", "origin", "HEAD:refs/heads/elsewhere");
  assert.match((await axi("pr merge 1")).ok().data.warning, /was not pushed to it/);
});

Deno.test("a thread quotes its code as soon as the PR has another head", async () => {
  const project = await newProject();
  await project.pull({ head: "fix", files: { "a.txt": "old\n" } });
  const comments = [{ path: "a.txt", new_position: 1, body: "Why?" }];
  await review(project, 1, "COMMENT", contributor, { comments });
  const code = async () => (await project.axi("pr review-comment 1")).ok().data.threads[0].code;
  assert.equal(await code(), undefined);
  await project.commit("fix", { "a.txt": "new\n" });
  assert.equal(await code(), "old");
});

Deno.test("a ref may be a PR's head in a fork, or a branch that looks like a sha", async () => {
  const project = await newProject();
  const main = await project.init();
  const fork = await forkOf(project, contributor);
  await fork.rest("POST", "branches", { new_branch_name: "fix" });
  const { commit } = await fork.rest("POST", "contents/a.txt", { branch: "fix", content: "YQ==" });
  await open(project, "contributor:fix", {}, contributor);
  const shaOf = async (ref) => (await project.axi(`commit view ${ref} -q .sha`)).ok().stdout.trim();
  assert.equal(await shaOf("contributor:fix"), commit.sha);
  assert.equal(await shaOf("contributor:fix~1"), main);
  await project.commit("dev", { "d.txt": "d\n" }, { from: "main" });
  (await project.axi("commit create -m Add -b new --from maintainer:dev --put n --content n --pr"))
    .ok();
  assert.equal((await project.get("pulls/2")).base.ref, "dev");
  assert.equal(
    (await project.axi("commit compare main...contributor:fix -q .ahead")).ok().stdout,
    "1\n",
  );
  (await project.axi("commit view contributor:main")).fails("VALIDATION_ERROR", /names no commit/);

  const { id } = await actionsRun(project, { test: {} }, { branch: "ABC1" });
  // The workflow is only on that branch.
  for (const flags of ["--commit ABC1", "-b ABC1 -w CI", "-c ABC1 -w .gitea/workflows/ci.yml"]) {
    assert.equal((await project.axi(`run watch ${flags} -q .id`)).ok().stdout, `${id}\n`, flags);
  }
  (await project.axi("run list -b ABC1 -w Lint")).fails("VALIDATION_ERROR", /Unknown workflow/);
  for (const noun of ["tag", "release", "branch"]) {
    refused(await project.axi(`${noun} create HEAD`), "VALIDATION_ERROR", /not a valid/);
  }
});
