import assert from "node:assert/strict";
import { eventually } from "../../../scripts/lib/repository.ts";
import { newProject } from "../../support/project.ts";
import { contributor, reader } from "../../support/server.ts";
import { lines, open, protect, review, seeded } from "./fixture.ts";

Deno.test("a list and a view name the same reviewers, and the issues that the PR closes", async () => {
  const project = await newProject();
  await project.issue();
  await project.pull({ head: "a", body: "Resolves !1" });
  const comments = [{ path: "a.txt", new_position: 1, body: "Why?" }];
  await project.rest("POST", "pulls/2/reviews", { event: "COMMENT", comments }, contributor);
  const fields = "reviewed_by,review_count,closes";
  const holds = async (count) => {
    const [listed] = (await project.axi(`pr list --only ${fields} --format json`)).ok().data
      .pull_requests;
    const viewed = (await project.axi(`pr view 2 --json ${fields}`)).ok().data;
    for (const { reviewed_by, review_count, closes } of [listed, viewed]) {
      assert.deepEqual(reviewed_by, [{ author: "contributor", verdict: "commented" }]);
      assert.deepEqual([review_count, closes], [count, ["#1"]]);
    }
  };
  await holds(1);
  await project.rest("POST", "pulls/2/reviews", { event: "COMMENT", comments });
  await holds(2);
  await project.rest("POST", "pulls/2/reviews", { event: "PENDING", body: "A draft" });
  await holds(2);
});

Deno.test("a failed check is the reason with --admin, and stays required after the merge", async () => {
  const project = await newProject();
  const { head } = await project.pull();
  await project.rest("POST", "branch_protections", {
    rule_name: "main",
    required_approvals: 1,
    enable_status_check: true,
    status_check_contexts: ["ci", "never"],
  });
  await project.status(head.sha, "ci", "failure");
  await project.tested(1);
  const { help } = (await project.axi("pr merge 1 --admin"))
    .fails("CONFLICT", /merged: required check ci failed$/);
  assert.match(help.at(-1), /pr merge 1 --admin --ignore-checks/);
  (await project.axi("pr merge 1 --admin --ignore-checks")).ok();
  for (const flag of ["--exit-status", "--watch"]) {
    const { code, data } = await project.axi(`pr checks 1 --required ${flag}`);
    assert.deepEqual([code, data.checks.map(({ name }) => name)], [1, ["ci"]]);
  }
});

Deno.test("every form of a diff names what --exclude took out", async () => {
  const project = await newProject();
  await project.pull({ head: "a", files: { "a.txt": "a\n", "b.txt": "needle\n" } });
  const forms = ["pr diff 1 --stat", "pr diff 1 --name-only", "pr diff 1 --grep needle"];
  for (const form of [...forms, "commit view a", "commit compare main...a"]) {
    const { data } = (await project.axi(`${form} --exclude b.txt`)).ok();
    assert.deepEqual(Object.values(data)[0].excluded, ["b.txt"], form);
  }
});

Deno.test("a reviewer is awaited for as long as the server says so", async () => {
  const project = await seeded([["a"]]);
  await protect(project, { block_on_official_review_requests: true });
  await open(project, "a", { reviewers: ["contributor"] });
  const holds = async (isAwaited) => {
    const { data } = await project.axi("pr view 1 --only mergeable,review_requests --json");
    assert.deepEqual(data.review_requests, isAwaited ? ["contributor"] : []);
    assert.equal(data.mergeable, !isAwaited);
    const listed = await project.axi("pr list --review-requested contributor --json");
    assert.equal(listed.data.count, Number(isAwaited));
    assert.equal((await project.axi("pr merge 1")).code, Number(isAwaited));
  };
  const comments = [{ path: "a.txt", new_position: 1, body: "Why?" }];
  await review(project, 1, "COMMENT", contributor, { comments });
  await holds(true);
  await review(project, 1, "COMMENT", contributor);
  await holds(false);
});

Deno.test("a stale approval counts for the decision as it does for the merge", async () => {
  const project = await seeded([["a"]]);
  await protect(project, { required_approvals: 1 });
  await open(project, "a");
  await review(project, 1, "APPROVED", contributor);
  const seenByWriter = async (line) => (await project.axi(line, { as: contributor })).ok().stdout;
  assert.equal(await seenByWriter("pr list -q .[].review"), "approved\n");
  await project.commit("a", { "more.txt": "More\n" });
  await eventually(async () => (await project.get("pulls/1/reviews"))[0].stale);
  assert.equal(await seenByWriter("pr list -q .[].review"), "unknown\n");
  const asGh = await project.axi("gh pr view 1 --json reviewDecision -q .[]", { as: contributor });
  assert.equal(asGh.ok().stdout, "UNKNOWN\n");
  assert.match(asGh.stderr, /^warning: reviewDecision is UNKNOWN/);
  for (const [ignore_stale_approvals, decision] of [[false, "approved"], [true, "required"]]) {
    await project.rest("PATCH", "branch_protections/main", { ignore_stale_approvals });
    const { data } = await project.axi("pr view 1 --only review,blockers --json");
    assert.deepEqual([data.review, data.blockers.length], [
      decision,
      Number(ignore_stale_approvals),
    ]);
    assert.equal((await project.axi("pr list")).data.pull_requests[0].review, decision);
  }
});

Deno.test("a PR and a comparison agree on a wrapped subject, and on an excluded rename", async () => {
  const files = { "README.md": null, "a.snap": lines(20), "b.txt": "b\n" };
  const project = await seeded([["a", files, "A subject that\nwraps\n\nThe body"]]);
  await open(project, "a");
  const said = async (line) => (await project.axi(line)).ok().stdout;
  for (const line of ["pr view 1", "commit compare main...a"]) {
    assert.equal(await said(`${line} -q .commits[].subject`), "A subject that wraps\n");
  }
  assert.equal(await said("pr view 1 -q .commits"), await said("commit list --ref a -q .[:1]"));
  for (const line of ["pr diff 1 --stat", "commit compare main...a"]) {
    assert.equal(await said(`${line} -e *.snap -q .files[].path,.excluded[]`), "b.txt\na.snap\n");
  }
  assert.doesNotMatch(await said("commit compare main...a -e *.snap --diff"), /rename/);
});

Deno.test("a dismissed review counts in a view as it does in a list", async () => {
  const project = await newProject();
  await project.issue();
  await project.pull();
  await project.invite(contributor);
  const approval = { event: "APPROVED", body: "Fixes #1" };
  const { id } = await project.rest("POST", "pulls/2/reviews", approval, contributor);
  await project.rest("POST", `pulls/2/reviews/${id}/dismissals`, { message: "Too early" });
  const only = "--only reviewed_by,review_count,closes";
  const truth = { reviewed_by: "contributor dismissed", review_count: 1, closes: "#1" };
  assert.deepEqual((await project.axi(`pr list ${only}`)).ok().data.pull_requests, [truth]);
  assert.deepEqual((await project.axi(`pr view 2 ${only}`)).ok().data.pull_request, truth);
});

Deno.test("the head of a PR from a deleted fork is no branch of the repository, and finds the PR", async () => {
  const project = await newProject();
  await project.init();
  await project.commit("fix", { "a.txt": "a\n" }, { from: "main" });
  const { full_name } = await project.rest("POST", "forks", {}, contributor);
  const proposal = { title: "Theirs", head: "contributor:fix", base: "main" };
  await project.rest("POST", "pulls", proposal, contributor);
  await contributor.rest("DELETE", `repos/${full_name}`);
  assert.equal((await project.axi("pr view 1 -q .head")).ok().stdout, "contributor:fix\n");
  const found = await project.axi("pr list --state all --head contributor:fix -q .[].head");
  assert.equal(found.ok().stdout, "contributor:fix\n");
});

Deno.test("that CI has not reported is said by pr view as by pr checks, in every format", async () => {
  const project = await newProject();
  await project.init({ ".woodpecker.yml": "steps: []\n" });
  await project.pull();
  const { warning } = (await project.axi("pr checks 1")).ok().data;
  assert.match(warning, /^No check has reported/);
  for (const line of ["pr view 1", "pr view 1 --json"]) {
    assert.equal((await project.axi(line)).ok().data.warning, warning);
  }
  const { stdout, stderr } = (await project.axi("pr view 1 -q .checks.state")).ok();
  assert.equal(stdout, "none\n");
  assert.ok(stderr.includes(warning));
});

Deno.test("a verdict counts although its draft was begun before the review was asked for", async () => {
  const project = await newProject();
  await project.invite(contributor);
  await project.init();
  await project.rest("POST", "branch_protections", { rule_name: "main", required_approvals: 1 });
  const verdicts = [[contributor, "APPROVED"], [contributor, "REQUEST_CHANGES"], [
    reader,
    "REQUEST_CHANGES",
  ]];
  for (const [by, event] of verdicts) {
    const at = `pulls/${(await project.pull()).number}`;
    const draft = await project.rest("POST", `${at}/reviews`, { event: "PENDING", body: "Hm" }, by);
    await project.rest("POST", `${at}/requested_reviewers`, { reviewers: [by.name] });
    // Of a reviewer without a say, only the times tell the order.
    if (by === reader) await new Promise((resolve) => setTimeout(resolve, 1100));
    await project.rest("POST", `${at}/reviews/${draft.id}`, { event, body: "So" }, by);
  }
  const picked = async (line) => (await project.axi(line)).ok().stdout.trimEnd().split("\n");
  assert.deepEqual(await picked("pr list -q .[].review"), [
    "changes_requested",
    "changes_requested",
    "approved",
  ]);
  await project.tested(1);
  assert.deepEqual(await picked("pr view 1 -q .mergeable"), ["true"]);
  assert.deepEqual(await picked("pr view 2 --unresolved -q .unresolved[].body"), ["So"]);
});
