import { newProject } from "../../support/project.ts";
import assert from "node:assert/strict";
import { faked, reply } from "../../support/fake.ts";
import { bareCheckout, contributor, newAccount, reader } from "../../support/server.ts";
import {
  aPull,
  lines,
  open,
  protect,
  QUIET,
  refused,
  requiring,
  review,
  seeded,
} from "./fixture.ts";

Deno.test("every blocker is listed, for an admin and for a collaborator, and by a refused merge", async () => {
  const project = await seeded([
    ["topic", { "README.md": lines(20, { 2: "mine" }), "keys/a.pem": "a\n" }],
    ["fine", { "README.md": lines(20, { 18: "mine" }) }],
    ["main", { "README.md": lines(20, { 3: "theirs" }) }],
  ]);
  const second = await newAccount();
  await project.invite(second);
  await protect(project, {
    ...requiring("CI / test (*)", "deploy/{eu,us}", "e2e"),
    rule_name: "ma*",
    required_approvals: 2,
    block_on_rejected_reviews: true,
    block_on_outdated_branch: true,
    protected_file_patterns: "keys/*.pem",
  });
  const { head: { sha } } = await open(project, "topic", { title: "WIP: Everything is wrong" });
  const [owner, repo] = project.fullName.split("/");
  await project.rest("POST", "issues/1/dependencies", {
    owner,
    repo,
    index: (await project.issue()).number,
  });
  await project.status(sha, "CI / test (pull_request)", "failure");
  await project.status(sha, "deploy/eu", "pending");
  await project.status(sha, "lint", "error");
  await review(project, 1, "REQUEST_CHANGES", contributor);
  await review(project, 1, "APPROVED", second);
  await review(project, 1, "APPROVED", reader);

  const all = [
    "conflict",
    "draft",
    "required check CI / test (pull_request) failed",
    "required check deploy/eu pending",
    "required check e2e missing",
    "missing approvals (has 1 of 2)",
    "changes requested by contributor",
    "behind base",
    "protected file keys/a.pem changed",
    "open dependency #2",
  ];
  const admins = (await project.axi("pr view 1")).ok().data.pull_request;
  assert.deepEqual(admins.blockers, all);
  assert.deepEqual(
    [admins.mergeable, admins.conflicts, admins.not_blocking, admins.unseen, admins.review],
    ["no", ["README.md"], ["check lint failed"], undefined, "changes_requested"],
  );
  const others = (await project.axi("pr view 1 --json", { as: contributor })).ok().data;
  const possible = ["changes requested by contributor", "behind base"];
  assert.deepEqual(
    others.blockers,
    all.filter((text) => !text.startsWith("protected") && !possible.includes(text)),
  );
  assert.deepEqual([others.possible_blockers, others.unseen], [possible, [
    "only admins can read the rule of main",
  ]]);
  const listed = await project.axi("pr list --only possible_blockers", { as: contributor });
  assert.deepEqual(listed.ok().data.pull_requests, [{ possible_blockers: possible.join("; ") }]);
  const merge = refused(await project.axi("pr merge 1"), "CONFLICT");
  for (const text of all) assert.ok(merge.data.error.includes(text), text);

  await review(project, 1, "COMMENT", contributor);
  await project.rest("POST", "pulls/1/requested_reviewers", { reviewers: ["contributor"] });
  assert.equal((await project.axi("pr view 1 -q .review")).stdout, "required\n");

  await project.rest("PATCH", "branch_protections/ma*", {
    enable_status_check: false,
    required_approvals: 0,
    block_on_outdated_branch: false,
  });
  const { number } = await open(project, "fine", { title: "WIP: Only a draft" });
  const seen = async (as?) =>
    (await project.axi(`pr view ${number} --json`, { as: as ?? project.owner })).data;
  assert.deepEqual((await seen()).blockers, ["draft"]);
  (await project.axi(`pr ready ${number}`)).ok();
  await project.tested(number);
  assert.deepEqual([(await seen()).mergeable, (await seen(contributor)).mergeable], [true, null]);
  await project.rest("POST", `issues/${number}/dependencies`, { owner, repo, index: 2 });
  (await project.axi(`pr merge ${number}`)).fails("CONFLICT", /: open dependency #2$/);

  const several = await project.axi(`pr view 1 2 ${number} --only number,mergeable`);
  assert.equal(several.code, 1);
  assert.deepEqual(several.data.pull_requests.map((row) => row.mergeable || row.error), [
    "no",
    "Pull request #2 does not exist: it is an issue",
    "no",
  ]);
});

Deno.test("a branch's PR is found by its own name, never by the one that it was cut from", async () => {
  const project = await seeded([["topic"], ["stacked"]]);
  await open(project, "topic");
  const on = (branch, tracks) => ({
    cwd: bareCheckout({ origin: project.url }, {
      branch,
      config: `[branch "${branch}"]\nremote = origin\nmerge = refs/heads/${tracks}\n`,
    }),
  });
  assert.equal((await project.axi("pr view -q .number", on("topic", "main"))).stdout, "1\n");
  refused(await project.axi("pr merge", on("stacked", "topic")), "NOT_FOUND", /"stacked"$/);
  refused(
    await project.axi("pr close", on("topic", "main")),
    "VALIDATION_ERROR",
    "Missing PR number",
  );
  refused(
    await project.axi("pr merge -r o/other", on("topic", "main")),
    "VALIDATION_ERROR",
    /^Missing PR number/,
  );
  await open(project, "topic", { base: "stacked" });
  const { help } = refused(await project.axi("pr merge topic"), "VALIDATION_ERROR", /Several open/);
  assert.match(help.join(), /`tea-axi pr merge 2` .* into stacked.*`tea-axi pr merge 1` /);
  refused(await project.axi("pr close 2 -d"), "CONFLICT", /#1 uses it$/);
  (await project.axi("pr close 1 2")).ok();
  assert.equal((await project.axi("pr view topic -q .state")).stdout, "closed\n");
  assert.equal((await project.axi("pr close 1 -d")).ok().data.pull_request.branch_deleted, "yes");
  assert.deepEqual((await project.get("branches")).map(({ name }) => name).sort(), [
    "main",
    "stacked",
  ]);
  refused(await project.axi("pr reopen 1"), "CONFLICT", /was deleted/);
});

Deno.test("a branch that Gitea is testing is looked at again, and is no conflict", async () => {
  const line = "pr view 7 --only mergeable,blockers,unseen --json";
  const late = await faked(line, { ...QUIET, "GET pulls/7": (n) => aPull({ mergeable: n > 0 }) });
  assert.deepEqual(late.data, { mergeable: true, blockers: [], unseen: [] });
  const never = await faked(line, { ...QUIET, "GET pulls/7": aPull({ mergeable: false }) });
  assert.deepEqual(never.data, {
    mergeable: null,
    blockers: [],
    unseen: ["The server is still testing the branch"],
  });
});

Deno.test("a token that cannot read dependencies still gets the rest, and is told so", async () => {
  const view = (flags) =>
    faked(`pr view 7 ${flags}`, {
      ...QUIET,
      "GET pulls/7": aPull(),
      "GET issues/7/dependencies": reply(403, {
        message: "required scope(s), required=[read:issue]",
      }),
    });
  const { mergeable, unseen } = (await view("")).data.pull_request;
  assert.deepEqual([mergeable, unseen], ["unknown", "this token cannot read dependencies"]);

  const warning = `There may be blockers: ${unseen}`;
  assert.equal((await view("--only blockers")).data.warning, warning);
  for (const program of [".blockers", "'.blockers | length'"]) {
    assert.equal((await view(`-q ${program}`)).stderr, `warning: ${warning}\n`, program);
  }
  for (const flags of ["", "--json", "--only mergeable,blockers", "--only blockers,unseen"]) {
    assert.equal((await view(flags)).ok().data.warning, undefined, flags);
  }
});

Deno.test("a stranger's branch of the same name is not the current branch's PR", async () => {
  const fork = { id: 2, full_name: "x/r", owner: { login: "x" } };
  const theirs = aPull({ head: { repo_id: 2, repo: fork } });
  const replies = {
    "GET .": { id: 1, full_name: "o/r" },
    "GET pulls": (_, { args }) => args.at(-1).includes("state=open") ? [theirs] : [],
  };
  (await faked("pr view", replies)).fails("NOT_FOUND");
  const named = await faked("pr view x:topic -q .head", { ...replies, "GET pulls/7": theirs });
  assert.equal(named.stdout, "x:topic\n");
});

Deno.test("a draft's conflicts are found in binary and added files, but not in renamed ones", async () => {
  const project = await seeded([
    ["main", { "logo.bin": "\0a", "same.bin": "\0a", "old.txt": lines(9) }],
    ["one", { "logo.bin": "\0b", "same.bin": "\0b", "both.txt": "b\n" }],
    ["two", { "old.txt": lines(9, { 1: "changed" }) }],
    ["main", {
      "logo.bin": "\0c",
      "same.bin": "\0b",
      "both.txt": "c\n",
      "old.txt": null,
      "new.txt": lines(9),
    }],
  ]);
  for (const head of ["one", "two"]) await open(project, head, { title: "WIP: Later" });
  const { data } = (await project.axi("pr view 1 2 --json --only blockers,conflicts,unseen")).ok();
  assert.deepEqual(data.pull_requests, [
    { blockers: ["conflict", "draft"], conflicts: ["both.txt", "logo.bin"], unseen: [] },
    { blockers: ["draft"], conflicts: [], unseen: ["some files were not compared for conflicts"] },
  ]);
});

Deno.test("a request for changes is a blocker that says when no rule enforces it", async () => {
  const project = await newProject();
  await project.invite(contributor);
  await project.tested((await project.pull()).number);
  await review(project, 1, "REQUEST_CHANGES", contributor);
  const { mergeable, blockers } = (await project.axi("pr view 1 --json")).ok().data;
  assert.deepEqual([mergeable, blockers], [true, [
    "changes requested by contributor (not enforced)",
  ]]);
});

Deno.test("a merged PR names the first full release that has it", async () => {
  const project = await newProject();
  const release = (tag_name, more = {}) => project.rest("POST", "releases", { tag_name, ...more });
  const releasedIn = async () =>
    (await project.axi("pr view 1")).ok().data.pull_request.released_in;
  await project.pull();
  await project.rest("POST", "branches", { new_branch_name: "old" });
  await project.merge(1);
  assert.equal(await releasedIn(), undefined);
  await release("v1.0.1", { target_commitish: "old" });
  await release("v2.0.0-rc1", { target_commitish: "main", prerelease: true });
  assert.equal(await releasedIn(), "no release");
  await release("v2.0.0", { target_commitish: "main" });
  await release("v2.0.1", { target_commitish: "main" });
  assert.equal(await releasedIn(), "v2.0.0");
});

Deno.test("where only a hidden rule leaves it unknown, the view says that nothing more can be seen", async () => {
  const project = await newProject();
  await project.pull();
  await project.invite(contributor);
  await protect(project, {});
  await project.tested(1);
  const { mergeable, unseen } =
    (await project.axi("pr view 1", { as: contributor })).ok().data.pull_request;
  assert.equal(mergeable, "unknown");
  assert.match(unseen, /^only admins can read the rule of main\. Nothing in sight blocks it/);
});

Deno.test("a thread for which the server kept no hunk has no code", async () => {
  const project = await seeded([["a", { "README.md": null, "NEW.md": lines(20, { 3: "new" }) }]]);
  await open(project, "a");
  const comments = [{ path: "NEW.md", old_position: 3, body: "Why?" }];
  await review(project, 1, "COMMENT", contributor, { comments });
  const { stdout } = await project.axi(
    "pr view 1 --unresolved -q '[.. | objects | select(has(\"code\")).code]'",
  );
  assert.equal(stdout, "[null]\n");
});
