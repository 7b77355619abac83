import assert from "node:assert/strict";
import { pass, startProxy } from "../../scripts/lib/proxy.ts";
import { axi } from "../support/axi.ts";
import { through } from "../support/faults.ts";
import { newProject } from "../support/project.ts";
import { contributor, newAccount, server } from "../support/server.ts";
import { review } from "./pr/fixture.ts";

const told = ({ data }) =>
  (data.events ?? data.timeline).map(({ who, what, text }) =>
    [who, what, text].filter(Boolean).join(" ")
  );

/** Does each step at the next pause of a wait. */
function atPauses(...steps) {
  return { onPause: () => steps.shift()?.() };
}

async function withPull() {
  const project = await newProject();
  await project.invite(contributor);
  const pull = await project.pull({ head: "topic", files: { "a.txt": "a\n" } });
  return { project, sha: pull.head.sha };
}

Deno.test("a loop of waits misses and repeats no comment, however they fall in a second", async () => {
  const project = await newProject();
  await project.issue();
  const count = 24;
  const writing = (async () => {
    for (let n = 0; n < count; n++) {
      await project.comment(1, `${n}`, contributor);
      if (n % 3 === 0) await project.comment(1, "mine");
      await new Promise((resolve) => setTimeout(resolve, n % 4 * 90));
    }
  })();
  const got = [];
  for (let since = "2020-01-01"; got.length < count;) {
    const { events, cursor } =
      (await project.axi(`issue wait 1 --since ${since} --json --timeout 60`)).ok().data;
    got.push(...events.map(({ text }) => Number(text)));
    since = cursor;
  }
  await writing;
  assert.deepEqual(got, [...Array(count).keys()]);
});

Deno.test("a reply that is there returns at once, and the caller's own word never wakes it", async () => {
  const project = await newProject();
  await project.issue();
  await project.comment(1, "Before", contributor);
  await project.comment(1, "A question");
  await project.comment(1, "An answer", contributor);
  assert.deepEqual(told((await project.axi("issue wait 1")).ok()), [
    "contributor comment An answer",
  ]);
  await project.comment(1, "Thanks");
  const { help } =
    (await project.axi("issue wait 1 --timeout 1", atPauses(() => project.comment(1, "Anyone?"))))
      .fails("TIMEOUT");
  // Going on from the timeout's cursor finds what came before the caller's next word.
  await project.comment(1, "Here", contributor);
  await project.comment(1, "Crossed");
  const since = /--since (\S+)`/.exec(help[0])[1];
  assert.deepEqual(told((await project.axi(`issue wait 1 --since ${since}`)).ok()), [
    "contributor comment Here",
  ]);
});

Deno.test("a wait for a review passes over other news, and then tells that too", async () => {
  const { project } = await withPull();
  const comments = [{ path: "a.txt", new_position: 1, body: "Why a?" }];
  const outcome = await project.axi("pr wait 1 --for review", {
    clock: 3600_000,
    ...atPauses(
      () => project.comment(1, "Looking", contributor),
      () => {},
      () => review(project, 1, "REQUEST_CHANGES", contributor, { body: "Not yet", comments }),
    ),
  });
  assert.deepEqual(told(outcome.ok()).map((line) => line.replace(/\[\d+ /, "[")), [
    "contributor comment Looking",
    "contributor inline [a.txt:1] Why a?",
    "contributor changes_requested Not yet",
  ]);
  assert.equal(outcome.data.pull_request.review, "changes_requested");
});

Deno.test("the end of the checks, a push and a merge are events", async () => {
  const { project, sha } = await withPull();
  const report = (state) => () =>
    project.rest("POST", `statuses/${sha}`, { context: "test", state }, contributor);
  const failed =
    (await project.axi("pr wait 1 --for checks", atPauses(report("pending"), report("failure"))))
      .ok();
  assert.deepEqual([told(failed), failed.help.length], [["contributor checks_failed test"], 1]);
  const push = () => project.commit("topic", { "b.txt": "b\n" }, { by: contributor });
  const pushed = (await project.axi(`pr wait 1 --since ${failed.data.cursor}`, atPauses(push)))
    .ok();
  assert.match(told(pushed).join(), /^contributor push 1 commit, to \w{10}$/);
  await project.merge(1);
  assert.equal(
    (await project.axi("pr wait 1 --for merged")).ok().data.pull_request.state,
    "merged",
  );
  (await project.axi("pr wait 1 --for review")).fails("CONFLICT", /is merged/);
  (await project.axi("issue wait 1 --for review")).fails("VALIDATION_ERROR", /comment, closed/);
});

Deno.test("a wait outlives a server that is away for a while", async () => {
  const project = await newProject();
  await project.issue();
  await using proxy = await startProxy(server.url);
  const outcome = await through(proxy, `issue wait 1 -r ${project.fullName}`, {
    onPause() {
      const away = proxy.seen.filter(({ status }) => !status).length;
      proxy.handler = away < 9
        ? ({ response }) => away % 2 ? response.destroy() : response.writeHead(502).end()
        : pass;
      if (away >= 9 && !proxy.wrote) return proxy.wrote = project.comment(1, "Back", contributor);
    },
  });
  assert.deepEqual(told(outcome.ok()), ["contributor comment Back"]);
});

Deno.test("after its first minute a wait makes at most 20 requests a minute", async () => {
  const { project } = await withPull();
  for (const line of ["pr wait 1", "status --watch"]) {
    // The clock runs only in pauses, which take no real time.
    let now = Date.now();
    const times = [];
    const start = now;
    const outcome = await project.axi(`${line} --timeout 200`, {
      as: line === "pr wait 1" ? project.owner : await newAccount(),
      host: (real) => ({
        now: () => now,
        sleep: (ms) => Promise.resolve(void (now += ms)),
        tea: (call) => (times.push(now - start), real.tea(call)),
      }),
    });
    outcome.fails("TIMEOUT");
    const early = [...new Set(times.filter((time) => time <= 60_000))];
    assert.ok(early.every((time, at) => !at || time - early[at - 1] <= 4000), line);
    for (const from of times.filter((time) => time > 60_000)) {
      assert.ok(times.filter((time) => time >= from && time < from + 60_000).length <= 20, line);
    }
  }
});

Deno.test("a timeline has one row an event, and goes on from a cursor or from @me", async () => {
  const { project } = await withPull();
  await project.rest("POST", "issues/1/labels", { labels: [(await project.label("bug")).id] });
  await project.comment(1, "Please look");
  await review(project, 1, "APPROVED", contributor);
  const all = (await project.axi("pr view 1 --timeline")).ok();
  assert.deepEqual(told(all).filter((line) => !/ push /.test(line)), [
    "maintainer opened",
    "maintainer labeled bug",
    "maintainer comment Please look",
    "contributor approved Seen",
  ]);
  assert.deepEqual(told((await project.axi("pr view 1 --since @me")).ok()), [
    "contributor approved Seen",
  ]);
  await project.rest("PATCH", "pulls/1", { title: "New" });
  assert.deepEqual(told((await project.axi(`pr view 1 --since ${all.data.cursor}`)).ok()), [
    "maintainer renamed New",
  ]);
  (await project.axi("pr view 1 --since soon")).fails("VALIDATION_ERROR", /not a date/);
});

Deno.test("status --watch tells only what is new for the caller", async () => {
  const [me, project] = [await newAccount(), await newProject()];
  await project.invite(me);
  await project.issue({ title: "Old", assignees: [me.name] });
  await project.issue({ title: "Theirs" });
  const steps = [
    () => project.comment(2, "Nothing for anyone"),
    () => project.comment(1, "My own", me),
    () => project.comment(2, `What do you think, @${me.name}?`),
  ];
  const first = (await axi("status --watch --json", { as: me, ...atPauses(...steps) })).ok().data;
  assert.deepEqual(first.events.map(({ number, why, what }) => [number, why, what]), [[
    2,
    "mention",
    "comment",
  ]]);
  await project.issue({ title: "New", assignees: [me.name] });
  const next = (await axi(`status --watch --json --since ${first.cursor}`, { as: me })).ok().data;
  assert.deepEqual(next.events.map(({ number, why, what }) => [number, why, what]), [[
    3,
    "assigned",
    "assigned",
  ]]);
});

Deno.test("activity has a row for each item, and its cursor leaves them out next time", async () => {
  const project = await newProject();
  for (const title of ["One", "Two"]) await project.issue({ title });
  for (const body of ["a", "b"]) await project.comment(1, body, contributor);
  const { activity, cursor } = (await project.axi("activity")).ok().data;
  assert.deepEqual(activity.map(({ number, what }) => [number, what]).sort(), [[
    1,
    "opened; comment x2",
  ], [2, "opened"]]);
  await project.rest("PATCH", "issues/2", { state: "closed" });
  assert.deepEqual(
    (await project.axi(`activity --since ${cursor}`)).ok().data.activity.map(({ what }) => what),
    ["closed"],
  );
  assert.equal((await project.axi("activity --limit 1")).ok().data.cursor, undefined);

  await project.rest("PATCH", "issues/1", { body: "An edit is no event" });
  const since = async (limit) =>
    (await project.axi(`activity --since ${cursor} --limit ${limit} --json`)).ok().data;
  const [none, one] = [await since(0), await since(1)];
  assert.deepEqual([none.total, one.activity.map(({ number }) => number)], [1, [2]]);
});

Deno.test("the checks of each head are an event, also those that ended before the PR opened", async () => {
  const project = await newProject();
  const first = await project.commit("topic", { "a.txt": "a\n" }, { from: "main" });
  await project.status(first, "test", "failure");
  await project.rest("POST", "pulls", { title: "T", head: "topic", base: "main" });
  const failed = (await project.axi("pr wait 1 --for checks --timeout 30")).ok();
  assert.deepEqual(told(failed), ["maintainer checks_failed test"]);
  await project.status(await project.commit("topic", { "a.txt": "b\n" }), "test", "success");
  const next = await project.axi(
    `pr wait 1 --for checks --timeout 30 --since ${failed.data.cursor}`,
  );
  assert.deepEqual(told(next.ok()), ["maintainer checks_passed"]);
});

Deno.test("a review is an event once, when it is submitted, with its inline comments", async () => {
  const { project } = await withPull();
  const comments = [{ path: "a.txt", new_position: 1, body: "Why a?" }];
  const { id } = await review(project, 1, "PENDING", contributor, { comments });
  await new Promise((resolve) => setTimeout(resolve, 3100));
  const before = (await project.axi("pr view 1 --timeline")).ok();
  assert.deepEqual(told(before).filter((line) => line.startsWith("contributor")), []);
  await project.rest(
    "POST",
    `pulls/1/reviews/${id}`,
    { event: "REQUEST_CHANGES", body: "No" },
    contributor,
  );
  for (const since of [before.data.cursor, "2020-01-01"]) {
    const { events } = (await project.axi(`pr wait 1 --for review --since ${since}`)).ok().data;
    assert.deepEqual(events.map(({ what }) => what), ["inline", "changes_requested"]);
  }
});

Deno.test("a close that was undone does not end a wait for it, and a long answer has its pages", async () => {
  const project = await newProject();
  await project.invite(contributor);
  await project.issue();
  for (const state of ["closed", "open"]) {
    await project.rest("PATCH", "issues/1", { state }, contributor);
  }
  (await project.axi("issue wait 1 --for closed --timeout 1")).fails("TIMEOUT");
  for (let n = 0; n < 24; n++) await project.comment(1, `${n} ${"9f3c ".repeat(140)}`, contributor);
  const { help } = (await project.axi("issue wait 1")).ok();
  assert.match(help.join(), /issue wait 1 --since c\d+ --page 2/);
});

Deno.test("a wait for anything ends on checks, a merge or a close in the caller's name", async () => {
  const { project, sha } = await withPull();
  for (const state of ["closed", "open"]) await project.rest("PATCH", "issues/1", { state });
  (await project.axi("pr wait 1 --timeout 1")).fails("TIMEOUT");
  await project.status(sha, "test", "failure");
  const failed = (await project.axi("pr wait 1 --timeout 20")).ok();
  assert.deepEqual(told(failed), ["maintainer checks_failed test"]);
  await project.merge(1);
  const merged = await project.axi(`pr wait 1 --timeout 20 --since ${failed.data.cursor}`);
  assert.deepEqual(told(merged.ok()), ["maintainer merged"]);
  await project.issue();
  await project.rest("PATCH", "issues/2", { state: "closed" });
  const closed = await project.axi("issue wait 2 --timeout 20");
  assert.deepEqual(told(closed.ok()), ["maintainer closed"]);
});
