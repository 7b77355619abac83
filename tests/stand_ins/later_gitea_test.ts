// What tea-axi does with the routes and settings that came after Gitea 1.25.
import assert from "node:assert/strict";
import { newProject } from "../support/project.ts";
import { contributor } from "../support/server.ts";
import { startGitea127 } from "./gitea.ts";

const loginsOn = async (project, number) =>
  ((await project.get(`issues/${number}`)).assignees ?? []).map(({ login }) => login).sort();

Deno.test("Gitea 1.26: an append that is overtaken, however late, keeps both texts", async () => {
  const project = await newProject();
  await project.pull({ body: "First" });
  await project.issue({ body: "First" });
  await using gitea = await startGitea127();
  const axi = gitea.in(project);
  for (const [line, tea] of [["pr edit 1", "current"], ["issue edit 2", "old"]]) {
    const append = (text) => axi(`${line} --append-body ${text}`, { tea });
    let rival;
    // The rival reads and writes between this call's read and its write.
    const { handler } = gitea.proxy;
    gitea.proxy.handler = async (passage) => {
      if (passage.seen.method === "PATCH" && !rival) (await (rival = append("Rival"))).ok();
      return handler(passage);
    };
    const { writes } = (await append("Ours")).ok();
    gitea.proxy.handler = handler;
    const { body } = await project.get(`issues/${line.at(-1)}`);
    assert.deepEqual([body, writes.length], ["First\n\nRival\n\nOurs", 2]);
    assert.equal((await append("Ours")).ok().requests.length, 2);
  }
});

Deno.test("Gitea 1.27: assignees are added and removed singly, on either tea", async () => {
  const project = await newProject();
  await project.invite(contributor);
  await project.pull();
  await project.issue();
  await using gitea = await startGitea127();
  for (const [noun, number, tea] of [["pr", 1, "current"], ["issue", 2, "old"]]) {
    const edit = async (flags) =>
      (await gitea.in(project)(`${noun} edit ${number} ${flags}`, { tea })).ok();
    await edit("--add-assignee maintainer");
    const swap = await edit("--add-assignee contributor --remove-assignee maintainer");
    assert.deepEqual(
      swap.writes.map((write) => write.replace(/\?.*/, "")),
      ["POST", "DELETE"].map((method) => `${method} issues/${number}/assignees`),
    );
    assert.ok(!swap.requests.some((request) => request.includes("timeline")));
    assert.deepEqual(await loginsOn(project, number), ["contributor"]);
    assert.deepEqual((await edit("--add-assignee contributor")).writes, []);
  }
});

Deno.test("Gitea 1.27: a thread is answered on any tea, resolved and opened again", async () => {
  const project = await newProject();
  await project.pull({ files: { "a.txt": "one\n" } });
  const comments = [{ path: "a.txt", new_position: 1, body: "Why?" }];
  await project.rest("POST", "pulls/1/reviews", { event: "COMMENT", comments }, contributor);
  await using gitea = await startGitea127();
  const ask = async (flags) =>
    (await gitea.in(project)(`pr review-comment 1 ${flags}`, { tea: "old" })).ok();
  const threads = async () => (await ask("--json")).data.threads;
  const [{ id }] = await threads();
  assert.deepEqual((await ask(`--reply-to ${id} --body "So, it is" --resolve ${id}`)).writes, [
    `POST pulls/1/comments/${id}/replies`,
    `POST pulls/comments/${id}/resolve`,
  ]);
  const [thread, other] = await threads();
  assert.deepEqual([thread.resolved, other], [true, undefined]);
  assert.match(JSON.stringify(thread), /So, it is/);
  await ask(`--unresolve ${id}`);
  assert.equal((await threads())[0].resolved, false);
  assert.deepEqual((await ask(`--unresolve ${id}`)).writes, []);
});

Deno.test("Gitea 1.27: a branch is updated in the repository's style, unless one is given", async () => {
  const project = await newProject();
  await project.pull({ head: "one" });
  await project.pull({ head: "two" });
  await project.commit("main", { "later.txt": "later\n" });
  await using gitea = await startGitea127();
  gitea.settings(project).default_update_style = "rebase";
  for (const [words, style, parents] of [["1", "rebase", 1], ["2 --rebase=false", undefined, 2]]) {
    const { data } = (await gitea.in(project)(`pr update-branch ${words} --json`)).ok();
    const commit = await project.get(`git/commits/${data.head_sha}`);
    assert.deepEqual([data.style, commit.parents.length], [style, parents]);
  }
});

Deno.test("Gitea 1.27: a diff of many files is the server's own, and says the same", async () => {
  const project = await newProject();
  await project.pull({ head: "topic" });
  await project.rest("POST", "pulls/1/reviews", { event: "COMMENT", body: "Hm" }, contributor);
  const files = Object.fromEntries([..."abcdefg"].map((name) => [`${name}.txt`, `${name}\n`]));
  await project.commit("topic", files);
  await project.tested(1);
  await using gitea = await startGitea127();
  const line = "pr diff 1 --since-review --exclude g.txt";
  const [own, worked] = [gitea.in(project), (...given) => project.axi(...given)]
    .map(async (axi) => (await axi(line, { as: contributor })).ok());
  const changed = ({ stdout }) => stdout.split("\n").filter((text) => /^\+/.test(text));
  assert.deepEqual(changed(await own), changed(await worked));
  assert.equal(changed(await own).length, 6);
  assert.ok(!(await own).requests.some((request) => request.includes("blobs")));
});

Deno.test("Gitea 1.27: a warning fails, and an owner's workflow may block a protected branch", async () => {
  const project = await newProject();
  const { head } = await project.pull();
  await project.rest("POST", "branch_protections", { rule_name: "main" });
  await project.status(head.sha, "acme/policy: Audit / scan (pull_request)", "pending");
  await using gitea = await startGitea127();
  const line = "pr view 1 --json --only mergeable,possible_blockers";
  const { data } = (await gitea.in(project)(line)).ok();
  assert.deepEqual([data.mergeable, data.possible_blockers.length], [null, 1]);
  assert.equal((await project.axi(line)).ok().data.mergeable, true);

  await project.status(head.sha, "acme/policy: Audit / scan (pull_request)", "warning");
  (await gitea.in(project)("pr merge 1 --watch")).fails("CONFLICT", /scan.*failed/);
  assert.equal((await project.get("pulls/1")).merged, false);
});

Deno.test("Gitea 1.26: a PR goes to the default target branch, which is no stack's parent", async () => {
  const project = await newProject();
  await project.pull({ head: "develop" });
  for (const branch of ["one", "two"]) {
    await project.rest("POST", `contents/${branch}.txt`, {
      content: "eAo=",
      branch: "develop",
      new_branch: branch,
    });
  }
  await using gitea = await startGitea127();
  gitea.settings(project).default_target_branch = "develop";
  const axi = gitea.in(project);
  (await axi("pr create --head one --title One")).ok();
  (await axi("pr create --head two --title Two --base main")).ok();
  const pulls = await Promise.all([2, 3].map((number) => project.get(`pulls/${number}`)));
  assert.deepEqual(pulls.map(({ base }) => base.ref), ["develop", "main"]);
  (await axi("commit create -m Three --put three.txt --content 3 --branch three --pr")).ok();
  assert.equal((await project.get("pulls/4")).base.ref, "develop");
  const line = "pr view 2 --only stacked_on --json";
  assert.equal((await project.axi(line)).ok().data.stacked_on, 1);
  assert.equal((await axi(line)).ok().data.stacked_on, null);
  (await axi("pr close 1 --delete-branch")).fails("CONFLICT", /default branch/);
  (await axi("branch delete develop")).fails("CONFLICT", /it is the default base of PRs$/);
});
