import assert from "node:assert/strict";
import { newProject } from "../../support/project.ts";
import { maintainer, reader, unique } from "../../support/server.ts";

Deno.test("edit closes a parent with its sub-issue, as close does", async () => {
  const project = await newProject();
  for (const _ of [1, 2]) await project.issue();
  (await project.axi("issue subissue add 1 2")).ok();
  (await project.axi("issue edit 1 --state closed")).fails("CONFLICT", /blocked by #2/);
  (await project.axi("issue edit 1 2 --state closed")).ok();
  assert.deepEqual(await project.get("issues?state=open"), []);
});

Deno.test("a dry run shows the writes that wait for an earlier one's reply", async () => {
  const project = await newProject();
  await project.label("bug");
  await project.issue();
  const shown = async (line) =>
    (await project.axi(`${line} --dry-run --json`)).ok().data.requests
      .map(({ method, endpoint }) => `${method} ${endpoint.split("/").slice(3).join("/")}`);
  assert.deepEqual(await shown("issue create -t A --label bug --due 7d --blocks 1"), [
    "POST issues",
    "POST issues/NEW/deadline",
    "POST issues/1/dependencies",
  ]);
  (await project.axi("issue create -t A --label bug --due 7d --blocks 1", { as: reader }))
    .fails("FORBIDDEN", /dropped: label bug\. Not tried: set the due date of it; add it to #1$/);
  assert.equal(
    (await shown("issue create -t A --blocked-by 1"))[1],
    "POST issues/NEW/dependencies",
  );
  assert.deepEqual(await shown("issue edit 1 --add-label new --create-labels"), [
    "POST labels",
    "POST issues/1/labels",
  ]);
});

Deno.test("an append is made once, whatever space ends the body", async () => {
  const project = await newProject();
  await project.issue({ body: "done\u00a0" });
  (await project.axi("issue edit 1 --append-body done")).ok();
  assert.equal((await project.get("issues/1")).body, "done\u00a0\n\ndone");
});

Deno.test("a token for issues alone assigns in any letter case, and follows a rename", async () => {
  const project = await newProject();
  await project.issue({ labels: [(await project.label("bug")).id] });
  const as = await maintainer.withScopes("write:issue");
  const assigned = await project.axi("issue edit 1 --add-assignee MAINTAINER", { as });
  assert.equal(assigned.ok().writes.length, 1);
  await project.rest("PATCH", "", { name: unique("renamed") });
  for (const line of ["edit 1 --remove-label bug", "comment 1 -b Hi", "create -t B --label bug"]) {
    assert.match((await project.axi(`issue ${line}`, { as })).ok().data.warning, /is now/);
  }
  const [made, first] = await project.get("issues");
  assert.deepEqual([made.labels.length, first.labels, first.comments], [1, [], 1]);
});

Deno.test("a token for issues alone follows the rename of a repository that has only labels", async () => {
  const project = await newProject();
  await Promise.all([project.label("bug"), project.milestone("v1")]);
  await project.rest("PATCH", "", { name: unique("renamed") });
  const as = await maintainer.withScopes("write:issue");
  for (const line of ["label edit bug -c red", "milestone close v1", "issue create -t A"]) {
    assert.match((await project.axi(line, { as })).ok().data.warning, /is now/);
  }
  const [[label], [milestone], [issue]] = await Promise.all(
    ["labels", "milestones?state=all", "issues"].map((list) => project.get(list)),
  );
  assert.deepEqual([label.color, milestone.state, issue.title], ["ff0000", "closed", "A"]);
});
