// The expected keys and values are those of GitHub's REST reference.
import { newProject } from "../support/project.ts";
import assert from "node:assert/strict";
import { words } from "../support/outcome.ts";
import { contributor } from "../support/server.ts";
import { gh, ghProject, readOnlyProject, refusal } from "./project.ts";

function call(project, line, options = {}) {
  const [path, ...rest] = words(line);
  const endpoint = path.startsWith("/") ? path : `repos/{owner}/{repo}/${path}`;
  return gh(project, ["api", endpoint, ...rest], { tea: "current", ...options });
}

async function api(project, line, options = {}) {
  const { stdout, stderr } = (await call(project, line, options)).ok();
  assert.equal(stderr, "", line);
  return stdout.trimEnd();
}

Deno.test("GitHub's reads give GitHub's keys and values", async () => {
  const project = await readOnlyProject();
  const { sha } = (await project.get("pulls/3")).head;
  for (
    const [line, expected] of Object.entries({
      "pulls/3/comments -q '.[] | [.path, .line, .side, .user.login, .in_reply_to_id]'":
        '["src/a.txt",2,"RIGHT","contributor",null]',
      "pulls/3/reviews --paginate -q '.[] | [.state, .user.type]'": '["APPROVED","User"]',
      "pulls/3/files -q '.[0] | [.filename, .status, .patch]'":
        '["src/a.txt","added","@@ -0,0 +1,2 @@\\n+one\\n+two"]',
      "pulls/3/commits -q '.[-1].commit.message'": "Add b",
      "pulls/3 -q '[.head.ref, .head.label, .mergeable_state, .requested_reviewers]'":
        '["feature","maintainer:feature","unstable",[]]',
      "pulls?head=maintainer:feature -q .[].number": "3",
      "pulls?state=all&per_page=2&page=2 -q .[].number": "4\n3",
      "issues?state=all&direction=asc -q '.[] | select(.pull_request | not) | .number'": "1\n2",
      "issues -X GET -f labels=bug -q '.[] | [.number, .milestone.number > 0]'": "[1,true]",
      "issues/1/comments --paginate --slurp -q '.[][] | [.body, .author_association]'":
        '["Me too","NONE"]',
      "contents/src/a.txt?ref=feature -H Accept:application/vnd.github.raw": "one\ntwo",
      "readme -q '.content | @base64d | .[:6]'": "line 1",
      "compare/main...feature -q '[.status, .ahead_by, .files[].filename]'":
        '["diverged",2,"src/a.txt","src/b.txt"]',
      "commits/feature -q '[.stats.total, .files[0].filename]'": '[1,"src/b.txt"]',
      [`commits/${sha}/check-runs -q '[.check_runs[] | [.name, .conclusion]] | sort'`]:
        '[["lint","success"],["test","failure"]]',
      [`commits/${sha}/status -q '[.state, (.statuses | map(.state) | sort)]'`]:
        '["failure",["failure","success"]]',
      [`commits/${sha}/pulls -q .[].number`]: "3",
      "git/ref/heads/feature -q .object.sha": sha,
      "branches/feature -q .commit.sha": sha,
      "releases/latest -q .tag_name": "v1.0.0",
      "labels/bug -q .color": "d73a4a",
      "actions/secrets -q .total_count": "0",
      " -q '[.visibility, .stargazers_count]'": '["public",0]',
      "/user -q .login": "maintainer",
      "/user --silent": "",
      [`/search/issues -X GET -f 'q=repo:${project.fullName} is:pr is:merged' -q '[.total_count, .items[].number]'`]:
        "[1,4]",
    })
  ) assert.equal(await api(project, line.replace(/^ /, "/repos/:owner/:repo ")), expected, line);
});

Deno.test("what Gitea cannot do is refused or said, never passed over", async () => {
  const project = await readOnlyProject();
  refusal(
    await call(project, "/graphql -f query={organization{id}}"),
    /no GraphQL.* organization /,
  );
  refusal(await call(project, "commits?author=x"), /cannot apply "author"/);
  refusal(await call(project, "branches/main/protection"), /protection rules/);
  refusal(await call(project, "issues/99"), /^gh: Not Found \(HTTP 404\)/);
  assert.match((await call(project, "issues/1 -q .node_id")).ok().stderr, /has no node_id/);
  assert.match((await call(project, "issues/1/timeline")).ok().stderr, /Gitea's own route/);
});

Deno.test("tea-axi's own api names the verb for a route of GitHub's, and gives a value that is asked of it", async () => {
  const project = await readOnlyProject();
  const line = "api repos/{owner}/{repo}/pulls/3/comments";
  const { help } = (await project.axi(line)).fails("NOT_FOUND");
  assert.match(help.join("\n"), /^fix: tea-axi gh api .*\n.*tea-axi pr review-comment 3/);
  assert.equal((await project.axi(`${line} -q .[0].line`)).ok().stdout, "2\n");
});

Deno.test("review threads are read and answered by GraphQL", async () => {
  const project = await ghProject();
  const query = `query($o: String!, $r: String!, $n: Int!) { repository(owner: $o, name: $r) {
    pr: pullRequest(number: $n) { reviewThreads(first: 9) { nodes { ...thread } } } } }
    fragment thread on PullRequestReviewThread { id isResolved line comments(last: 1) { nodes { body } } }`;
  const read = async () =>
    JSON.parse(
      await api(project, [
        "/graphql",
        "-f",
        `query=${query}`,
        "-F",
        "o={owner}",
        "-F",
        "r={repo}",
        "-F",
        "n=3",
      ], { env: { TEA_AXI_READ_ONLY: "1" } }),
    )
      .data.repository.pr.reviewThreads.nodes;
  const [{ id, ...thread }] = await read();
  assert.deepEqual(thread, {
    isResolved: false,
    line: 2,
    comments: { nodes: [{ body: "Why two?" }] },
  });
  const reply = (
    field,
  ) => [
    "/graphql",
    "-f",
    `query=mutation { addPullRequestReviewThreadReply(input: {pullRequestReviewThreadId: "${id}", body: "So"}) { comment { ${field} } } }`,
  ];
  assert.deepEqual(refusal(await call(project, reply("nosuch")), /nosuch/).writes, []);
  refusal(await call(project, reply("body"), { env: { TEA_AXI_READ_ONLY: "1" } }), /read-only/);
  assert.equal(await api(project, [...reply("body"), "-q", ".data[].comment.body"]), "So");
  assert.deepEqual((await read())[0].comments.nodes, [{ body: "So" }]);
});

Deno.test("a page of 100 has more than Gitea's 50 rows", async () => {
  const project = await ghProject();
  await Promise.all(Array.from({ length: 60 }, (_, at) => project.label(`label-${at}`)));
  const lengths = [];
  for (const page of ["labels", "labels?per_page=100", "labels?page=3", "labels --paginate"]) {
    lengths.push(await api(project, `${page} -q length`));
  }
  assert.deepEqual(lengths, ["30", "61", "1", "61"]);
});

Deno.test("review comments are answered, made and edited by GitHub's routes", async () => {
  const project = await ghProject();
  const id = await api(project, "pulls/3/comments -q .[0].id");
  const reply = JSON.parse(await api(project, `pulls/3/comments/${id}/replies -f body=Because`));
  assert.deepEqual([reply.in_reply_to_id, reply.line], [Number(id), 2]);
  await api(project, `pulls/comments/${reply.id} -X PATCH -f body=Since`);
  await api(project, "pulls/3/comments -f body=New -f path=src/b.txt -F line=1 -f side=RIGHT");
  const stdin = JSON.stringify({
    event: "REQUEST_CHANGES",
    body: "No",
    comments: [{ path: "src/a.txt", line: 1, body: "One" }],
  });
  const options = { stdin, as: contributor };
  assert.equal(
    await api(project, "pulls/3/reviews --input - -q .state", options),
    "CHANGES_REQUESTED",
  );
  const stored = [];
  for (const review of await project.get("pulls/3/reviews")) {
    stored.push(...await project.get(`pulls/3/reviews/${review.id}/comments`));
  }
  assert.deepEqual(stored.map(({ body, position }) => `${body} ${position}`).sort(), [
    "New 1",
    "One 1",
    "Since 2",
    "Why two? 2",
  ]);
  refusal(
    await call(project, "pulls/3/comments -f body=x -f path=src/b.txt -F line=1 -f commit_id=abc0"),
    /not the head/,
  );
});

Deno.test("issues, labels, refs, files and merges are written by GitHub's routes", async () => {
  const project = await ghProject();
  const labels = async (number) =>
    (await project.get(`issues/${number}`)).labels.map(({ name }) => name);
  assert.equal(await api(project, "issues -f title=Made -f labels[]=bug -q .number"), "7");
  await api(project, "issues/3/labels -f labels[]=fresh -f labels[]=bug");
  await api(project, "issues/3/labels/bug -X DELETE");
  assert.deepEqual([await labels(7), await labels(3)], [["bug"], ["fresh"]]);
  assert.equal(
    await api(project, "issues/7 -X PATCH -f state=closed -f labels[]=fresh -q .state"),
    "closed",
  );
  assert.deepEqual(await labels(7), ["fresh"]);

  const sha = await api(project, "git/refs/heads/main -q .object.sha");
  await api(project, `git/refs -f ref=refs/heads/bot/x -f sha=${sha}`);
  await api(
    project,
    `contents/new.txt -X PUT -f message=Add -f content=${btoa("new")} -f branch=bot/x`,
  );
  assert.equal(await api(project, "pulls -f title=Bot -f head=bot/x -f base=main -q .number"), "8");
  await api(project, "pulls/8/requested_reviewers -f reviewers[]=contributor");
  assert.equal(await api(project, "pulls/8/requested_reviewers -q .users[].login"), "contributor");
  const merge = await call(project, "pulls/8/merge -X PUT -f merge_method=squash -q .merged");
  assert.equal(merge.ok().stdout, "true\n");
  assert.equal(await project.get("raw/new.txt"), "new");
  assert.equal(await api(project, "git/refs/heads/bot/x -X DELETE"), "");
  assert.equal(await project.owner.status(`repos/${project.fullName}/branches/bot/x`), 404);
});

Deno.test("a list that Gitea sends whole is not repeated on later pages", async () => {
  const project = await readOnlyProject();
  assert.equal(await api(project, "issues/1/labels?page=1 -q length"), "1");
  assert.equal(await api(project, "issues/1/labels?page=2 -q length"), "0");
  assert.equal(await api(project, "assignees?page=2 -q length"), "0");
});

Deno.test("an owner's permission is admin", async () => {
  const line = "collaborators/maintainer/permission -q [.permission,.role_name]";
  assert.equal(await api(await readOnlyProject(), line), '["admin","admin"]');
});

Deno.test("a since that is no time is refused, and does not hide every comment", async () => {
  const project = await readOnlyProject();
  const since = (time) => `issues/1/comments?since=${time} -q length`;
  assert.equal(await api(project, since("2020-01-01T00:00:00%2B00:00")), "1");
  assert.equal(await api(project, since("2999-01-01T00:00:00Z")), "0");
  // In a query, a bare plus is a space.
  refusal(await call(project, since("2020-01-01T00:00:00+00:00")), /since/);
});

Deno.test("a write does not pass over what its query asks for", async () => {
  const project = await readOnlyProject();
  const outcome = await call(project, "issues/1?state=closed -X PATCH");
  assert.deepEqual(refusal(outcome, /state.* in its body/).writes, []);
});

Deno.test("a body of null empties an issue's body", async () => {
  const project = await ghProject();
  await api(project, "issues/1 -X PATCH -F body=null");
  assert.equal((await project.get("issues/1")).body, "");
});

Deno.test("a milestone's number is not taken for another's title", async () => {
  const project = await ghProject();
  const { id } = (await project.get("issues/1")).milestone;
  await project.milestone(String(id));
  assert.equal(await api(project, `issues?milestone=${id} -q .[].number`), "1");
  await api(project, `issues/2 -X PATCH -F milestone=${id}`);
  await api(project, `issues -f title=Made -F milestone=${id}`);
  for (const number of [2, 7]) {
    assert.equal((await project.get(`issues/${number}`)).milestone.id, id);
  }
  await api(project, "issues/2 -X PATCH -F milestone=null");
  assert.equal((await project.get("issues/2")).milestone, null);
});

Deno.test("a comma in a label's name makes no list, and null empties a PR's body", async () => {
  const project = await newProject();
  await project.pull({ body: "Text" });
  const add = ["gh", "api", "repos/{owner}/{repo}/issues/1/labels", "-f", "labels[]=x,y"];
  assert.deepEqual(refusal(await project.axi(add), /No label is called/).writes, []);
  await project.label("x,y");
  assert.equal((await project.axi(add)).code, 0);
  await api(project, "pulls/1 -X PATCH -F body=null");
  const { labels, body } = await project.get("pulls/1");
  assert.deepEqual([labels.map(({ name }) => name), body], [["x,y"], ""]);
});

Deno.test("the dry run of a new repository names the settings that would follow", async () => {
  const project = await newProject();
  const outcome = await project.axi("gh repo create trial --private --disable-wiki --dry-run");
  assert.match(outcome.stdout + outcome.stderr, /would then set --enable-wiki=false/);
  assert.deepEqual(outcome.writes, []);
});
