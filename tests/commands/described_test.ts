import assert from "node:assert/strict";
import { newProject } from "../support/project.ts";
import { maintainer, newOrg } from "../support/server.ts";

Deno.test("a view finds an issue by its words, or names the candidates", async () => {
  const project = await newProject();
  for (
    const [title, body] of [
      ["Vents open at start-up", "After a power cut."],
      ["The pump hums", "Only while the vents move."],
      ["The pump leaks", ""],
      ["Vents rattle", ""],
    ]
  ) await project.issue({ title, body });
  await project.rest("PATCH", "issues/4", { state: "closed" });
  const view = (...words) => project.axi(["issue", "view", "--search", ...words]);

  const { data } = (await view("VENTS")).ok();
  assert.deepEqual([data.issue.number, data.warning], [1, "2 more matched less well: #4, #2"]);
  assert.equal((await view("rattle", "-q", ".number")).ok().stdout, "4\n");
  assert.equal((await view("vents is:closed", "--json", "number")).ok().stdout, '{"number":4}\n');
  assert.equal(
    (await view("power", "--last", "1")).ok().data.issue.title,
    "Vents open at start-up",
  );
  for (const words of ["vents OR power", "power OR vents", "vents in:title,body"]) {
    assert.equal((await view(words)).ok().data.issue.number, 1, words);
  }
  const tie = await view("pump");
  tie.fails("VALIDATION_ERROR", /2 issues match/);
  assert.deepEqual(tie.help, ['#3, open: "The pump leaks"', '#2, open: "The pump hums"']);
  (await view("boiler")).fails("NOT_FOUND");
  (await view("pump", "2")).fails("VALIDATION_ERROR", /not both/);
  (await view("pump repo:a/b")).fails("VALIDATION_ERROR", /use -r/);
  for (let made = 0; made < 50; made++) await project.issue({ body: "It leaks too." });
  assert.equal((await view("leaks")).ok().data.issue.number, 3);
});

Deno.test("a view that finds nothing says what it could not see", async () => {
  const project = await newProject({ org: await newOrg() });
  const as = await maintainer.withScopes("read:issue", "read:repository");
  const { help } = (await project.axi("issue view --search label:bug", { as })).fails("NOT_FOUND");
  assert.match(help.join("\n"), /^Could not see the labels of .* read:organization$/);
});

Deno.test("a view finds a PR by its words, and never an issue", async () => {
  const project = await newProject();
  await project.init();
  await project.issue({ title: "Read the wind sensor" });
  const { number } = await project.pull({ head: "gusts", title: "Read the wind sensor" });
  const { data } = (await project.axi("pr view --search wind --unresolved")).ok();
  assert.deepEqual([data.pull_request.number, data.pull_request.title], [
    number,
    "Read the wind sensor",
  ]);
});

Deno.test("a view says, as a list does, that it took a filter with a space for a word", async () => {
  const project = await newProject();
  await project.issue({ title: "The label of the bug button is cut" });
  const [view, list] = await Promise.all(
    ["view", "list"].map((verb) => project.axi(["issue", verb, "--search", "label: bug"])),
  );
  assert.match(view.ok().data.warning, /^"label:" was taken as a word/);
  assert.equal(view.data.warning, list.data.warning);
  const { help } = (await project.axi('issue view --search "state: open"')).fails("NOT_FOUND");
  assert.match(help.join("\n"), /^"state:" was taken as a word/);
});
