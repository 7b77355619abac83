// Red never passes for green, and a merge lands where it was meant to.
import assert from "node:assert/strict";
import { eventually, git } from "../../../scripts/lib/repository.ts";
import { compileGlob } from "../../../src/core/text/glob.ts";
import { faked, reply } from "../../support/fake.ts";
import { newProject } from "../../support/project.ts";
import { contributor, maintainer, newOrg, reader } from "../../support/server.ts";
import { aPull, lines, open, protect, QUIET, refused, requiring, seeded, SHA } from "./fixture.ts";

const viewed = async (project, number, as = project.owner) =>
  (await project.axi(`pr view ${number} --json`, { as })).ok().data;

Deno.test("a failed check stops a merge unless it is ignored, and the answer names what was passed", async () => {
  const project = await seeded([["topic"]]);
  const { head: { sha } } = await open(project, "topic");
  await project.status(sha, "test", "failure");
  await project.status(sha, "slow", "pending");
  for (const flags of ["--squash", "--admin", "--auto", "--watch"]) {
    const { help } = refused(
      await project.axi(`pr merge 1 ${flags}`),
      "CONFLICT",
      /: check test failed$/,
    );
    assert.match(help[1], /--ignore-checks/);
  }
  const { head, base, merged_past } =
    (await project.axi("pr merge 1 --ignore-checks --json")).ok().data;
  assert.deepEqual([head, base, merged_past.sort()], ["topic", "main", [
    "check slow pending",
    "check test failed",
  ]]);
  assert.equal((await project.get("pulls/1")).merged, true);
});

Deno.test("a watch goes by the server's clock, and exits 1 for a failure", async () => {
  const project = await seeded([["one"], ["two"]]);
  for (
    const [line, clock, branch] of [["merge 1", 120_000, "one"], ["checks 2", -120_000, "two"]]
  ) {
    const { head: { sha } } = await open(project, branch);
    const onPause = () => project.status(sha, "test", "failure");
    const { code, writes } = await project.axi(`pr ${line} --watch`, { clock, onPause });
    assert.deepEqual([code, writes], [1, []]);
  }
  assert.equal((await project.axi("pr checks 2")).ok().data.summary, "0 passed, 1 failed, 1 total");
});

Deno.test("where no check comes, a watch passes only if nothing shows that there is CI", async () => {
  const project = await seeded([
    ["plain"],
    ["configured", { ".woodpecker.yml": "steps: []\n" }],
    ["nested", { ".gitea/workflows/ci/test.yml": "on: { push: { branches: [x] } }\n" }],
  ]);
  for (const branch of ["plain", "configured", "nested"]) await open(project, branch);
  assert.match((await project.axi("pr checks 1 --watch")).ok().data.checks, /no CI checks/);
  const { code, data } = await project.axi("pr checks 2 --watch");
  assert.equal(code, 1);
  assert.match(data.warning, /^No check has reported on \w+, although it has .woodpecker.yml$/);
  assert.match((await project.axi("pr checks 3")).ok().data.warning, /it has \S+ci\/test.yml$/);

  await project.status((await project.get("branches/main")).commit.id, "test", "success");
  refused(
    await project.axi("pr merge 1 --watch"),
    "CONFLICT",
    /No check has reported.*has checks$/,
  );
  assert.match((await project.axi("pr merge 1")).ok().data.warning, /^No check has reported/);
});

Deno.test("workflows that only a hand, the clock or a tag starts are no sign of a PR's CI", async () => {
  const manual = {
    ".gitea/workflows/a.yml": "on: [workflow_dispatch, schedule]\n",
    ".gitea/workflows/a2.yml": "on: { release: {}, push: { tags: ['v*'] } }\n",
  };
  const project = await seeded([
    ["manual", manual],
    ["mixed", {
      ...manual,
      ".gitea/workflows/b.yml": "on: { push: { tags: [v1], branches: [x] } }\n",
    }],
  ]);
  for (const branch of ["manual", "mixed"]) await open(project, branch);
  assert.match((await project.axi("pr checks 2")).ok().data.warning, /it has \S+b.yml$/);
  assert.match((await project.axi("commit checks manual")).ok().data.warning, /it has \S+a2.yml$/);
  await project.tested(1);
  assert.equal((await project.axi("pr merge 1")).ok().data.warning, undefined);
});

Deno.test("a watch does not pass for a commit that was pushed while it waited", async () => {
  const project = await seeded([["topic"]]);
  await open(project, "topic");
  for (const verb of ["checks", "merge"]) {
    await project.status((await project.get("pulls/1")).head.sha, "test", "pending");
    const onPause = async () =>
      await project.status(await project.commit("topic", { [verb]: "new\n" }), "test", "success");
    refused(await project.axi(`pr ${verb} 1 --watch`, { onPause }), "CONFLICT", /has moved/);
  }
});

const status = (state) => ({
  statuses: [{ context: "test", status: state, description: "", target_url: "" }],
  total_count: 1,
});

Deno.test("a warning passes only where the server lets it", async () => {
  for (
    const [version, code] of [["1.25.5", 0], ["1.26.0", 1], ["15.0.0+gitea-1.22.0", 1], ["odd", 1]]
  ) {
    const outcome = await faked("pr checks 7 --watch", {
      ...QUIET,
      "GET pulls/7": aPull(),
      "GET /version": { version },
      [`GET commits/${SHA}/status`]: status("warning"),
    });
    assert.equal(outcome.code, code, version);
  }
});

Deno.test("a conflict that arose while the PR was closed is a blocker", async () => {
  const project = await seeded([["topic", { "README.md": lines(20, { 2: "mine" }) }]]);
  await project.tested((await open(project, "topic")).number);
  await project.rest("PATCH", "pulls/1", { state: "closed" });
  await project.commit("main", { "README.md": lines(20, { 2: "theirs" }) });
  (await project.axi("pr reopen 1")).ok();
  const { mergeable, conflicts } = await viewed(project, 1);
  assert.deepEqual([mergeable, conflicts], [false, ["README.md"]]);
  (await project.axi("pr merge 1")).fails("CONFLICT", /conflict in README.md$/);
});

Deno.test("a required name that Gitea reads as a pattern blocks, and so does a lack of rights", async () => {
  const project = await seeded([["topic"]]);
  const { head: { sha } } = await open(project, "topic");
  await project.status(sha, "lint [web]", "success");
  assert.deepEqual((await viewed(project, 1, reader)).blockers, ["you may not merge into main"]);
  await protect(project, requiring("lint [web]"));
  assert.match((await viewed(project, 1)).blockers.join(), /lint \[web\] missing .*pattern/);
  assert.deepEqual(["a{b", "ab"].map(compileGlob("a{b")), [false, true]);
  assert.equal(
    (await project.axi("pr checks 1 --watch")).data.summary,
    "1 passed, 0 failed, 1 pending, 2 total",
  );
  (await project.axi("pr merge 1 --watch")).fails("CONFLICT", /pattern/);
});

Deno.test("a dependency that is hidden from the caller, or turned off, is a possible blocker", async () => {
  const org = await newOrg();
  const project = await newProject({ org, private: true });
  const { id } = await maintainer.rest("POST", `orgs/${org}/teams`, {
    ...{ name: "code", permission: "write", includes_all_repositories: true },
    units: ["repo.code", "repo.pulls"],
  });
  await maintainer.rest("PUT", `teams/${id}/members/contributor`);
  await project.tested((await project.pull()).number);
  const [owner, repo] = project.fullName.split("/");
  await project.rest("POST", "issues/1/dependencies", {
    owner,
    repo,
    index: (await project.issue()).number,
  });
  const holds = async (as) => {
    const { mergeable, possible_blockers } = await viewed(project, 1, as);
    assert.deepEqual([mergeable, possible_blockers], [null, ["hidden dependency"]]);
    (await project.axi("pr merge 1", { as })).fails("CONFLICT", /possibly hidden dependency$/);
  };
  await holds(contributor);
  (await project.axi("pr merge 1", { as: await maintainer.withScopes("write:repository") }))
    .fails("CONFLICT", /possibly an open dependency.*read:issue/);
  await project.rest("PATCH", "", {
    has_issues: true,
    internal_tracker: { enable_issue_dependencies: false },
  });
  await holds(maintainer);
});

Deno.test("straight after a force push that ends a conflict, the merge goes through", async () => {
  const project = await seeded([
    ["topic", { "README.md": lines(20, { 2: "mine" }) }],
    ["main", { "README.md": lines(20, { 2: "theirs" }) }],
    ["mended", { "README.md": lines(20, { 2: "both" }) }],
  ]);
  await open(project, "topic");
  await git(await project.clone(), "push", "--force", "origin", "origin/mended:topic");
  (await project.axi("pr merge 1 --watch")).ok();
  assert.equal(await project.get("raw/README.md"), lines(20, { 2: "both" }));
});

const merged = aPull({ state: "closed", merged: true, merge_commit_sha: "c" });
const GREEN = { ...QUIET, [`GET commits/${SHA}/status`]: status("success") };

Deno.test("the merge base of an earlier head is not used to find a conflict", async () => {
  const stale = aPull({ mergeable: false, merge_base: "old" });
  let isMerged = false;
  const outcome = await faked("pr merge 7 --watch", {
    ...GREEN,
    "GET pulls/7": (earlier) => isMerged ? merged : earlier < 4 ? stale : aPull(),
    "GET pulls/7.diff": reply(200, "diff --git a/a b/a\n"),
    "GET branches/b": { commit: { id: "b" } },
    "GET commits": (_, { args }) =>
      args.at(-1).includes("not=old")
        ? [{ sha: "b", parents: [{ sha: "old" }], files: [{ filename: "a" }] }]
        : [],
    "POST pulls/7/merge": (earlier) => {
      isMerged = earlier > 0;
      return isMerged ? reply(200) : reply(405, { message: "Please try again later" });
    },
  });
  assert.equal(outcome.ok().writes.length, 2);
});

Deno.test("a merge that lost the race for its base is sent again, and no other 409 or 500", async () => {
  const attempt = (code, message) => {
    let isMerged = false;
    return faked("pr merge 7", {
      ...GREEN,
      "GET .": aPull().base.repo,
      "GET pulls/7": () => isMerged ? merged : aPull(),
      "POST pulls/7/merge": (earlier) => {
        isMerged = earlier > 0;
        return isMerged ? reply(200) : reply(code, { message });
      },
    });
  };
  for (
    const said of ["PushRejected with remote message: cannot lock ref", "merge push out of date"]
  ) {
    assert.equal((await attempt(409, said)).ok().writes.length, 2);
  }
  assert.equal((await attempt(409, "a hook declined")).fails("CONFLICT").writes.length, 1);
  assert.equal((await attempt(500, "")).fails("UNKNOWN").writes.length, 1);
});

Deno.test("unrelated PRs that are merged at once all land", async () => {
  const branches = ["a", "b", "c"];
  const project = await seeded(branches.map((branch) => [branch]));
  for (const branch of branches) await project.tested((await open(project, branch)).number);
  for (const outcome of await Promise.all(branches.map((one) => project.axi(`pr merge ${one}`)))) {
    outcome.ok();
  }
  assert.equal((await project.get("contents")).length, 4);
});

/** Three PRs, each based on the branch of the one before. */
async function stack(root = "main") {
  const project = await newProject();
  if (root !== "main") await project.commit(root, { "root.txt": "root\n" }, { from: "main" });
  for (const [head, base] of [["a", root], ["b", "a"], ["c", "b"]]) {
    await project.pull({ head, base });
  }
  return project;
}

const bases = async (project) =>
  (await project.get("pulls?state=all&sort=oldest")).sort((a, b) => a.number - b.number)
    .map(({ base, merged }) => merged && base.label);

Deno.test("a stack lands by one call after another, while Gitea retargets", async () => {
  const project = await stack();
  assert.equal((await project.axi("pr view 3 -q .stacked_on")).stdout, "2\n");
  for (const number of [1, 2, 3]) {
    assert.equal((await project.axi(`pr merge ${number} -d`)).ok().data.merged.base, "main");
  }
  assert.deepEqual(await bases(project), ["main", "main", "main"]);
});

Deno.test("a stack lands in one call, which stops at the first PR that cannot merge", async () => {
  const project = await stack();
  const { help } = refused(
    await project.axi("pr merge 1 2 3"),
    "VALIDATION_ERROR",
    /#2 is stacked on #1/,
  );
  assert.match(help[0], /^fix: tea-axi pr merge 1 2 3 --delete-branch$/);
  refused(await project.axi("pr merge 1 2 -d --subject S"), "VALIDATION_ERROR", /one PR at a time/);

  const { head: { sha } } = await project.get("pulls/2");
  await project.status(sha, "test", "failure");
  const stopped = await project.axi("pr merge 1 2 3 -d --json");
  assert.deepEqual([stopped.code, stopped.data.pull_requests.map((row) => row.error ?? row.base)], [
    1,
    [
      "main",
      "Pull request #2 cannot be merged: check test failed",
      "Not tried, since 2 failed",
    ],
  ]);
  assert.deepEqual(await bases(project), ["main", false, false]);

  await project.status(sha, "test", "success");
  await project.rest("PATCH", "", {
    has_pull_requests: true,
    default_delete_branch_after_merge: true,
  });
  (await project.axi("pr merge 1 2 3")).ok();
  assert.deepEqual(await bases(project), ["main", "main", "main"]);
});

Deno.test("a stack stops where the server keeps a branch that it deletes by default", async () => {
  const project = await stack();
  await project.rest("PATCH", "", {
    has_pull_requests: true,
    default_delete_branch_after_merge: true,
  });
  await protect(project, { rule_name: "a", enable_push: true });
  const { code, data } = await project.axi("pr merge 1 2 3");
  assert.equal(code, 1);
  assert.match(data.pull_requests[0].error, /^Merged #1 into main .* kept the branch a$/);
  assert.deepEqual(await bases(project), ["main", false, false]);
});

Deno.test("a branch that one call merges into two bases is deleted with its last PR", async () => {
  const project = await seeded([["release"], ["fix"]]);
  for (const base of ["main", "release"]) await open(project, "fix", { base });
  const { data } = (await project.axi("pr merge 1 2 -d --json")).ok();
  assert.deepEqual(data.pull_requests.map((row) => Boolean(row.branch_deleted)), [false, true]);
  assert.deepEqual(await bases(project), ["main", "release"]);
  assert.deepEqual((await project.get("branches")).map(({ name }) => name).sort(), [
    "main",
    "release",
  ]);
});

Deno.test("a stack on another branch than the default lands there, in one call or in several", async () => {
  const project = await stack("release");
  const { stdout } = (await project.axi("pr merge 1 -d --dry-run")).ok();
  assert.match(stdout, /POST[^]*pulls\/1\/merge[^]*PATCH[^]*pulls\/2[^]*release/);
  assert.equal((await project.axi("pr merge 1 -d")).ok().data.merged.restacked, "2");
  assert.equal((await project.get("pulls/2")).base.label, "release");
  (await project.axi("pr merge 2 3 -d")).ok();
  assert.deepEqual(await bases(project), ["release", "release", "release"]);
});

Deno.test("a scheduled merge warns that the server will move a stacked PR to the default branch", async () => {
  const project = await stack("release");
  await protect(project, { rule_name: "release", required_approvals: 1 });
  const { data } = (await project.axi("pr merge 1 -d --auto")).ok();
  assert.match(String(data.warning), /will move #2 onto the default branch, not onto release/);
});

Deno.test("a PR that another's merge moves to the default branch during the call is not landed there", async () => {
  const project = await stack("release");
  const { head } = await project.get("pulls/2");
  await project.status(head.sha, "test", "pending");
  let merging;
  const host = ({ sleep }) => ({
    async sleep(ms, ...rest) {
      await (merging ??= project.merge(1, { delete_branch_after_merge: true })
        .then(() => project.status(head.sha, "test", "success")));
      await eventually(async () => (await project.get("pulls/2")).base.label === "main");
      await sleep(ms, ...rest);
    },
  });
  const { code, help } = await project.axi("pr merge 2 --watch", { host });
  assert.deepEqual([code, help], [1, ["fix: tea-axi pr edit 2 --base release"]]);
  assert.deepEqual(await bases(project), ["release", false, false]);
});

Deno.test("a stack follows a parent through a base that the same call merged and deleted", async () => {
  const project = await stack();
  (await project.axi("pr merge 2 1 3 -d")).ok();
  assert.equal((await project.get("pulls/3")).base.label, "main");
  assert.ok((await bases(project)).every(Boolean));
});

Deno.test("a rebase of changes that the base has already is refused for that cause", async () => {
  const project = await seeded([["a", { "x.txt": "x\n" }], ["b", { "x.txt": "x\n" }, "Again"]]);
  for (const head of ["a", "b"]) await project.tested((await open(project, head)).number);
  await project.merge(1);
  for (const method of ["rebase", "rebase-merge"]) {
    const outcome = await project.axi(`pr merge 2 --method ${method}`);
    outcome.fails("CONFLICT", /main has its changes already/);
    assert.match(outcome.help[1], /pr merge 2 --merge/);
  }
  (await project.axi("pr merge 2 --merge")).ok();
  assert.equal((await project.get("pulls/2")).merged, true);
});
