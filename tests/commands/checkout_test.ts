import assert from "node:assert/strict";
import { eventually, git } from "../../scripts/lib/repository.ts";
import { actionsRun, report, workflowFile } from "../support/actions_runner.ts";
import { newProject, Project } from "../support/project.ts";
import { contributor } from "../support/server.ts";

// What a checkout stands for on the server, as every verb must see it.

async function commitIn(cwd, name) {
  Deno.writeTextFileSync(`${cwd}/${name}.txt`, `${name}\n`);
  await git(cwd, "add", ".");
  await git(cwd, "commit", "-m", `Add ${name}`);
  return await git(cwd, "rev-parse", "HEAD");
}

/** A new clone, and tea-axi in it. `json` gives the answer of a call that must succeed. */
async function cloneOf(project) {
  const cwd = await project.clone();
  const axi = (line) => project.axi(line, { cwd });
  return { cwd, axi, json: async (line) => (await axi(`${line} --json`)).ok().data };
}

Deno.test("a branch that was pushed under another name is that branch for every verb", async () => {
  const project = await newProject();
  await project.init({ ".gitea/workflows/ci.yml": workflowFile(["test"]) });
  const first = await report(project, { test: {} });
  const { cwd, axi, json } = await cloneOf(project);
  await git(cwd, "switch", "-c", "work");
  assert.equal((await axi("run view -q .id")).ok().stdout.trim(), String(first.id));

  await commitIn(cwd, "one");
  await git(cwd, "push", "origin", "HEAD:me/paint");
  const run = await report(project, { test: {} });
  (await axi("pr create --fill")).ok();
  assert.equal((await project.get("pulls/1")).head.label, "me/paint");
  assert.equal((await json("pr list --head HEAD")).pull_requests.length, 1);
  assert.deepEqual((await json("run list --branch HEAD")).runs.map(({ id }) => id), [run.id]);
  assert.equal((await axi("run watch -q .id")).ok().stdout.trim(), String(run.id));

  await git(cwd, "push", "origin", "HEAD:refs/tags/v1");
  await report(project, { test: { result: "failure" } });
  assert.equal((await axi("run watch --commit HEAD")).data.run.status, "failure");

  await commitIn(cwd, "two");
  for (const target of ["", "HEAD", "origin/me/paint"]) {
    assert.equal((await axi(`pr view ${target} -q .number`)).ok().stdout, "1\n", target);
  }
  assert.match((await axi("pr checks --exit-status")).data.warning, /not in #1/);

  // Neither a branch that was cut from it nor new work under its name is that branch.
  await git(cwd, "switch", "-c", "next");
  await commitIn(cwd, "three");
  assert.equal((await axi("pr view")).data.code, "NOT_FOUND");
  await git(cwd, "switch", "work");
  await git(cwd, "reset", "--hard", "main");
  await commitIn(cwd, "four");
  assert.equal((await axi("pr view")).data.code, "NOT_FOUND");

  // Nor does a push to the default branch, or of a branch that was cut from this one, count.
  await git(cwd, "branch", "copy");
  await git(cwd, "branch", "-D", "main");
  await git(cwd, "push", "origin", "copy", "HEAD:main");
  assert.match((await axi("pr create --fill")).data.error, /"work" has not been pushed/);
});

Deno.test("the branch of pr checkout is the PR's, and a commit pushed elsewhere is not in it", async () => {
  const project = await newProject();
  await project.pull({ head: "fix" });
  const { cwd, axi, json } = await cloneOf(project);
  await git(cwd, "switch", "-c", "pulls/1", "origin/fix");
  assert.equal((await json("pr list --head HEAD")).pull_requests.length, 1);
  assert.equal((await axi("pr create --fill")).ok().data.pull_request.already, true);
  await commitIn(cwd, "one");
  await git(cwd, "push", "origin", "HEAD");
  assert.match((await axi("pr checks --exit-status")).ok().data.warning, /not in #1/);
});

Deno.test("a fork's clone is a checkout of the parent, with or without a remote for it", async () => {
  const project = await newProject();
  await project.status(await project.init(), "test", "failure");
  const { full_name } = await project.rest("POST", "forks", {}, contributor);
  const fork = Object.assign(new Project(contributor, full_name), { init() {} });
  const { cwd, axi, json } = await cloneOf(fork);
  await git(cwd, "switch", "-c", "fix");
  const sha = await commitIn(cwd, "one");
  await git(cwd, "push", "-u", "origin", "fix");

  const parent = `-r ${project.fullName}`;
  (await axi(`pr create --fill ${parent}`)).ok();
  await project.status(sha, "lint", "success");
  assert.equal((await json(`pr list --head origin/fix ${parent}`)).pull_requests.length, 1);
  await commitIn(cwd, "two");
  for (const noun of ["commit", "pr"]) {
    const { data } = (await axi(`${noun} checks --exit-status ${parent}`)).ok();
    assert.deepEqual(data.checks, [{ name: "lint", conclusion: "pass" }]);
    assert.match(data.warning, /was not pushed/);
  }

  await git(cwd, "remote", "add", "--fetch", "upstream", `${project.url}.git`);
  const doubt = await axi("commit checks upstream/main");
  assert.match(doubt.data.error, /say which repository is meant/);
  assert.match(doubt.help[0], /commit checks upstream\/main --remote upstream/);
  assert.equal((await json("commit checks upstream/main --remote upstream")).summary.failed, 1);
  await project.commit("main", { "new.txt": "new\n" });
  assert.match(
    (await axi("commit view upstream/main --remote origin")).data.error,
    /^upstream\/main is at \w+, which \S+ does not have/,
  );
  (await axi("repo sync --branch upstream/main --remote origin")).ok();
  assert.equal((await fork.get("contents/new.txt")).name, "new.txt");
  assert.deepEqual((await axi("release create v1 --verify-tag --remote upstream")).help, [
    "fix: git push upstream refs/tags/v1",
  ]);
});

Deno.test("a tag that only the checkout has is not made anew at another commit", async () => {
  const project = await newProject();
  const { cwd, axi } = await cloneOf(project);
  await git(cwd, "tag", "v0");
  (await axi("release create v0")).ok();
  const sha = await commitIn(cwd, "one");
  await git(cwd, "tag", "-a", "v1", "-m", "One");
  for (const noun of ["release", "tag"]) {
    const refused = await axi(`${noun} create v1`);
    assert.deepEqual([refused.data.code, refused.writes], ["CONFLICT", []]);
    assert.equal(refused.help[0], "fix: git push origin refs/tags/v1");
  }
  await git(cwd, "push", "origin", "v1");
  await eventually(() => project.get("tags").then((tags) => tags.length === 2));
  (await axi("release create v1")).ok();
  assert.equal((await project.get("tags/v1")).commit.sha, sha);
});

Deno.test("a branch that moves on or goes changes no merged PR, and is named where it matters", async () => {
  const project = await newProject();
  const { pull } = await actionsRun(project, { test: {} }, { pull: { head: "fix" } });
  await project.merge(pull.number);
  await project.commit("fix", { "later.txt": "later\n" });
  assert.equal((await project.axi("pr view 1 -q .changed_files")).ok().stdout, "1\n");
  assert.match((await project.axi("run view --branch fix")).ok().data.warning, /none was found/);

  (await project.axi("release create v1 --draft --target fix")).ok();
  await project.rest("DELETE", "branches/fix");
  const refused = await project.axi("release edit v1 --draft=false");
  assert.match(refused.data.error, /target "fix" no longer exists/);
  (await project.axi("release edit v1 --draft=false --target main")).ok();
});
