import assert from "node:assert/strict";
import { eventually, git } from "../../../scripts/lib/repository.ts";
import { isPartOfForcePush } from "../../../src/domain/events/from_timeline.ts";
import { newProject } from "../../support/project.ts";
import { unique } from "../../support/server.ts";

Deno.test("a revert takes a long branch name, and a base that a tag is named as", async () => {
  const project = await newProject();
  await project.init({ "w.txt": "a  \nb\n" });
  await project.commit("stable", { "r.txt": "r\n" }, { from: "main" });
  const head = "x".repeat(95);
  const { number } = await project.pull({ head, base: "stable", files: { "w.txt": "b\n" } });
  await project.merge(number);
  await project.rest("POST", "tags", { tag_name: "stable", target: "main" });
  const { revert_pr } = (await project.axi(`pr revert ${number}`)).ok().data.reverted;
  const { sha } = (await project.get(`pulls/${revert_pr}`)).head;
  assert.equal(atob((await project.get(`contents/w.txt?ref=${sha}`)).content), "a  \nb\n");
});

Deno.test("a PR closes what any of its texts says that it closes", async () => {
  const project = await newProject();
  for (let n = 0; n < 5; n++) await project.issue();
  const { number } = await project.pull({ head: "a", title: `Fixes ${project.url}/issues/3` });
  await project.comment(number, "This closes #1, and is like #2");
  const comments = [{ path: "a.txt", new_position: 1, body: "This fixes #5" }];
  const review = { event: "COMMENT", body: "Fixes #4", comments };
  await project.rest("POST", `pulls/${number}/reviews`, review);
  const closes = async () =>
    (await project.axi(`pr view ${number} --only closes`)).ok().data.pull_request.closes;
  assert.equal(await closes(), "#3,#1,#4,#5");
  await project.comment(number, "No, this reopens #5");
  await project.merge(number);
  await eventually(async () => (await project.get("issues?type=issues")).length === 2);
  await project.rest("PATCH", "", { name: unique("renamed") });
  assert.equal(await closes(), "#3,#1,#4");
});

Deno.test("a PR that was pushed to refs/for/ has no branch to update", async () => {
  const project = await newProject();
  const dir = await project.clone();
  await git(dir, "commit", "--allow-empty", "-m", "A change");
  await git(dir, "push", "--quiet", "origin", "HEAD:refs/for/main", "-o", "topic=one");
  await project.commit("main", { "a.txt": "a\n" });
  (await project.axi("pr update-branch 1")).fails("CONFLICT", /no branch on the server/);
});

// The entries are those of CreatePushPullComment, in Gitea's services/pull/comment.go after 1.26.
Deno.test("the plain push that a later Gitea records with a force push is part of it", () => {
  const entry = (is_force_push, commit_ids, second = 0) => ({
    type: "pull_push",
    body: JSON.stringify({ is_force_push, commit_ids }),
    created_at: new Date(second * 1000).toISOString(),
  });
  const plain = entry(false, ["a", "b"]);
  assert.ok(isPartOfForcePush(plain, entry(true, ["old", "b"])));
  for (const next of [entry(true, ["b", "c"]), entry(true, ["c", "b"], 60), plain, undefined]) {
    assert.ok(!isPartOfForcePush(plain, next));
  }
});
