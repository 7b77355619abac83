import assert from "node:assert/strict";
import { newProject } from "../../support/project.ts";
import {
  admin,
  contributor,
  maintainer,
  newAccount,
  newOrg,
  reader,
} from "../../support/server.ts";

Deno.test("a list shows a review that only a team is asked for, and its members find the PR", async () => {
  const org = await newOrg();
  const project = await newProject({ org });
  const { id } = await maintainer.rest("POST", `orgs/${org}/teams`, {
    name: "qa",
    permission: "write",
    includes_all_repositories: true,
    units: ["repo.code", "repo.pulls"],
  });
  await maintainer.rest("PUT", `teams/${id}/members/contributor`);
  await project.pull({ team_reviewers: ["qa"] });
  const { data } = (await project.axi("pr list --only review_requests")).ok();
  assert.deepEqual(data.pull_requests, [{ review_requests: "qa" }]);
  assert.equal((await project.axi("pr view 1 -q .review")).stdout, "required\n");
  const decisions = (await project.axi("pr list -q .[].review")).ok().stdout;
  assert.equal(decisions, (await project.axi("pr view 1 -q .review")).stdout);
  for (const [as, count] of [[contributor, 1], [maintainer, 0]]) {
    const asked = await project.axi("pr list --review-requested @me", { as });
    assert.equal(asked.ok().data.count, count);
  }
});

Deno.test("a team is no user of its name, is withdrawn without access, and gives its rights", async () => {
  const org = await newOrg();
  const project = await newProject({ org });
  await project.init({
    ".gitea/issue_template.md": "---\nname: Bug\nabout: A bug\nlabels: bug\n---\nSteps\n",
  });
  await project.label("bug");
  const { id } = await maintainer.rest("POST", `orgs/${org}/teams`, {
    name: "reader",
    permission: "read",
    units_map: { "repo.code": "read", "repo.pulls": "read", "repo.issues": "write" },
  });
  await maintainer.rest("PUT", `teams/${id}/members/contributor`);
  await project.rest("PUT", "teams/reader");
  await project.pull({ reviewers: ["reader"] });
  const asked = async () =>
    (await project.get("pulls/1/reviews")).map(({ team }) => team ? "team" : "user");
  (await project.axi(`pr edit 1 --add-reviewer ${org}/reader`)).ok();
  assert.deepEqual(await asked(), ["user", "team"]);

  for (const [as, labels] of [[contributor, ["bug"]], [reader, []]]) {
    const { data } = (await project.axi("issue create -t T -T default --json", { as })).ok();
    assert.deepEqual(data.labels, labels);
  }

  await project.rest("DELETE", "teams/reader");
  (await project.axi(`pr edit 1 --remove-reviewer ${org}/reader --add-reviewer reader`)).ok();
  assert.deepEqual(await asked(), ["user"]);
});

Deno.test("one edit moves no two PRs of a branch into one base, and asks a reviewer before it closes", async () => {
  const project = await newProject();
  await project.invite(contributor);
  await project.pull({ head: "topic" });
  for (const new_branch_name of ["next", "stable"]) {
    await project.rest("POST", "branches", { new_branch_name, old_branch_name: "main" });
  }
  await project.rest("POST", "pulls", { title: "Again", head: "topic", base: "next" });
  const moved = await project.axi("pr edit 1 2 --base stable");
  assert.deepEqual([moved.code, moved.writes], [1, []]);
  assert.deepEqual(moved.data.pull_requests.map(({ code }) => code), ["CONFLICT", "CONFLICT"]);
  (await project.axi("pr edit 2 --base stable")).ok();
  const late = await project.axi("pr edit 1 --base stable --title Moved");
  assert.deepEqual(late.fails("CONFLICT", /^#1 and #2 have one head/).writes, []);

  await project.rest("POST", "pulls/1/reviews", { event: "APPROVED" }, contributor);
  (await project.axi("pr edit 1 --add-reviewer contributor --state closed")).ok();
  assert.equal((await project.get("pulls/1")).state, "closed");
  assert.equal((await project.get("pulls/1/reviews")).at(-1).state, "REQUEST_REVIEW");
});

Deno.test("a collaborator whose account is private is asked, and is withdrawn without access", async () => {
  const [project, { name }] = await Promise.all([newProject(), newAccount()]);
  await admin.rest("PATCH", `admin/users/${name}`, { visibility: "private", login_name: name });
  await project.invite({ name }, "read");
  await project.commit("topic", { "a.txt": "a\n" }, { from: "main" });
  const asked = async () => (await project.get("pulls/1/reviews")).map(({ user }) => user.login);
  (await project.axi(`pr create -H topic -t T --reviewer ${name.toUpperCase()}`)).ok();
  assert.deepEqual(await asked(), [name]);

  const as = await maintainer.withScopes("write:issue", "read:user");
  (await project.axi(`issue create -t T --assignee ${name}`, { as })).ok();
  assert.equal((await project.get("issues/2")).assignee.login, name);

  await project.rest("DELETE", `collaborators/${name}`);
  (await project.axi(`pr edit 1 --remove-reviewer ${name}`)).ok();
  assert.deepEqual(await asked(), []);
});
