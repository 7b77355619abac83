import assert from "node:assert/strict";
import { eventually, git } from "../../../scripts/lib/repository.ts";
import { report, runnerOf, workflowFile } from "../../support/actions_runner.ts";
import { newProject } from "../../support/project.ts";
import { admin, contributor } from "../../support/server.ts";

const ciOn = (on) => ({ ".gitea/workflows/ci.yml": workflowFile(["test"], { on }) });

Deno.test("a branch's failed run is hidden by no spelling, and by no tag's run", async () => {
  const project = await newProject();
  await project.init(ciOn("[push, pull_request]"));
  await report(project, { test: {} });
  const sha = await project.commit("feat", { "a.txt": "a\n" }, { from: "main" });
  const failed = await report(project, { test: { result: "failure" } });
  await project.rest("POST", "pulls", { title: "A change", head: "feat", base: "main" });
  const ofPull = await report(project, { test: {} });
  await project.rest("POST", "tags", { tag_name: "v1", target: "feat" });
  const ofTag = await report(project, { test: {} });

  const ids = async (branch) =>
    (await project.axi(`run list --branch ${branch} --json`)).ok().data.runs.map(({ id }) => id);
  for (const branch of ["maintainer:feat", "origin/feat", "refs/heads/feat"]) {
    assert.deepEqual(await ids(branch), [ofPull.id, failed.id], branch);
  }
  assert.deepEqual(await ids("refs/tags/v1"), [ofTag.id]);
  for (const source of ["--branch maintainer:feat", `--commit ${sha}`]) {
    const { code, data } = await project.axi(`run watch ${source}`);
    assert.deepEqual([code, data.run.id], [1, failed.id], source);
  }
});

Deno.test("a run of pull_request_target is one of its own, for the owner and for others", async () => {
  const project = await newProject();
  await project.init(ciOn("[pull_request, pull_request_target]"));
  await project.pull();
  const failed = await report(project, { test: { result: "failure" } });
  const target = await report(project, { test: {} });
  for (const as of [project.owner, contributor]) {
    const { code, data } = await project.axi("run watch --pr 1", { as });
    assert.deepEqual([code, data.run.id], [1, failed.id]);
    const listed = await project.axi("run list --event pull_request_target --json", { as });
    const rows = listed.ok().data.runs;
    assert.deepEqual(rows.map(({ id, event }) => [id, event]), [[
      target.id,
      "pull_request_target",
    ]]);
  }
});

Deno.test("no other commit's or repository's run stands in for the one that is meant", async () => {
  const project = await newProject();
  const main = await project.init(ciOn("push"));
  const ofMain = await report(project, { test: {} });
  await project.commit("fix", { "a.txt": "a\n" }, { from: "main" });
  const ofFix = await report(project, { test: {} });
  const cwd = await project.clone();
  const axi = (line) => project.axi(line, { cwd });
  const refused = async (words, message) => {
    for (const verb of ["view", "watch"]) {
      (await axi(`run ${verb}${words}`)).fails("NOT_FOUND", message);
    }
  };

  assert.deepEqual((await axi("run list --branch contributor:fix --json")).ok().data.runs, []);
  await refused(" --branch contributor:fix", /No run found/);
  for (const ref of ["origin/fix", "fix"]) {
    assert.equal((await axi(`run watch --commit ${ref}`)).ok().data.run.id, ofFix.id);
  }

  await git(cwd, "commit", "--allow-empty", "-m", "Local");
  assert.match((await axi("run watch")).ok().data.warning, /was not pushed/);
  await git(cwd, "switch", "--quiet", "--detach");
  await refused("", /The commit \w+ has not been pushed/);
  await git(cwd, "switch", "--quiet", "-c", "fix");
  await refused("", /"fix" has not been pushed/);
  await git(cwd, "switch", "--quiet", "--detach", main);
  assert.equal((await axi("run view")).ok().data.run.id, ofMain.id);
});

Deno.test("a tag's runs are not those of a branch of its name", async () => {
  const project = await newProject();
  await project.init(ciOn("push"));
  await report(project, { test: {} });
  await project.rest("POST", "tags", { tag_name: "v1" });
  const ofTag = await report(project, { test: { result: "failure" } });
  const cwd = await project.clone();
  await git(cwd, "commit", "--allow-empty", "-m", "Later");
  await git(cwd, "push", "--quiet", "origin", "HEAD:refs/heads/v1");
  await report(project, { test: {} });
  for (const as of [project.owner, contributor]) {
    const { runs } = (await project.axi("run list -b refs/tags/v1 --json", { as })).ok().data;
    assert.deepEqual(runs.map(({ id }) => id), [ofTag.id]);
    assert.equal((await project.axi("run watch -b refs/tags/v1", { as })).code, 1);
  }
});

Deno.test("a branch and a tag of one name and one commit each have their own runs", async () => {
  const project = await newProject();
  await project.init(ciOn("push"));
  await report(project, { test: {} });
  const cwd = await project.clone();
  await git(cwd, "push", "--quiet", "origin", "HEAD:refs/heads/v1");
  const ofBranch = await report(project, { test: { result: "failure" } });
  await git(cwd, "push", "--quiet", "origin", "HEAD:refs/tags/v1");
  const ofTag = await report(project, { test: {} });
  for (const as of [project.owner, contributor]) {
    for (const [ref, { id }, exit] of [["v1", ofBranch, 1], ["refs/tags/v1", ofTag, 0]]) {
      for (const limit of [1, 10]) {
        const { data } = (await project.axi(`run list -b ${ref} -L ${limit} --json`, { as })).ok();
        assert.deepEqual(data.runs.map(({ id }) => id), [id], `${ref} as ${as.name}`);
      }
      const { code, data } = await project.axi(`run watch -b ${ref}`, { as });
      assert.deepEqual([code, data.run.id], [exit, id]);
    }
  }
});

Deno.test("a tag that was moved does not pass on the run of its old commit", async () => {
  const project = await newProject();
  await project.init(ciOn("{push: {tags: ['v*']}}"));
  const cwd = await project.clone();
  await git(cwd, "push", "--quiet", "origin", "HEAD:refs/tags/v1");
  const old = await report(project, { test: {} });
  assert.equal((await project.axi("run watch -b v1")).ok().data.run.id, old.id);
  await git(cwd, "commit", "--allow-empty", "--message", "A change [skip ci]");
  await git(cwd, "push", "--quiet", "--force", "origin", "HEAD:refs/tags/v1");
  const moved = (await project.get("tags/v1")).commit.sha.slice(0, 10);
  (await project.axi("run watch -b v1")).fails("NOT_FOUND", `No run has come for ${moved}`);
  assert.match((await project.axi("run view -b v1")).ok().data.warning, new RegExp(moved));
});

Deno.test("a scheduled run that passes does not hide the failure of the push", async () => {
  const project = await newProject();
  await project.init(ciOn("{push: {}, schedule: [{cron: '@every 1s'}]}"));
  const failed = await report(project, { test: { result: "failure" } });
  await eventually(async () => {
    await admin.rest("POST", "admin/cron/start_schedule_tasks");
    return (await project.get("actions/runs")).total_count > 1;
  });
  // The schedule would go on starting runs for as long as the server lives.
  await project.rest("PUT", "actions/workflows/ci.yml/disable");
  const runner = await runnerOf(project);
  const nightly = await runner.take();
  await runner.finish(nightly, "success");
  for (const as of [project.owner, contributor]) {
    const { code, data } = await project.axi("run watch", { as });
    assert.deepEqual([code, data.run.id], [1, failed.id]);
    const { run } = (await project.axi(`run view ${nightly.runId}`, { as })).ok().data;
    assert.equal(run.event, "schedule");
    const [check] = (await project.axi("commit checks main --json", { as })).ok().data.checks;
    assert.deepEqual([check.conclusion, check.url], ["fail", `${failed.url}/jobs/0`]);
    assert.equal((await project.axi("commit view main", { as })).ok().data.commit.checks, "fail");
  }
  assert.equal((await project.get("commits/main/status")).state, "success");
});

Deno.test("a commit's check passes once a later run of the same push has replaced its failure", async () => {
  const project = await newProject();
  const sha = await project.init(ciOn("{push: {branches: [topic]}}"));
  for (const result of ["failure", "success"]) {
    await project.rest("POST", "branches", { new_branch_name: "topic" });
    await report(project, { test: { result } });
    await project.rest("DELETE", "branches/topic");
  }
  const { checks } = (await project.axi(`commit checks ${sha} --json`)).ok().data;
  assert.deepEqual(checks.map(({ conclusion }) => conclusion), ["pass"]);
});

Deno.test("the sha of an annotated tag finds the runs of its commit", async () => {
  const project = await newProject();
  await project.init(ciOn("{push: {branches: [main]}}"));
  const failed = await report(project, { test: { result: "failure" } });
  const { id } = await project.rest("POST", "tags", { tag_name: "v1", message: "One" });
  const { runs } = (await project.axi(`run list --commit ${id}`)).ok().data;
  assert.deepEqual(runs.map((run) => run.id), [failed.id]);
  const { code, data } = await project.axi(`run watch --commit ${id}`);
  assert.deepEqual([code, data.run.id], [1, failed.id]);
});
