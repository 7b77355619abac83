import assert from "node:assert/strict";
import { newProject } from "../../support/project.ts";

Deno.test("a PR loses its milestone and its last assignee, alone or beside another change", async () => {
  const project = await newProject();
  const filed = { milestone: (await project.milestone("v1")).id, assignees: ["maintainer"] };
  await project.pull();
  for (const [tea, more, title] of [["old", "", "A change"], ["current", "--title New", "New"]]) {
    await project.rest("PATCH", "pulls/1", filed);
    (await project.axi(`pr edit 1 --remove-milestone --remove-assignee @me ${more}`, { tea })).ok();
    const pull = await project.get("pulls/1");
    assert.deepEqual([pull.milestone, pull.assignees ?? [], pull.title], [null, [], title]);
  }
});

Deno.test("a PR cannot be its own base, and one whose base has landed says so", async () => {
  const project = await newProject();
  await project.pull({ head: "first" });
  await project.pull({ head: "second", base: "first" });
  const refusal = (await project.axi("pr edit 2 --base second")).fails(
    "VALIDATION_ERROR",
    /its base/,
  );
  assert.deepEqual(refusal.writes, []);
  await project.merge(1);
  assert.match((await project.axi("pr merge 2")).ok().data.warning, /#1 already.*not reach main/);
});
