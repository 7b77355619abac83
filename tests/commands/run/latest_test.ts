import assert from "node:assert/strict";
import { git } from "../../../scripts/lib/repository.ts";
import { report, runnerOf, workflowFile } from "../../support/actions_runner.ts";
import { newProject } from "../../support/project.ts";
import { contributor } from "../../support/server.ts";

async function withWorkflows(triggers) {
  const project = await newProject();
  await project.init(
    Object.fromEntries(
      Object.entries(triggers).map((
        [name, on],
      ) => [`.gitea/workflows/${name}.yml`, workflowFile(["job"], { name, on })]),
    ),
  );
  return [project, await runnerOf(project)];
}

Deno.test("later runs of a commit do not bury its failed one", async () => {
  const [project, runner] = await withWorkflows({ ci: "push", bot: "workflow_dispatch" });
  const { id } = await report(project, { job: { result: "failure", log: "error: boom" } });
  for (let runs = 1; runs <= 50; runs++) {
    await project.rest("POST", "actions/workflows/bot.yml/dispatches", { ref: "main" });
    if (runs === 10 || runs === 50) {
      const { data } = (await project.axi("run view --log-failed")).ok();
      assert.equal(data.run.id, id);
      assert.equal(/50 newest/.test(data.warning), runs === 50);
    }
    await runner.finish(await runner.take(), "success");
  }
});

Deno.test("a PR's runs include those of its head's push", async () => {
  const [project, runner] = await withWorkflows({
    lint: "{push: {branches: [feat]}}",
    test: "pull_request",
  });
  await project.pull({ head: "feat" });
  for (const task of [await runner.take(), await runner.take()]) {
    await runner.finish(task, task.context.event_name === "push" ? "failure" : "success");
  }
  assert.equal((await project.axi("run list --pr 1")).ok().data.count, 2);
  const { code, data } = await project.axi("run watch --pr 1 --exit-status");
  assert.deepEqual([code, data.run.status], [1, "failure"]);

  await project.rest("PATCH", "pulls/1", { state: "closed" });
  const later = await project.commit("feat", { "later.txt": "later\n" });
  await runner.take();
  const shas = (await project.axi("run list --pr 1 -q .[].sha")).ok().stdout.trim().split("\n");
  assert.deepEqual([shas.length, shas.includes(later)], [2, false]);
});

Deno.test("the run of a PR that has no branch is listed once", async () => {
  const [project, runner] = await withWorkflows({ test: "pull_request" });
  const clone = await project.clone();
  await git(clone, "commit", "--allow-empty", "-m", "Work");
  await git(clone, "push", "origin", "HEAD:refs/for/main/topic");
  await runner.take();
  assert.equal((await project.axi("run list --pr 1")).ok().data.count, 1);
});

Deno.test("watch waits for a run that another's end has started", async () => {
  const [project, runner] = await withWorkflows({
    ci: "push",
    deploy: "{workflow_run: {workflows: [ci], types: [completed]}}",
  });
  const waiting = [await runner.take()];
  const { code, data } = await project.axi("run watch --exit-status", {
    async onPause() {
      if (!waiting.length) return;
      await runner.finish(waiting.pop(), "success");
      await runner.finish(await runner.take(), "failure");
    },
  });
  assert.deepEqual([code, data.run.status], [1, "failure"]);
});

Deno.test("a collaborator's watch after a push waits for that commit's run, however far its id is", async () => {
  const [project] = await withWorkflows({ ci: "push" });
  await project.invite(contributor);
  await report(project, { job: {} });
  const other = await newProject();
  await other.init({
    ".gitea/workflows/ci.yml": workflowFile(["job"], { on: "workflow_dispatch" }),
  });
  for (let n = 0; n < 5; n++) {
    await other.rest("POST", "actions/workflows/ci.yml/dispatches", { ref: "main" });
  }
  const sha = await project.commit("main", { "later.txt": "later\n" });
  let pauses = 0;
  const onPause = () =>
    ++pauses === 4 && report(project, { job: { result: "failure", log: "boom" } });
  const { code, data } = await project.axi("run watch --json", { as: contributor, onPause });
  assert.deepEqual([code, data.sha, data.conclusion], [1, sha, "failure"]);
});

Deno.test("watch does not pass on an earlier commit's run where none comes for this one", async () => {
  const [project] = await withWorkflows({ ci: "{push: {paths: ['.gitea/**']}}" });
  const { id } = await report(project, { job: {} });
  await project.commit("main", { "notes.txt": "No run\n" });
  const { help } = (await project.axi("run watch")).fails("NOT_FOUND", /^No run has come for/);
  assert.match(help[0], new RegExp(`run watch ${id}`));
});

Deno.test("a red branch says since which push it fails, where that is known", async () => {
  const [project, runner] = await withWorkflows({ ci: "push" });
  const since = async () => (await project.axi("run view --json")).ok().data.failing_since;
  const push = async (name, result) => {
    const sha = await project.commit("main", { [name]: "text\n" });
    await runner.finish(await runner.take(), result);
    return sha;
  };
  await runner.finish(await runner.take(), "failure");
  assert.equal(await since(), undefined);
  await push("a", "success");
  assert.equal(await since(), undefined);
  const broke = await push("b", "failure");
  await push("c", "failure");
  assert.equal((await since()).sha, broke);
  for (const program of [".failing_since.sha", ".failing_since | .sha"]) {
    assert.equal((await project.axi(["run", "view", "-q", program])).stdout, `${broke}\n`);
  }
  await push("d", "success");
  await push("e", "cancelled");
  await push("f", "failure");
  assert.equal(await since(), undefined);
});

Deno.test("a branch's second PR hides the failed run of its first only once that is closed", async () => {
  const [project] = await withWorkflows({ ci: "pull_request" });
  await project.rest("POST", "branches", { new_branch_name: "stable" });
  await project.pull({ head: "fix" });
  const failed = await report(project, { job: { result: "failure" } });
  await project.rest("POST", "pulls", { title: "A backport", head: "fix", base: "stable" });
  const passed = await report(project, { job: {} });
  const watched = async () => {
    const { code, data } = await project.axi("run watch --branch fix");
    return [code, data.run.id];
  };
  assert.deepEqual(await watched(), [1, failed.id]);
  await project.rest("PATCH", "pulls/1", { state: "closed" });
  assert.deepEqual(await watched(), [0, passed.id]);
});

Deno.test("a run that was skipped does not hide the failure of the one before it", async () => {
  const [project] = await withWorkflows({ ci: "workflow_dispatch" });
  const ended = async (result) => {
    await project.rest("POST", "actions/workflows/ci.yml/dispatches", { ref: "main" });
    return (await report(project, { job: { result } })).id;
  };
  const watched = async () => {
    const { code, data } = await project.axi("run watch --branch main");
    return [code, data.run.id];
  };
  const failed = await ended("failure");
  const skipped = await ended("skipped");
  assert.equal((await project.get(`actions/runs/${skipped}`)).conclusion, "skipped");
  assert.deepEqual(await watched(), [1, failed]);
  const passed = await ended("success");
  assert.deepEqual(await watched(), [0, passed]);
});
