// The expected keys and values are those of GitHub's REST and GraphQL references.
import assert from "node:assert/strict";
import { actionsRun } from "../support/actions_runner.ts";
import { newProject } from "../support/project.ts";
import { release, storedAssets } from "../support/releases.ts";
import { contributor, newAccount, newOrg, unique } from "../support/server.ts";
import { apiCalls, gh, readOnlyProject, refusal } from "./project.ts";

const { call, api } = apiCalls();

/** The plain values that a query of the project's repository gives, in order. */
async function values(project, fields) {
  const query =
    `query=query($o: String!, $r: String!) { repository(owner: $o, name: $r) { ${fields} } }`;
  const line = ["/graphql", "-F", "o={owner}", "-F", "r={repo}", "-f", query];
  return JSON.parse(await api(project, [...line, "-q", "[.. | scalars]"]));
}

Deno.test("GraphQL has branches and tags, each branch with its protection rule", async () => {
  const project = await newProject();
  assert.deepEqual(await values(project, "defaultBranchRef { name }"), [null]);
  const first = await project.init();
  const { head } = await project.pull({ head: "topic/a" });
  const tag = await project.rest("POST", "tags", {
    tag_name: "v1",
    target: "main",
    message: "One",
  });
  await project.rest("POST", "branch_protections", {
    ...{ rule_name: "ma*", required_approvals: 2 },
    ...{ enable_status_check: true, status_check_contexts: ["lint"] },
  });
  const rule =
    "branchProtectionRule { pattern requiredStatusCheckContexts requiredApprovingReviewCount }";
  for (
    const [fields, expected] of [
      [`ref(qualifiedName: "main") { target { oid } ${rule} }`, [first, "ma*", "lint", 2]],
      [`ref(qualifiedName: "refs/heads/topic/a") { name ${rule} }`, ["topic/a", null]],
      ['ref(qualifiedName: "topic") { name }', [null]],
      [
        'ref(qualifiedName: "v1") { prefix target { oid ... on Tag { target { oid } } } }',
        ["refs/tags/", tag.id, first],
      ],
      ['refs(refPrefix: "refs/heads/", first: 9) { nodes { name } }', ["main", "topic/a"]],
      [
        `pullRequest(number: 1) { headRef { name target { oid } } baseRef { ${rule} } }`,
        ["topic/a", head.sha, "ma*", "lint", 2],
      ],
    ]
  ) assert.deepEqual(await values(project, fields), expected, fields);
});

Deno.test("GraphQL names the closed PRs that would have closed an issue, on request", async () => {
  const project = await newProject();
  await project.issue();
  for (const _ of [2, 3]) await project.pull({ body: "Fixes #1" });
  await project.rest("PATCH", "pulls/2", { state: "closed" });
  const closing = (more) =>
    values(
      project,
      `issue(number: 1) { closedByPullRequestsReferences(first: 9${more}) { nodes { number state } } }`,
    );
  assert.deepEqual(await closing(""), [3, "OPEN"]);
  assert.deepEqual(await closing(", includeClosedPrs: true"), [2, "CLOSED", 3, "OPEN"]);
});

Deno.test("a commit and a comparison come as mailed patches where those are accepted", async () => {
  const project = await readOnlyProject();
  const subjects = async (path) =>
    (await api(project, `${path} -H Accept:application/vnd.github.patch`))
      .match(/(?<=^Subject: \[PATCH\] ).*/gm);
  assert.deepEqual(await subjects("commits/feature"), ["Add b"]);
  assert.deepEqual(await subjects("compare/main...feature"), ["Add a", "Add b"]);
});

Deno.test("a job is read as a check run, and a run is deleted", async () => {
  const project = await newProject();
  const { id, sha } = await actionsRun(project, { test: { result: "failure" } });
  const [job] = (await project.get(`actions/runs/${id}/jobs`)).jobs;
  assert.deepEqual(
    JSON.parse(
      await api(project, `check-runs/${job.id} -q [.name,.conclusion,.head_sha,.details_url]`),
    ),
    ["test", "failure", sha, job.html_url],
  );
  assert.equal(JSON.parse(await api(project, `check-runs/${job.id}`)).id, job.id);
  assert.equal(await api(project, `actions/runs/${id} -X DELETE`), "");
  assert.equal((await project.get("actions/runs")).total_count, 0);
});

Deno.test("an asset is read and deleted by its id alone, and the source comes as an archive", async () => {
  const project = await newProject();
  await release(project, "v1", { assets: { "a.txt": "one", "b.txt": "two" } });
  await release(project, "v2");
  const { id } = (await project.get("releases/tags/v1")).assets.find(({ name }) =>
    name === "b.txt"
  );
  const path = `releases/assets/${id}`;
  assert.equal(await api(project, `${path} -q .name`), "b.txt");
  assert.equal(await api(project, `${path} -H Accept:application/octet-stream`), "two");
  assert.equal(await api(project, `${path} -X DELETE`), "");
  assert.deepEqual(await storedAssets(project, "v1"), [["a.txt", "one"]]);
  refusal(await call(project, path), /HTTP 404/);
  assert.match(await api(project, "zipball/v1"), /^PK[^]*README\.md/);
});

Deno.test("a collaborator gets GitHub's permission, and a repository is forked and transferred", async () => {
  const project = await newProject();
  await project.init();
  const path = `collaborators/${contributor.name}`;
  for (const [given, stored] of [["-f permission=pull", "read"], ["", "write"]]) {
    assert.equal(await api(project, `${path} -X PUT ${given}`), "");
    assert.equal((await project.get(`${path}/permission`)).permission, stored);
  }
  refusal(await call(project, `${path} -X PUT -f permission=triage`), /one of: read, write, admin/);
  await api(project, `${path} -X DELETE`);
  assert.deepEqual(await project.get("collaborators"), []);

  const as = await newAccount();
  const fork = await api(project, "forks -X POST -q .full_name", { as });
  assert.equal((await as.rest("GET", `repos/${fork}`)).parent.full_name, project.fullName);

  const org = await newOrg();
  await api(project, `transfer -f new_owner=${org}`);
  assert.equal((await project.owner.rest("GET", `orgs/${org}/repos`)).length, 1);
});

Deno.test("an issue and a PR are locked, a branch is renamed, and a ruleset is deleted", async () => {
  const project = await newProject();
  await project.issue();
  await project.pull({ head: "old/name" });
  for (const [number, reason] of [[1, ""], [2, "-f 'lock_reason=too heated'"]]) {
    assert.equal(await api(project, `issues/${number}/lock -X PUT ${reason}`), "");
    assert.equal((await project.get(`issues/${number}`)).is_locked, true);
    await api(project, `issues/${number}/lock -X DELETE`);
    assert.equal((await project.get(`issues/${number}`)).is_locked, false);
  }
  assert.equal(
    await api(project, "branches/old/name/rename -f new_name=new/name -q .name"),
    "new/name",
  );
  assert.deepEqual((await project.get("branches")).map(({ name }) => name).sort(), [
    "main",
    "new/name",
  ]);

  await project.rest("POST", "branch_protections", { rule_name: "release/*" });
  await api(project, `rulesets/${await api(project, "rulesets -q .[0].id")} -X DELETE`);
  assert.deepEqual(await project.get("branch_protections"), []);
});

Deno.test("a PR's own workflow has its file's path, and its jobs among the statuses are named", async () => {
  const project = await newProject();
  await project.init({ "a.txt": "a\n" });
  const { id, pull } = await actionsRun(project, { test: {} }, { pull: {} });
  assert.match(await api(project, `actions/runs/${id} -q .path`), /^\.gitea\/workflows\/\w+\.yml$/);
  const { stderr } = (await call(project, `commits/${pull.head.sha}/status`)).ok();
  assert.match(stderr, /Jobs of Actions are among these/);
});

Deno.test("an argument of several words finds repositories only as a phrase", async () => {
  const [word, other] = [unique("word"), unique("other")];
  const { fullName } = await newProject({ description: `${word} ${other}` });
  await newProject({ description: `${other} and ${word}` });
  const line = ["search", "repos", `${word} ${other}`, "--json", "fullName", "-q", ".[].fullName"];
  assert.equal((await gh(await readOnlyProject(), line)).ok().stdout, `${fullName}\n`);
});
