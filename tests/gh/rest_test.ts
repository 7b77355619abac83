// The expected keys and values are those of GitHub's REST reference.
import { newProject } from "../support/project.ts";
import assert from "node:assert/strict";
import { workflowFile } from "../support/actions_runner.ts";
import { contributor, maintainer, newOrg, reader, tempFile } from "../support/server.ts";
import { eventually } from "../../scripts/lib/repository.ts";
import { apiCalls, gh, ghProject, readOnlyProject, refusal } from "./project.ts";

const { call, api } = apiCalls({ tea: "current" });

Deno.test("GitHub's reads give GitHub's keys and values", async () => {
  const project = await readOnlyProject();
  const { sha, parents, commit } = await project.get("git/commits/feature");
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
      "contents/README.md -q '.content | @base64d | .[:6]'": "line 1",
      "git/matching-refs/tags/v1 --paginate -q .[].ref": "refs/tags/v1.0.0",
      "git/matching-refs/heads/nosuch": "[]",
      "commits/feature/statuses?per_page=1 -q .[].context": "lint",
      "issues/2 -q .closed_by.login": "maintainer",
      "issues/1 -q [.closed_by]": "[null]",
      "compare/main...feature -q '[.status, .ahead_by, .files[].filename]'":
        '["diverged",2,"src/a.txt","src/b.txt"]',
      "commits/feature -q '[.stats.total, .files[0].filename]'": '[1,"src/b.txt"]',
      [`commits/${sha}/check-runs -q '[.check_runs[] | [.name, .conclusion]] | sort'`]:
        '[["lint","success"],["test","failure"]]',
      [`commits/${sha}/pulls -q .[].number`]: "3",
      "git/ref/heads/feature -q .object.sha": sha,
      "branches/feature -q .commit.sha": sha,
      "commits?path=nosuch": "[]",
      "commits/HEAD -q .sha": (await project.get("branches/main")).commit.id,
      "compare/HEAD...feature -q .ahead_by": "2",
      "commits?sha=feature&path=src/a.txt -q length": "1",
      "issues/comments?direction=desc -q .[].body": "Me too",
      "issues/1 -q .author_association": "OWNER",
      "issues/2/timeline -q '.[] | [.event, .actor.login]'": '["closed","maintainer"]',
      "issues/1/timeline -q 'map(.event) | sort'":
        '["assigned","commented","cross-referenced","labeled","milestoned"]',
      "pulls/3/comments -q '.[0] | .commit_id, .original_commit_id'": `${sha}\n${sha}`,
      "pulls/3/comments -q '.[0] | [.url == \"\\(.pull_request_url[:-2])/comments/\\(.id)\", .reactions.heart]'":
        "[true,0]",
      'pulls/3 -q \'[.url, .issue_url] | map(sub(".*/api/v1/repos/[^/]+/[^/]+"; ""))\'':
        '["/pulls/3","/issues/3"]',
      "pulls/3 -q [.auto_merge]": "[null]",
      "issues/1 -q '[.sub_issues_summary.total, .type, .node_id]'": `[0,null,"I_${
        btoa(`${project.fullName}/1`).replaceAll("=", "")
      }"]`,
      "issues/5 -q .draft": "true",
      [`commits/${parents[0].sha}/pulls -q .[].number`]: "3",
      [`commits/${(await project.get("pulls/4")).head.sha}/pulls -q .[].number`]: "4",
      [`commits/${(await project.get("pulls/3")).merge_base}/pulls`]: "[]",
      "commits?sha=feature&author=nobody@example.com": "[]",
      [`commits?sha=feature&per_page=1&author=${commit.author.email.toUpperCase()} -q .[].sha`]:
        sha,
      "contributors -q 'map(.login)'": '["maintainer"]',
      "/user/repos?type=forks&per_page=100 -q 'all(.fork)'": "true",
      "releases/latest -q .tag_name": "v1.0.0",
      "git/trees/feature?recursive=0&per_page=1 -q '[.truncated, .tree[-1].path]'":
        '[false,"src/b.txt"]',
      [`/search/issues -X GET -f 'q=repo:${project.fullName} commenter:reader' -q .items[].number`]:
        "1",
      "pulls -q '[.[].requested_reviewers[]]'": "[]",
      "pulls/4 -q '.base.sha == .merge_commit_sha'": "false",
      "issues/3 -q .comments": "0",
      "collaborators -q 'map(.login) | sort'": '["contributor","maintainer"]',
      "labels/bug -q .color": "d73a4a",
      "actions/secrets -q .total_count": "0",
      " -q '[.visibility, .stargazers_count]'": '["public",0]',
      "/user -q .login": "maintainer",
      "/user --silent": "",
      [`/search/issues -X GET -f 'q=repo:${project.fullName} is:pr is:merged' -q '[.total_count, .items[].number]'`]:
        "[1,4]",
    })
  ) assert.equal(await api(project, line.replace(/^ /, "/repos/:owner/:repo ")), expected, line);
  const warning = "warning: Jobs of Actions are among these statuses. GitHub has them apart\n";
  for (
    const [line, expected] of Object.entries({
      [`statuses/${sha} -q 'map(.state)'`]: '["success","failure"]',
      [`commits/${sha}/status -q '[.state, (.statuses | map(.state) | sort)]'`]:
        '["failure",["failure","success"]]',
    })
  ) {
    const { stdout, stderr } = (await call(project, line)).ok();
    assert.deepEqual([stdout.trimEnd(), stderr], [expected, warning], line);
  }
});

Deno.test("what Gitea cannot do is refused or said, never passed over", async () => {
  const project = await readOnlyProject();
  refusal(
    await call(project, "/graphql -f query={enterprise{id}}"),
    /no GraphQL.* enterprise /,
  );
  refusal(await call(project, "/graphql -f query={user{id}}"), /no value for the argument login/);
  refusal(await call(project, "commits?pusher=x"), /cannot apply "pusher"/);
  refusal(
    await call(project, "pulls/3/update-branch -X PUT -f expected_head_sha=0"),
    /not the head/,
  );
  refusal(await call(project, "dispatches -f event_type=a"), /no repository_dispatch/);
  refusal(
    await call(project, "branches/main/protection/enforce_admins -X POST"),
    /protection rules/,
  );
  refusal(await call(project, "issues/99"), /^gh: Not Found \(HTTP 404\)/);
  assert.match((await call(project, "issues/1 -q .body_html")).ok().stderr, /has no body_html/);
  assert.match((await call(project, "issues/1/times")).ok().stderr, /the server's own route/);
});

Deno.test("tea-axi's own api names the verb for a route of GitHub's, and gives a value that is asked of it", async () => {
  const project = await readOnlyProject();
  const line = "api repos/{owner}/{repo}/pulls/3/comments";
  const { help } = (await project.axi(line)).fails("NOT_FOUND");
  assert.match(help.join("\n"), /^fix: tea-axi gh api .*\n.*tea-axi pr review-comment 3/);
  for (
    const [rest, expected] of Object.entries({
      "pulls/3/comments -q .[0].line": "2\n",
      "compare/main...feature -q .ahead_by": "2\n",
      "compare/main...feature -q {status}": '{"status":"diverged"}\n',
      "pulls?head=maintainer:feature -q .[].number": "3\n",
      "issues/2 -q '.closed_by.login // \"\"'": "maintainer\n",
      "pulls -q .[].number": "6\n5\n3\n",
      "pulls?state=all -q length": "4\n",
      "pulls/3/requested_reviewers -q .users": "[]\n",
      "pulls/3/files -q '.[1] | {patch}'": '{"patch":"@@ -0,0 +1 @@\\n+b"}\n',

      // As from gh, null is an empty line.
      "issues/2 -q .milestone": "\n",
      "issues/2 -q '.milestone, [.milestone]'": "\n[null]\n",
      // What Gitea's own reply can answer keeps Gitea's values.
      "pulls/3 -q '{label: .head.label, id: .number}'": '{"label":"feature","id":3}\n',
    })
  ) {
    assert.equal(
      (await project.axi(`api repos/{owner}/{repo}/${rest}`)).ok().stdout,
      expected,
      rest,
    );
  }
  assert.equal((await project.axi("api repos/{owner}/{repo}/issues/1 -q .nosuch")).code, 1);
  const mixed = (await project.axi("api repos/{owner}/{repo} -q [.stargazers_count,.keys_url]"))
    .ok();
  assert.deepEqual([mixed.stdout, mixed.stderr], [
    "[0,null]\n",
    "warning: The server's reply has no keys_url\n",
  ]);
  // A program that fits both replies gets Gitea's, and is told where GitHub's order is another.
  for (const rest of ["pulls/3/commits -q .[]", "compare/main...feature -q .commits[]"]) {
    const commits = await project.axi(`api repos/{owner}/{repo}/${rest}.commit.message[:5]`);
    assert.equal(commits.ok().stdout, "Add b\nAdd a\n");
    assert.match(commits.stderr, /^warning: These commits are newest first/);
  }
  const viewer = await project.axi("api graphql -f query={viewer{login}} -q .data.viewer.login");
  assert.equal(viewer.ok().stdout, "maintainer\n");
});

Deno.test("--include has the status of a served route, its pages, and the status of a failure", async () => {
  const project = await readOnlyProject();
  const [head, body] = (await api(project, "pulls?per_page=1&page=2 -i")).split("\r\n\r\n");
  assert.match(head, /^HTTP\/1.1 200 OK\n/);
  assert.deepEqual(JSON.parse(body).map(({ head }) => head.label), ["maintainer:early"]);
  const links = [...head.matchAll(/<([^>]+&page=(\d+))>; rel="(\w+)"/g)];
  assert.equal(links.map(([, , page, rel]) => rel + page).join(), "prev1,next3,last3,first1");
  assert.equal((await gh(project, ["api", links[1][1], "-q", ".[].number"])).ok().stdout, "3\n");

  // Scripts count a list by its last page: one read whole, one cut short, and one of Gitea's own.
  const { sha } = (await project.get("pulls/3")).head;
  for (
    const [list, count] of [
      ["pulls/3/files", 2],
      [`commits/${sha}/statuses`, 2],
      ["assignees", (await project.get("assignees")).length],
    ]
  ) {
    const [head, body] = (await api(project, `${list}?per_page=1 -i`)).split("\r\n\r\n");
    assert.match(head, new RegExp(`page=${count}>; rel="last"`), list);
    assert.equal(JSON.parse(body).length, 1, list);
  }

  const absent = await call(project, "labels/nosuch --silent -i");
  assert.equal(absent.code, 1);
  assert.match(absent.stdout, /^HTTP\/1.1 404 Not Found\n.*\r\n\r\n$/);
  assert.match(absent.stderr, /^gh: Not Found \(HTTP 404\)/);
});

Deno.test("a team is found by its slug, and Markdown comes back as HTML", async () => {
  const project = await readOnlyProject();
  const org = await newOrg();
  await maintainer.rest("POST", `orgs/${org}/repos`, { name: "app" });
  const team = `/orgs/${org}/teams/owners`;
  for (
    const [line, expected] of Object.entries({
      [`/orgs/${org}/teams -q .[].slug`]: "owners",
      [`${team} -q .name`]: "Owners",
      [`${team}/members -q .[].login`]: "maintainer",
      [`${team}/repos -q .[].name`]: "app",
      [`${team}/memberships/maintainer -q .state`]: "active",
    })
  ) assert.equal(await api(project, line), expected, line);
  assert.equal((await project.axi(`api ${team}/members -q .[].login`)).ok().stdout, "maintainer\n");
  for (const path of [`${team}/memberships/contributor`, `${team}x/members`]) {
    refusal(await call(project, path), /HTTP 404/);
  }

  const text = `-f 'text=**See** #1' -f context=${project.fullName}`;
  for (const tea of [undefined, "current"]) {
    assert.match(
      await api(project, `/markdown -f mode=gfm ${text}`, { tea }),
      new RegExp(`^<p[^>]*><strong>See</strong> <a href="${project.url}/issues/1"`),
    );
  }
  assert.match(await api(project, `/markdown ${text}`), /<\/strong> #1<\/p>$/);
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
  assert.deepEqual((await call(project, [...reply("body"), "--dry-run"])).ok().writes, []);
  assert.equal(await api(project, [...reply("body"), "-q", ".data[].comment.body"]), "So");
  assert.deepEqual((await read())[0].comments.nodes, [{ body: "So" }]);

  // A push moves a thread with its line, and outdates it only by changing that line.
  const places = `query={ repository(owner: "maintainer", name: "${
    project.fullName.split("/")[1]
  }") {
    pullRequest(number: 3) { reviewThreads { nodes { isOutdated line comments(first: 1) { nodes { url } } } } } } }`;
  const first = await api(project, "pulls/3/comments -q .[0].id");
  for (const [text, line] of [["zero\none\ntwo\n", 3], ["one\n2\n", null]]) {
    const sha = await project.commit("feature", { "src/a.txt": text });
    await eventually(async () => (await project.get("pulls/3")).head.sha === sha);
    const [isOutdated, now, url] = JSON.parse(
      await api(project, [
        "/graphql",
        "-f",
        places,
        "-q",
        "[.. | scalars, nulls] | unique | sort_by(type)",
      ]),
    );
    assert.deepEqual([isOutdated, now], [line === null, line]);
    assert.match(url, new RegExp(`#issuecomment-${first}\\b.*discussion_r${first}$`));
    const rest = await api(project, "pulls/3/comments -q '.[1] | [.line, .original_line]'");
    assert.equal(rest, `[${line},2]`);
  }
  const { number } = await project.pull({ files: { "README.md": "New\n" } });
  const files = (program) =>
    project.axi(["api", `repos/{owner}/{repo}/pulls/${number}/files`, "-q", program]);
  assert.equal((await files('.[] | select(.status == "modified").filename')).stdout, "README.md\n");
  assert.match((await files(".[].status")).ok().stderr, /^warning: These are Gitea's words/);
});

Deno.test("GraphQL is paged with --paginate, in both faces", async () => {
  const project = await readOnlyProject();
  const file = tempFile(`query($o: String!, $r: String!, $endCursor: String) {
    repository(owner: $o, name: $r) { pullRequest(number: 3) {
      reviewThreads(first: 100, after: $endCursor) { pageInfo { hasNextPage endCursor } nodes { path } }
  } } }`);
  const line = `api graphql --paginate -F query=@${file} -F o={owner} -F r={repo}`;
  for (const face of ["gh ", ""]) {
    const found = await project.axi(`${face}${line} -q .data[][].reviewThreads.nodes[].path`);
    assert.equal(found.ok().stdout, "src/a.txt\n");
  }
  const lists =
    `query=query($o: String!, $r: String!, $endCursor: String) { repository(owner: $o, name: $r) {
    pullRequests(first: 1, after: $endCursor) { nodes { commits(first: 1) { nodes { commit { oid } } } } } } }`;
  const counts = ["-q", "[.data[][].nodes[].commits.nodes | length]"];
  const paged = ["/graphql", "--paginate", "-F", "o={owner}", "-F", "r={repo}", "-f", lists];
  assert.equal(await api(project, [...paged, ...counts]), "[1,1,1,1]");
});

Deno.test("release notes are generated without a write", async () => {
  const project = await readOnlyProject();
  const line = "releases/generate-notes -X POST -f tag_name=v1.0.0";
  const { data, writes } = (await call(project, line, { env: { TEA_AXI_READ_ONLY: "1" } })).ok();
  assert.deepEqual([data.name, writes], ["v1.0.0", []]);
  assert.match(data.body, /^\* From done by @maintainer in #4$/m);
  assert.equal(
    await api(
      project,
      "releases/generate-notes -f tag_name=v2 -f previous_tag_name=v1.0.0 -q .body",
    ),
    `**Full Changelog**: ${project.url}/compare/v1.0.0...v2`,
  );
});

Deno.test("GraphQL has the keys of --json, with lists as connections", async () => {
  const project = await readOnlyProject();
  const query = (
    fields,
  ) => [
    "/graphql",
    "-F",
    "o={owner}",
    "-F",
    "r={repo}",
    "-f",
    `query=query($o: String!, $r: String!) { repository(owner: $o, name: $r) { ${fields} } }`,
  ];
  const fields =
    `defaultBranchRef { name } issue(number: 1) { state labels(first: 5) { nodes { name } } }
    pullRequest(number: 3) { closingIssuesReferences(first: 1) { nodes { number } } reviews { totalCount } }`;
  assert.deepEqual(JSON.parse(await api(project, query(fields))).data.repository, {
    defaultBranchRef: { name: "main" },
    issue: { state: "OPEN", labels: { nodes: [{ name: "bug" }] } },
    pullRequest: {
      closingIssuesReferences: { nodes: [{ number: 1 }] },
      reviews: { totalCount: 1 },
    },
  });
  const written = "nodes { databaseId url updatedAt bodyText }";
  const talk =
    `issue(number: 1) { said: comments { ${written} } } pullRequest(number: 3) { said: reviews { ${written} } }`;
  const texts = ["-q", ".data.repository[].said.nodes[] | select(all(.[]; .)) | .bodyText"];
  assert.equal(await api(project, [...query(talk), ...texts]), "Me too\nSeen");
  const { sha } = (await project.get("pulls/3")).head;
  for (
    const [asked, expected] of Object.entries({
      "issue(number: 1) { author { login } ... on Issue { author { __typename } } title @skip(if: true) }":
        ["maintainer", "User"],
      "issue(number: 1) { closedByPullRequestsReferences(first: 1) { nodes { state headRefName } } }":
        ["OPEN", "feature"],
      "pullRequest(number: 3) { statusCheckRollup { state } latestReviews { nodes { databaseId @include(if: false) state } } }":
        ["FAILURE", "APPROVED"],
      "pullRequest(number: 3) { reviewThreads { nodes { comments { nodes { originalCommit { oid } } } } } }":
        [sha],
      'pullRequests(last: 1, before: "3") { pageInfo { hasPreviousPage } edges { cursor node { number } } }':
        [true, "2", 4],
      "issueOrPullRequest(number: 4) { __typename ... on Issue { id } ... on PullRequest { merged } }":
        ["PullRequest", true],
      'object(expression: "feature") { ... on Commit { history(first: 1) { totalCount nodes { oid } } } }':
        [3, sha],
      'object(expression: "feature") { ... on Commit { oid } } label(name: "bug") { color }': [
        sha,
        "d73a4a",
      ],
    })
  ) {
    const values = JSON.parse(await api(project, [...query(asked), "-q", "[.. | scalars]"]));
    assert.deepEqual(values.sort(), expected.sort(), asked);
  }
  const owned =
    `query={ user(login: "maintainer") { repositories(isFork: false) { nodes { nameWithOwner } } } }`;
  assert.ok((await api(project, ["/graphql", "-f", owned])).includes(`"${project.fullName}"`));
  refusal(
    await call(project, query("issue(number: 1) { projectItems { totalCount } }")),
    /projectItems is not served/,
  );
});

Deno.test("a page of 100 has more than Gitea's 50 rows", async () => {
  const project = await ghProject();
  await Promise.all(Array.from({ length: 60 }, (_, at) => project.label(`label-${at}`)));
  const lengths = [];
  for (const page of ["labels", "labels?per_page=100", "labels?page=3", "labels --paginate"]) {
    lengths.push(await api(project, `${page} -q length`));
  }
  assert.deepEqual(lengths, ["30", "61", "1", "61"]);
  await project.label("a");
  const last = await project.axi("label list --json name -q .[-1].name");
  assert.equal(last.ok().stdout, "a\n");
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
  await project.rest("POST", "pulls/5/requested_reviewers", { reviewers: ["contributor"] });
  const asked = (await project.axi("api repos/{owner}/{repo}/pulls/5/reviews -q length")).ok();
  assert.equal(asked.stdout, "1\n");
  assert.match(asked.stderr, /^warning: Requests for a review are among these/);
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
  assert.equal(
    await api(project, "pulls -f title=Bot -f head=refs/heads/bot/x -f base=main -q .number"),
    "8",
  );
  await api(project, "pulls/8/requested_reviewers -f reviewers[]=contributor");
  assert.equal((await project.get("pulls/8")).requested_reviewers[0].login, "contributor");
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

Deno.test("a write's values arrive as they are", async () => {
  const project = await newProject();
  await project.pull({ body: "Text" });
  await Promise.all(["x", "y"].map((name) => project.label(name)));
  const send = (line, body) => api(project, `${line} --input -`, { stdin: JSON.stringify(body) });
  const labels = async (number) =>
    (await project.get(`issues/${number}`)).labels.map(({ name }) => name).sort();
  await send("issues", {
    title: 12,
    body: "-",
    labels: ["x,y", 7],
    assignees: [],
    milestone: null,
  });
  await send("issues/1/labels", ["x,y", "-a,b"]);
  assert.deepEqual([await labels(2), await labels(1)], [["7", "x,y"], ["-a,b", "x,y"]]);
  for (
    const [path, body] of [["issues/2", "@x"], ["issues/2", ""], ["pulls/1", "-"], [
      "pulls/1",
      null,
    ]]
  ) {
    await send(`${path} -X PATCH`, { body });
    assert.equal((await project.get(path)).body, body ?? "");
  }
  await api(project, "issues/1/labels/x,y -X DELETE");
  await send("issues/2 -X PATCH", { labels: [], assignees: ["maintainer"] });
  assert.deepEqual([await labels(2), await labels(1)], [[], ["-a,b"]]);
  await send("issues/2 -X PATCH", { assignees: null });
  assert.equal((await project.get("issues/2")).assignees, null);
  const { name, description } = JSON.parse(
    await send("labels", { name: "--force", description: null }),
  );
  assert.deepEqual([name, description], ["--force", ""]);
  for (
    const body of [{ title: ["a", "b"] }, { body: {} }, { title: "" }, { labels: [""] }, {
      state: "x",
    }]
  ) {
    const outcome = await call(project, "issues/2 -X PATCH --input -", {
      stdin: JSON.stringify(body),
    });
    assert.deepEqual(refusal(outcome, new RegExp(Object.keys(body)[0])).writes, []);
  }
});

Deno.test("milestones, releases, sub-issues and dismissals are written by GitHub's routes", async () => {
  const project = await ghProject();
  const milestone = `milestones/${(await project.get("milestones"))[0].id}`;
  await api(project, `${milestone} -X PATCH -f due_on=2030-01-02T00:00:00Z -f description=Soon`);
  const edited = JSON.parse(await api(project, `${milestone} -X PATCH -F description=null`));
  assert.deepEqual([edited.description, edited.due_on.slice(0, 10)], ["", "2030-01-02"]);
  assert.equal(await api(project, `${milestone} -X PATCH -F due_on=null -q .due_on`), "");

  await project.milestone("done", { state: "closed" });
  await project.milestone("a", { due_on: "2031-01-01T12:00:00Z" });
  await project.milestone("b", { due_on: "2030-01-01T12:00:00Z" });
  refusal(await call(project, "milestones -f title=done"), /HTTP 422.*already_exists/);
  await api(project, "milestones -f title=c --allow-escape-sequences");
  const dated = "-q 'map(select(.due_on or .closed_at).title) | add'";
  assert.equal(await api(project, `milestones ${dated}`), "ba");
  assert.equal(await api(project, `milestones?direction=desc ${dated}`), "ab");
  assert.equal(await api(project, "milestones?state=closed -q .[].title"), "done");
  const ours = (await project.axi("api repos/{owner}/{repo}/milestones -q length")).ok();
  assert.equal(ours.stdout, "5\n");
  assert.match(ours.stderr, /^warning: Closed milestones are among these/);
  const open = `api repos/{owner}/{repo}/milestones -q 'map(select(.state == "open")) | length'`;
  assert.equal((await project.axi(open)).ok().stderr, "");

  const id = await api(project, "releases -f tag_name=v2 -f body=- -F draft=true -q .id");
  assert.equal(await api(project, `releases/${id} -q [.published_at]`), "[null]");
  refusal(await call(project, "releases/tags/v2"), /HTTP 404.*is a draft/);
  await api(project, `releases/${id} -X PATCH -F draft=false -F name=2`);
  assert.equal(await api(project, "releases/tags/v2 -q .id"), id);
  const { name, body, draft } = await project.get("releases/tags/v2");
  assert.deepEqual([name, body, draft], ["2", "-", false]);

  const child = (await project.get("issues/2")).id;
  for (
    const [line, expected] of [
      [`issues/1/sub_issues -F sub_issue_id=${child} -q .number`, "1\n"],
      ["issues/1/sub_issues -q .[].number", "2\n"],
      ["issues/2/parent -q .number", "1\n"],
    ]
  ) {
    const { stdout, stderr } = (await call(project, line)).ok();
    assert.equal(stdout, expected);
    assert.match(stderr, /^warning: The server has no sub-issues/);
  }
  assert.equal(await api(project, "issues/1/dependencies/blocked_by -q .[].number"), "2");
  await api(project, `issues/1/dependencies/blocked_by/${child} -X DELETE`);
  assert.deepEqual(await project.get("issues/1/dependencies"), []);
  const nodeId = (number) => api(project, `issues/${number} -q .node_id`);
  const ids = `issueId: "${await nodeId(1)}", subIssueId: "${await nodeId(2)}"`;
  for (const [verb, count] of [["add", 1], ["remove", 0]]) {
    const query = `query=mutation { ${verb}SubIssue(input: {${ids}}) { subIssue { number } } }`;
    const { data } = (await call(project, ["/graphql", "-f", query])).ok().data;
    assert.deepEqual(data, { [`${verb}SubIssue`]: { subIssue: { number: 2 } } });
    assert.equal((await project.get("issues/1/dependencies")).length, count);
  }

  const [review] = await project.get("pulls/3/reviews");
  const dismissal = `pulls/3/reviews/${review.id}/dismissals -X PUT -f message=Stale -q .state`;
  assert.equal(await api(project, dismissal), "DISMISSED");
});

Deno.test("a REST write keeps the guards of its verb", async () => {
  const project = await readOnlyProject();
  const trial = (await call(project, "issues -f title=New -f labels[]=fresh --dry-run")).ok();
  assert.match(trial.stdout, /\/labels\n[^]*\/issues\n/);
  const leak = await call(project, ["issues/1", "-X", "PATCH", "-f", `body=${maintainer.token}`]);
  const merge = refusal(
    await call(project, "pulls/3/merge -X PUT"),
    /own verb takes --ignore-checks/,
  );
  assert.deepEqual([trial.writes, refusal(leak, /token/).writes, merge.writes], [[], [], []]);
});

Deno.test("the dry run of a new repository lists the request for its settings", async () => {
  const project = await newProject();
  const outcome = await project.axi("gh repo create trial --private --disable-wiki --dry-run");
  assert.match(outcome.ok().stdout, /PATCH\n.*repos\/maintainer\/trial\n[^]*has_wiki: false/);
  assert.deepEqual(outcome.writes, []);
});

Deno.test("a branch's protection is read, replaced and removed in GitHub's form", async () => {
  const project = await newProject();
  await project.pull();
  const path = "branches/main/protection";
  const none = {
    required_status_checks: null,
    required_pull_request_reviews: null,
    restrictions: null,
  };
  const put = (body, at = path) =>
    call(project, `${at} -X PUT --input -`, { stdin: JSON.stringify({ ...none, ...body }) });
  const rule = async (keys) => {
    const all = await project.get("branch_protections/main");
    return keys.split(" ").map((key) => all[key]);
  };
  refusal(await call(project, path), /HTTP 404/);
  const strict = await put({
    required_status_checks: { strict: true, checks: [{ context: "lint" }, { context: "a,b" }] },
    required_pull_request_reviews: {
      required_approving_review_count: 2,
      require_code_owner_reviews: false,
    },
    enforce_admins: true,
    allow_deletions: false,
  });
  assert.match(strict.ok().stderr, /require it as "\* \/ test/);
  const keys =
    "enable_push required_approvals enable_status_check block_on_outdated_branch block_admin_merge_override enable_force_push";
  assert.deepEqual(await rule(keys), [false, 2, true, true, true, false]);
  assert.equal(await api(project, `${path}/required_status_checks/contexts`), '["lint","a,b"]');
  const rules = "-q 'map({(.type): .parameters}) | add'";
  const seen = JSON.parse(await api(project, `rules/branches/main ${rules}`));
  assert.equal(
    Object.keys(seen).join(),
    "deletion,non_fast_forward,pull_request,required_status_checks",
  );
  assert.equal(seen.pull_request.required_approving_review_count, 2);
  assert.deepEqual(seen.required_status_checks, {
    required_status_checks: [{ context: "lint" }, { context: "a,b" }],
    strict_required_status_checks_policy: true,
  });
  const byWriter = (await call(project, `rules/branches/main ${rules}`, { as: contributor })).ok();
  assert.equal(byWriter.data.pull_request.required_approving_review_count, 2);
  assert.match(byWriter.stderr, /Only an admin sees more/);
  assert.match(
    (await call(project, "rulesets", { as: contributor })).ok().stderr,
    /protection rules/,
  );
  const id = await api(project, "rulesets -q .[].id");
  assert.equal(
    await api(project, `rulesets/${id} -q .conditions.ref_name.include[]`),
    "refs/heads/main",
  );
  const added = `${path}/required_status_checks/contexts -f contexts[]=lint -f contexts[]=types`;
  assert.equal((await call(project, added)).ok().stdout, '["lint","a,b","types"]');
  assert.deepEqual(await rule(keys), [false, 2, true, true, true, false]);
  const own = await project.axi(
    `api repos/{owner}/{repo}/${path} -q .required_status_checks.strict`,
  );
  assert.equal(own.ok().stdout, "true\n");
  assert.equal(
    await api(
      project,
      `${path} -q [.required_pull_request_reviews.required_approving_review_count,.enforce_admins.enabled]`,
    ),
    "[2,true]",
  );
  for (
    const [body, message] of [
      [{ required_linear_history: true }, /no required_linear_history/],
      [{ restrictions: { users: [] } }, /no restrictions/],
      [{ required_pull_request_reviews: { require_last_push_approval: true } }, /no require_last/],
      [{ required_pull_request_reviews: {}, allow_force_pushes: true }, /force pushes/],
      [{ required_status_checks: "{}" }, /must be an object or null/],
    ]
  ) assert.deepEqual(refusal(await put(body), message).writes, []);
  (await put({ enforce_admins: false, allow_force_pushes: true })).ok();
  assert.deepEqual(await rule(keys), [true, 0, false, false, false, true]);
  refusal(await call(project, `${path}/required_status_checks`), /HTTP 404/);
  assert.equal(await api(project, `${path} -X DELETE`), "");
  assert.deepEqual(await project.get("branch_protections"), []);
  await project.rest("POST", "branch_protections", { rule_name: "m*" });
  assert.deepEqual(refusal(await put({}), /"m\*" governs main/).writes, []);
});

Deno.test("a repository's settings are changed by GitHub's names, or by Gitea's", async () => {
  const project = await newProject();
  const patch = async (rest) =>
    (await gh(project, `api repos/{owner}/{repo} -X PATCH ${rest}`)).ok();
  const { stdout, stderr } = await patch(
    "-F allow_merge_commit=false -F delete_branch_on_merge=true -F allow_auto_merge=true -q .allow_merge_commit",
  );
  assert.deepEqual([stdout, stderr], ["false\n", ""]);
  assert.deepEqual((await patch("-F allow_auto_merge=true")).writes, []);
  assert.equal((await patch("-f description=Some -q .description")).stdout, "Some\n");
  assert.equal((await patch("-f description= -F homepage=null -q .description")).stdout, "\n");
  assert.match((await patch("-f website=https://a.example")).stderr, /own route/);
  const after = await project.get("");
  assert.deepEqual(
    [after.allow_merge_commits, after.default_delete_branch_after_merge, after.website],
    [false, true, "https://a.example"],
  );
});

Deno.test("a line that only GitHub's route can answer does not try Gitea's first", async () => {
  const project = await readOnlyProject();
  for (
    const line of [
      "repos/{owner}/{repo}/pulls/3/comments -q .[].id",
      "graphql -f query={viewer{login}} -q .data",
    ]
  ) {
    const [own, face] = [await project.axi(`api ${line}`), await gh(project, `api ${line}`)];
    assert.deepEqual([own.ok().stdout, own.requests.sort()], [
      face.ok().stdout,
      face.requests.sort(),
    ]);
  }
});

Deno.test("a list that has no pages is not cut", async () => {
  const project = await newProject();
  const { length } = await maintainer.rest("GET", "gitignore/templates");
  assert.ok(length > 30);
  assert.equal(await api(project, "/gitignore/templates -q length"), String(length));
  const templates = Array.from({ length: 31 }, (_, at) => [
    `.gitea/ISSUE_TEMPLATE/${at}.md`,
    `---\nname: N${at}\nabout: A\n---\nText\n`,
  ]);
  await project.commit("main", Object.fromEntries(templates));
  assert.equal((await call(project, "issue_templates -q length")).ok().stdout, "31\n");
});

Deno.test("workflows, runners' tokens, an organisation's variables and notifications go by GitHub's routes", async () => {
  const project = await newProject();
  await project.commit("main", {
    ".gitea/workflows/ci.yml": workflowFile(["test"], { on: "workflow_dispatch" }),
  });
  assert.equal(await api(project, "actions/workflows/ci.yml/disable -X PUT"), "");
  assert.equal((await project.get("actions/workflows/ci.yml")).state, "disabled_manually");
  assert.match(
    await api(project, "actions/runners/registration-token -X POST -q .token"),
    /^\S{40}$/,
  );

  const org = await newOrg();
  const variables = `orgs/${org}/actions/variables`;
  await maintainer.rest("POST", `${variables}/A`, { value: "1" });
  assert.equal(
    await api(project, `/${variables} -q '.variables[] | [.name, .value]'`),
    '["A","1"]',
  );

  await project.pull();
  await project.comment(1, "Look", contributor);
  await eventually(async () => (await project.get("notifications")).length);
  const { id, subject } = JSON.parse(await api(project, "notifications -q .[0]"));
  assert.deepEqual([typeof id, subject.type], ["string", "PullRequest"]);
  await api(project, `/notifications/threads/${id} -X PATCH`);
  assert.deepEqual(await project.get("notifications"), []);
});

Deno.test("reactions are picked by content, and a review's state by GitHub's word", async () => {
  const project = await newProject();
  await project.pull();
  assert.equal(await api(project, "issues/1/reactions"), "[]");
  for (const content of ["eyes", "heart"]) {
    await project.rest("POST", "issues/1/reactions", { content });
  }
  assert.equal(await api(project, "issues/1/reactions?content=heart -q .[].content"), "heart");
  assert.match(
    (await call(project, "issues/1/reactions -q '.[] | select(.user.login) | .id'")).ok().stderr,
    /no id/,
  );
  await project.rest("POST", "pulls/1/reviews", { event: "COMMENT", body: "Seen" });
  for (const state of ["COMMENTED", "COMMENT"]) {
    const line =
      `api repos/{owner}/{repo}/pulls/1/reviews -q '.[] | select(.state == "${state}") | .body'`;
    assert.equal((await project.axi(line)).ok().stdout, "Seen\n");
  }
  const states = await project.axi("api repos/{owner}/{repo}/pulls/1/reviews -q .[].state");
  assert.equal(states.ok().stdout, "COMMENT\n");
  assert.match(states.stderr, /^warning: These are Gitea's states/);
  const branches = await project.axi("api repos/{owner}/{repo}/branches -q .[].name");
  const names = (await project.get("branches")).map(({ name }) => name);
  assert.deepEqual([branches.ok().stdout, branches.stderr], [`${names.sort().join("\n")}\n`, ""]);
  const counts = "issues/1 -q '.reactions | [.total_count, .heart, .rocket]'";
  assert.equal(await api(project, counts), "[2,1,0]");
});

Deno.test("a review thread says whether the caller can resolve it on this server", async () => {
  const project = await readOnlyProject();
  const query = `query=query($o: String!, $r: String!) { repository(owner: $o, name: $r) {
    pullRequest(number: 3) { reviewThreads { nodes { viewerCanResolve viewerCanUnresolve } } } } }`;
  const line = ["/graphql", "-F", "o={owner}", "-F", "r={repo}", "-f", query];
  const rights = (as) => api(project, [...line, "-q", "[.. | booleans]"], { as });
  const hasRoute = JSON.stringify(await project.owner.rest("GET", "../../swagger.v1.json"))
    .includes("/pulls/comments/{id}/resolve");
  assert.equal(await rights(maintainer), `[${hasRoute},false]`);
  assert.equal(await rights(reader), "[false,false]");
});
