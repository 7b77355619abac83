import assert from "node:assert/strict";
import { newProject } from "../../support/project.ts";
import { reader } from "../../support/server.ts";

async function withIssues(count) {
  const project = await newProject();
  for (let made = 0; made < count; made++) await project.issue();
  return project;
}

Deno.test("a long cycle and a missing child are refused before any write, and a repeat is a no-op", async () => {
  const project = await withIssues(4);
  for (const pair of ["1 2", "2 3"]) (await project.axi(`issue subissue add ${pair}`)).ok();
  assert.deepEqual(
    (await project.axi("issue subissue add 3 4 1")).fails("VALIDATION_ERROR", /cycle/).writes,
    [],
  );
  assert.deepEqual((await project.axi("issue subissue add 3 4 9")).fails("NOT_FOUND").writes, []);
  const { data, writes } = (await project.axi("issue subissue add 1 2")).ok();
  assert.deepEqual([data.subissue_add.already, writes], [["#2"], []]);
});

Deno.test("a parent closes only with or after its sub-issues", async () => {
  const project = await withIssues(3);
  for (const pair of ["1 2", "2 3"]) (await project.axi(`issue subissue add ${pair}`)).ok();
  (await project.axi("issue close 1")).fails(
    "CONFLICT",
    "#1 cannot close while it is blocked by #2",
  );
  (await project.axi("issue close 1 2 3 --comment Done")).ok();
  assert.deepEqual((await project.get("issues?state=closed")).map(({ comments }) => comments), [
    1,
    1,
    1,
  ]);
});

Deno.test("one call closes a long chain from its top, and gives up on one that is held", async () => {
  const project = await withIssues(12);
  const [owner, repo] = project.fullName.split("/");
  const chain = Array.from({ length: 11 }, (_, at) => at + 1);
  for (const number of chain) {
    await project.rest("POST", `issues/${number}/dependencies`, { owner, repo, index: number + 1 });
  }
  const { issues } = (await project.axi("issue close 10 11")).data;
  assert.deepEqual(issues.map(({ code }) => code), ["CONFLICT", "CONFLICT"]);
  (await project.axi(["issue", "close", ...chain, 12])).ok();
  assert.deepEqual(await project.get("issues"), []);
});

Deno.test("another repository's issue is not taken for this one's of that number", async () => {
  const project = await withIssues(1);
  (await project.axi("issue close 1 --duplicate-of a/b#99")).fails("VALIDATION_ERROR", /is not of/);
  (await project.axi("issue subissue add 1 a/b#1")).fails("VALIDATION_ERROR", /one repository/);
});

Deno.test("sub-issues are listed past the first page", async () => {
  const project = await withIssues(53);
  const [owner, repo] = project.fullName.split("/");
  for (let index = 2; index <= 53; index++) {
    await project.rest("POST", "issues/1/dependencies", { owner, repo, index });
  }
  assert.equal((await project.axi("issue subissue list 1")).data.subissues.length, 52);
});

Deno.test("Gitea's 404 for a reader, and for dependencies that are off, is told for what it is", async () => {
  const project = await withIssues(2);
  (await project.axi("issue subissue add 1 2", { as: reader })).fails("FORBIDDEN", /write access/);
  await project.rest("PATCH", "", {
    has_issues: true,
    internal_tracker: { enable_issue_dependencies: false },
  });
  (await project.axi("issue subissue add 1 2")).fails("NOT_SUPPORTED", /turned off/);
});

Deno.test("sub-issues are known for this repository's after it is renamed", async () => {
  const project = await withIssues(2);
  (await project.axi("issue subissue add 1 2")).ok();
  await project.rest("PATCH", "", { name: `${project.fullName.split("/")[1]}-renamed` });
  (await project.axi("issue close 1")).fails("CONFLICT", /blocked by #2$/);
  (await project.axi("issue close 1 2")).ok();
});

Deno.test("a blocking PR has its own count of comments, and its own verb to lock it", async () => {
  const project = await withIssues(1);
  const [owner, repo] = project.fullName.split("/");
  await project.pull();
  await project.comment(2, "A comment");
  await project.rest("POST", "pulls/2/reviews", { event: "COMMENT", body: "A review" });
  await project.rest("POST", "issues/1/dependencies", { owner, repo, index: 2 });
  const { stdout } = await project.axi("issue subissue list 1 -q .subissues[].comment_count");
  assert.equal(stdout, "1\n");
  const bodies = await project.axi("issue subissue list 1 -q .[].comments[].body");
  assert.equal(bodies.stdout, "A comment\nA review\n");
  const { requests } = await project.axi("issue subissue list 1");
  assert.deepEqual(requests.filter((request) => request.includes("comments")), []);
  const { data } = await project.axi("pr view 2 --only comment_count,review_count");
  assert.deepEqual(data.pull_request, { comment_count: 1, review_count: 1 });
  for (const verb of ["lock", "unlock"]) {
    assert.deepEqual((await project.axi(`issue ${verb} 2`)).help, [`fix: tea-axi pr ${verb} 2`]);
  }
});

Deno.test("each sub-issue that the caller may not read is counted", async () => {
  const [project, secret] = await Promise.all([withIssues(1), newProject({ private: true })]);
  const [owner, repo] = secret.fullName.split("/");
  for (const index of [1, 2, 3]) {
    await secret.issue();
    await project.rest("POST", "issues/1/dependencies", { owner, repo, index });
  }
  const run = async (line) => (await project.axi(line, { as: reader })).ok().data;
  assert.equal((await run("issue subissue list 1")).count, 3);
  assert.deepEqual((await run("issue view 1")).issue.subissues, Array(3).fill("a hidden issue"));
});

Deno.test("sub-issues that are hidden while dependencies are off do not pass for none", async () => {
  const project = await withIssues(2);
  (await project.axi("issue subissue add 1 2")).ok();
  await project.rest("PATCH", "", {
    has_issues: true,
    internal_tracker: { enable_issue_dependencies: false },
  });
  const { data } = (await project.axi("issue view 1 --json")).ok();
  assert.equal(data.subissues, null);
  assert.match(data.warning, /subissues.*turned off/);
  for (const line of ["view 1 -q .subissues", "subissue list 1", "subissue remove 1 2"]) {
    (await project.axi(`issue ${line}`)).fails("NOT_SUPPORTED", /turned off/);
  }
  (await project.axi("issue subissue list 9")).fails("NOT_FOUND");
});
