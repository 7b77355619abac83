import assert from "node:assert/strict";
import { actionsRun, runnerOf, workflowFile } from "../support/actions_runner.ts";
import { eventually } from "../../scripts/lib/repository.ts";
import { newProject } from "../support/project.ts";
import { contributor, maintainer, newAccount, newOrg, reader } from "../support/server.ts";
import { startGitea127 } from "./gitea.ts";
import { startStandIn } from "./stand_in.ts";

Deno.test("Gitea 1.27: a reader gets runs in one request, a check's log, and earlier attempts", async () => {
  const project = await newProject();
  const jobs = { lint: {}, test: { result: "failure", log: "Error: boom" } };
  const { id } = await actionsRun(project, jobs, { pull: {} });
  await using gitea = await startGitea127();
  const axi = gitea.in(project);
  const listed = (await axi("run list", { as: reader })).ok();
  assert.deepEqual([listed.data.runs[0].id, listed.requests.length], [id, 1]);
  assert.match((await axi("pr checks 1 --log-failed", { as: reader })).ok().stdout, /Error: boom/);

  (await axi(`run rerun ${id} --job test`)).ok();
  const state = async (words) => (await axi(`run view ${words} --only status,attempt`)).data.run;
  assert.deepEqual(await state(id), { status: "queued", attempt: 2 });
  for (const words of [`${id} --attempt 1`, `${project.url}/actions/runs/${id}/attempts/1`]) {
    assert.deepEqual(await state(words), { status: "failure", attempt: 1 });
  }
  const [next] = (await axi(`run view ${id} --attempt 1`)).help;
  assert.match((await axi(/`tea-axi (.*)`/.exec(next)[1])).ok().stdout, /Error: boom/);
  (await axi(`run view ${id} --attempt 3`)).fails("NOT_FOUND", /Attempt 3/);
  (await project.axi(`run view ${id} --attempt 1`)).fails("NOT_SUPPORTED", /needs Gitea 1\.27$/);
});

Deno.test("a workflow that only --ref has is started, and 1.27 names its run", async () => {
  const project = await newProject();
  const file = workflowFile(["job"], { name: "Trial", on: "workflow_dispatch" });
  await project.commit("topic", { ".gitea/workflows/trial.yml": file }, { from: "main" });
  await using gitea = await startGitea127();
  for (const axi of [(line) => project.axi(line), gitea.in(project)]) {
    (await axi("workflow run Trial")).fails("VALIDATION_ERROR", /Unknown workflow/);
    const { run } = (await axi("workflow run Trial --ref topic")).ok().data;
    const { runId } = await (await runnerOf(project)).take();
    assert.deepEqual([run.id, run.branch], [runId, "topic"]);
  }
  assert.ok(!gitea.proxy.seen.some(({ url }) => /actions\/runs\?/.test(url)));
});

Deno.test("Gitea 1.27: a rare workflow's runs come from its own list", async () => {
  const project = await newProject();
  const file = workflowFile(["job"], { on: "workflow_dispatch" });
  await project.init({ ".gitea/workflows/rare.yml": file, ".gitea/workflows/often.yml": file });
  for (const name of ["rare", ...Array(51).fill("often")]) {
    await project.rest("POST", `actions/workflows/${name}.yml/dispatches`, { ref: "main" });
  }
  await using gitea = await startGitea127();
  const { data, requests } = (await gitea.in(project)("run list --workflow rare.yml")).ok();
  assert.equal(data.count, 1);
  assert.match(requests.at(-1), /^GET actions\/workflows\/rare\.yml\/runs/);
});

Deno.test("the stand-in for Gitea 1.27 serves the routes that 1.25 lacks, as its swagger has them", async () => {
  const project = await newProject();
  await project.invite(contributor);
  const { head } = await project.pull({ head: "topic" });
  const comments = [{ path: "topic.txt", new_position: 1, body: "Why?" }];
  const review = { event: "COMMENT", commit_id: head.sha, comments };
  const { id } = await project.rest("POST", "pulls/1/reviews", review, reader);
  await using gitea = await startGitea127();
  const ask = async (method, path, body = undefined, { token } = maintainer) => {
    const endpoint = path.startsWith("/")
      ? path
      : `/repos/${project.fullName}${path && "/"}${path}`;
    const reply = await fetch(`${gitea.proxy.url}/api/v1${endpoint}`, {
      method,
      headers: { authorization: `token ${token}`, "content-type": "application/json" },
      body: JSON.stringify(body),
    });
    const text = await reply.text();
    return /^[[{]/.test(text) && reply.ok
      ? JSON.parse(text)
      : text.startsWith("diff") || reply.status;
  };

  const { content_version } = await ask("GET", "issues/1");
  assert.equal((await ask("PATCH", "pulls/1", { body: "A", content_version })).body, "A");
  assert.equal(await ask("PATCH", "issues/1", { body: "B", content_version }), 409);

  await ask("POST", "issues/1/assignees", { assignees: ["maintainer"] });
  await ask("POST", "issues/1/assignees", { assignees: ["contributor"] });
  const { assignees } = await ask("DELETE", "issues/1/assignees", { assignees: ["maintainer"] });
  assert.deepEqual(assignees.map(({ login }) => login), ["contributor"]);

  const thread = () => ask("GET", `pulls/1/reviews/${id}/comments`);
  const [first] = await thread();
  await ask("POST", `pulls/1/comments/${first.id}/replies`, { body: "Because" });
  assert.deepEqual((await thread()).map(({ body }) => body), ["Why?", "Because"]);
  assert.equal((await ask("GET", "pulls/1/reviews")).length, 1);
  for (const [verb, resolver] of [["resolve", "maintainer"], ["unresolve", undefined]]) {
    await ask("POST", `pulls/comments/${first.id}/${verb}`);
    assert.equal((await thread())[0].resolver?.login, resolver);
  }

  gitea.settings(project).default_target_branch = "topic";
  assert.equal((await ask("GET", "")).default_target_branch, "topic");
  assert.equal(await ask("GET", "compare/main...topic?output=diff"), true);
  const narrow = await contributor.withScopes("read:issue");
  assert.deepEqual((await ask("GET", "/token", undefined, narrow)).scopes, ["read:issue"]);
  // This call fails if any exchange before it was at odds with the swagger.
  (await gitea.axi("whoami")).ok();
});

Deno.test("a server with an unknown version and no swagger works as the oldest, and says so", async () => {
  const project = await newProject();
  const file = workflowFile(["job"], { on: "workflow_dispatch" });
  await project.init({ ".gitea/workflows/go.yml": file });
  await using unknown = await startStandIn({
    version: { text: "nightly" },
    spec: undefined,
    lacks: ["DELETE actions/runs/:id"],
    routes: {},
    reshape: () => {},
  });
  const { run, warning } = (await unknown.in(project)("workflow run go")).ok().data;
  assert.match(warning, /version "nightly" is unknown, so it is treated as Gitea 1\.25/);
  (await unknown.in(project)(`run delete ${run.id}`))
    .fails("NOT_SUPPORTED", /This server cannot delete a run/);
  assert.equal((await project.get("actions/runs")).total_count, 1);
  const asked = unknown.proxy.seen.map(({ url }) => url);
  assert.deepEqual(
    asked.filter((url) => /version|swagger/.test(url)).length,
    2,
    "one in each call",
  );
});

Deno.test("Gitea 1.26: a small file that begins like a web page is no sign-in page", async () => {
  const project = await newProject();
  const text = "<!-- Say why -->\n";
  await project.init({ ".gitea/pull_request_template.md": text });
  await project.commit("topic", { "index.html": "<html></html>\n" }, { from: "main" });
  await using gitea = await startGitea127();
  const axi = gitea.in(project);
  (await axi("repo file index.html --ref topic --output saved.html")).ok();
  assert.equal(await Deno.readTextFile(`${project.dir}/saved.html`), "<html></html>\n");
  (await axi("pr create --head topic --title Page --template default")).ok();
  assert.equal((await project.get("pulls/1")).body.trim(), text.trim());
});

Deno.test("Gitea 1.27: a member is told that private teams are hidden, and an owner is not", async () => {
  const org = await newOrg();
  const team = { name: "Dev", units_map: { "repo.code": "write" } };
  const { id } = await maintainer.rest("POST", `orgs/${org}/teams`, team);
  const member = await newAccount();
  await maintainer.rest("PUT", `teams/${id}/members/${member.name}`);
  await using gitea = await startGitea127();
  const view = async (as) => (await gitea.axi(`org view ${org} --json`, { as })).ok().data;
  const [whole, part] = [await view(maintainer), await view(member)];
  assert.deepEqual([whole.teams.length, whole.warning, part.teams.length], [2, undefined, 1]);
  assert.match(part.warning, /^Private teams/);
});

Deno.test("Gitea 1.26: a notification from a repository that is now hidden keeps its row", async () => {
  const [project, user] = [await newProject({ private: true }), await newAccount()];
  await project.invite(user);
  await project.issue({ assignees: [user.name] });
  const { id } = await eventually(async () => (await user.rest("GET", "notifications"))[0]);
  await project.rest("DELETE", `collaborators/${user.name}`);
  await using gitea = await startGitea127();
  const { data } = (await gitea.axi("notification list --json", { as: user })).ok();
  assert.deepEqual(data.notifications.map((one) => [one.id, one.title]), [[id, null]]);
  (await gitea.axi("status", { as: user })).ok();
});
