import assert from "node:assert/strict";
import { faked, reply } from "../../support/fake.ts";

const SITE = "https://git.example.com/o/r";

function aRun(fields = {}) {
  return {
    id: 70,
    run_number: 3,
    html_url: `${SITE}/actions/runs/70`,
    display_title: "A change",
    path: "ci.yml@refs/heads/main",
    event: "push",
    head_sha: "a".repeat(40),
    status: "completed",
    conclusion: "failure",
    started_at: "2027-01-10T11:00:00Z",
    completed_at: "2027-01-10T11:05:00Z",
    ...fields,
  };
}

const going = (status) =>
  aRun({ status, conclusion: undefined, completed_at: "1970-01-01T00:00:00Z" });
const aJob = (id, name, fields = {}) => ({
  ...aRun(),
  id,
  name,
  run_id: 70,
  html_url: `${SITE}/actions/runs/70/jobs/${id}`,
  ...fields,
});
const jobs = (...list) => ({ jobs: list, total_count: list.length });
const inTurn = (...runs) => (earlier) => runs[Math.min(earlier, runs.length - 1)];

Deno.test("a rerun goes to the route of its kind, and is read back", async () => {
  const routes = { "": "rerun", "--failed": "rerun-failed-jobs", "--job test": "jobs/91/rerun" };
  for (const [flag, route] of Object.entries(routes)) {
    const { data } = (await faked(`run rerun 70 ${flag}`, {
      "GET actions/runs/70": inTurn(aRun(), going("queued")),
      "GET actions/runs/70/jobs": jobs(aJob(91, "test")),
      [`POST actions/runs/70/${route}`]: reply(201),
    })).ok();
    assert.deepEqual(data, { run: { id: 70, status: "queued" } });
  }
});

Deno.test("a rerun that is refused, or that changes nothing, is no success", async () => {
  const rerun = (answer) =>
    faked("run rerun 70", { "GET actions/runs/70": aRun(), "POST actions/runs/70/rerun": answer });
  (await rerun(reply(400, { message: "this workflow run is not done" }))).fails(
    "CONFLICT",
    /not done/,
  );
  (await rerun(reply(201))).fails("UNKNOWN", /did not apply: the restart/);
});

Deno.test("a cancel waits until the run has stopped", async () => {
  const { data } = (await faked("run cancel 70", {
    "GET actions/runs/70": inTurn(
      going("in_progress"),
      going("in_progress"),
      aRun({ conclusion: "cancelled" }),
    ),
    "POST actions/runs/70/cancel": going("in_progress"),
  })).ok();
  assert.deepEqual(data, { run: { id: 70, status: "cancelled" } });
});

Deno.test("cancelling twice is a no-op, and a run that has passed cannot be cancelled", async () => {
  const twice = await faked("run cancel 70", {
    "GET actions/runs/70": aRun({ conclusion: "cancelled" }),
    "GET actions/runs/70/jobs": jobs(aJob(91, "test")),
  });
  assert.deepEqual([twice.ok().data.run.message, twice.writes], ["Already cancelled", []]);
  (await faked("run cancel 70", {
    "GET actions/runs/70": aRun({ conclusion: "success" }),
    "POST actions/runs/70/cancel": reply(409, { message: "run is already completed" }),
  })).fails("CONFLICT", "Run 70 had already ended: success");
});

Deno.test("a link that holds ids leads to its job, with the step that failed", async () => {
  const steps = [{ name: "npm test", conclusion: "failure" }];
  const { data } = (await faked(`run view ${SITE}/actions/runs/70/jobs/92 --log-failed`, {
    "GET actions/runs": {
      workflow_runs: [aRun({ id: 99, run_number: 70, html_url: `${SITE}/actions/runs/99` })],
      total_count: 1,
    },
    "GET actions/runs/70": aRun(),
    "GET actions/runs/70/jobs": jobs(aJob(91, "lint"), aJob(92, "test", { steps })),
    "GET actions/jobs/92/logs": reply(200, "Error: boom"),
  })).ok();
  assert.deepEqual([data.run.id, data.jobs.length, data.jobs[0].failed_step], [70, 1, "npm test"]);
});

Deno.test("a matrix that fails alike is explained once, and a lost log is said to be lost", async () => {
  const { data } = (await faked("run view 70 --log-failed", {
    "GET actions/runs/70": aRun(),
    "GET actions/runs/70/jobs": jobs(aJob(1, "test (20)"), aJob(2, "test (22)"), aJob(3, "old")),
    "GET actions/jobs/1/logs": reply(200, "Error: boom\n"),
    "GET actions/jobs/2/logs": reply(200, "\nError: boom\n"),
    "GET actions/jobs/3/logs": reply(404, { message: "logs have been cleaned up" }),
    "GET .": { full_name: "o/r" },
  })).ok();
  assert.equal(data.jobs[1].note, "The same lines as test (20)");
  assert.match(data.jobs[2].note, /expired/);
});

Deno.test("an expired artifact is named, and nothing is fetched for it", async () => {
  const artifacts = [{ id: 1, name: "dist", size_in_bytes: 9, expired: true }];
  (await faked("run download 70", {
    "GET actions/runs/70/artifacts": { artifacts, total_count: 1 },
  }))
    .fails("NOT_FOUND", "Expired: dist");
});

Deno.test("runs are listed and filtered past the first page, and an old one is found by its number", async () => {
  const all = Array.from(
    { length: 230 },
    (_, back) =>
      aRun({
        id: 900 - back,
        run_number: 230 - back,
        path: `${back < 228 ? "ci" : "old"}.yml@refs/heads/main`,
      }),
  );
  const replies = {
    "GET actions/runs": (_, { args }) => {
      const [size, page] = /limit=(\d+)&page=(\d+)/.exec(args.at(-1)).slice(1).map(Number);
      return { workflow_runs: all.slice((page - 1) * size, page * size), total_count: all.length };
    },
  };
  assert.equal((await faked("run list --limit 120", replies)).data.count, "120 of 230 total");
  assert.equal((await faked("run list -w old.yml -q .[].number", replies)).stdout, "2\n1\n");
  assert.equal((await faked("run view #60 -q .id", replies)).stdout, "730\n");
});

Deno.test("where the server says when the failed step began, earlier lines are left out", async () => {
  const steps = [
    { name: "lint", conclusion: "success", started_at: "2027-01-01T10:00:00Z" },
    { name: "test", conclusion: "failure", started_at: "2027-01-01T11:00:05+01:00" },
  ];
  const log =
    "2027-01-01T10:00:01.0000000Z a.c:1:1: error: harmless\n2027-01-01T10:00:05.1000000Z said no";
  const { blocks } = (await faked("run view 70 --log-failed", {
    "GET actions/runs/70": aRun(),
    "GET actions/runs/70/jobs": jobs(aJob(1, "test", { steps })),
    "GET actions/jobs/1/logs": reply(200, log),
  })).ok();
  assert.deepEqual(blocks.excerpt, ["2:said no"]);
});
