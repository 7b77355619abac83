import assert from "node:assert/strict";
import { axi } from "../support/axi.ts";
import { newProject } from "../support/project.ts";
import { contributor, maintainer, newAccount, newOrg, unique } from "../support/server.ts";

/** A team of one member, who may read only these units of the organisation's repositories. */
async function teamWith(org, member, units_map) {
  const fields = { name: "t", includes_all_repositories: true, units_map, permission: "read" };
  const team = await maintainer.rest("POST", `orgs/${org}/teams`, fields);
  await maintainer.rest("PUT", `teams/${team.id}/members/${member.name}`);
  return team;
}

Deno.test("without the organisation scope its labels are named as unseen, and get no twin", async () => {
  const org = await newOrg();
  const { id } = await maintainer.rest("POST", `orgs/${org}/labels`, {
    name: "shared",
    color: "#cccccc",
  });
  const project = await newProject({ org });
  await project.issue({ labels: [id] });
  await project.issue();
  const as = await maintainer.withScopes("write:issue", "read:repository");
  assert.match(
    (await project.axi("label list --json", { as })).ok().data.warning,
    /labels of org.*read:organization/,
  );
  assert.equal(
    (await project.axi("issue list --label shared -q .[].number", { as })).stdout,
    "1\n",
  );
  for (const line of ["issue edit 2 --add-label shared --create-labels", "label create shared"]) {
    (await project.axi(line, { as })).fails("FORBIDDEN", /read:organization/);
  }
  assert.deepEqual(await project.get("labels"), []);
  const ofUser = await newProject({ owner: contributor });
  for (const scope of ["read:repository", "read:user"]) {
    const as = await maintainer.withScopes("write:issue", scope);
    assert.equal((await ofUser.axi("label list", { as })).ok().data.warning, undefined);
    assert.match((await project.axi("label list", { as })).ok().data.warning, /labels of org/);
  }
});

Deno.test("a side request that is forbidden does not sink a verb that has its own scope", async () => {
  const project = await newProject();
  await project.invite(contributor);
  await project.pull();
  await project.comment(1, "Hello");
  await project.commit("topic", { "a.txt": "a\n" }, { from: "main" });
  const run = async (line, scope) => project.axi(line, { as: await maintainer.withScopes(scope) });
  const { title, comment_count, warning } =
    (await run("pr view 1 --json", "read:repository")).ok().data;
  assert.deepEqual([title, comment_count], ["A change", null]);
  assert.match(warning, /Could not see comment_count: .*read:issue/);
  (await run("pr view 1 --only comment_count", "read:repository")).fails("FORBIDDEN", /read:issue/);
  const as = await maintainer.withScopes("read:repository");
  const feedback = (await project.axi("pr view 1 --unresolved --json", { as })).ok().data;
  assert.deepEqual([feedback.unresolved, feedback.later_comments], [[], null]);
  assert.match(feedback.warning, /Could not see later_comments: .*read:issue/);
  for (
    const [flags, answer] of [
      ["--only number", "count: 1\npull_requests[1]{number}:\n  1\n"],
      ["--limit 0", "count: 1 total\n"],
      ["--json number", '[{"number":1}]\n'],
      ["--author maintainer --no-label -q .[].number", "1\n"],
    ]
  ) assert.equal((await project.axi(`pr list ${flags}`, { as })).ok().stdout, answer);
  (await project.axi("pr list -S hello --only number", { as })).fails("FORBIDDEN", /read:issue/);
  (await run("issue create -t A --assignee Contributor", "write:issue")).ok();
  assert.equal((await project.get("issues/2")).assignee.login, "contributor");
  (await run("pr create -H topic -t B --reviewer contributor", "write:repository")).ok();
  assert.equal((await project.get("pulls/3")).requested_reviewers[0].login, "contributor");

  await project.label("bug");
  for (
    const [line, ...scopes] of [
      ["issue edit 2 -t B --add-assignee nobody", "write:issue", "read:user"],
      ["issue edit 2 --add-assignee nobody", "write:issue"],
      ["issue create -t C --label bug -a nobody", "write:issue"],
      ["pr edit 3 --add-reviewer nobody", "write:repository"],
    ]
  ) {
    const unknown = await project.axi(line, { as: await maintainer.withScopes(...scopes) });
    assert.deepEqual(unknown.fails("VALIDATION_ERROR", /^Unknown \w+ "nobody"/).writes, [], line);
  }
  await project.rest("PATCH", "", { private: true });
  const blind = await run(
    `issue edit 2 --add-assignee ${(await newAccount()).name}`,
    "write:issue",
  );
  assert.match(blind.fails("UNKNOWN").help.join(), /An assignee must have access/);
});

Deno.test("status goes on past a repository without PRs and a token without notifications", async () => {
  const owner = await newAccount();
  const [off, on] = [await newProject({ owner }), await newProject({ owner })];
  for (const project of [off, on]) await project.pull();
  await off.rest("PATCH", "", { has_pull_requests: false });
  const as = await owner.withScopes("read:issue", "read:repository");
  const { my_prs, mentions, mentions_total, warning } =
    (await axi("status --json", { as })).ok().data;
  assert.deepEqual([mentions, mentions_total], [null, null]);
  for (const query of [".mentions", "mentions_total", ".mentions|length"]) {
    (await axi(`status -q ${query}`, { as })).fails("FORBIDDEN", /read:notification/);
  }
  assert.equal((await axi("status -q .assigned|length", { as })).ok().stdout, "0\n");
  assert.equal(my_prs.find(({ repo }) => repo === on.fullName).review, "none");
  assert.match(warning, /unread mentions: .*read:notification/);
  const { help } = (await on.axi(`pr list -r ${off.fullName}`)).fails("NOT_SUPPORTED");
  assert.deepEqual(help, [`fix: tea-axi repo edit --enable-pull-requests -r ${off.fullName}`]);
});

Deno.test("the dashboard names the unit that a team lacks, and shows the other", async () => {
  const [org, member] = [await newOrg(), await newAccount()];
  const project = await newProject({ org, private: true });
  await project.pull();
  const units = { "repo.code": "read", "repo.pulls": "read" };
  const team = await teamWith(org, member, units);
  const { issues, prs } = (await project.axi("", { as: member })).ok().data;
  assert.match(issues, /may not read the issues/);
  assert.equal(prs.length, 1);
  const { number } = await project.issue();
  const filtered = ["issue status", "issue list --author maintainer"];
  for (const line of ["-q .issues", "-q .open_issues", `issue view ${number}`, ...filtered]) {
    (await project.axi(line, { as: member })).fails("FORBIDDEN", /may not read the issues/);
  }
  (await project.axi("pr view 9", { as: member })).fails("NOT_FOUND");
  (await axi(`org view ${org} -q .teams`, { as: contributor })).fails("FORBIDDEN");

  await maintainer.rest("PATCH", `teams/${team.id}`, {
    name: "t",
    units_map: { "repo.issues": "read" },
  });
  const { warning } = (await axi(`status -r ${project.fullName}`, { as: member })).ok().data;
  assert.match(warning, /your PRs: You may not read the pull requests/);
  for (const line of ["pr list --author maintainer", "pr list --author maintainer --limit 0"]) {
    (await project.axi(line, { as: member })).fails("FORBIDDEN", /may not read the pull requests/);
  }
});

Deno.test("a team that may read PRs and not the code gets their list, without the reviews", async () => {
  const [org, as] = [await newOrg(), await newAccount()];
  const project = await newProject({ org, private: true });
  await project.pull({ title: "A crash" });
  await teamWith(org, as, { "repo.pulls": "read" });
  for (const flags of ["", "--search crash", `--owner ${org}`]) {
    const { data } = (await project.axi(`pr list --json ${flags}`, { as })).ok();
    assert.deepEqual(data.pull_requests.map(({ title, review }) => [title, review]), [[
      "A crash",
      null,
    ]]);
    assert.match(data.warning, /Could not see review/);
  }
  for (const flags of ["--only review", "--base main"]) {
    (await project.axi(`pr list ${flags}`, { as })).fails("FORBIDDEN");
  }
  (await project.axi("pr list --author nobody", { as })).fails("VALIDATION_ERROR", /^Unknown user/);
  const { created_by, needs_review } = (await project.axi("pr status --json", { as })).ok().data;
  assert.deepEqual([created_by, needs_review], [[], null]);
});

Deno.test("pr status names the parts that it cannot see, and shows my PRs as status does", async () => {
  const project = await newProject();
  await project.pull();
  const as = await maintainer.withScopes("read:issue", "read:user");
  const { data } = (await project.axi("pr status --json", { as })).ok();
  assert.deepEqual(
    [data.current_branch, data.created_by.map(({ number }) => number), data.needs_review],
    [null, [1], null],
  );
  assert.match(data.warning, /Could not see needs_review: .*read:repository/);
  assert.deepEqual((await project.axi("pr status --json number", { as })).ok().data, {
    currentBranch: null,
    createdBy: [{ number: 1 }],
    needsReview: null,
  });
  (await project.axi("pr status -q .needs_review", { as })).fails("FORBIDDEN", /read:repository/);
  await project.rest("PATCH", "", { has_pull_requests: false });
  (await project.axi("pr status")).fails("NOT_SUPPORTED", /^Pull requests are turned off in \S+$/);
});

Deno.test("a wiki that a team lacks is not called empty", async () => {
  const [org, as] = await Promise.all([newOrg(), newAccount()]);
  const project = await newProject({ org, private: true });
  const { id } = await maintainer.rest("POST", `orgs/${org}/teams`, {
    name: "coders",
    permission: "read",
    includes_all_repositories: true,
    units_map: { "repo.code": "read" },
  });
  await maintainer.rest("PUT", `teams/${id}/members/${as.name}`);
  assert.equal((await project.axi("wiki list")).ok().data.count, 0);
  (await project.axi("wiki set Home --body Hello")).ok();
  for (const line of ["wiki list", "wiki view", "wiki set Home --body Bye"]) {
    (await project.axi(line, { as })).fails("FORBIDDEN", /may not read the wiki/);
  }
});

Deno.test("a token for issues alone is told what was not found", async () => {
  const [project, as] = await Promise.all([newProject(), maintainer.withScopes("write:issue")]);
  const run = (line) => project.axi(line, { as });
  (await run("issue view 9")).fails("NOT_FOUND", /#9/);
  for (const noun of ["issue", "pr"]) {
    (await run(`${noun} list --author nobody`)).fails("VALIDATION_ERROR", /^Unknown user/);
  }
  for (const line of ["issue list", "label list", "milestone list", "issue close 1"]) {
    const { help } = (await run(`${line} -r maintainer/none`)).fails("NOT_FOUND");
    assert.match(help[0], /repository is missing/, line);
  }
});

Deno.test("a search of many repositories goes on past one whose items cannot be read", async () => {
  const [org, as] = [await newOrg(), await newAccount()];
  const [open, closed] = [await newProject({ org }), await newProject({ org, private: true })];
  const team = await teamWith(org, as, { "repo.code": "read" });
  for (const project of [open, closed]) {
    await project.issue();
    await project.pull();
    for (const number of [1, 2]) await project.comment(number, "zebra");
  }
  const check = async (line, as, expected = [open]) => {
    const { issues, pull_requests, warning } =
      (await axi(`${line} --owner ${org} --json`, { as })).ok().data;
    assert.deepEqual(
      (issues ?? pull_requests).map(({ repo }) => repo),
      expected.map(({ fullName }) => fullName),
      line,
    );
    assert.match(warning, new RegExp(`Could not see .*${closed.fullName}`), line);
  };
  for (const line of ["search issues zebra", "search prs zebra", "search prs --base main"]) {
    await check(line, as);
  }
  await check("pr list --sort comments", as, [open, closed]);
  for (const line of ["pr view 2", "pr diff 2", "pr merge 2"]) {
    (await closed.axi(line, { as })).fails("FORBIDDEN", /may not read the pull requests/);
  }
  await maintainer.rest("PATCH", `teams/${team.id}`, {
    name: "t",
    units_map: { "repo.pulls": "read" },
  });
  for (const line of ["search prs --base main", "pr list --search head:change"]) {
    await check(line, as);
  }
  await closed.rest("PATCH", "", { has_issues: false });
  await check("search issues zebra", maintainer);
  const narrow = await maintainer.withScopes("read:issue");
  (await axi(`search prs --base main --owner ${org}`, { as: narrow })).fails(
    "FORBIDDEN",
    /read:repository/,
  );
});

Deno.test("no issue is made where issues are off or kept elsewhere", async () => {
  const project = await newProject();
  const external_tracker = { external_tracker_url: "https://tracker.example.com" };
  for (
    const [settings, why] of [[{ has_issues: true, external_tracker }, /tracker\.example\.com/], [{
      has_issues: false,
    }, /turned off/]]
  ) {
    await project.rest("PATCH", "", settings);
    assert.deepEqual(
      (await project.axi("issue create -t A")).fails("NOT_SUPPORTED", why).writes,
      [],
    );
    for (const line of ["issue list", "issue view 1"]) {
      (await project.axi(line)).fails("NOT_SUPPORTED", why);
    }
    assert.equal((await project.axi("")).ok().data.issues, "turned off");
  }
});

Deno.test("a team that may not read issues is not told that a PR closes none", async () => {
  const [org, as] = await Promise.all([newOrg(), newAccount()]);
  const { id } = await maintainer.rest("POST", `orgs/${org}/teams`, {
    name: "coders",
    includes_all_repositories: true,
    units_map: { "repo.code": "read", "repo.pulls": "read" },
  });
  await maintainer.rest("PUT", `teams/${id}/members/${as.name}`);
  const project = await newProject({ org, private: true });
  await project.issue();
  await project.pull({ body: "Fixes #1" });
  (await project.axi("pr view 2 -q .closes", { as })).fails("FORBIDDEN", /may not read the issues/);
  await project.rest("PATCH", "", { has_issues: false });
  assert.equal((await project.axi("pr view 2 -q .closes")).ok().stdout, "[]\n");
});

Deno.test("blockers on their own say that there may be more, also where there are some", async () => {
  const project = await newProject();
  await project.pull({ title: "WIP: Not yet" });
  const as = await maintainer.withScopes("read:repository");
  const { stdout, stderr } = (await project.axi("pr view 1 -q .blockers", { as })).ok();
  assert.match(stdout, /draft/);
  assert.match(stderr, /There may be .*blockers: this token cannot read dependencies/);
});

Deno.test("a private organisation's public repository does not fail an outsider's search", async () => {
  const [owner, as] = await Promise.all([newAccount(), newAccount()]);
  const [org, word] = [unique("org"), unique("word")];
  await owner.rest("POST", "orgs", { username: org, visibility: "private" });
  const [hidden, own] = await Promise.all([newProject({ owner, org }), newProject({ owner: as })]);
  for (const project of [hidden, own]) {
    await project.issue({ title: word });
    await project.comment(1, "Seen on Safari");
  }
  const { data } = (await own.axi(`search issues safari --all --title ${word}`)).ok();
  assert.deepEqual(data.issues.map(({ repo }) => repo), [own.fullName]);
  // A server that does not list the hidden item leaves nothing to warn of.
  const listed = await own.axi(`search issues --all --title ${word} -q .count`);
  if (listed.stdout === "2\n") assert.match(data.warning, new RegExp(`comments.*${org}`));
});

Deno.test("-q fails for an unseen part that it reads, and not for a word that is only its text", async () => {
  const project = await newProject();
  await project.pull({ title: "Fix comments" });
  await project.pull();
  const as = await maintainer.withScopes("read:repository");
  const list = (program) => project.axi(["pr", "list", "-q", `.[1] | ${program}`], { as });
  for (
    const [program, value] of [
      ['select(.title | test("comments")) | .number', "1"],
      ['"\\(.number) has no comments"', "1 has no comments"],
      ["{comments: .number}", '{"comments":1}'],
    ]
  ) assert.equal((await list(program)).ok().stdout, `${value}\n`);
  for (
    const program of [
      '."comments" | length',
      '{"comments"}',
      'has("comments")',
      "contains({comments: []})",
      '"comments" as $key | .[$key]',
      ". as {comments: $all} | $all",
      '"\\(.comments)"',
    ]
  ) (await list(program)).fails("FORBIDDEN", /read:issue/);
  for (const query of [".[].later_comments", "map(.later_comments | length)"]) {
    (await project.axi(`pr view 1 2 --unresolved -q '${query}'`, { as })).fails("FORBIDDEN");
  }
  assert.equal((await project.axi("pr view 1 --unresolved -q .later_comments")).stdout, "[]\n");
});

Deno.test("a list refuses a misspelt user for a token that may not look users up, too", async () => {
  const project = await newProject();
  const as = await maintainer.withScopes("read:issue", "read:repository");
  for (
    const line of [
      "pr list --assignee",
      "pr list --review-requested",
      "issue list --assignee maintainer --assignee",
      "search issues --all --author",
    ]
  ) {
    (await project.axi(`${line} misspelt`, { as })).fails(
      "VALIDATION_ERROR",
      /Unknown user "misspelt"/,
    );
    (await project.axi(`${line} reader`, { as })).ok();
  }
});
