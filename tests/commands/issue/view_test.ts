import assert from "node:assert/strict";
import { newProject, shared } from "../../support/project.ts";

const busy = shared(async () => {
  const project = await newProject();
  await project.issue({ body: "see argv[2]: x", due_date: "2027-03-01T23:59:59Z" });
  await project.issue({ closed: true });
  for (let count = 1; count <= 55; count++) await project.comment(1, `Comment ${count}`);
  return project;
});

Deno.test("a view is one round, and its body decodes to what was written", async () => {
  const { data, spawns, help } = await (await busy()).axi("issue view 1");
  assert.deepEqual([data.issue.body, data.issue.due, data.issue.comment_count], [
    "see argv[2]: x",
    "2027-03-01",
    55,
  ]);
  assert.deepEqual(spawns.map(({ waited }) => waited), [false, false]);
  assert.deepEqual(help, ["Run `tea-axi issue view 1 --comments` for the comments"]);
});

Deno.test("--comments has them all, and --last only the newest", async () => {
  const project = await busy();
  assert.equal((await project.axi("issue view 1 --comments")).data.comments.length, 55);
  const { data, help } = await project.axi("issue view 1 --last 2");
  assert.deepEqual(data.comments.map(({ body }) => body), ["Comment 54", "Comment 55"]);
  assert.deepEqual([Object.keys(data.issue), help], [
    ["number", "state", "comment_count"],
    [],
  ]);
  const once = await project.axi("issue view 1 --last 2 --only comments");
  assert.deepEqual(once.data, { issue: { comments: once.data.issue.comments.slice(0, 2) } });
});

Deno.test("gh's field names work, and one free field is one request", async () => {
  const project = await busy();
  const state = await project.axi("issue view 2 --json state -q .state");
  assert.deepEqual([state.stdout, state.requests], ["CLOSED\n", ["GET issues/2"]]);
  assert.equal(
    (await project.axi("issue view 1 --json comments -q .comments[-1].body")).stdout,
    "Comment 55\n",
  );
  const { data } = await project.axi("issue view 2 --json isPinned,closedByPullRequestsReferences");
  assert.deepEqual([data.isPinned, data.closedByPullRequestsReferences], [false, []]);
});

Deno.test("of several issues, each is a row, a missing one too", async () => {
  const { code, data } = await (await busy()).axi("issue view 1 9 2 --only number,state");
  assert.deepEqual([code, data.issues.map((row) => row.state || row.code)], [1, [
    "open",
    "NOT_FOUND",
    "closed",
  ]]);
});

Deno.test("a thread as long as a page is still one round, where its events reach the last update", async () => {
  const project = await newProject();
  await project.issue();
  for (let n = 0; n < 30; n++) await project.comment(1, `Comment ${n}`);
  const { data, requests } = (await project.axi("issue view 1 --comments")).ok();
  assert.deepEqual([data.comments.length, requests.length], [30, 3]);
});
