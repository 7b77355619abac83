import assert from "node:assert/strict";
import { git } from "../../../scripts/lib/repository.ts";
import { newProject } from "../../support/project.ts";

Deno.test("where a branch has several open PRs, the one that is shown does not pass for the only one", async () => {
  const project = await newProject();
  await project.pull({ head: "fix" });
  await project.commit("stable", { "stable.txt": "1\n" }, { from: "main" });
  const cwd = await project.clone();
  await git(cwd, "checkout", "--quiet", "fix");
  assert.equal((await project.axi("pr status", { cwd })).ok().data.warning, undefined);

  await project.rest("POST", "pulls", { title: "Backport", head: "fix", base: "stable" });
  const warning = "This branch has other open PRs too: #1 into main";
  const status = (await project.axi("pr status", { cwd })).ok().data;
  assert.deepEqual([status.current_branch.number, status.warning], [2, warning]);
  const dashboard = (await project.axi([], { cwd })).ok().data;
  assert.deepEqual([dashboard.branch_pr.number, dashboard.warning], [2, warning]);
  const bare = (await project.axi("pr status -q .current_branch.number", { cwd })).ok();
  assert.deepEqual([bare.stdout, bare.stderr], ["2\n", `warning: ${warning}\n`]);
});
