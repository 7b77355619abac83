// What scripts branch on. The expected answers are from gh's source and GitHub's references.
import assert from "node:assert/strict";
import { eventually } from "../../scripts/lib/repository.ts";
import { forkOf, open, protect, requiring, review, seeded } from "../commands/pr/fixture.ts";
import { actionsRun, report, workflowFile } from "../support/actions_runner.ts";
import { newProject } from "../support/project.ts";
import { contributor, reader } from "../support/server.ts";
import { gh, readOnlyProject, refusal } from "./project.ts";

async function printed(project, line) {
  return (await gh(project, line)).ok().stdout.trimEnd();
}

const graph = (query) => ["api", "graphql", "-f", `query=${query}`];

Deno.test("changes stay requested while their reviewer is asked again, until a verdict follows", async () => {
  const project = await seeded([["work"]]);
  await open(project, "work");
  await review(project, 1, "REQUEST_CHANGES", contributor);
  await printed(project, "pr edit 1 --add-reviewer contributor");
  const decision = "pr view 1 --json reviewDecision -q .reviewDecision";
  assert.equal(await printed(project, decision), "CHANGES_REQUESTED");
  await review(project, 1, "APPROVED", contributor);
  assert.equal(await printed(project, decision), "APPROVED");
  await printed(project, "pr edit 1 --add-reviewer contributor");
  assert.notEqual(await printed(project, decision), "CHANGES_REQUESTED");
});

Deno.test("the check of a job that runs is in progress, and that of one that waits is queued", async () => {
  const project = await newProject();
  const waiting = "name: Later\non: pull_request\njobs:\n  idle:\n    runs-on: none\n" +
    "    steps:\n      - run: echo\n";
  const { sha } = await actionsRun(project, { slow: { result: "running" } }, {
    pull: { files: { ".gitea/workflows/later.yml": waiting } },
  });
  await eventually(async () => (await project.get(`commits/${sha}/status`)).total_count === 2);
  for (
    const line of [
      "pr checks 1 --json name,state -q 'sort_by(.name)[].state'",
      "pr view 1 --json statusCheckRollup -q '.statusCheckRollup | sort_by(.name)[].status'",
      `api repos/{owner}/{repo}/commits/${sha}/check-runs -q '.check_runs | sort_by(.name)[].status | ascii_upcase'`,
    ]
  ) assert.equal(await printed(project, line), "QUEUED\nIN_PROGRESS", line);
});

Deno.test("a merge into another branch than the default says which issues it closes", async () => {
  const project = await seeded([["develop"], ["one"], ["two"]]);
  for (const [head, base, warns] of [["one", "develop", true], ["two", "main", false]]) {
    const issue = await project.issue();
    const { number } = await open(project, head, { base, body: `Fixes #${issue.number}` });
    await project.tested(number);
    const { stderr } = (await gh(project, `pr merge ${number} --merge`)).ok();
    const warning =
      `warning: The merge closes ${issue.html_url}. On GitHub, one into develop would not\n`;
    assert.equal(stderr, warns ? warning : "");
    assert.equal((await project.get(`issues/${issue.number}`)).state, "closed");
  }
});

Deno.test("GraphQL's headRefName is the whole name of a branch, of a fork's too", async () => {
  const project = await seeded([["patch"], ["patch-2"]]);
  await forkOf(project, reader);
  await open(project, "reader:patch", {}, reader);
  await open(project, "patch-2");
  const [owner, name] = project.fullName.split("/");
  const query = `{ repository(owner: "${owner}", name: "${name}") {
    pullRequests(headRefName: "patch", first: 5) { totalCount nodes { number } } } }`;
  const { data } = JSON.parse(await printed(project, graph(query)));
  assert.deepEqual(data.repository.pullRequests, { totalCount: 1, nodes: [{ number: 1 }] });
});

Deno.test("an issue or a PR has one id wherever it is shown, and node finds it by that alone", async () => {
  const project = await readOnlyProject();
  const node = (id) =>
    graph(
      `{ node(id: "${id}") { __typename ... on Issue { number } ... on PullRequest { number } } }`,
    );
  for (const [noun, number, __typename] of [["issue", 1, "Issue"], ["pr", 3, "PullRequest"]]) {
    const id = await printed(project, `${noun} view ${number} --json id -q .id`);
    for (
      const line of [
        `search ${noun}s login --repo ${project.fullName} --json id -q .[0].id`,
        `api repos/{owner}/{repo}/issues/${number} -q .node_id`,
        ...noun === "pr" ? ["api repos/{owner}/{repo}/pulls/3 -q .node_id"] : [],
      ]
    ) assert.equal(await printed(project, line), id, line);
    const { data } = JSON.parse(await printed(await newProject(), node(id)));
    assert.deepEqual(data, { node: { __typename, number } });
  }
  const comment = await printed(project, "issue view 1 --json comments -q .comments[0].id");
  refusal(await gh(project, node(comment)), /is no issue, PR or review thread/);
  refusal(await gh(project, node("PR_x")), /is the id of no PR/);
});

Deno.test("enablePullRequestAutoMerge schedules a merge, and makes none at once", async () => {
  const project = await seeded([["work"]]);
  const { head: { sha } } = await open(project, "work");
  await project.tested(1);
  const id = await printed(project, "pr view 1 --json id -q .id");
  const enabling = graph(`mutation { enablePullRequestAutoMerge(
    input: {pullRequestId: "${id}", mergeMethod: SQUASH, commitHeadline: "All of it"}
  ) { pullRequest { state autoMergeRequest { enabledBy { login } } } } }`);
  assert.deepEqual(refusal(await gh(project, enabling), /is in clean status/).writes, []);

  await protect(project, requiring("test"));
  await project.status(sha, "test", "pending");
  assert.deepEqual((await gh(project, [...enabling, "--dry-run"])).ok().writes, []);
  const { data } = JSON.parse(await printed(project, enabling));
  assert.deepEqual(data.enablePullRequestAutoMerge.pullRequest, {
    state: "OPEN",
    autoMergeRequest: { enabledBy: { login: "maintainer" } },
  });
  await project.status(sha, "test", "success");
  await eventually(async () => (await project.get("pulls/1")).merged);
  const { commit, parents } = await project.get("git/commits/main");
  assert.deepEqual([commit.message.split("\n")[0], parents.length], ["All of it", 1]);
});

Deno.test("a title that makes a draft, or keeps its mark through an edit, gets a warning", async () => {
  const project = await seeded([["one"], ["two"]]);
  for (
    const [line, warns] of [
      ["pr create --head one --title '[WIP] Work' --body Soon", true],
      ["pr edit 1 --title Work", true],
      ["pr edit 1 --body Now", false],
      ["pr create --head two --title Other --body Soon --draft", false],
    ]
  ) {
    const { stderr } = (await gh(project, line)).ok();
    assert.match(
      stderr,
      warns ? /^warning: The mark in the title of #1 makes it a draft/ : /^$/,
      line,
    );
  }
  await printed(project, "pr ready 1");
  assert.equal((await gh(project, "pr edit 1 --title Done")).ok().stderr, "");
  assert.equal((await project.get("pulls/1")).title, "Done");
});

Deno.test("GraphQL's milestones have the closed ones too, unless states says otherwise", async () => {
  const project = await newProject();
  await project.milestone("old", { state: "closed" });
  await project.milestone("new");
  const [owner, name] = project.fullName.split("/");
  const query = `{ repository(owner: "${owner}", name: "${name}") {
    all: milestones(first: 5) { totalCount }
    open: milestones(first: 5, states: OPEN) { nodes { title } } } }`;
  const { data } = JSON.parse(await printed(project, graph(query)));
  assert.deepEqual(data.repository, {
    all: { totalCount: 2 },
    open: { nodes: [{ title: "new" }] },
  });
});

Deno.test("a merge by REST or GraphQL also says which issues it closes outside the default branch", async () => {
  const project = await seeded([["develop"], ["one"], ["two"]]);
  const { html_url } = await project.issue();
  const warning = `warning: The merge closes ${html_url}. On GitHub, one into develop would not\n`;
  const fields = { base: "develop", body: "Fixes #1" };
  const [, { head }] = [await open(project, "one", fields), await open(project, "two", fields)];
  await Promise.all([project.tested(2), project.tested(3)]);
  await eventually(async () => (await project.get("issues/1/timeline")).length === 2);
  const merged = await gh(project, "api -X PUT repos/{owner}/{repo}/pulls/2/merge -q .merged");
  assert.deepEqual([merged.ok().stdout, merged.stderr], ["true\n", warning]);

  await project.tested(3);
  await protect(project, { ...requiring("test"), rule_name: "develop" });
  await project.status(head.sha, "test", "pending");
  const id = await printed(project, "pr view 3 --json id -q .id");
  const enabling = graph(
    `mutation { enablePullRequestAutoMerge(input: {pullRequestId: "${id}"}) { clientMutationId } }`,
  );
  assert.equal((await gh(project, enabling)).ok().stderr, warning);
  assert.equal((await gh(project, "pr merge 3 --disable-auto")).ok().stderr, "");
});

Deno.test("a rebase by REST passes over a commit's title, as GitHub does", async () => {
  const project = await seeded([["work", undefined, "The work"]]);
  await open(project, "work");
  await project.tested(1);
  const line = "api -X PUT repos/{owner}/{repo}/pulls/1/merge -f merge_method=rebase";
  assert.match((await gh(project, `${line} -f commit_title=Other`)).ok().stderr, /is not used/);
  assert.equal((await project.get("git/commits/main")).commit.message.trim(), "The work");
});

Deno.test("a pending review has no time of submission, by REST or GraphQL", async () => {
  const project = await seeded([["work"]]);
  await open(project, "work");
  await review(project, 1, "COMMENT", contributor);
  await review(project, 1, "PENDING");
  const rest = "api repos/{owner}/{repo}/pulls/1/reviews";
  const all = JSON.parse(await printed(project, rest));
  assert.deepEqual(all.map((one) => [one.state, "submitted_at" in one]), [
    ["COMMENTED", true],
    ["PENDING", false],
  ]);
  const alone = (await gh(project, `${rest}/${all[1].id} -q .submitted_at`)).ok();
  assert.deepEqual([alone.stdout, alone.stderr], ["\n", ""]);
  const own = await project.axi(`${rest} -q 'map(select(.submitted_at)) | length'`);
  assert.equal(own.ok().stdout, "1\n");
  const id = await printed(project, "pr view 1 --json id -q .id");
  const query = `{ node(id: "${id}") { ... on PullRequest {
    reviews(last: 1) { nodes { submittedAt } } } } }`;
  const { data } = JSON.parse(await printed(project, graph(query)));
  assert.deepEqual(data.node.reviews.nodes, [{ submittedAt: null }]);
});

Deno.test("pr checks --json has the job that started last first, and then the statuses without times", async () => {
  const project = await seeded([["work"]]);
  const { head: { sha } } = await open(project, "work");
  await project.status(sha, "audit", "failure");
  const jobs = {
    long: "Failing after 9m0s",
    short: "Successful in 2s",
    middle: "Successful in 3m0s",
  };
  for (const [name, description] of Object.entries(jobs)) {
    await project.status(sha, `CI / ${name} (push)`, name === "long" ? "failure" : "success", {
      target_url: `${project.url}/actions/runs/1/jobs/0`,
      description,
    });
  }
  for (const face of ["gh ", ""]) {
    const names = await project.axi(`${face}pr checks 1 --json name -q .[].name`);
    assert.equal(names.ok().stdout, "short\nmiddle\nlong\naudit\n");
    const times = await project.axi(`${face}pr checks 1 --json startedAt,completedAt -q .[-1][]`);
    assert.equal(times.ok().stdout, "0001-01-01T00:00:00Z\n".repeat(2));
  }
});

Deno.test("a squash of another user's PR by REST or GraphQL names the server's trailers", async () => {
  const project = await seeded([["one"], ["two"]]);
  await open(project, "one", {}, contributor);
  await project.tested(1);
  const squash = "api -X PUT repos/{owner}/{repo}/pulls/1/merge -f merge_method=squash";
  assert.match((await gh(project, squash)).ok().stderr, /^warning: The server adds Co-authored-by/);
  assert.match((await project.get("branches/main")).commit.message, /\nCo-committed-by: /);

  await protect(project, { required_approvals: 1 });
  await open(project, "two", {}, contributor);
  await project.tested(2);
  const id = await printed(project, "pr view 2 --json id -q .id");
  const enabling = graph(`mutation { enablePullRequestAutoMerge(
    input: {pullRequestId: "${id}", mergeMethod: SQUASH}) { clientMutationId } }`);
  assert.match((await gh(project, enabling)).ok().stderr, /The server adds Co-authored-by/);
});

Deno.test("a jq program gets branches by name in both faces", async () => {
  const project = await readOnlyProject();
  assert.equal((await project.get("branches"))[0].name, "main");
  for (const face of ["gh ", ""]) {
    const line = `${face}api repos/{owner}/{repo}/branches --paginate -q .[].name`;
    const { stdout, stderr } = (await project.axi(line)).ok();
    assert.deepEqual([stdout, stderr], ["clash\ndone\nearly\nfeature\nmain\n", ""]);
  }
});

Deno.test("a commit's headline in GraphQL is its first line, as in --json", async () => {
  const project = await seeded([["work", undefined, "First line\nsecond line\n\nMore"]]);
  const [owner, name] = project.fullName.split("/");
  const query = `{ repository(owner: "${owner}", name: "${name}") {
    object(expression: "work") { ... on Commit { messageHeadline messageBody } } } }`;
  const { data } = JSON.parse(await printed(project, graph(query)));
  assert.deepEqual(data.repository.object, {
    messageHeadline: "First line",
    messageBody: "second line\n\nMore",
  });
});

Deno.test("a milestone without a title is refused", async () => {
  const project = await newProject();
  refusal(await gh(project, "api repos/{owner}/{repo}/milestones -f description=Soon"), /title/);
  assert.deepEqual(await project.get("milestones"), []);
});

Deno.test("making a ref that exists fails with the words that scripts look for", async () => {
  const project = await seeded([["work"]]);
  const { commit } = await project.get("branches/main");
  const making = (ref) =>
    gh(project, `api repos/{owner}/{repo}/git/refs -f ref=refs/${ref} -f sha=${commit.id}`);
  for (const ref of ["heads/wor", "tags/work"]) {
    (await making(ref)).ok();
    refusal(await making(ref), /^gh: Reference already exists \(HTTP 422\)/);
  }
});

Deno.test("a star in REST's list of issues stands for any assignee or milestone, in both faces", async () => {
  const project = await readOnlyProject();
  for (const face of ["gh ", ""]) {
    for (const key of ["assignee", "milestone"]) {
      const line = `${face}api repos/{owner}/{repo}/issues?state=all&${key}=* -q .[].number`;
      const { stdout, stderr } = (await project.axi(line)).ok();
      assert.deepEqual([stdout, stderr], ["1\n", ""], line);
    }
  }
});

Deno.test("REST's PRs by popularity are in the order of their numbers of comments, in both faces", async () => {
  const project = await seeded([["one"], ["two"], ["three"]]);
  for (const head of ["one", "two", "three"]) await open(project, head);
  for (const number of [2, 2, 1]) await project.comment(number, "Seen");
  for (const face of ["gh ", ""]) {
    for (const [more, numbers] of [["", "[3,1,2]\n"], ["&direction=desc", "[2,1,3]\n"]]) {
      const line = `${face}api repos/{owner}/{repo}/pulls?sort=popularity${more} -q map(.number)`;
      assert.equal((await project.axi(line)).ok().stdout, numbers, line);
    }
  }
});

Deno.test("a found repository's watchersCount counts its stars, as GitHub's search does", async () => {
  const project = await newProject();
  const [owner, name] = project.fullName.split("/");
  const line = `search repos ${name} --owner ${owner} --json watchersCount -q .[].watchersCount`;
  assert.equal((await project.get("")).watchers_count, 1);
  assert.equal(await printed(project, line), "0");
  await printed(project, `api -X PUT user/starred/${project.fullName}`);
  assert.equal(await printed(project, line), "1");
});

Deno.test("one thing that is read without --jq has the keys that cost a request", async () => {
  const project = await newProject();
  await project.init({ ".gitea/workflows/ci.yml": workflowFile(["job"], { on: "pull_request" }) });
  const { head } = await project.pull({ head: "topic" });
  const { id } = await report(project, { job: {} });
  const whole = async (path) =>
    JSON.parse(await printed(project, `api repos/{owner}/{repo}/${path}`));
  const run = await whole(`actions/runs/${id}`);
  assert.deepEqual([run.pull_requests[0].number, run.head_commit.id], [1, head.sha]);
  assert.equal((await whole("issues/1")).reactions.total_count, 0);
  assert.equal((await whole("pulls/1")).auto_merge, null);
  const { verified, reason, signature } = (await whole(`git/commits/${head.sha}`)).verification;
  assert.deepEqual([verified, reason, signature], [false, "unsigned", null]);
});

Deno.test("a commit that is not signed says so by every route, in both faces", async () => {
  const project = await newProject();
  const { head } = await project.pull({ head: "topic" });
  for (
    const rest of [
      `git/commits/${head.sha} -q .`,
      "commits/topic -q .commit.",
      "commits -q .[0].commit.",
      "pulls/1/commits -q .[0].commit.",
    ]
  ) {
    const line = `api repos/{owner}/{repo}/${rest}verification.verified`;
    assert.equal(await printed(project, line), "false", line);
  }
  const reason = `api repos/{owner}/{repo}/git/commits/${head.sha} -q .verification.reason`;
  assert.equal((await project.axi(reason)).ok().stdout, "unsigned\n");
});

Deno.test("a new status that links to a run is not called one of Actions' jobs", async () => {
  const project = await newProject();
  const sha = await project.init();
  const link = `target_url=${project.url}/actions/runs/1`;
  const made = await gh(
    project,
    `api repos/{owner}/{repo}/statuses/${sha} -f state=success -f ${link}`,
  );
  assert.equal(made.ok().stderr, "");
  assert.equal((await project.get(`commits/${sha}/status`)).state, "success");
});
