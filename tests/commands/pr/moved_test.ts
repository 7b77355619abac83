// PRs whose branch, base or namesake is no longer what it was.
import assert from "node:assert/strict";
import { eventually, git } from "../../../scripts/lib/repository.ts";
import { newProject } from "../../support/project.ts";
import { maintainer, reader } from "../../support/server.ts";
import { forkOf, open, refused, seeded } from "./fixture.ts";

/** A host whose pauses only move its clock on. */
function hurried({ now }) {
  let paused = 0;
  return { now: () => now() + paused, sleep: (ms) => Promise.resolve(void (paused += ms)) };
}

const states = async (project) =>
  (await project.get("pulls?state=all&sort=oldest")).map(({ state }) => state);

Deno.test("a repeated close by branch does not go on to a fork's branch of that name", async () => {
  const project = await newProject();
  await project.pull({ head: "typo" });
  await project.rest("POST", "forks", {}, reader);
  await project.rest(
    "POST",
    "pulls",
    { title: "T", head: `${reader.name}:typo`, base: "main" },
    reader,
  );
  (await project.axi("pr close typo")).ok();
  assert.equal((await project.axi("pr close typo")).ok().data.pull_request.already, true);
  assert.deepEqual(await states(project), ["closed", "open"]);
  assert.equal((await project.axi(`pr view ${reader.name}:typo -q .number`)).stdout, "2\n");
});

Deno.test("a PR whose branch moved while it was closed is not reopened with its old diff", async () => {
  const project = await newProject();
  await project.pull({ head: "topic" });
  await project.rest("PATCH", "pulls/1", { state: "closed" });
  await project.commit("topic", { "later.txt": "later\n" });
  for (const line of ["pr reopen 1", "pr edit 1 --state open"]) {
    (await project.axi(line)).fails("CONFLICT", /has moved since/);
  }
  assert.deepEqual(await states(project), ["closed"]);
});

Deno.test("an earlier merge does not pass for that of a branch's later commits", async () => {
  const project = await newProject();
  await project.pull({ head: "topic" });
  await project.merge(1);
  (await project.axi("pr merge topic")).ok();
  await project.commit("topic", { "later.txt": "later\n" });
  (await project.axi("pr merge topic")).fails("CONFLICT", /later commits/);
  (await project.axi("pr merge 1")).ok();
  await git(await project.clone(), "push", "--force", "origin", "main:topic");
  (await project.axi("pr merge topic")).fails("CONFLICT", /later commits/);
});

const touched = async (project, number) =>
  (await project.get(`pulls/${number}/files`)).map(({ filename }) => filename).sort();

for (const Do of ["squash", "merge"]) {
  Deno.test(`a revert spares the squashed PR that this one was cut from (${Do})`, async () => {
    const project = await newProject();
    await project.pull({ head: "a" });
    await project.commit("b", { "b.txt": "b\n", "b.bin": new Uint8Array([0, 1, 2]) }, {
      from: "a",
    });
    await project.rest("POST", "pulls", { title: "B", head: "b", base: "main" });
    await project.merge(1, { Do: "squash" });
    await project.merge(2, { Do });
    (await project.axi("pr revert 2")).ok();
    assert.deepEqual(await touched(project, 3), ["b.bin", "b.txt"]);
  });
}

Deno.test("a revert undoes every commit of a rebase, and says when that is done already", async () => {
  const project = await newProject();
  await project.init({ "one.txt": "0\n", "two.txt": "0\n" });
  await project.commit("topic", { "one.txt": "1\n" }, { from: "main" });
  await project.commit("topic", { "two.txt": "2\n" });
  await project.commit("main", { "other.txt": "other\n" });
  await project.rest("POST", "pulls", { title: "T", head: "topic", base: "main" });
  await project.merge(1, { Do: "rebase" });
  (await project.axi("pr revert 1")).ok();
  assert.deepEqual(await touched(project, 2), ["one.txt", "two.txt"]);
  await project.merge(2, { delete_branch_after_merge: true });
  assert.match((await project.axi("pr revert 1")).ok().data.warning, /#3 is empty/);
});

Deno.test("a dismissed review is not counted as a comment", async () => {
  const project = await newProject();
  await project.invite(reader);
  await project.pull({}, reader);
  const { id } = await project.rest("POST", "pulls/1/reviews", {
    event: "REQUEST_CHANGES",
    body: "No",
  }, maintainer);
  await project.comment(1, "One");
  await project.rest("POST", `pulls/1/reviews/${id}/dismissals`, { message: "Old" });
  assert.equal((await project.axi("pr view 1 -q .comment_count")).stdout, "1\n");
});

Deno.test("a fork's PR is never that of a bare branch name", async () => {
  const project = await newProject();
  await project.pull({ head: "typo" });
  await project.rest("POST", "forks", {}, reader);
  const { closed_at } = await project.rest("PATCH", "pulls/1", { state: "closed" });
  await eventually(async () =>
    Date.now() > Date.parse(closed_at ?? (await project.get("pulls/1")).closed_at) + 1000
  );
  await project.rest(
    "POST",
    "pulls",
    { title: "T", head: `${reader.name}:typo`, base: "main" },
    reader,
  );
  assert.equal((await project.axi("pr view typo -q .number")).stdout, "1\n");
  assert.equal((await project.axi("pr view reader:typo -q .number")).stdout, "2\n");
});

Deno.test("a revert of a merge by hand spares the branch that was merged along with it", async () => {
  const project = await newProject();
  await project.pull({ head: "topic" });
  await project.commit("other", { "other.txt": "other\n" }, { from: "main" });
  await project.rest("PATCH", "", {
    has_pull_requests: true,
    allow_manual_merge: true,
    autodetect_manual_merge: true,
  });
  await project.tested(1);
  const clone = await project.clone();
  await git(clone, "merge", "--ff-only", "origin/topic");
  await git(clone, "merge", "--no-edit", "origin/other");
  await git(clone, "push", "origin", "main");
  await eventually(async () => (await project.get("pulls/1")).merged);
  (await project.axi("pr revert 1")).ok();
  assert.deepEqual(await touched(project, 2), ["topic.txt"]);
});

Deno.test("a PR that was marked as merged after a push is not passed off as empty", async () => {
  const project = await newProject();
  await project.init({ link: "a file\n" });
  await project.rest("PATCH", "", { has_pull_requests: true, allow_manual_merge: true });
  const clone = await project.clone();
  Deno.removeSync(`${clone}/link`);
  Deno.symlinkSync("target", `${clone}/link`);
  await git(clone, "commit", "-am", "Make it a link");
  await git(clone, "push", "origin", "HEAD:topic");
  await project.rest("POST", "pulls", { title: "A link", head: "topic", base: "main" });
  assert.equal((await project.axi("pr diff 1 -e link -q .excluded[]")).stdout, "link\n");

  const sha = await git(clone, "rev-parse", "HEAD");
  await project.tested(1);
  await git(clone, "push", "origin", "main");
  await eventually(async () => (await project.get("pulls/1")).merge_base === sha);
  await project.rest("POST", "pulls/1/merge", { Do: "manually-merged", MergeCommitID: sha });
  const warning = new RegExp(`no longer knows the changes of #1, .* ${sha.slice(0, 7)}`);
  for (const line of ["diff 1", "diff 1 --patch", "view 1 --only commits", "revert 1"]) {
    (await project.axi(`pr ${line}`)).fails("NOT_SUPPORTED", warning);
  }
  assert.match((await project.axi("pr view 1")).ok().data.warning, warning);
  const listed = (await project.axi("pr list --state merged --json --only additions")).ok();
  assert.deepEqual(listed.data.pull_requests, [{ additions: null }]);
  const asGh = await project.axi("gh pr list --state merged --json additions");
  assert.equal(asGh.stdout, '[{"additions":null}]\n');
  assert.match(asGh.stderr, warning);
  assert.match((await project.axi("gh pr diff 1")).stderr, warning);
});

Deno.test("an ended PR's base_sha is where it left the base, also once that branch is gone", async () => {
  const project = await newProject();
  await project.commit("dev", { "dev.txt": "dev\n" }, { from: "main" });
  await project.pull({ base: "dev" });
  const { sha } = (await project.get("pulls/1")).base;
  await project.rest("PATCH", "pulls/1", { state: "closed" });
  await project.commit("dev", { "later.txt": "later\n" });
  await project.rest("DELETE", "branches/dev");
  for (
    const line of [
      "pr view 1 -q .base_sha",
      "pr list --state all -q .[0].base_sha",
      "gh pr view 1 --json baseRefOid -q .baseRefOid",
      "gh api repos/{owner}/{repo}/pulls/1 -q .base.sha",
    ]
  ) assert.equal((await project.axi(line)).stdout, `${sha}\n`, line);
});

Deno.test("a PR is not reopened beside a newer one from the same branch", async () => {
  const project = await newProject();
  await project.pull({ head: "topic" });
  await project.rest("PATCH", "pulls/1", { state: "closed" });
  await project.rest("POST", "pulls", { title: "Again", head: "topic", base: "main" });
  (await project.axi("pr reopen 1")).fails("CONFLICT", /#2 is open from topic into main/);
  assert.deepEqual(await states(project), ["closed", "open"]);
});

Deno.test("a PR whose base is gone is not called up to date", async () => {
  const project = await newProject();
  await project.commit("dev", { "dev.txt": "dev\n" }, { from: "main" });
  await project.pull({ base: "dev" });
  await project.pull({ base: "dev", head: "witness" });
  await project.rest("PATCH", "pulls/1", { state: "closed" });
  await project.rest("DELETE", "branches/dev");
  // Gitea retargets the open PRs in the background, and would take #1 along if it were open by then.
  await eventually(async () => (await project.get("pulls/2")).base.label === "main");
  await project.rest("PATCH", "pulls/1", { state: "open" });
  (await project.axi("pr update-branch 1")).fails("CONFLICT", "The base dev of #1 was deleted");
  // The wait for a retarget reads the PR alone, so all else is read once.
  const { requests, help } = (await project.axi("pr merge 1", { host: hurried }))
    .fails("CONFLICT", /base branch dev deleted/);
  const others = requests.filter((request) => request !== "GET pulls/1");
  assert.deepEqual(others, [...new Set(others)]);
  assert.deepEqual(help, ["fix: tea-axi pr edit 1 --base <branch>"]);
});

Deno.test("a branch of several PRs is deleted if any of them has its last commit", async () => {
  const project = await newProject();
  await project.pull({ head: "topic" });
  await project.rest("PATCH", "pulls/1", { state: "closed" });
  await project.commit("topic", { "more.txt": "more\n" });
  await open(project, "topic");
  refused(await project.axi("pr close 1 -d"), "CONFLICT");
  (await project.axi("pr close 1 2 -d")).ok();
  assert.deepEqual((await project.get("branches")).map(({ name }) => name), ["main"]);
});

Deno.test("a PR that is named in two ways gets one comment", async () => {
  const project = await newProject();
  await project.pull({ head: "topic" });
  (await project.axi(`pr close topic ${maintainer.name}:topic --comment Bye`)).ok();
  assert.deepEqual((await project.get("issues/1/comments")).map(({ body }) => body), ["Bye"]);
});

Deno.test("a view says that there is no CI only where pr checks does", async () => {
  const project = await newProject();
  const { base } = await project.pull();
  const view = async () => (await project.axi("pr view 1")).ok().data;
  assert.match((await view()).pull_request.checks, /no CI checks configured/);
  await project.status(base.sha, "build", "success");
  const [{ pull_request, warning }, { data }] = [await view(), await project.axi("pr checks 1")];
  assert.deepEqual([pull_request.checks, warning], [data.checks, data.warning]);
  assert.match(warning, /^No check has reported/);
  assert.equal((await project.axi("pr view 1 --json --full")).data.checks.state, "none");
});

Deno.test("a merged PR's head is its own for a checkout and a review, after its branch has moved", async () => {
  const project = await seeded([["fix"]]);
  const { head } = await open(project, "fix");
  await project.merge(1);
  await project.commit("fix", { "later.txt": "Later\n" });
  const cwd = await project.clone();
  const axi = (line) => project.axi(line, { cwd });
  const { help } = refused(await axi("pr checkout 1"), "NOT_SUPPORTED", /fix has moved/);
  for (const step of help[0].replace("fix: ", "").split(" && ")) {
    await git(cwd, ...step.split(" ").slice(1));
  }
  assert.equal(await git(cwd, "rev-parse", "HEAD"), head.sha);
  (await axi("pr checkout 1")).ok();

  (await axi("pr review 1 --comment --body Late")).ok();
  assert.equal((await project.get("pulls/1/reviews"))[0].commit_id, head.sha);
  await git(cwd, "switch", "--quiet", "fix");
  assert.match((await axi("pr merge 1")).ok().data.warning, /commits that are not in #1/);
});

Deno.test("a PR has its own commits, whatever became of its base", async () => {
  const project = await seeded([["dev", undefined, "On dev"]]);
  await project.commit("fix", { "a.txt": "a\n" }, { from: "dev", message: "One" });
  await project.commit("fix", { "b.txt": "b\n" }, { message: "Two" });
  await open(project, "fix", { base: "dev" });
  const holds = async () =>
    assert.equal((await project.axi("pr view 1 -q .commits[].subject")).stdout, "One\nTwo\n");
  await project.rest("POST", "tags", { tag_name: "dev", target: "main" });
  await holds();
  await project.rest("DELETE", "tags/dev");
  await project.rest("PATCH", "pulls/1", { state: "closed" });
  await open(project, "fix", { base: "dev" });
  await project.merge(2);
  await holds();
  await project.rest("DELETE", "branches/dev");
  await holds();
});

Deno.test("a branch is updated again straight after a force push took its update away", async () => {
  const project = await newProject();
  const { head } = await project.pull({ head: "topic" });
  const later = await project.commit("main", { "later.txt": "later\n" });
  const dir = await project.clone();
  (await project.axi("pr update-branch 1")).ok();
  await eventually(async () => (await project.get("pulls/1")).merge_base === later);
  await git(dir, "push", "--force", "origin", `${head.sha}:refs/heads/topic`);
  (await project.axi("pr update-branch 1 --rebase")).ok();
  const { parents } = await project.get(`git/commits/${(await project.get("pulls/1")).head.sha}`);
  assert.deepEqual(parents.map(({ sha }) => sha), [later]);
});

Deno.test("a PR is behind or not as soon as a push has ended, from a fork too", async () => {
  const project = await newProject();
  await project.pull({ head: "topic" });
  const fork = await forkOf(project, reader);
  await project.rest(
    "POST",
    "pulls",
    { title: "T", head: `${reader.name}:topic`, base: "main" },
    reader,
  );
  await project.commit("main", { "later.txt": "later\n" });
  for (const [number, home] of [[1, project], [2, fork]]) {
    const behind = async () => (await project.axi(`pr view ${number} -q .behind`)).ok().stdout;
    const dir = await project.clone(home.owner);
    await git(dir, "switch", "--quiet", "topic");
    await git(dir, "pull", "--quiet", "--no-rebase", "--no-edit", "origin", "main");
    assert.equal(await behind(), "true\n");
    await git(dir, "push", "--quiet", home.url, "topic");
    assert.equal(await behind(), "false\n");
    await eventually(async () => {
      const { merge_base, base } = await project.get(`pulls/${number}`);
      return merge_base === base.sha;
    });
    await git(dir, "push", "--quiet", "--force", home.url, "HEAD^:topic");
    assert.equal(await behind(), "true\n");
  }
});

Deno.test("an update between unrelated histories is refused with that cause", async () => {
  const project = await newProject();
  await project.pull({ head: "topic" });
  const dir = await project.clone();
  await git(dir, "checkout", "--quiet", "--orphan", "other");
  await git(dir, "commit", "--quiet", "-m", "Anew");
  await git(dir, "push", "--quiet", "--force", "origin", "other:topic");
  (await project.axi("pr update-branch 1")).fails("CONFLICT", /no commit in common with main/);
});

Deno.test("a draft whose title is only its mark keeps that apart from its new title", async () => {
  const project = await newProject();
  await project.pull({ title: "[wip]" });
  (await project.axi("pr edit 1 --title Real")).ok();
  assert.equal((await project.get("pulls/1")).title, "[wip] Real");
});
