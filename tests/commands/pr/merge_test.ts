import assert from "node:assert/strict";
import { eventually, git } from "../../../scripts/lib/repository.ts";
import { hostFor } from "../../support/axi.ts";
import { faked, reply } from "../../support/fake.ts";
import { runInProcess } from "../../support/in_process.ts";
import { contributor, reader } from "../../support/server.ts";
import { aPull, lines, open, protect, QUIET, refused, requiring, seeded, SHA } from "./fixture.ts";

const hasBranch = async (project, name) =>
  await project.owner.status(`repos/${project.fullName}/branches/${name}`) === 200;

Deno.test("a merge straight after create waits for Gitea's test, and a conflict is named", async () => {
  const project = await seeded([
    ["one", { "README.md": lines(20, { 2: "one" }) }],
    ["two", { "README.md": lines(20, { 2: "two" }) }],
    ["far", { "README.md": lines(20, { 18: "far" }) }],
  ]);
  for (const head of ["two", "far"]) await open(project, head);
  (await project.axi("pr create --head one --title One")).ok();
  (await project.axi("pr merge one --squash")).ok();
  (await project.axi("pr merge 2 --method fast-forward-only")).fails("CONFLICT", /behind base$/);
  (await project.axi("pr merge 2 --rebase")).ok();
  assert.equal(await project.get("raw/README.md"), lines(20, { 2: "one", 18: "far" }));

  const message = "Pull request #1 cannot be merged: conflict in README.md";
  (await project.axi("pr merge 1")).fails("CONFLICT", message);
  (await project.axi("pr update-branch 1")).fails("CONFLICT", /conflict with main in README.md$/);
  (await project.axi("pr merge 1", { as: reader })).fails("FORBIDDEN", /^You may not merge #1/);
  assert.equal((await project.get("pulls/1")).state, "open");
});

Deno.test("the head's guard and the branch's deletion hold when tea 0.12 sends them by query", async () => {
  const project = await seeded([["topic"]]);
  const { head } = await open(project, "topic");
  const merge = `pr merge 1 --squash -t "One, two" -b "Three, four" -d --match-head-commit`;
  refused(
    await project.axi([..."pr merge 1 --match-head-commit".split(" "), ""]),
    "VALIDATION_ERROR",
  );

  // The head moves after tea-axi has looked, so only the server's own guard can stop the merge.
  await project.tested(1);
  const options = { as: project.owner, cwd: project.dir, tea: "old" };
  const host = hostFor(options);
  let moved;
  const tea = async (call) => {
    if (call.args.at(-1).includes("/merge?")) {
      moved ??= await project.commit("topic", { "late.txt": "late\n" });
      // Until Gitea has tested the new head, it would refuse for that reason.
      await eventually(async () => (await project.get("issues/1/timeline")).length > 1);
      await project.tested(1);
    }
    return await host.tea(call);
  };
  const raced = await runInProcess(`${merge} ${head.sha.slice(0, 7)}`, { ...host, tea }, {});
  raced.fails("CONFLICT", new RegExp(`has moved: it is ${moved}`));
  refused(await project.axi(`${merge} ${head.sha}`), "CONFLICT", /has moved/);

  const done = (await project.axi(`${merge} ${moved.toUpperCase()}`, { tea: "old" })).ok();
  assert.match(done.writes.at(-1), /^POST pulls\/1\/merge\?do=squash/);
  assert.equal((await project.get("branches/main")).commit.message, "One, two\n\nThree, four\n");
  assert.equal(await hasBranch(project, "topic"), false);
});

Deno.test("--auto schedules past nothing, and says that it has only scheduled", async () => {
  const project = await seeded([["topic"]]);
  await protect(project, requiring("ci/*"));
  const { head: { sha } } = await open(project, "topic");
  await project.status(sha, "ci/test", "pending");
  await project.status(sha, "lint", "pending");
  const unheeded = refused(
    await project.axi("pr merge 1 --auto --squash"),
    "CONFLICT",
    /check lint pending$/,
  );
  assert.deepEqual(unheeded.help, ["fix: tea-axi pr merge 1 --watch --method squash"]);
  await project.status(sha, "lint", "success");
  refused(await project.axi(`pr merge 1 --auto --match-head-commit ${sha}`), "NOT_SUPPORTED");
  (await project.axi("pr merge 1")).fails("CONFLICT", /: required check ci\/test pending$/);

  const waiting = {
    number: 1,
    status: "scheduled",
    method: "default",
    head: "topic",
    base: "main",
    waiting_for: ["required check ci/test pending"],
  };
  assert.deepEqual((await project.axi("pr merge 1 --auto")).ok().data, { auto_merge: waiting });
  assert.equal((await project.axi("pr view 1 --json -q .merged")).stdout, "false\n");
  assert.equal(
    (await project.axi("pr merge 1 --disable-auto")).ok().data.auto_merge.already,
    undefined,
  );
  assert.equal((await project.axi("pr view 1 -q .auto_merge")).stdout, "false\n");
  assert.equal((await project.axi("pr merge 1 --disable-auto")).ok().data.auto_merge.already, true);
  (await project.axi("pr merge 1 --auto")).ok();
  const byQuery = await project.axi("pr merge 1 --auto --squash -t a,b -b c,d", { tea: "old" });
  assert.equal(byQuery.ok().data.auto_merge.already, true);
  assert.match(byQuery.data.warning, /replace those scheduled before/);
  const kept = (await project.axi("pr merge 1 --auto --json")).ok().data;
  assert.deepEqual([kept.already, kept.method], [true, null]);
  assert.equal((await project.axi("pr view 1 -q .autoMergeRequest")).stdout, "true\n");

  await project.status(sha, "ci/test", "success");
  const commit = await eventually(async () => (await project.get("pulls/1")).merge_commit_sha);
  assert.equal((await project.get(`git/commits/${commit}`)).parents.length, 1);
});

Deno.test("--watch waits for a required check that has not reported, and stops at any failure", async () => {
  const project = await seeded([["topic"], ["forced"]]);
  await protect(project, requiring("test"));
  const { head: { sha } } = await open(project, "topic");
  await project.status(sha, "lint", "failure");
  refused(await project.axi("pr merge 1 --watch"), "CONFLICT", /test missing; check lint failed$/);
  await project.status(sha, "lint", "success");
  refused(await project.axi("pr merge 1 --watch --timeout 0.2"), "TIMEOUT");

  const steps = ["pending", "success"];
  const onPause = () => steps.length && project.status(sha, "test", steps.shift());
  const line = `pr merge 1 --watch --match-head-commit ${sha} --delete-branch`;
  const { data } = (await project.axi(line, { onPause, as: contributor })).ok();
  assert.deepEqual(steps, []);
  assert.equal(data.merged.merge_commit_sha, (await project.get("branches/main")).commit.id);
  assert.equal(await hasBranch(project, "topic"), false);

  const forced = await open(project, "forced");
  await project.tested(2);
  (await project.axi("pr merge 2 --admin", { as: contributor })).fails("CONFLICT", /test missing/);
  (await project.axi("pr merge 2 --admin -t a,b -b c,d", { tea: "old" })).ok();
  await project.commit("forced", { "new.txt": "work since the merge\n" });
  refused(await project.axi("pr merge 2 -d"), "CONFLICT", /has commits that #2 had not$/);
  assert.equal(await hasBranch(project, "forced"), true);
  for (const line of ["pr view 2 -q .head_sha", "pr list -s merged -H forced -q .[0].headRefOid"]) {
    assert.equal((await project.axi(line)).stdout, `${forced.head.sha}\n`);
  }
});

const merged = aPull({ state: "closed", merged: true, merge_commit_sha: "c" });
const testing = reply(405, { message: "Please try again later" });

Deno.test("only the 405 of a branch under test is sent again, and not for ever", async () => {
  const pulls = [false, false, false, true].map((mergeable) => aPull({ mergeable }));
  const outcome = await faked("pr merge 7", {
    ...QUIET,
    "GET pulls/7": (earlier) => pulls[earlier] ?? merged,
    "POST pulls/7/merge": (earlier) => earlier ? reply(200) : testing,
  });
  assert.equal(outcome.ok().writes.length, 2);

  const stuck = { ...QUIET, "GET pulls/7": pulls[0], "POST pulls/7/merge": testing };
  assert.equal(
    (await faked("pr merge 7", stuck)).fails("CONFLICT", /still testing/).writes.length,
    1,
  );
  const always = await faked("pr merge 7", { ...stuck, "GET pulls/7": aPull() });
  always.fails("CONFLICT", /still testing/);
  const lost = await faked("pr merge 7", { ...stuck, "POST pulls/7/merge": reply(502) });
  assert.equal(lost.fails("OUTCOME_UNKNOWN").writes.length, 1);
});

Deno.test("a merge is judged by what the server then says", async () => {
  const replies = {
    ...QUIET,
    "POST pulls/7/merge": reply(200),
    "GET pulls/7": (n) => n ? merged : aPull(),
    "GET git/refs/pull/7/head": [],
    "DELETE branches/topic": reply(403),
  };
  (await faked("pr merge 7 -d", replies)).fails(
    "FORBIDDEN",
    /^Merged #7 into main as c, but .* kept the branch topic/,
  );
  (await faked("pr merge 7", { ...replies, "GET pulls/7": aPull() })).fails(
    "UNKNOWN",
    /shows it as open/,
  );
});

Deno.test("the method is the repository's, and one that is off or takes no message is refused", async () => {
  const repo = { default_merge_style: "squash", allow_rebase: true };
  const replies = { ...QUIET, "GET pulls/7": aPull({ repo }) };
  assert.match((await faked("pr merge 7 --dry-run", replies)).ok().stdout, /squash/);
  refused(await faked("pr merge 7 --method rebase-merge", replies), "CONFLICT", /does not allow/);
  refused(await faked("pr merge 7 --rebase --subject S", replies), "VALIDATION_ERROR");
  for (
    const flags of [
      "--auto --watch",
      "--auto --admin",
      "--disable-auto --squash",
      "--match-head-commit main",
    ]
  ) {
    refused(await faked(`pr merge 7 ${flags}`), "VALIDATION_ERROR");
  }
});

Deno.test("--auto on a PR that was just pushed waits for its first check to show", async () => {
  const pending = { context: "test", status: "pending", description: "", target_url: "" };
  const outcome = await faked("pr merge 7 --auto", {
    ...QUIET,
    "GET pulls/7": aPull({ updated_at: "2027-01-10T11:59:59Z" }),
    [`GET commits/${SHA}/status`]: (n) => ({ statuses: n ? [pending] : null, total_count: n && 1 }),
  });
  refused(outcome, "CONFLICT", /past: check test pending$/);
});

Deno.test("a conflict that could not be confirmed does not end the wait for Gitea's test", async () => {
  const pulls = [false, false, true].map((mergeable) => aPull({ mergeable, merge_base: "old" }));
  const outcome = await faked("pr merge 7", {
    ...QUIET,
    "GET pulls/7": (earlier) => pulls[earlier] ?? merged,
    "GET pulls/7.diff": reply(200, "diff --git a/lib b/lib\nnew file mode 100644\n"),
    "GET issues/7/timeline": [],
    "GET branches/b": { commit: { id: "b" } },
    "GET commits": [{ sha: "b", files: [{ filename: "lib/a.ts", status: "removed" }] }],
    "POST pulls/7/merge": (earlier) => earlier ? reply(200) : testing,
  });
  assert.equal(outcome.ok().data.merged.status, "ok");
});

Deno.test("a PR that is merged already answers --match-head-commit by the head that was merged", async () => {
  const project = await seeded([["topic"]]);
  const { head: { sha } } = await open(project, "topic");
  await project.merge(1);
  const later = await project.commit("topic", { "later.txt": "later\n" });
  (await project.axi(`pr merge 1 --match-head-commit ${sha}`)).ok();
  const other = await project.axi(`pr merge 1 --match-head-commit ${later} --delete-branch`);
  refused(other, "CONFLICT", `#1 was merged with the head ${sha}, not ${later}`);
});

Deno.test("a dry run says where Gitea would refuse the merge", async () => {
  const project = await seeded([["topic"]]);
  await open(project, "topic");
  const warning = async () => (await project.axi("pr merge 1 --dry-run")).ok().data.warning;
  assert.equal(await warning(), undefined);
  await protect(project, requiring("test"));
  assert.match(await warning(), /^The server would refuse\. .*test missing$/);
});

Deno.test("renaming a file that the base has changed is a conflict to Gitea, and is named", async () => {
  const project = await seeded([
    ["main", { "a.txt": lines(9) }],
    ["topic", { "a.txt": null, "b.txt": lines(9) }],
    ["main", { "a.txt": lines(9, { 1: "changed" }) }],
  ]);
  await open(project, "topic");
  (await project.axi("pr merge 1")).fails("CONFLICT", /conflict in b.txt$/);
  assert.equal((await project.get("pulls/1")).mergeable, false);
});

Deno.test("a merge warns of the checkout's commits that were not pushed, and not of being behind", async () => {
  const project = await seeded([["behind"], ["ahead"]]);
  const cwd = await project.clone();
  const warning = async (flags = "") =>
    (await project.axi(`pr merge ${flags}`, { cwd })).ok().data.warning;
  for (const branch of ["behind", "ahead"]) await open(project, branch);
  await git(cwd, "switch", "--quiet", "behind");
  await project.commit("behind", { "more.txt": "more\n" });
  assert.equal(await warning("--dry-run"), undefined);
  (await project.axi("pr checkout 2", { cwd })).ok();
  await git(cwd, "commit", "--quiet", "--allow-empty", "-m", "Mine");
  for (const flags of ["--dry-run", ""]) {
    assert.match(await warning(flags), /^Your pulls\/2 has commits that are not in #2/);
  }
});

Deno.test("being behind stands against a merge by the method that was asked for", async () => {
  const project = await seeded([["topic"]]);
  await project.commit("main", { "later.txt": "later\n" });
  const { head } = await open(project, "topic");
  await project.rest("POST", "branch_protections", {
    rule_name: "main",
    enable_status_check: true,
    status_check_contexts: ["ci"],
  });
  await project.status(head.sha, "ci", "pending");
  await project.tested(1);
  const waitsFor = async (method) =>
    (await project.axi(`pr merge 1 --auto --method ${method}`)).ok().data.auto_merge.waiting_for;

  assert.deepEqual(await waitsFor("fast-forward-only"), [
    "required check ci pending",
    "behind base",
  ]);
  await project.rest("PATCH", "", {
    has_pull_requests: true,
    default_merge_style: "fast-forward-only",
  });
  assert.deepEqual(await waitsFor("squash"), ["required check ci pending"]);
  await project.status(head.sha, "ci", "success");
  await eventually(async () => (await project.get("pulls/1")).merged);
});

Deno.test("an update by rebase that the repository has turned off is refused for that cause", async () => {
  const project = await seeded([["topic"]]);
  await open(project, "topic");
  await project.commit("main", { "later.txt": "later\n" });
  await project.rest("PATCH", "", { has_pull_requests: true, allow_rebase_update: false });
  const outcome = await project.axi("pr update-branch 1 --rebase");
  refused(outcome, "CONFLICT", /does not allow updates by rebase$/);
  (await project.axi(/`tea-axi (.*)`/.exec(outcome.help[0])[1])).ok();
});
