import assert from "node:assert/strict";
import { faked, reply } from "../../support/fake.ts";

const SITE = "https://git.example.com/o/r";
const TIME = "2027-01-10T11:00:00Z";

/**
 * Gitea 1.25 as a collaborator meets it after `count` runs, of which `share` are this repository's.
 * A run has one to four jobs, and one job in ten gets no task, so that job and task ids drift apart.
 */
export function busyServer({ count, share, seed = 1, queued = 0 }) {
  const random = () => (seed = seed * 48271 % 2147483647) / 2147483647;
  const [runs, tasks, replies] = [[], [], {}];
  for (let id = 1, jobId = 0, taskId = 0; id <= count + queued; id++) {
    const isOurs = random() < share || id > count;
    const run_number = runs.length + 1;
    const html_url = `${SITE}/actions/runs/${run_number}`;
    const conclusion = id > count ? undefined : run_number % 7 ? "success" : "failure";
    const common = { run_number, event: "push", head_sha: `${id}`, display_title: "A change" };
    const state = { status: conclusion ? "completed" : "queued", conclusion, started_at: TIME };
    const jobs = Array.from({ length: 1 + random() * 4 }, (_, index) => {
      const [name, url] = [`job ${index}`, `${html_url}/jobs/${index}`];
      const hasTask = conclusion && (index === 0 || random() > 0.16) && ++taskId;
      const task = {
        id: taskId,
        name,
        status: conclusion,
        workflow_id: "ci.yml",
        head_branch: "main",
      };
      if (isOurs && hasTask) {
        tasks.unshift({ ...common, ...task, url: html_url, run_started_at: TIME });
      }
      return { id: ++jobId, run_id: id, name, html_url: url, ...state };
    });
    if (!isOurs) continue;
    runs.unshift({ id, html_url, path: "ci.yml@refs/heads/main", ...common, ...state });
    replies[`GET actions/runs/${id}`] = runs[0];
    replies[`GET actions/runs/${id}/jobs`] = { jobs, total_count: jobs.length };
    for (const job of jobs) replies[`GET actions/jobs/${job.id}`] = job;
  }
  replies["GET actions/runs"] = reply(403, { message: "user should be the owner of the repo" });
  replies["GET actions/tasks"] = (_, { args }) => {
    const page = Number(/page=(\d+)/.exec(args.at(-1))[1]);
    return { workflow_runs: tasks.slice(page * 50 - 50, page * 50), total_count: tasks.length };
  };
  const elsewhere = (key) => /^GET actions\/(runs|jobs)\/\d+$/.test(key);
  const server = new Proxy(replies, {
    has: (known, key) => key in known || elsewhere(key),
    get: (known, key) => known[key] ?? reply(404, { message: "not found" }),
  });
  return { runs, ask: (line) => faked(line, server) };
}

const ids = (runs) => runs.map(({ id }) => id);

Deno.test("a collaborator gets the ids of runs among those of other repositories", async () => {
  const { runs, ask } = busyServer({ count: 5000, share: 0.2 });
  assert.deepEqual(ids((await ask("run list --json")).ok().data.runs), ids(runs.slice(0, 10)));
  const failed = runs.filter(({ conclusion }) => conclusion === "failure");
  assert.deepEqual(
    ids((await ask("run list -s failure --json")).data.runs),
    ids(failed.slice(0, 10)),
  );
  assert.equal((await ask(`run view ${runs[700].html_url} -q .id`)).stdout, `${runs[700].id}\n`);
});

Deno.test("a collaborator sees queued runs, and is counted all runs past the first page", async () => {
  const { runs, ask } = busyServer({ count: 90, share: 1, queued: 5 });
  assert.deepEqual(ids((await ask("run list --json")).data.runs), ids(runs.slice(0, 10)));
  assert.equal((await ask("run list --status queued")).data.runs.length, 5);
  assert.equal((await ask("run list --limit 0")).data.count, "95 total");
  assert.equal((await ask("run list --limit 70")).data.runs.length, 70);
});

Deno.test("where the search for an id gives up, a run has its number and no wrong id", async () => {
  const { runs, ask } = busyServer({ count: 30_000, share: 0.0002 });
  const listed = (await ask("run list --limit 1")).ok();
  assert.equal(listed.data.runs[0].id, `#${runs[0].run_number}`);
  assert.ok(listed.requests.length < 300);
  const { help } = (await ask(`run view #${runs[0].run_number}`)).fails(
    "NOT_FOUND",
    /only to the owner/,
  );
  assert.ok(help[0].endsWith(runs[0].html_url));
});
