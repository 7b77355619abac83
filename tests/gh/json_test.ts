// The expected shapes are those of gh's api/export_pr.go, api/export_repo.go and each ExportData.
import assert from "node:assert/strict";
import { SHAPES } from "../../src/surfaces/gh/json/mod.ts";
import { protect, requiring } from "../commands/pr/fixture.ts";
import { actionsRun } from "../support/actions_runner.ts";
import { newProject } from "../support/project.ts";
import { ghProject, readOnlyProject, UTC } from "./project.ts";

const json = async (line) => (await (await readOnlyProject()).axi(line)).ok().data;
const printed = async (line) => (await (await readOnlyProject()).axi(line)).ok().stdout;

Deno.test("an issue has gh's values and nesting", async () => {
  const raw = await (await readOnlyProject()).get("issues/1");
  const { comments: [comment], createdAt, ...issue } = await json(
    "issue view 1 --json state,author,labels,assignees,milestone,closedAt,comments,createdAt",
  );
  assert.deepEqual(issue, {
    assignees: [{
      id: String(raw.assignees[0].id),
      login: "contributor",
      name: "",
      databaseId: raw.assignees[0].id,
    }],
    author: { id: String(raw.user.id), is_bot: false, login: "maintainer", name: "" },
    closedAt: null,
    labels: [{ id: String(raw.labels[0].id), name: "bug", description: "Broken", color: "d73a4a" }],
    milestone: { number: raw.milestone.id, title: "v1", description: "", dueOn: null },
    state: "OPEN",
  });
  assert.match(createdAt, UTC);
  assert.deepEqual([comment.author, comment.authorAssociation, comment.body], [
    { login: "reader" },
    "NONE",
    "Me too",
  ]);
});

Deno.test("state, reviewDecision, mergeable and mergeStateStatus are gh's enumerations", async () => {
  const pulls = await json(
    "pr list -s all --json number,state,isDraft,reviewDecision,mergeable,mergeStateStatus",
  );
  assert.deepEqual(pulls.map((pull) => Object.values(pull)), [
    [false, "DIRTY", "CONFLICTING", 6, "", "OPEN"],
    [true, "DRAFT", "MERGEABLE", 5, "", "OPEN"],
    [false, "UNKNOWN", "UNKNOWN", 4, "", "MERGED"],
    [false, "UNSTABLE", "MERGEABLE", 3, "APPROVED", "OPEN"],
  ]);
  const project = await ghProject();
  await protect(project, { required_approvals: 2, ...requiring("deploy") });
  await project.tested(3);
  const { data } = await project.axi("pr view 3 --json reviewDecision,mergeable,mergeStateStatus");
  assert.deepEqual(data, {
    mergeStateStatus: "BLOCKED",
    mergeable: "MERGEABLE",
    reviewDecision: "REVIEW_REQUIRED",
  });
});

Deno.test("a PR's parts are gh's", async () => {
  const pull = await json(
    "pr view 3 --json commits,files,reviews,statusCheckRollup,closingIssuesReferences,headRepositoryOwner,maintainerCanModify,mergeCommit",
  );
  assert.deepEqual(
    pull.commits.map((one) => [one.messageHeadline, one.messageBody, one.oid.length]),
    [
      ["Add a", "With a reason.", 40],
      ["Add b", "", 40],
    ],
  );
  assert.deepEqual(pull.files[0], {
    path: "src/a.txt",
    additions: 2,
    deletions: 0,
    changeType: "ADDED",
  });
  assert.deepEqual(
    pull.reviews.map((one) => [one.author.login, one.state, one.authorAssociation]),
    [
      ["contributor", "APPROVED", "COLLABORATOR"],
    ],
  );
  const [job, status] = pull.statusCheckRollup.toSorted((a, b) =>
    a.__typename < b.__typename ? -1 : 1
  );
  assert.deepEqual([job.name, job.workflowName, job.status, job.conclusion], [
    "test",
    "CI",
    "COMPLETED",
    "FAILURE",
  ]);
  assert.equal(Date.parse(job.completedAt) - Date.parse(job.startedAt), 65_000);
  assert.deepEqual([status.__typename, status.context, status.state], [
    "StatusContext",
    "lint",
    "SUCCESS",
  ]);
  assert.deepEqual(pull.closingIssuesReferences.map(({ number }) => number), [1]);
  assert.deepEqual([pull.headRepositoryOwner.login, pull.maintainerCanModify, pull.mergeCommit], [
    "maintainer",
    false,
    null,
  ]);
  assert.equal(
    await printed("pr list -s merged --json mergedBy -q .[0].mergedBy.login"),
    "maintainer\n",
  );
  assert.deepEqual(await json("pr checks 3 --json name,bucket,state,workflow"), [
    { bucket: "fail", name: "test", state: "FAILURE", workflow: "CI" },
    { bucket: "pass", name: "lint", state: "SUCCESS", workflow: "" },
  ]);
});

Deno.test("repositories, releases and searches are gh's", async () => {
  assert.deepEqual(
    await json("repo view --json defaultBranchRef,visibility,viewerPermission,parent,issues"),
    {
      defaultBranchRef: { name: "main" },
      issues: { totalCount: 1 },
      parent: null,
      viewerPermission: "ADMIN",
      visibility: "PUBLIC",
    },
  );
  assert.deepEqual(await json("release list --json tagName,isLatest"), [{
    isLatest: true,
    tagName: "v1.0.0",
  }]);
  const { fullName } = await readOnlyProject();
  const [, name] = fullName.split("/");
  assert.deepEqual(await json("search prs --merged --json state,repository"), [
    { repository: { name, nameWithOwner: fullName }, state: "merged" },
  ]);
});

Deno.test("a run has its workflow's name and its jobs' databaseId", async () => {
  const project = await newProject();
  await actionsRun(project, { test: { result: "failure", log: "boom" } });
  const [run] =
    (await project.axi("run list --json databaseId,conclusion,headBranch,workflowName")).ok().data;
  assert.deepEqual([run.conclusion, run.headBranch, run.workflowName], ["failure", "main", "CI"]);
  await project.rest("POST", "actions/variables/NAME", { value: "v" });
  await project.rest("PUT", "actions/secrets/NAME", { data: "v" });
  for (const noun of ["run", "workflow", "secret", "variable"]) {
    const keys = Object.keys(await SHAPES[noun]()).sort();
    assert.deepEqual(Object.keys((await project.axi(`${noun} list --json ${keys}`)).data[0]), keys);
  }
  const { jobs } = (await project.axi(`run view ${run.databaseId} --json jobs`)).ok().data;
  assert.deepEqual(jobs.map((job) => [typeof job.databaseId, job.name, job.conclusion]), [[
    "number",
    "test",
    "failure",
  ]]);
});

Deno.test("every key of every shape has a value", async () => {
  const lines = {
    "issue": "issue view 1",
    "pr": "pr view 4",
    "checks": "pr checks 3",
    "label": "label list",
    "release": "release view",
    "repo": "repo view",
    "search issues": "search issues",
    "search repos": `search repos ${(await readOnlyProject()).fullName.split("/")[1]}`,
    "search commits": "search commits change",
  };
  for (const [shape, line] of Object.entries(lines)) {
    const keys = Object.keys(await SHAPES[shape]()).sort();
    assert.deepEqual(Object.keys([await json(`${line} --json ${keys}`)].flat()[0]), keys, line);
  }
});

Deno.test("--jq after --json a,b prints as gh does", async () => {
  for (
    const [line, expected] of Object.entries({
      "pr list --author reader --json number -q .[0].number": "\n",
      "pr view 3 --json number -q .title": "\n",
      "pr view 3 --json number -q '.number / 8'": "0.38\n",
      "pr view 3 --json number,title -q '{title, number}'":
        '{"number":3,"title":"Fix the login"}\n',
      "issue view 1 --json labels -q '[.labels[].name] | join(\",\")'": "bug\n",
    })
  ) assert.equal(await printed(line), expected, line);
});

Deno.test("a key that Gitea cannot fill says so, and ours stay ours", async () => {
  const project = await readOnlyProject();
  const { data, stderr } = (await project.axi("pr view 3 --json projectItems,head_sha,state")).ok();
  assert.deepEqual([data.projectItems, data.head_sha.length, data.state], [[], 40, "OPEN"]);
  assert.match(stderr, /projectItems is not filled in/);
  assert.deepEqual(await json("pr view 3 --json --only headRefName,isDraft,state"), {
    state: "open",
    draft: false,
    head: "feature",
  });
  assert.equal(await printed("issue view 1 -q .labels[].name"), "bug\n");
});

Deno.test("the issues that a PR closes, and the PRs that close an issue, have their repository's ids", async () => {
  const { id, name, owner } = await (await readOnlyProject()).get("");
  const expected = { id: String(id), name, owner: { id: String(owner.id), login: owner.login } };
  const pull = await json("pr view 3 --json closingIssuesReferences");
  const issue = await json("issue view 1 --json closedByPullRequestsReferences");
  assert.deepEqual(pull.closingIssuesReferences[0].repository, expected);
  assert.deepEqual(issue.closedByPullRequestsReferences[0].repository, expected);
});
