import assert from "node:assert/strict";
import { actionsRun, workflowFile } from "../../support/actions_runner.ts";
import { newProject, shared } from "../../support/project.ts";
import { bareCheckout, contributor, maintainer, scratch } from "../../support/server.ts";
import { framed, JEST } from "./corpus.ts";

const LOG = framed(`@jest 2500\n${JEST}`);
const ERROR_LINE = LOG.indexOf("    Received: 100") + 1;

/** Ids, numbers and task ids all differ: another repository has a run, and one job is skipped. */
const fixture = shared(async () => {
  const [project, other] = await Promise.all([newProject({ private: true }), newProject()]);
  await project.invite(contributor);
  const skipping = workflowFile(["a", "b"]).replace('name: "b"', "needs: job0");
  const [green] = await Promise.all([
    actionsRun(project, { test: { log: "héllo 🌍\nall good" } }),
    other.init({ ".gitea/workflows/ci.yml": skipping }),
  ]);
  const jobs = {
    lint: { log: "0 errors" },
    test: { result: "failure", whole: LOG },
    e2e: { result: "cancelled" },
  };
  const red = await actionsRun(project, jobs, {
    pull: { head: "fm/x" },
    file: "pr.yml",
    name: "PR",
  });
  const topic = await actionsRun(project, { unit: { result: "failure", log: "boom" } }, {
    branch: "topic",
  });
  return { project, green, red, topic };
});

for (const [role, as] of Object.entries({ owner: maintainer, collaborator: contributor })) {
  const test = (name, body) =>
    Deno.test(`${role}: ${name}`, async () => {
      const made = await fixture();
      const axi = (line, options = {}) => made.project.axi(line, { as, ...options });
      await body({
        ...made,
        axi,
        ids: async (flags) =>
          (await axi(`run list ${flags} --json`)).ok().data.runs.map(({ id }) => id),
      });
    });

  test("the list has each run's id first, and a PR's run as #n", async ({ axi, green, red, topic }) => {
    const { data, stdout, help } = (await axi("run list --fields failed_jobs")).ok();
    assert.match(stdout, /^count: 3\nruns\[3\]\{id,title,status,workflow,branch,event,started,/);
    assert.deepEqual(data.runs.map((run) => [run.id, run.status, run.branch, run.failed_jobs]), [
      [topic.id, "failure", "topic", "unit"],
      [red.id, "cancelled", "#1", "test,e2e (cancelled)"],
      [green.id, "success", "main", ""],
    ]);
    assert.deepEqual(help, [`Run \`tea-axi run view ${topic.id} --log-failed\` for its error`]);
  });

  test("each filter of the list is applied", async ({ ids, green, red, topic }) => {
    const expected = {
      "--branch fm/x": [red],
      "--branch main": [green],
      "--branch nowhere": [],
      "--pr 1": [red],
      "--workflow CI": [topic, green],
      "--workflow pr.yml": [red],
      "--status failed": [topic],
      "--event push --status success": [green],
      [`--commit ${red.sha.slice(0, 8)}`]: [red],
      "--user contributor": [],
      "--user maintainer --limit 1": [topic],
    };
    for (const [flags, runs] of Object.entries(expected)) {
      assert.deepEqual(await ids(flags), runs.map(({ id }) => id), flags);
    }
  });

  test("a short list gives the true total", async ({ axi }) => {
    assert.equal((await axi("run list -L 1")).data.count, "1 of 3 total");
    assert.equal((await axi("run list -L 0")).data.count, "3 total");
  });

  test("a run is found by its id, its number and its URL", async ({ axi, red }) => {
    for (const target of [red.id, `#${red.number}`, `${red.url}?x=1`, "--pr=1"]) {
      const { run } = (await axi(["run", "view", target])).ok().data;
      assert.deepEqual([run.id, run.jobs.map(({ status }) => status)], [
        red.id,
        ["success", "failure", "cancelled"],
      ]);
    }
  });

  test("without an id, the run is that of the current branch's PR", async ({ axi, project, red }) => {
    // The second is the name that `pr checkout` gives it.
    for (const branch of ["fm/x", "pulls/1"]) {
      const cwd = bareCheckout({ origin: `${project.url}.git` }, { branch });
      assert.equal((await axi("run view -q .id", { cwd })).stdout, `${red.id}\n`);
    }
  });

  test("--log-failed finds the error in a long log, and says how to get it all", async ({ axi, red }) => {
    assert.ok(LOG.join("\n").length > 100_000);
    const { data, blocks, help, stdout } = (await axi(["run", "view", red.id, "--log-failed"]))
      .ok();
    const [failed, cancelled] = data.jobs;
    assert.ok(blocks.excerpt.includes(`${ERROR_LINE}:Received: 100`), stdout);
    const { jobs } = (await axi(["run", "view", red.id, "--log-failed", "--json"])).ok().data;
    assert.deepEqual(jobs[0].excerpt.map(({ line, text }) => `${line}:${text}`), blocks.excerpt);
    assert.deepEqual([cancelled.name, cancelled.status], ["e2e", "cancelled"]);
    assert.doesNotMatch(stdout, /u001b|\d\dT\d\d:/);
    assert.match(help[0], new RegExp(`run view ${red.id} --job ${failed.id} --output <file>`));
  });

  test("watching a run that has failed prints it and its failed jobs", async ({ axi, red }) => {
    const { code, data } = await axi(["run", "watch", red.url]);
    assert.equal(code, 1);
    assert.deepEqual(data.jobs.map(({ name }) => name), ["test", "e2e"]);
    assert.equal((await axi(["run", "watch", red.id, "--exit-status"])).code, 1);
  });

  test("--grep numbers its lines as the saved log does", async ({ axi, red }) => {
    const file = `${scratch()}/test.log`;
    const line = ["run", "view", red.id, "--grep", "RECEIVED: 1", "-C", 1, "--output", file];
    const { data, blocks } = (await axi(line)).ok();
    assert.deepEqual(blocks.lines.map((line) => parseInt(line) - ERROR_LINE), [-1, 0, 1]);
    const saved = Deno.readTextFileSync(file).trimEnd().split("\n");
    assert.deepEqual(saved.map((text) => text.slice(29)), LOG);
    assert.deepEqual([data.matches, data.saved.bytes], [1, Deno.statSync(file).size]);
  });

  test("--log keeps the end of each log within one limit", async ({ axi, red }) => {
    const { data: { jobs: [lint, long] }, blocks, help } =
      (await axi(["run", "view", red.id, "--log"])).ok();
    assert.match(blocks[lint.block].join("\n"), /^1:stand-in.*\n\d+:0 errors\n/s);
    assert.equal(blocks[long.block].at(-1), `${LOG.length}:Job 'test' failed`);
    assert.equal(long.note, `The last ${blocks[long.block].length} of ${LOG.length} lines`);
    assert.ok(blocks[long.block].length > 100);
    assert.match(help[0], /--output/);
  });
}

Deno.test("--json and --full cut nothing of a log", async () => {
  const { project, red } = await fixture();
  const { jobs } = (await project.axi(`run view ${red.id} --log --job test --json`)).ok().data;
  assert.equal(jobs[0].log.split("\n").length, LOG.length);
  const { blocks } = (await project.axi(`run view ${red.id} --log-failed --full`)).ok();
  assert.equal(blocks.log_1.length, LOG.length);
});

Deno.test("a job is named by its id alone, or by its URL", async () => {
  const { project, red } = await fixture();
  const [lint] = (await project.get(`actions/runs/${red.id}/jobs`)).jobs;
  for (const target of [`--job=${lint.id}`, lint.html_url]) {
    const { data, blocks } = (await project.axi(["run", "view", target, "--log"])).ok();
    assert.deepEqual(data.jobs, [{ id: lint.id, name: "lint", status: "success" }]);
    assert.match(blocks.log.join("\n"), /:0 errors$/m);
  }
});

Deno.test("a run that passed has no failed log, and one field costs one request", async () => {
  const { project, green } = await fixture();
  const passed = (await project.axi(`run view ${green.id} --log-failed`)).ok();
  assert.deepEqual([passed.data.message, passed.help], ["No job has failed", []]);
  const { stdout, requests } = await project.axi(`run view ${green.id} -q .conclusion`);
  assert.deepEqual([stdout, requests.length], ["success\n", 1]);
});

Deno.test("many matches are cut with their count, and a pattern is called plain text", async () => {
  const { project, red } = await fixture();
  const many = (await project.axi(`run view ${red.id} --grep "handles errors"`)).ok();
  assert.equal(many.data.matches, LOG.filter((line) => line.includes("handles errors")).length);
  assert.equal(many.blocks.lines.length, 40);
  assert.match(many.help[0], /--full/);
  assert.match((await project.axi(`run view ${red.id} --grep "a.*b"`)).help[0], /plain text/);
});

Deno.test("what names no run, job, workflow, user or commit is refused", async () => {
  const { project, red } = await fixture();
  const expected = [
    ["run view 999999", "NOT_FOUND", "Run 999999 not found"],
    ["run view #99", "NOT_FOUND", "Run #99 not found"],
    ["run view -b nowhere", "NOT_FOUND", 'No run found for branch "nowhere"'],
    ["run view 1e1", "VALIDATION_ERROR", /Invalid run id/],
    [`run view ${red.id} --job tset`, "VALIDATION_ERROR", /Unknown job "tset"/],
    [`run view ${red.id} --branch main`, "VALIDATION_ERROR", /cannot go with an id/],
    [`run view ${red.id} -C 2`, "VALIDATION_ERROR", /needs --grep/],
    ["run list --workflow cj.yml", "VALIDATION_ERROR", /Unknown workflow/],
    ["run list --event pushed", "VALIDATION_ERROR", /must be one of/],
    ["run list --user nobody", "VALIDATION_ERROR", /Unknown user/],
    ["run list --commit 0000abc", "NOT_FOUND", /No branch, tag or commit/],
    ["run list --pr 9", "NOT_FOUND", /9/],
  ];
  for (const [line, code, message] of expected) (await project.axi(line)).fails(code, message);
});

Deno.test("--output never overwrites unasked, and is no read", async () => {
  const { project, green } = await fixture();
  const file = `${scratch()}/log`;
  Deno.writeTextFileSync(file, "mine");
  const line = `run view ${green.id} --output ${file}`;
  (await project.axi(line)).fails("CONFLICT", /already exists/);
  (await project.axi(`${line} --clobber`, { env: { TEA_AXI_READ_ONLY: "1" } })).fails("FORBIDDEN");
  (await project.axi(`${line} --clobber --dry-run`)).ok();
  assert.equal(Deno.readTextFileSync(file), "mine");
  (await project.axi(`${line} --clobber`)).ok();
  assert.match(Deno.readTextFileSync(file), /héllo 🌍/);
});
