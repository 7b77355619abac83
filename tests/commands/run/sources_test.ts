import assert from "node:assert/strict";
import { report, workflowFile } from "../../support/actions_runner.ts";
import { newProject } from "../../support/project.ts";
import { contributor } from "../../support/server.ts";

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
