import assert from "node:assert/strict";
import { newProject, shared } from "../support/project.ts";

const fixture = shared(async () => {
  const project = await newProject();
  await project.issue({ labels: [(await project.label("bug")).id] });
  await project.comment(1, "Hello");
  for (let n = 0; n < 55; n++) await project.issue();
  return project;
});

const run = async (line) => (await (await fixture()).axi(line)).ok();

Deno.test("--json with fields gives a list as an array, under the names as typed", async () => {
  const { created_at } = await (await fixture()).get("issues/56");
  assert.deepEqual((await run("issue list -L 1 --json number,createdAt")).data, [{
    number: 56,
    createdAt: created_at,
  }]);
  assert.equal((await run("issue list -L 1 --json number -q .[].number")).stdout, "56\n");
});

Deno.test("a field that a flag can also add is there without the flag", async () => {
  for (const flags of ["--json comments", "--json --only comments", "--json --fields comments"]) {
    assert.deepEqual((await run(`issue view 1 ${flags}`)).data.comments.map(({ body }) => body), [
      "Hello",
    ]);
  }
});

Deno.test("gh's paths into people and labels give their names", async () => {
  assert.equal((await run("issue view 1 --jq .author.login")).stdout, "maintainer\n");
  assert.equal((await run("issue view 1 --jq .labels[].name")).stdout, "bug\n");
  assert.equal((await run("issue view 1 --jq .comments[].author.login")).stdout, "maintainer\n");
  assert.equal((await run("repo view --jq .defaultBranchRef.name")).stdout, "main\n");
  assert.equal((await run("api repos/{owner}/{repo} --jq .owner.login")).stdout, "maintainer\n");
});

Deno.test("a path may start with the block that TOON shows", async () => {
  assert.match((await run("issue view 1")).stdout, /^issue:\n/);
  assert.equal((await run("issue view 1 -q .issue.author")).stdout, "maintainer\n");
  for (const path of [".issue.issue", ".pull_request.author"]) {
    (await (await fixture()).axi(`issue view 1 -q ${path}`)).fails("NOT_FOUND", /has no \./);
  }
});

Deno.test("a list without a total says how to get one", async () => {
  assert.equal((await run("issue list --no-label -L 1")).help[0], "--limit 0 gives the total");
});

Deno.test("gh's -h with a website is refused with the flag that sets one", async () => {
  const project = await newProject();
  const refused = await project.axi("repo edit -h https://example.com");
  refused.fails("VALIDATION_ERROR", /-h is --help/);
  assert.match(refused.help[0], /repo edit --homepage "?https:\/\/example.com/);
  (await project.axi("repo edit -h example.com")).fails("VALIDATION_ERROR", /-h is --help/);
  assert.match((await project.axi("repo edit -h")).ok().stdout, /--homepage/);
});

Deno.test("pr checks --json with fields is an array of every check", async () => {
  const project = await newProject();
  const { head } = await project.pull();
  await project.status(head.sha, "ci", "pending");
  await project.status(head.sha, "lint", "success");
  const { data } = (await project.axi("pr checks 1 --json name")).ok();
  assert.deepEqual(data.map(({ name }) => name).sort(), ["ci", "lint"]);
  await project.status(head.sha, "ci", "failure");
  assert.equal(
    (await project.axi("pr checks 1 --json name --log-failed")).ok().data.logs.length,
    1,
  );
});
