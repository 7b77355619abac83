import assert from "node:assert/strict";
import { run } from "../../../src/cli/mod.ts";
import { runnerOf, workflowFile } from "../../support/actions_runner.ts";
import { hostFor } from "../../support/axi.ts";
import { newProject, shared } from "../../support/project.ts";
import { contributor, maintainer, reader, tempFile } from "../../support/server.ts";

const DEPLOY = workflowFile(["deploy"], {
  name: "Deploy",
  on: `
  workflow_dispatch:
    inputs:
      env: {type: choice, options: [staging, live], required: true}
      dry: {type: boolean, default: true}
      note: {default: none}`,
});

async function withWorkflows() {
  const project = await newProject();
  await project.invite(contributor);
  await project.init({
    ".gitea/workflows/deploy.yml": DEPLOY,
    ".gitea/workflows/a.yml": workflowFile(["job"], { on: "[release, issues]" }),
    ".gitea/workflows/b.yaml": workflowFile(["job"], { on: "release" }),
    ".gitea/workflows/broken.yml": "on: [",
  });
  return project;
}

const fixture = shared(withWorkflows);

Deno.test("the owner and a collaborator find a workflow by its file or its name", async () => {
  const project = await fixture();
  for (const as of [maintainer, contributor]) {
    assert.equal((await project.axi("workflow list -L 2", { as })).data.count, "2 of 4 total");
    assert.deepEqual(
      (await project.axi("workflow view DEPLOY --yaml", { as })).blocks.yaml,
      DEPLOY.replace(/\n$/, "").split("\n").map((line, at) => `${at + 1}:${line}`),
    );
  }
  for (const name of ["a", "A.yml", ".gitea/workflows/a.yml"]) {
    assert.equal((await project.axi(`workflow view ${name}`)).data.workflow.on, "release,issues");
  }
  const { workflow } = (await project.axi("workflow view deploy --only state")).data;
  assert.deepEqual(workflow, { state: "active" });
  (await project.axi("workflow view CI")).fails("VALIDATION_ERROR", /give the file: a.yml, b.yaml/);
  assert.match((await project.axi("workflow view broken")).data.warning, /not valid YAML/);
});

Deno.test("a repository without commits has no workflows and no runs", async () => {
  const project = await newProject();
  for (const line of ["workflow list", "run list", "run list --branch main"]) {
    assert.equal((await project.axi(line)).stdout, "count: 0\n");
  }
});

Deno.test("what Gitea would start wrongly is refused, and no run is made", async () => {
  const project = await fixture();
  const expected = {
    "deploy": /Missing required input: env \(staging, live\)/,
    "deploy -f env=prod": /must be one of staging, live/,
    "deploy -f env=live -f nots=x": /Unknown input "nots"/,
    "deploy -f env=live -f dry=maybe": /must be one of true, false/,
    "deploy -f env=live -f env=staging": /twice/,
    "deploy -f env": /key=value/,
    "a.yml": /cannot be started by hand/,
    "broken.yml": /not valid YAML/,
    "deplyo": /Unknown workflow/,
  };
  for (const [words, message] of Object.entries(expected)) {
    (await project.axi(`workflow run ${words}`)).fails("VALIDATION_ERROR", message);
  }
  (await project.axi("workflow run deploy --ref nope")).fails(
    "NOT_FOUND",
    /no branch or tag "nope"/,
  );
  (await project.axi("workflow run deploy -f env=live -f note=", { tea: "old" })).fails(
    "TEA_TOO_OLD",
  );
  (await project.axi("workflow run deploy -f env=live", { as: reader })).fails("FORBIDDEN");
  assert.equal((await project.get("actions/runs")).total_count, 0);
});

Deno.test("inputs reach the job unchanged on each tea, and the answer is the new run", async () => {
  const project = await withWorkflows();
  await project.rest("POST", "tags", { tag_name: "v1/x", target: "main" });
  const note = "a=b, c&d\né 🌍";
  for (
    const [tea, ref, as] of [["old", "main", maintainer], ["current", "v1/x", maintainer], [
      "old",
      "main",
      contributor,
    ]]
  ) {
    const line = `workflow run Deploy -y --ref ${ref} -f ENV=Live -F note=@${tempFile(note)}`;
    const { run } = (await project.axi(line, { tea, as })).ok().data;
    const { runId, context } = await (await runnerOf(project)).take();
    assert.deepEqual([run.branch, context.event.inputs.env, context.event.inputs.note], [
      ref,
      "live",
      note,
    ]);
    // Among other tests' runs, a collaborator may not find the new one's id.
    assert.equal(run.id ?? (as === contributor && runId), runId);
  }
});

Deno.test("a disabled workflow is not started, and disabling it again is a no-op", async () => {
  const project = await withWorkflows();
  (await project.axi("workflow disable deploy", { as: contributor })).ok();
  const again = (await project.axi("workflow disable deploy")).ok();
  assert.deepEqual([again.data.workflow.message, again.writes], ["Already disabled", []]);
  const { help } = (await project.axi("workflow run deploy -f env=live")).fails("CONFLICT");
  (await project.axi(help[0].replace("fix: tea-axi ", ""))).ok();
  assert.equal((await project.get("actions/workflows/deploy.yml")).state, "active");
});

Deno.test("--json takes the inputs from stdin, as gh does", async () => {
  const project = await withWorkflows();
  const start = (stdin) => project.axi("workflow run deploy --json", { stdin });
  for (const stdin of ["env=live", "[]", '{"env":["live"]}']) {
    (await start(stdin)).fails("VALIDATION_ERROR", /object of inputs/);
  }
  for (const stdin of ["", undefined]) (await start(stdin)).fails("VALIDATION_ERROR", /Missing/);
  const host = { ...hostFor({ cwd: project.dir }), stdin: () => new ReadableStream() };
  assert.match((await run(["workflow", "run", "deploy", "--json"], host)).stdout, /still open/);

  (await start('\ufeff{"env":"staging","dry":false}\r\n')).ok();
  const { inputs } = (await (await runnerOf(project)).take()).context.event;
  assert.deepEqual([inputs.env, String(inputs.dry)], ["staging", "false"]);
});

Deno.test("a workflow in a folder is not taken for its namesake outside it", async () => {
  const project = await newProject();
  const file = workflowFile(["deploy"], { on: "workflow_dispatch" });
  await project.init({ ".gitea/workflows/deploy.yml": file });
  await project.commit("next", { ".gitea/workflows/staging/deploy.yml": file }, { from: "main" });
  for (const name of ["staging/deploy.yml", ".gitea/workflows/staging/deploy.yml"]) {
    (await project.axi(`workflow run ${name}`)).fails("VALIDATION_ERROR", /Unknown workflow/);
    const { run } = (await project.axi(`workflow run ${name} --ref next -y`)).ok().data;
    assert.equal(run.workflow, "staging/deploy.yml");
  }
});

Deno.test("a second start cancels the first only with --yes", async () => {
  const project = await withWorkflows();
  await project.rest("POST", "branches", { new_branch_name: "other" });
  const start = (flags = "", as = maintainer) =>
    project.axi(`workflow run Deploy -f env=live ${flags}`, { as });
  const { id } = (await start()).ok().data.run;
  await (await runnerOf(project)).take();
  for (const as of [maintainer, contributor]) {
    assert.deepEqual((await start("", as)).fails("CONFLICT", /would cancel run/).writes, []);
  }
  (await start("--ref other")).ok();
  assert.equal((await project.get(`actions/runs/${id}`)).status, "in_progress");
  (await start("--yes")).ok();
  assert.equal((await project.get(`actions/runs/${id}`)).conclusion, "cancelled");
});
