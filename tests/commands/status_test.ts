import assert from "node:assert/strict";
import { eventually } from "../../scripts/lib/repository.ts";
import { axi } from "../support/axi.ts";
import { newProject } from "../support/project.ts";
import { newAccount, newOrg, reader } from "../support/server.ts";

Deno.test("status shows what waits for the caller, until it is dealt with", async () => {
  const as = await newAccount();
  assert.equal((await axi("status", { as })).stdout, "status: nothing waits for you\n");

  const [project, other] = [await newProject(), await newProject()];
  const repo = project.fullName;
  for (const one of [project, other]) await one.invite(as);
  await project.issue({ title: "Question", body: `What now, @${as.name}?` });
  await project.pull({ title: "Theirs", reviewers: [as.name] });
  await project.status((await project.pull({ title: "Mine" }, as)).head.sha, "ci", "success");
  await project.rest("POST", "pulls/3/reviews", { event: "REQUEST_CHANGES", body: "No" });
  for (let n = 0; n < 12; n++) await other.issue({ assignees: [as.name] });
  await eventually(async () =>
    (await as.rest("GET", "notifications")).some(({ subject }) => subject.title === "Question")
  );

  const { data: { assigned, ...rest }, help } = (await axi("status", { as })).ok();
  const waiting = {
    my_prs: [{ repo, number: 3, title: "Mine", review: "changes_requested", checks: "pass" }],
    review_requests: [{ repo, number: 2, title: "Theirs", author: "maintainer" }],
    mentions: [{ repo, number: 1, title: "Question" }],
  };
  assert.deepEqual([assigned.length, rest, help], [10, { assigned_total: 12, ...waiting }, [
    "Run `tea-axi status --full` for all",
  ]]);
  assert.deepEqual((await axi("status --limit 10", { as })).ok().help, []);
  assert.equal((await axi("status -q .mentions[].kind", { as })).ok().stdout, "issue\n");
  const narrowed = (await axi(["status", "-r", repo], { as })).data;
  assert.deepEqual(Object.keys(narrowed), Object.keys(waiting));
  assert.deepEqual(narrowed.mentions, [{ number: 1, title: "Question" }]);

  const blind = { as: await as.withScopes("read:issue", "read:repository") };
  const { mentions, mentions_total } = (await axi("status --json", blind)).ok().data;
  assert.deepEqual([mentions, mentions_total], [null, null]);

  await as.rest("PUT", "notifications");
  await project.rest("POST", "pulls/2/reviews", { event: "APPROVED" }, as);
  assert.deepEqual(Object.keys((await axi(["status", "-r", repo], { as })).data), ["my_prs"]);
});

Deno.test("a request to my team does not ask me to review my own PR", async () => {
  const [owner, me] = [await newAccount(), await newAccount()];
  const org = await newOrg(owner);
  const project = await newProject({ owner, org });
  const [{ id }] = await owner.rest("GET", `orgs/${org}/teams`);
  await owner.rest("PUT", `teams/${id}/members/${me.name}`);
  for (const by of [me, owner]) await project.pull({ team_reviewers: ["Owners"] }, by);
  for (const line of ["pr list", "search prs --all"]) {
    const { stdout } = await project.axi(`${line} --review-requested @me -q .[].number`, {
      as: me,
    });
    assert.equal(stdout, "2\n", line);
  }

  // Who may not see the team is told so, unless the question is about themselves.
  const colleague = await newAccount();
  const other = await owner.rest("POST", `orgs/${org}/teams`, {
    name: "others",
    permission: "read",
    units_map: { "repo.pulls": "read" },
  });
  await owner.rest("PUT", `teams/${other.id}/members/${colleague.name}`);
  const awaiting = async (who, as) =>
    (await project.axi(`pr list --review-requested ${who} --limit 0`, { as })).ok().data;
  assert.deepEqual(await awaiting(me.name, owner), { count: "1 total" });
  for (const as of [colleague, reader]) {
    assert.match((await awaiting(me.name, as)).warning, /members of the team Owners/);
    assert.deepEqual(await awaiting("@me", as), { count: 0 });
  }

  // The request outlives the PR, on every route.
  await project.rest("PATCH", "pulls/2", { state: "closed" });
  for (const line of ["pr list -s all", "pr list -s all -S change", "search prs --all"]) {
    const { data } = await project.axi(`${line} --review-requested @me --only number,review`, {
      as: me,
    });
    assert.deepEqual(data.pull_requests, [{ number: 2, review: "required" }], line);
  }
});

Deno.test("status and its watch agree on an assigned PR, and on a mention of my team", async () => {
  const [owner, me] = [await newAccount(), await newAccount()];
  const org = await newOrg(owner);
  const project = await newProject({ owner, org });
  const [{ id }] = await owner.rest("GET", `orgs/${org}/teams`);
  await owner.rest("PUT", `teams/${id}/members/${me.name}`);
  await project.pull({ assignees: [me.name] });
  await project.issue({ body: `For @${org}/Owners.` });
  await project.comment(2, `And for @${org}/others`);
  const { data } = (await axi("status", { as: me })).ok();
  assert.deepEqual(data.assigned, [{ number: 1, title: "A change", kind: "pr" }]);
  const { events } = (await axi("status --watch --since 1h --timeout 5", { as: me })).ok().data;
  assert.deepEqual(
    events.filter(({ what }) => what !== "push").map(({ number, what }) => [number, what]).sort(),
    [[1, "assigned"], [2, "opened"]],
  );
  // --full lifts only a default limit.
  assert.ok(!(await project.axi("activity --limit 1")).ok().help.join().includes("--full"));
});

Deno.test("-q says when it saw only the first rows of a section", async () => {
  const as = await newAccount();
  const project = await newProject();
  await project.invite(as);
  for (let n = 0; n < 11; n++) await project.issue({ assignees: [as.name] });
  const warned = async (line) => (await project.axi(line, { as })).ok().stderr;
  for (const program of [".assigned[].number", ".assigned", "'.assigned | length'"]) {
    assert.match(await warned(`status -q ${program}`), /saw only 10 of 11 rows.*--full/, program);
  }
  assert.match(await warned("status -q '[.[] | arrays[].number]'"), /saw only 10 of 11 rows/);
  const both = "'{prs: (.my_prs | map(.number)), issues: (.assigned | map(.number))}'";
  assert.match(await warned(`status -q ${both}`), /saw only 10 of 11 rows/);
  assert.match(await warned("-q .issues[].number"), /saw only 3 of 11 rows.*issue list/);
  const quiet = [".assigned_total", ".assigned[0].number", ".my_prs", ".assigned --full"];
  for (const rest of quiet) assert.equal(await warned(`status -q ${rest}`), "", rest);
  assert.equal(await warned("-q .open_issues"), "");
});

Deno.test("a path finds in status only what --json has", async () => {
  const project = await newProject({ owner: await newAccount() });
  await project.issue({ assignees: [project.owner.name] });
  assert.equal((await project.axi("status")).ok().data.repo, project.fullName);
  (await project.axi("status -q .repo")).fails("NOT_FOUND");
  assert.doesNotMatch((await project.axi("status -q .[]")).ok().stdout, /^null$/m);
});
