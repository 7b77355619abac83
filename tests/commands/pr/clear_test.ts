import assert from "node:assert/strict";
import { newProject } from "../../support/project.ts";
import { maintainer, newOrg } from "../../support/server.ts";
import { open, refused, seeded } from "./fixture.ts";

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

Deno.test("an organisation's exclusive label takes the place of another", async () => {
  const org = await newOrg();
  for (const name of ["size/a", "size/z"]) {
    await maintainer.rest("POST", `orgs/${org}/labels`, {
      name,
      color: "#cccccc",
      exclusive: true,
    });
  }
  const project = await seeded([["topic"]], { org });
  await open(project, "topic");
  for (const flags of ["size/z", "size/a", "size/z", "size/a --remove-label size/z"]) {
    (await project.axi(`pr edit 1 --add-label ${flags}`)).ok();
    assert.deepEqual((await project.get("pulls/1")).labels.map(({ name }) => name), [
      flags.slice(0, 6),
    ]);
  }
  await new Promise((resolve) => setTimeout(resolve, 1000));
  const { data } = (await project.axi("pr edit 1 --add-reviewer contributor --json")).ok();
  assert.equal(data.updated_at, (await project.get("pulls/1")).updated_at);
});

Deno.test("a change of PRs goes by what the whole call makes of them", async () => {
  const project = await seeded([["low"], ["top"]]);
  await open(project, "top");
  refused(await project.axi("pr edit 1 --state closed --base low"), "VALIDATION_ERROR");
  (await project.axi("pr close 1")).ok();
  await open(project, "top");
  (await project.axi("pr close 2")).ok();
  const both = await project.axi("pr reopen 1 2");
  assert.deepEqual([both.code, both.writes], [1, []]);
  (await project.axi("pr edit 2 --state open --base low --add-reviewer contributor")).ok();
  assert.equal((await project.get("pulls/2")).base.label, "low");
  await open(project, "low");
  for (const more of ["--dry-run", ""]) (await project.axi(`pr close 3 2 -d ${more}`)).ok();
  assert.deepEqual((await project.get("branches")).map(({ name }) => name), ["main"]);
  assert.deepEqual(await project.get("pulls?state=open"), []);
});
