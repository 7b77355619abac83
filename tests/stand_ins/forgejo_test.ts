import assert from "node:assert/strict";
import { parseServerVersion } from "../../src/core/mod.ts";
import { actionsRun, report, runnerOf, workflowFile } from "../support/actions_runner.ts";
import { anIssue, faked, reply } from "../support/fake.ts";
import { newProject, shared } from "../support/project.ts";
import { contributor, reader } from "../support/server.ts";
import { startForgejo } from "./forgejo.ts";

const ERROR = "Error: the total is wrong";

/** A green run of `main`, a red run of a PR, and a queued run of a later push to that PR. */
const busy = shared(async () => {
  const project = await newProject();
  const green = await actionsRun(project, { build: {} }, { file: "main.yml", name: "Main" });
  const jobs = { lint: {}, test: { result: "failure", log: ["Testing", ERROR] } };
  const red = await actionsRun(project, jobs, { pull: { head: "topic" } });
  await project.commit("topic", { "more.txt": "More\n" });
  const later = await report(project, { ...jobs, lint: { result: "running" } });
  return { project, green, red, later };
});

Deno.test("Forgejo: every filter of runs gives what it gives on Gitea", async () => {
  const { project, green, red, later } = await busy();
  await using forgejo = await startForgejo();
  const fields = "--only id,number,title,status,workflow,branch,pr,event,sha,actor,url";
  for (
    const [filter, runs] of [
      ["", [later, red, green]],
      ["--branch main", [green]],
      ["--branch topic", [later, red]],
      ["--pr 1 --status in_progress", [later]],
      ["--status completed", [red, green]],
      ["--status waiting", []],
      ["--workflow Main", [green]],
      ["--user contributor", []],
      [`--commit ${green.sha}`, [green]],
    ]
  ) {
    const line = `run list ${filter} ${fields}`;
    const { data } = (await forgejo.in(project)(line, { as: reader })).ok();
    assert.deepEqual(data.runs?.map(({ id }) => id) ?? [], runs.map(({ id }) => id), filter);
    assert.deepEqual(data, (await project.axi(line)).data, filter);
  }
  const ids = await forgejo.in(project)("run list --event pull_request -q .runs[].id");
  assert.equal(ids.stdout, `${later.id}\n${red.id}\n`);
  assert.equal((await forgejo.in(project)("run list")).requests.length, 1);
});

Deno.test("Forgejo: a check, a number and a job's URL all lead to the failed job's log", async () => {
  const { project, red } = await busy();
  await using forgejo = await startForgejo();
  for (
    const line of [
      "pr checks 1 --log-failed",
      `run view #${red.number} --log-failed`,
      `run view ${red.url}/jobs/1/attempt/1 --log`,
    ]
  ) assert.match((await forgejo.in(project)(line)).ok().stdout, new RegExp(ERROR), line);
  (await forgejo.in(project)("run view #99")).fails("NOT_FOUND", "Run #99 not found");
  (await forgejo.in(project)("run view --job 1")).fails("NOT_SUPPORTED", /without its run/);
});

Deno.test("Forgejo 15: the lack of jobs and logs leaves the rest of each answer", async () => {
  const { project, red } = await busy();
  await using forgejo = await startForgejo({
    version: parseServerVersion("15.0.5+gitea-1.22.0"),
    lacks: ["GET actions/runs/:id/*", "GET actions/jobs/*", "POST actions/runs/*"],
  });
  const axi = forgejo.in(project);
  const lack = /Forgejo 15\.0\.5 cannot list a run's jobs: that needs Forgejo 16/;
  for (const line of [`run view ${red.id}`, `run watch ${red.id}`, "pr checks 1 --log-failed"]) {
    const { stdout } = await axi(line);
    assert.match(stdout, lack, line);
    assert.match(stdout, /fail/, line);
    assert.doesNotMatch(stdout, /^code:/m, line);
  }
  (await axi(`run view ${red.id} --log-failed`)).fails("NOT_SUPPORTED", lack);
  const { help } = (await axi(`run rerun ${red.id}`)).fails("NOT_SUPPORTED");
  assert.match(
    help.join("\n"),
    /pr close 1`.*reopening the PR runs its checks again\n.*pr reopen 1/,
  );
});

Deno.test("Forgejo: .forgejo holds the workflows and may hold a template", async () => {
  const project = await newProject();
  await project.init({
    ".forgejo/workflows/ci.yml": workflowFile(["job"], { name: "Checks", on: "release" }),
    ".forgejo/workflows/notes.txt": "No workflow",
    ".gitea/workflows/old.yml": workflowFile(["job"], { on: "release" }),
    ".forgejo/pull_request_template.md": "From the template\n",
  });
  await project.commit("topic", { "a.txt": "a\n" }, { from: "main" });
  await using forgejo = await startForgejo();
  const axi = forgejo.in(project);
  const { workflows } = (await axi("workflow list")).ok().data;
  assert.deepEqual(workflows, [{ id: "ci.yml", name: "Checks" }]);
  await project.invite(contributor);
  (await axi("pr create --head topic --title A --template default --reviewer contributor")).ok();
  const { body, requested_reviewers: [asked] } = await project.get("pulls/1");
  assert.deepEqual([body.trim(), asked.login], ["From the template", "contributor"]);

  await project.rest("PATCH", "", { has_actions: false });
  for (const run of [axi, (line) => project.axi(line)]) {
    (await run("run list")).fails("NOT_SUPPORTED", /^Actions are turned off/);
  }
});

Deno.test("Forgejo: a dispatch goes to the branch that shares a tag's name, and loses no input", async () => {
  const project = await newProject();
  const on = "{workflow_dispatch: {inputs: {note: {default: none}}}}";
  await project.init({ ".gitea/workflows/go.yml": workflowFile(["job"], { on }) });
  await project.rest("POST", "branches", { new_branch_name: "v1" });
  await project.rest("POST", "tags", { tag_name: "v1", target: "main" });
  await using forgejo = await startForgejo();
  const axi = forgejo.in(project);
  (await axi("workflow run go -f note=")).fails("NOT_SUPPORTED", /empty input/);
  (await axi("workflow run go -f note=a", { tea: "old" })).fails("TEA_TOO_OLD");
  assert.equal((await project.get("actions/runs")).total_count, 0);
  const { run } = (await axi("workflow run go --ref v1 -f note=a")).ok().data;
  const { runId, context } = await (await runnerOf(project)).take();
  assert.deepEqual([runId, context.ref, context.event.inputs.note], [run.id, "refs/heads/v1", "a"]);
});

Deno.test("Forgejo: threads have the lines that the reviewer saw, and a reply stays in its thread", async () => {
  const project = await newProject();
  const head = "topic";
  await project.pull({ head, files: { "a.txt": "first\nlast\n" } });
  const commit_id = await project.commit(head, { "a.txt": "new\nnewer\nfirst\nlast\n" });
  // Both are line 1 of the commit that wrote them.
  const comments = [1, 3].map((line) => ({
    path: "a.txt",
    new_position: line,
    body: `On ${line}`,
  }));
  await project.rest("POST", "pulls/1/reviews", { event: "COMMENT", commit_id, comments }, reader);
  await using forgejo = await startForgejo();
  const axi = forgejo.in(project);
  const threads = async () => (await axi("pr review-comment 1 --json")).ok().data.threads;
  const before = await threads();
  assert.deepEqual(before.map(({ line, body }) => [line, body]), [[1, "On 1"], [3, "On 3"]]);

  await project.commit(head, { "a.txt": "newest\nnew\nnewer\nfirst\nlast\n" });
  (await axi(`pr review-comment 1 --reply-to ${before[1].id} --body Done`, { tea: "old" })).ok();
  const replies = (await threads()).map((thread) => thread.replies.map(({ body }) => body));
  assert.deepEqual(replies, [[], ["Done"]]);
  (await axi(`pr review-comment 1 --resolve ${before[1].id}`))
    .fails("NOT_SUPPORTED", /Forgejo 16\.0\.1 cannot resolve/);
});

Deno.test("Forgejo: --base counts that base's PRs, and a description is refused", async () => {
  const project = await newProject();
  await project.pull({ head: "first" });
  await project.pull({ base: "first" });
  await using forgejo = await startForgejo();
  const axi = forgejo.in(project);
  assert.equal((await axi("pr list --base first --limit 0 -q .total")).stdout, "1\n");
  for (const noun of ["secret", "variable"]) {
    const refused = await axi(`${noun} set NAME --body value --description About`);
    assert.deepEqual(refused.fails("NOT_SUPPORTED", /description/).writes, []);
  }
});

Deno.test("a phrase goes to Forgejo's index in quotes, and to Gitea's without", async () => {
  for (const [version, sent] of [["16.0.1+gitea-1.22.0", '"red car"'], ["1.25.5", "red car"]]) {
    const queries = new Set();
    const list = (_, { args }) => {
      const query = new URL(args.at(-1), "https://git.example.com").searchParams;
      if (query.has("q")) queries.add(query.get("q"));
      const isNarrow = query.has("q") || query.has("since");
      const page = Array.from({ length: isNarrow ? 0 : 50 }, (_, n) => anIssue(900 - n));
      return reply(200, page, { "x-total-count": isNarrow ? 0 : 900 });
    };
    const replies = { "GET /version": { version }, "GET issues": list, "GET issues/comments": [] };
    (await faked(["issue", "list", "--search", '"red car"'], replies)).ok();
    assert.equal([...queries][0], sent);
  }
});

Deno.test("Forgejo: a stack lands in its base where deleting the branch is the default", async () => {
  const project = await newProject();
  await project.pull({ head: "first" });
  await project.pull({ base: "first" });
  await project.rest("PATCH", "", {
    has_pull_requests: true,
    default_delete_branch_after_merge: true,
  });
  await using forgejo = await startForgejo();
  (await forgejo.in(project)("pr merge 1 2")).ok();
  const { merged, base } = await project.get("pulls/2");
  assert.deepEqual([merged, base.label], [true, "main"]);
});

Deno.test("Forgejo: a file over the API's limit is not empty, and one in LFS is not its pointer", async () => {
  const project = await newProject();
  const pointer = `version https://git-lfs.github.com/spec/v1\noid sha256:${
    "a".repeat(64)
  }\nsize 4096\n`;
  await project.init({ "a.csv": pointer, "big.txt": `first\n${"x".repeat(10 * 2 ** 20)}\n` });
  await using forgejo = await startForgejo();
  const file = async (words) => (await forgejo.in(project)(`repo file ${words} --json`)).ok().data;
  assert.equal((await file("big.txt --lines 1")).content, "first\n");
  const { size, not_shown } = await file("a.csv");
  assert.deepEqual([size, not_shown], [4096, "in Git LFS"]);
});

Deno.test("Forgejo: an external asset is named and not followed, and the others are saved", async () => {
  const project = await newProject();
  await project.init();
  const { id } = await project.rest("POST", "releases", { tag_name: "v1" });
  await project.attach(`releases/${id}`, "app.txt", "App");
  const release = await project.get(`releases/${id}`);
  const link = "https://files.example.com/app.iso";
  release.assets.push({ name: "app.iso", size: 0, type: "external", browser_download_url: link });
  await using forgejo = await startForgejo();
  const { handler } = forgejo.proxy;
  forgejo.proxy.handler = (passage) =>
    passage.seen.url.includes("/releases/tags/")
      ? passage.response.writeHead(200, { "content-type": "application/json" })
        .end(JSON.stringify(release))
      : handler(passage);
  const axi = forgejo.in(project);
  assert.equal((await axi("release view v1 -q .assets[].size")).ok().stdout, "3\nnull\n");
  (await axi("release download v1 --pattern app.iso")).fails("NOT_SUPPORTED", /only a link/);
  assert.ok((await axi("release download v1")).ok().data.warning.endsWith(link));
  assert.equal(await Deno.readTextFile(`${project.dir}/app.txt`), "App");
});

Deno.test("Forgejo: a webhook takes its own events, and each server refuses the other's", async () => {
  const project = await newProject();
  await using forgejo = await startForgejo();
  const create = (event) => `webhook create https://ci.example.com/hook --inactive -e ${event}`;
  for (
    const refused of [
      await forgejo.in(project)(create("push,workflow_run")),
      await project.axi(create("action_run_failure")),
    ]
  ) assert.deepEqual(refused.fails("NOT_SUPPORTED", /cannot post the events/).writes, []);
  const made = await forgejo.in(project)(`${create("push,action_run_failure")} --json`);
  assert.deepEqual(made.ok().data.events, ["action_run_failure", "push"]);
});
