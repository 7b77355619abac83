import assert from "node:assert/strict";
import { startProxy } from "../../../scripts/lib/proxy.ts";
import { through, when } from "../../support/faults.ts";
import { newProject } from "../../support/project.ts";
import { contributor, maintainer, newOrg, server } from "../../support/server.ts";
import { open, refused, seeded } from "./fixture.ts";

Deno.test("a PR loses its milestone and its last assignee, alone or beside another change", async () => {
  const project = await newProject();
  const filed = { milestone: (await project.milestone("v1")).id, assignees: ["maintainer"] };
  await project.pull();
  for (const [tea, more, title] of [["old", "", "A change"], ["current", "--title New", "New"]]) {
    await project.rest("PATCH", "pulls/1", filed);
    (await project.axi(`pr edit 1 --remove-milestone --remove-assignee @me ${more}`, { tea })).ok();
    const pull = await project.get("pulls/1");
    assert.deepEqual([pull.milestone, pull.assignees ?? [], pull.title], [null, [], title]);
  }
  await project.invite(contributor);
  const as = await maintainer.withScopes("write:repository");
  for (const flags of ["maintainer", "contributor --remove-assignee maintainer"]) {
    const { data } = (await project.axi(`pr edit 1 --add-assignee ${flags}`, { as })).ok();
    assert.match(data.warning, /Could not see whether another call.*read:issue/);
    const { assignees } = await project.get("pulls/1");
    assert.deepEqual(assignees.map(({ login }) => login), [flags.split(" ")[0]]);
  }
});

Deno.test("a PR cannot be its own base, and one whose base has landed says so", async () => {
  const project = await newProject();
  await project.pull({ head: "first" });
  await project.pull({ head: "second", base: "first" });
  const refusal = (await project.axi("pr edit 2 --base second --add-label new --create-labels"))
    .fails(
      "VALIDATION_ERROR",
      /its base/,
    );
  assert.deepEqual(refusal.writes, []);
  assert.deepEqual(await project.get("labels"), []);
  await project.merge(1);
  assert.match((await project.axi("pr merge 2")).ok().data.warning, /#1 already.*not reach main/);
});

Deno.test("an organisation's exclusive label takes the place of another", async () => {
  const org = await newOrg();
  for (const name of ["size/a", "size/z"]) {
    await maintainer.rest("POST", `orgs/${org}/labels`, {
      name,
      color: "#cccccc",
      exclusive: true,
    });
  }
  const project = await seeded([["topic"]], { org });
  await open(project, "topic");
  for (const flags of ["size/z", "size/a", "size/z", "size/a --remove-label size/z"]) {
    (await project.axi(`pr edit 1 --add-label ${flags}`)).ok();
    assert.deepEqual((await project.get("pulls/1")).labels.map(({ name }) => name), [
      flags.slice(0, 6),
    ]);
  }
  const unknown = await project.axi("pr edit 1 --remove-label unheard-of");
  assert.deepEqual(unknown.help, ["Valid: size/a, size/z"]);
  await project.issue();
  const dry = await project.axi("issue edit 2 --add-label size/a --dry-run", { tea: "old" });
  assert.match(dry.ok().data.warning, /would fail.*this tea cannot add an organisation's label/);
  await new Promise((resolve) => setTimeout(resolve, 1000));
  const { data } = (await project.axi("pr edit 1 --add-reviewer contributor --json")).ok();
  assert.equal(data.updated_at, (await project.get("pulls/1")).updated_at);
});

Deno.test("a change of PRs goes by what the whole call makes of them", async () => {
  const project = await seeded([["low"], ["top"]]);
  await open(project, "top");
  refused(await project.axi("pr edit 1 --state closed --base low"), "VALIDATION_ERROR");
  (await project.axi("pr close 1")).ok();
  await open(project, "top");
  (await project.axi("pr close 2")).ok();
  const both = await project.axi("pr reopen 1 2");
  assert.deepEqual([both.code, both.writes], [1, []]);
  (await project.axi("pr edit 2 --state open --base low --add-reviewer contributor")).ok();
  assert.equal((await project.get("pulls/2")).base.label, "low");
  await open(project, "low");
  await open(project, "top");
  for (const more of ["--dry-run", ""]) {
    const { code, data } = await project.axi(`pr close 3 2 -d ${more}`);
    const errors = data.pull_requests.map(({ error }) => error.split(": ")[1]);
    assert.deepEqual([code, errors], [1, ["#2 uses it", "#4 uses it"]]);
  }
  const { requests } = (await project.axi("pr close 3 2 4 -d --dry-run --json")).ok().data;
  const { writes } = (await project.axi("pr close 3 2 4 -d")).ok();
  const planned = requests.map(({ method, endpoint }) =>
    `${method} ${endpoint.split("/").slice(3).join("/")}`
  );
  assert.deepEqual(planned.toSorted(), writes.toSorted());
  assert.deepEqual((await project.get("branches")).map(({ name }) => name), ["main"]);
  assert.deepEqual(await project.get("pulls?state=open"), []);

  await project.commit("gone", { "gone.txt": "gone\n" }, { from: "main" });
  await project.pull({ head: "orphan", base: "gone" });
  (await project.axi("pr close 5")).ok();
  await project.rest("DELETE", "branches/gone");
  for (const target of [5, "orphan"]) {
    refused(await project.axi(`pr reopen ${target}`), "CONFLICT", /base gone of #5 was deleted/);
  }
  // Where Gitea's own retarget comes between the two parts of the PATCH, it answers this.
  const raced = ({ forward, response }) =>
    forward().then(() =>
      response.writeHead(409, { "content-type": "application/json" })
        .end('{"message":"pull request already exists for these targets"}')
    );
  await using proxy = await startProxy(server.url, when(({ method }) => method === "PATCH", raced));
  const line = "pr edit 5 --state open --base main";
  assert.doesNotMatch((await through(proxy, line, { cwd: project.dir })).ok().stdout, /already/);
  assert.equal((await project.get("pulls/5")).state, "open");
});
