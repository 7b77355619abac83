import assert from "node:assert/strict";
import { eventually, git } from "../../../scripts/lib/repository.ts";
import { actionsRun, report, runnerOf, workflowFile } from "../../support/actions_runner.ts";
import { newProject } from "../../support/project.ts";
import { contributor, maintainer, reader, scratch } from "../../support/server.ts";

Deno.test("a run is watched until its last job ends, though one was cancelled before", async () => {
  const project = await newProject();
  const run = await actionsRun(project, { a: { result: "cancelled" }, b: { result: "running" } });
  const file = `${scratch()}/log`;
  assert.equal(
    (await project.axi(`run view ${run.id} --log -j b`)).data.jobs[0].note,
    "The job has no log yet",
  );
  assert.equal((await project.axi(`run view ${run.id} -j b --output ${file}`)).code, 1);
  assert.throws(() => Deno.statSync(file));
  (await project.axi(`run watch ${run.id} --timeout 1`)).fails("TIMEOUT");

  let finished;
  const onPause = () => finished ??= run.finish("b", "failure", "make: *** No rule to make target");
  const { code, blocks } = await project.axi("run watch", { onPause });
  assert.equal(code, 1);
  assert.match(blocks.excerpt[0], /^\d+:make: \*\*\* No rule to make target$/);
});

Deno.test("a run is deleted only once it has ended, and only by a writer", async () => {
  const project = await newProject();
  const run = await actionsRun(project, { a: { result: "running" } });
  (await project.axi(`run delete ${run.id}`)).fails("CONFLICT", /not done/);
  await run.finish("a", "success");
  (await project.axi(`run delete ${run.id}`, { as: reader })).fails("FORBIDDEN");
  assert.equal((await project.axi(["run", "delete", run.url])).ok().data.run.id, run.id);
  (await project.axi(`run delete ${run.id}`)).fails("NOT_FOUND");
});

Deno.test("of one commit's workflows, the one that failed is shown, with the others", async () => {
  const project = await newProject();
  await project.init({
    ".gitea/workflows/a.yml": workflowFile(["job"]),
    ".gitea/workflows/b.yml": workflowFile(["job"], { name: "Docs" }),
  });
  const failed = await report(project, { job: { result: "failure", log: "boom" } });
  const passed = await report(project, { job: {} });
  for (const line of ["run view --log-failed", "run watch"]) {
    const { code, data } = await project.axi(line);
    assert.equal(code, line === "run watch" ? 1 : 0);
    assert.deepEqual([data.run.id, data.other_runs.map(({ id }) => id)], [failed.id, [passed.id]]);
  }
  const cwd = await project.clone();
  await git(cwd, "commit", "--allow-empty", "-m", "Not yet run");
  await git(cwd, "update-ref", "refs/remotes/origin/main", "HEAD");
  assert.match(
    (await project.axi("run view", { cwd })).data.warning,
    /none was found of the pushed/,
  );
});

Deno.test("a run's jobs are read past the first page", async () => {
  const project = await newProject();
  const names = Array.from({ length: 51 }, (_, n) => `job ${n}`);
  await project.init({
    ".gitea/workflows/ci.yml": workflowFile(names, { on: "workflow_dispatch" }),
  });
  await project.rest("POST", "actions/workflows/ci.yml/dispatches", { ref: "main" });
  const runner = await runnerOf(project);
  for (const _ of names) await runner.take();
  for (const as of [maintainer, reader]) {
    assert.deepEqual(
      (await project.axi("run view -q .jobs[].name", { as })).stdout,
      `${names.join("\n")}\n`,
    );
  }
});

Deno.test("a tag's runs are found by --branch, and a PR without runs has its head's", async () => {
  const project = await newProject();
  await project.init({ ".gitea/workflows/ci.yml": workflowFile(["job"]) });
  await project.pull({ head: "topic" });
  await project.rest("POST", "tags", { tag_name: "v1", target: "main" });
  await eventually(async () => (await project.get("actions/runs")).total_count === 3);
  assert.equal((await project.axi("run list -b v1 -q .[].branch")).stdout, "v1\n");
  assert.equal((await project.axi("run list --pr 1 -q .[].branch")).stdout, "topic\n");
});

Deno.test("artifacts arrive whole, inside the folder, and over no file", async () => {
  const project = await newProject({ private: true });
  await project.invite(contributor);
  const zip = (size) => crypto.getRandomValues(new Uint8Array(size));
  const artifacts = { "dist-linux": zip(60_000), "dist-mac": zip(10), "..": zip(20) };
  const { id } = await actionsRun(project, { build: { artifacts } });
  const entries = (dir) => Array.from(Deno.readDirSync(dir), ({ name }) => name).sort();
  for (const as of [maintainer, contributor]) {
    const dir = scratch();
    (await project.axi(`run download ${id} -D ${dir}`, { as })).ok();
    assert.deepEqual(entries(dir), ["...zip", "dist-linux.zip", "dist-mac.zip"]);
    assert.deepEqual(Deno.readFileSync(`${dir}/dist-linux.zip`), artifacts["dist-linux"]);
  }
  const dir = scratch();
  Deno.writeTextFileSync(`${dir}/dist-mac.zip`, "mine");
  (await project.axi(`run download -p dist-* -D ${dir}`)).fails("CONFLICT");
  (await project.axi(`run download -n dist -D ${dir}`)).fails(
    "VALIDATION_ERROR",
    /Unknown artifact/,
  );
  assert.deepEqual(entries(dir), ["dist-mac.zip"]);
  (await project.axi(`run download -n DIST-mac -D ${dir} --clobber`)).ok();
  assert.deepEqual(Deno.readFileSync(`${dir}/dist-mac.zip`), artifacts["dist-mac"]);
});
