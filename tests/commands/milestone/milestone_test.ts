import assert from "node:assert/strict";
import { newProject } from "../../support/project.ts";

const stored = async (project) =>
  (await project.get("milestones?state=all")).map((
    { title, description, state, due_on },
  ) => [title, description, state, due_on?.slice(0, 10)]);

for (const tea of ["old", "current"]) {
  Deno.test(`a milestone keeps its due date through every other change, on the ${tea} tea`, async () => {
    const project = await newProject();
    const run = async (line) => (await project.axi(`milestone ${line}`, { tea })).ok();
    await run("create 'a, b' -d 'c, d' --due 2027-03-31");
    await run("edit 'A, B' --title 'v1, v2' --description 'e, f'");
    await run("close 'v1, v2'");
    assert.deepEqual(await stored(project), [["v1, v2", "e, f", "closed", "2027-03-31"]]);
    await run("reopen 'v1, v2'");
    await run("edit 'v1, v2' --remove-due -d ''");
    assert.deepEqual(await stored(project), [["v1, v2", "", "open", undefined]]);
  });
}

Deno.test("Gitea removes a due date that an edit leaves out", async () => {
  const project = await newProject();
  const { id } = await project.milestone("v1", { due_on: "2027-03-31T23:59:59Z" });
  assert.equal((await project.rest("PATCH", `milestones/${id}`, { state: "closed" })).due_on, null);
});

Deno.test("a repeated create, close or reopen is a no-op", async () => {
  const project = await newProject();
  await project.milestone("v1");
  await project.milestone("v0", { state: "closed" });
  for (
    const [line, message] of [["create V1", "Already exists"], ["reopen v1", "Already open"], [
      "close v0",
      "Already closed",
    ]]
  ) {
    const { data, writes } = (await project.axi(`milestone ${line}`)).ok();
    assert.deepEqual([data.milestone.message, writes], [message, []]);
  }
  (await project.axi("milestone edit v1 --title V0")).fails("CONFLICT");
  (await project.axi("milestone view v2")).fails("VALIDATION_ERROR", 'Unknown milestone "v2"');
});

Deno.test("of two with one title, a delete needs the id", async () => {
  const project = await newProject();
  const [, second] = [
    await project.milestone("v1", { description: "Kept" }),
    await project.milestone("v1"),
  ];
  assert.deepEqual(
    (await project.axi("milestone delete v1")).fails("VALIDATION_ERROR", /2 milestones/).writes,
    [],
  );
  (await project.axi(`milestone delete ${second.id}`)).ok();
  assert.deepEqual(await stored(project), [["v1", "Kept", "open", undefined]]);
});

Deno.test("the list goes past a page, with its total", async () => {
  const project = await newProject();
  for (let n = 0; n < 53; n++) await project.milestone(`m${n}`, { state: n ? "open" : "closed" });
  assert.equal((await project.axi("milestone list")).data.count, "30 of 52 total");
  assert.equal((await project.axi("milestone list --state all --full")).data.count, 53);
});

Deno.test("a repeated delete of a numeric title spares the milestone of that id", async () => {
  const project = await newProject();
  const { id } = await project.milestone("Backlog");
  await project.milestone(String(id));
  (await project.axi(`milestone delete ${id}`)).ok();
  (await project.axi(`milestone delete ${id}`)).fails("VALIDATION_ERROR", /id of "Backlog"/);
  assert.deepEqual((await stored(project)).map(([title]) => title), ["Backlog"]);
});

Deno.test("milestones are listed soonest due first, and say so", async () => {
  const project = await newProject();
  await project.milestone("a");
  await project.milestone("b", { due_on: "2031-01-01T00:00:00Z" });
  await project.milestone("c", { due_on: "2030-01-01T00:00:00Z" });
  const { order, milestones } = (await project.axi("milestone list")).data;
  assert.deepEqual([order, milestones.map(({ title }) => title)], ["soonest due first", [
    "c",
    "b",
    "a",
  ]]);
});

Deno.test("closing again changes nothing, although an older milestone has the title", async () => {
  const project = await newProject();
  await project.milestone("v1", { state: "closed" });
  const { id } = await project.milestone("v1");
  (await project.axi("milestone close v1")).ok();
  assert.equal((await project.get(`milestones/${id}`)).state, "closed");
  assert.equal(
    (await project.axi("milestone close v1")).ok().data.milestone.message,
    "Already closed",
  );
  (await project.axi("milestone reopen v1")).fails("VALIDATION_ERROR", /2 milestones/);
});

Deno.test("a due date that the server would take for none is refused", async () => {
  const project = await newProject();
  const { id } = await project.milestone("v1", { due_on: "2030-01-01T12:00:00Z" });
  (await project.axi("milestone edit v1 --due 1969-01-01")).fails("VALIDATION_ERROR", /1971/);
  assert.match((await project.get(`milestones/${id}`)).due_on, /^2030-01-01/);
});

Deno.test("a create answers with the open milestone of its title, not an older closed one", async () => {
  const project = await newProject();
  await project.milestone("next", { state: "closed" });
  await project.milestone("next", { description: "Soon" });
  assert.deepEqual((await project.axi("milestone create next -d Soon")).ok().data, {
    milestone: { title: "next", state: "open", message: "Already exists" },
  });
});

Deno.test("a title loses the white space that the server would trim", async () => {
  const project = await newProject();
  for (const _ of [1, 2]) (await project.axi(["milestone", "create", "v1\x85"])).ok();
  (await project.axi(["milestone", "edit", "v1\x85", "--title", "\x85v2"])).ok();
  assert.deepEqual((await project.get("milestones")).map(({ title }) => title), ["v2"]);
});
