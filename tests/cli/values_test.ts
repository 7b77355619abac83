// With -q or --json a,b, stdout is a value that a program takes.
import assert from "node:assert/strict";
import { exe } from "../support/executable.ts";
import { faked } from "../support/fake.ts";
import { newProject, shared } from "../support/project.ts";

const fixture = shared(async () => {
  const project = await newProject();
  await project.pull();
  await project.issue({ title: "A crash" });
  return project;
});

Deno.test("an error is never a value", async () => {
  const project = await fixture();
  const failures = {
    "pr create --head absent --title T -q .number": /absent/,
    "issue view 99 --json number,title": /99/,
    "issue view 99 --json=number": /99/,
    "issue view 2 -q .absent": /absent/,
    "issue lst -q .count": /lst/,
    "issue lst --json number": /lst/,
    "issue list --stat open --jq=.count": /--stat/,
    "gist list -q .id": /gist/i,
  };
  for (const [line, message] of Object.entries(failures)) {
    const { code, stdout, data } = await project.axi(line);
    assert.deepEqual([code > 0, stdout], [true, ""], line);
    assert.match(data.error, message);
  }
  assert.match((await project.axi("issue view 99 --json")).stdout, /^\{"error"/);
  const compiled = await exe("issue view 99 -q .number", { cwd: project.dir });
  assert.equal(compiled.fails("NOT_FOUND").stdout, "");
});

Deno.test("where one of several targets fails, every row goes to stderr", async () => {
  const { code, stdout, stderr } = await (await fixture()).axi("issue view 2 99 -q .[].number");
  assert.deepEqual([code, stdout], [1, ""]);
  assert.match(stderr, /A crash[^]*NOT_FOUND/);
});

Deno.test("beside a value, a warning goes to stderr", async () => {
  const project = await newProject();
  await project.issue();
  await project.owner.rest("PATCH", `repos/${project.fullName}`, { name: `${project.name}-new` });
  const { stdout, stderr } = (await project.axi("issue close 1 -q .number")).ok();
  assert.equal(stdout, "1\n");
  assert.match(stderr, /^warning: .* is now .*-new\n$/);
});

Deno.test("an unknown field after --json lists the known ones, and is never a branch", async () => {
  for (const words of ["4 --json closingRefs", "--json closingRefs", "--json=title,closingRefs"]) {
    const { data } = (await faked(`pr view ${words}`)).fails(
      "VALIDATION_ERROR",
      /field.*closingRefs/,
    );
    assert.match(data.help.at(-1), /^Available fields: additions, /);
  }
  (await faked("pr merge --json state")).fails("VALIDATION_ERROR", /takes no fields/);
});

Deno.test("--json=a,b works, and an argument may still follow --json", async () => {
  const project = await fixture();
  const data = async (line) => (await project.axi(line)).ok().data;
  assert.deepEqual(
    await data("pr view 1 --json=number,state"),
    await data("pr view 1 --json number,state"),
  );
  assert.equal((await data("pr view --json 1")).number, 1);
  assert.equal(
    (await data(["--json", "pr", "view", (await project.get("pulls/1")).head.ref])).number,
    1,
  );
  assert.equal((await data("search issues --json crash")).count, 1);
});
