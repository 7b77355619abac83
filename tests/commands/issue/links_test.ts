import assert from "node:assert/strict";
import { newProject } from "../../support/project.ts";
import { reader } from "../../support/server.ts";

async function withIssues(count) {
  const project = await newProject();
  for (let n = 0; n < count; n++) await project.issue();
  return project;
}

const numbers = async (project, endpoint) =>
  (await project.get(endpoint)).map(({ number }) => number).sort();

Deno.test("a new issue blocks, and is blocked by, the issues named", async () => {
  const project = await withIssues(3);
  const line =
    `issue create -t New --blocks 1 --blocked-by 2,#3 --blocked-by ${project.url}/issues/2`;
  assert.equal((await project.axi(`${line} --dry-run`)).ok().data.requests.length, 4);
  (await project.axi(line, { tea: "old" })).ok();
  assert.deepEqual(await numbers(project, "issues/4/blocks"), [1]);
  assert.deepEqual(await numbers(project, "issues/4/dependencies"), [2, 3]);
  const create = (flags) => project.axi(`issue create -t Lost ${flags}`);
  (await create("--blocks 2 --blocked-by 1")).fails("VALIDATION_ERROR", /would block #1/);
  (await create("--blocks 9")).fails("NOT_FOUND");
  (await create(`--blocks ${project.url}-other/issues/1`)).fails("VALIDATION_ERROR", /is not of/);
  await project.rest("PATCH", "", {
    has_issues: true,
    internal_tracker: { enable_issue_dependencies: false },
  });
  (await create("--blocks 1")).fails("NOT_SUPPORTED");
  assert.equal((await project.get("issues")).length, 4);
});

Deno.test("a parent that cannot be read does not hide those of the next page", async () => {
  const project = await withIssues(1);
  // Gitea lists them by repository, so the hidden one is on the first page.
  const [hidden, open] = [await newProject({ private: true }), await newProject()];
  const [owner, repo] = project.fullName.split("/");
  for (const home of [hidden, ...Array(51).fill(open)]) {
    const { number } = await home.issue();
    await home.rest("POST", `issues/${number}/dependencies`, { owner, repo, index: 1 });
  }
  const { stdout } = (await project.axi("issue view 1 -q .parent", { as: reader })).ok();
  assert.equal(stdout.split(",").length, 51);
});

Deno.test("a duplicate is closed with one comment that names the original", async () => {
  const project = await withIssues(2);
  (await project.axi("issue close 2 --duplicate-of 2")).fails("VALIDATION_ERROR");
  (await project.axi("issue close 2 --duplicate-of 9")).fails("NOT_FOUND");
  assert.equal((await project.get("issues/2")).state, "open");
  for (const _ of [1, 2]) (await project.axi("issue close 2 --duplicate-of 1 -c Thanks")).ok();
  assert.equal((await project.get("issues/2")).state, "closed");
  assert.deepEqual((await project.get("issues/2/comments")).map(({ body }) => body), [
    "Duplicate of #1\n\nThanks",
  ]);
});
