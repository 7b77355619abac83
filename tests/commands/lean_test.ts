import assert from "node:assert/strict";
import { actionsRun } from "../support/actions_runner.ts";
import { exe } from "../support/executable.ts";
import { newProject } from "../support/project.ts";
import { newAccount } from "../support/server.ts";

const columns = async (project, line) => {
  const { data } = (await project.axi(line)).ok();
  return Object.keys(Object.values(data).find(Array.isArray)[0]).join();
};

Deno.test("a list leaves out a column that only repeats a filter, unless it is asked for", async () => {
  const project = await newProject();
  await project.issue({ title: "Login fails" });
  await project.milestone("v1");
  await actionsRun(project, { test: { result: "failure" } });
  for (
    const [line, expected] of Object.entries({
      "search issues login": "number,title,state,author",
      "search issues login --state all": "number,title,state,author",
      "search issues login --state open --author @me": "number,title",
      "search issues login --state open --fields state": "number,title,author,state",
      "milestone list": "title,open_issues,closed_issues",
      "milestone list --state all": "title,state,open_issues,closed_issues",
      "run list --status completed": "id,title,status,workflow,branch,event,started",
      "run list --status failure --branch main": "id,title,workflow,event,started",
    })
  ) assert.equal(await columns(project, line), expected, line);
  const { stdout } = await project.axi("run list --status failure -q .runs[0].conclusion");
  assert.equal(stdout, "failure\n");
});

Deno.test("status names a sole repository once, and in each row of its JSON", async () => {
  const owner = await newAccount();
  const project = await newProject({ owner });
  await project.issue({ title: "Mine", assignees: [owner.name] });
  assert.deepEqual((await project.axi("status")).data, {
    repo: project.fullName,
    assigned: [{ number: 1, title: "Mine" }],
  });
  assert.equal((await project.axi("status -q .assigned[0].repo")).stdout, `${project.fullName}\n`);
});

Deno.test("closing a milestone says how much of it is still open, if any", async () => {
  const project = await newProject();
  await project.issue({ milestone: (await project.milestone("v1")).id });
  const close = await project.axi("milestone close v1");
  assert.deepEqual(close.data.milestone, { title: "v1", state: "closed", open_issues: 1 });
  const create = await project.axi("milestone create v2");
  assert.deepEqual(create.data.milestone, { title: "v2", state: "open" });
});

Deno.test("pr view --diff --full has every line but Git's headers", async () => {
  const project = await newProject();
  await project.pull({ files: { "long.txt": `${"a line\n".repeat(1000)}the end\n` } });
  const { blocks, help } = (await project.axi("pr view 1 --diff --full")).ok();
  assert.match(blocks.diff.join("\n"), /^diff --git .*\nnew file mode \d+\n@@ [^]*\+the end$/);
  assert.deepEqual(help, []);
});

Deno.test("a PR's answers suggest only what has something to show", async () => {
  const project = await newProject();
  const run = async (line) => (await project.axi(line)).ok();
  const { head } = await project.pull();
  assert.deepEqual((await run("pr list")).help, []);
  const open = (await run("pr view 1")).data.pull_request;
  assert.deepEqual([open.comment_count, open.review_count, open.head_sha], [0, 0, head.sha]);

  await run("pr merge 1");
  assert.deepEqual((await run("pr list")).help, [
    "Run `tea-axi pr list --state closed` to see closed PRs",
  ]);
  assert.deepEqual((await run("pr list --author @me")).help, []);
  assert.equal((await run("pr view 1")).data.pull_request.head_sha, undefined);
  assert.equal((await run("pr view 1 --fields head_sha")).data.pull_request.head_sha, head.sha);
  assert.equal((await run("pr view 1 --json")).data.head_sha, head.sha);
});

Deno.test("a pipe into grep cannot hide that an answer is cut", async () => {
  const project = await newProject();
  await project.pull({ files: { "a.txt": "one more line of text\n".repeat(3000) } });
  const { stderr } = (await exe("pr diff 1", { cwd: project.dir })).ok();
  assert.match(stderr, /^only page 1 of \d+: --full gives all\n$/);
  assert.equal((await exe("pr diff 1 --full", { cwd: project.dir })).ok().stderr, "");
});
