import assert from "node:assert/strict";
import { newProject } from "../../support/project.ts";
import { contributor, reader } from "../../support/server.ts";

Deno.test("a blocker that the caller may not read is named as hidden", async () => {
  const [project, secret] = [await newProject(), await newProject({ private: true })];
  await project.invite(contributor);
  await Promise.all([project.issue(), secret.issue()]);
  const [owner, repo] = secret.fullName.split("/");
  await project.rest("POST", "issues/1/dependencies", { owner, repo, index: 1 });
  for (const as of [reader, contributor]) {
    assert.deepEqual((await project.axi("issue view 1", { as })).data.issue.subissues, [
      "a hidden issue",
    ]);
    assert.deepEqual(
      (await project.axi("issue subissue list 1 --json", { as })).ok().data.subissues,
      [{ number: null, title: null, state: null, repo: "hidden" }],
    );
    assert.deepEqual(
      (await project.axi("issue subissue list 1 --only number", { as })).ok().data.subissues,
      [{ number: null, repo: "hidden" }],
    );
  }
  (await project.axi("issue close 1", { as: contributor }))
    .fails("CONFLICT", "#1 cannot close while it is blocked by a hidden issue");
  (await project.axi(`issue close 1 --duplicate-of ${secret.fullName}#1`))
    .fails("VALIDATION_ERROR", /is not of/);
});

Deno.test("a timeline says which PR will close the issue", async () => {
  const project = await newProject();
  await project.issue();
  for (const body of ["Fixes #1", "See #1", "Closes #1"]) await project.pull({ body });
  await project.rest("PATCH", "pulls/4", { body: "Nothing" });
  const { timeline } = (await project.axi("issue view 1 --timeline")).ok().data;
  assert.deepEqual(timeline.slice(1).map(({ text }) => text), [
    "by #2, which closes it when merged",
    "by #3",
    "by #4, which no longer names it",
  ]);
});

Deno.test("an issue's branches start with its number, and a comment's URL names its files", async () => {
  const project = await newProject();
  await project.issue();
  for (const name of ["release/1", "fix/1-login"]) {
    await project.commit(name, { a: "b" }, { from: "main" });
  }
  assert.equal((await project.axi("issue develop 1 --list -q .[].name")).stdout, "fix/1-login\n");

  const { id, html_url } = await project.comment(1, "Again");
  await project.attach("issues/1", "log.txt", "first");
  await project.attach(`issues/comments/${id}`, "log.txt", "second");
  assert.equal((await project.axi(`issue download ${html_url} -O -`)).ok().stdout, "second");
  assert.deepEqual((await project.axi("issue download 1 -O -")).help, [
    "Save them with --dir instead",
  ]);
});
