import assert from "node:assert/strict";
import { faked, reply } from "../../support/fake.ts";
import { newProject } from "../../support/project.ts";

Deno.test("a repeated close is a no-op, and posts its comment only once", async () => {
  const project = await newProject();
  await project.issue();
  (await project.axi('issue close 1 --comment "Fixed, at last"')).ok();
  const again = (await project.axi('issue close 1 --comment "Fixed, at last"')).ok();
  assert.equal(again.stdout, "issue:\n  number: 1\n  state: closed\n  message: Already closed\n");
  assert.deepEqual(again.writes, []);
  assert.deepEqual((await project.get("issues/1/comments")).map(({ body }) => body), [
    "Fixed, at last",
  ]);
});

Deno.test("of several issues, one that is missing does not stop the others", async () => {
  const project = await newProject();
  await project.issue();
  await project.issue();
  const { code, data } = await project.axi("issue close 1 9 2");
  assert.equal(code, 1);
  assert.deepEqual(data.issues.map((row) => row.state || row.code), [
    "closed",
    "NOT_FOUND",
    "closed",
  ]);
  assert.deepEqual(await project.get("issues?state=open"), []);
});

Deno.test("a close whose comment is refused names both halves", async () => {
  const outcome = await faked("issue close 7 --comment Done", {
    "GET issues/7": { number: 7, state: "open" },
    "PATCH issues/7": reply(201, { state: "closed" }),
    "POST issues/7/comments": reply(403, { message: "issue is locked" }),
  });
  outcome.fails("FORBIDDEN", /^Could not comment on #7: .*issue is locked\. Done: close #7$/);
});

Deno.test("a dry run warns that the reason is not kept, as the close does", async () => {
  const project = await newProject();
  await project.issue();
  const { data } = (await project.axi("issue close 1 --reason not_planned --dry-run")).ok();
  assert.equal(data.warning, "The server keeps no close reason");
});
