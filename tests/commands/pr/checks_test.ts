import assert from "node:assert/strict";
import { actionsRun } from "../../support/actions_runner.ts";
import { newProject } from "../../support/project.ts";
import { open, protect, requiring, seeded } from "./fixture.ts";

Deno.test("--watch waits for a required check that has not reported", async () => {
  const project = await seeded([["topic"]]);
  await protect(project, requiring("e2e"));
  const { head: { sha } } = await open(project, "topic");
  for (let n = 0; n < 2; n++) await project.status(sha, `unit ${n}`, "success");
  const waiting = (await project.axi("pr checks 1")).ok();
  assert.deepEqual(waiting.data, {
    passed: "unit 0, unit 1",
    summary: "2 passed, 0 failed, 1 pending, 3 total",
    checks: [{
      name: "e2e",
      conclusion: "pending",
      required: "yes",
      description: "Has not reported",
    }],
  });
  assert.deepEqual((await project.axi("pr checks 1 --json")).data.passed, ["unit 0", "unit 1"]);
  assert.equal((await project.axi("pr checks 1 -q '.passed | length'")).stdout, "2\n");
  assert.equal((await project.axi("pr checks 1 --exit-status")).code, 1);
  assert.equal((await project.axi("pr list -q .[0].checks.state")).stdout, "pending\n");

  const fast = await project.axi("pr checks 1 --watch --fail-fast -q .summary.failing[]", {
    onPause: () => project.status(sha, "unit 0", "failure"),
  });
  assert.deepEqual([fast.code, fast.stdout + fast.stderr], [1, "unit 0\n"]);
  const done = await project.axi("pr checks 1 --watch --required --exit-status", {
    onPause: () => project.status(sha, "e2e", "success"),
  });
  assert.deepEqual(done.ok().data.checks, [{ name: "e2e", conclusion: "pass" }]);
});

Deno.test("--log-failed gives each failed job's error, and a cancelled job has failed", async () => {
  const project = await newProject();
  const noise = Array.from({ length: 200 }, (_, at) => `ok ${at}`);
  const { sha } = await actionsRun(project, {
    lint: {},
    test: { result: "failure", log: [...noise, "AssertionError: expected 2, got 3", ...noise] },
    slow: { result: "cancelled", log: "started" },
  }, { pull: {} });
  await project.status(sha, "outside", "error", { target_url: "https://ci.example.com/7" });
  const plain = await project.axi("pr checks 1 --watch");
  assert.equal(plain.code, 1);
  assert.equal(plain.data.summary, "1 passed, 3 failed, 4 total");
  assert.match(plain.help[0], /--log-failed/);

  const { data: { logs }, blocks } = (await project.axi("pr checks 1 --log-failed")).ok();
  const of = (name) => logs.find(({ check }) => check.includes(name));
  assert.ok(blocks[of("test").block].includes("210:AssertionError: expected 2, got 3"));
  assert.ok(blocks[of("test").block].length <= 15);
  assert.equal(of("outside").note, "No Actions job: see https://ci.example.com/7");
});

Deno.test("JSON and -q have every check, also while one has failed", async () => {
  const project = await newProject();
  const { head: { sha } } = await project.pull();
  await project.status(sha, "test", "failure");
  await project.status(sha, "lint", "success");
  await project.status(sha, "deploy", "skipped");
  for (const verb of ["pr checks 1", `commit checks ${sha}`]) {
    const names = async (flags) =>
      (await project.axi(`${verb} ${flags}`)).ok().data.checks.map(({ name }) => name);
    assert.deepEqual(await names(""), ["test"]);
    assert.deepEqual(await names("--json"), ["test", "deploy", "lint"]);
    const lint = await project.axi(`${verb} -q '.checks[] | select(.name == "lint").conclusion'`);
    assert.equal(lint.stdout, "pass\n");
  }
});
