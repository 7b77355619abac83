import assert from "node:assert/strict";
import { pass, startProxy } from "../../scripts/lib/proxy.ts";
import { FAULTS, through, when } from "../support/faults.ts";
import { newProject } from "../support/project.ts";
import { contributor, newAccount, server } from "../support/server.ts";

/** Refuses a long URL as nginx does by default. */
function limitingUrls() {
  return startProxy(
    server.url,
    (passage) =>
      passage.seen.url.length > 8192 ? passage.response.writeHead(414).end() : pass(passage),
  );
}

const TEXTS = {
  ASCII: "- [ ] `a`, {b} & c\n".repeat(320).trim(),
  "a few dashes": "- [ ] `a`, {b} & c — and so on, at some length\n".repeat(130).trim(),
  Chinese: "汉字，".repeat(700),
};

for (const [kind, text] of Object.entries(TEXTS)) {
  Deno.test(`a 6 KB text (${kind}) arrives through a proxy that limits URLs to 8 KB`, async () => {
    const project = await newProject();
    await project.label("bug");
    await project.pull();
    await using proxy = await limitingUrls();
    const run = async (...line) => (await through(proxy, line, { cwd: project.dir })).ok();

    await run("issue", "create", "--title", "A, b", "--label", "bug", "--body", text);
    const issue = await project.get("issues/2");
    assert.deepEqual([issue.title, issue.body, issue.labels.length], ["A, b", text, 1]);
    await run("pr", "edit", "1", "--title", "C, d", "--body", text);
    const pull = await project.get("pulls/1");
    assert.deepEqual([pull.title, pull.body], ["C, d", text]);
    await run("issue", "comment", "2", "--body", text);
    assert.deepEqual((await project.get("issues/2/comments")).map(({ body }) => body), [text]);
    await run("release", "create", "v1", "--title", "E, f", "--notes", text, "--draft");
    const release = await project.get("releases/tags/v1");
    assert.deepEqual([release.name, release.body, release.draft], ["E, f", text, true]);
    await run("milestone", "create", "G, h", "--description", text, "--due", "2031-03-04");
    const [{ title, description, due_on }] = await project.get("milestones");
    assert.deepEqual([title, description, due_on.slice(0, 10)], ["G, h", text, "2031-03-04"]);
    if (kind === "ASCII") assert.deepEqual(proxy.seen.filter(({ url }) => url.length > 500), []);
  });
}

Deno.test("a text stays out of the URL beside a list, and in any edit", async () => {
  const project = await newProject();
  await project.label("bug");
  await project.invite(contributor);
  await project.commit("topic", { a: "b" }, { from: "main" });
  await using proxy = await limitingUrls();
  const both = "maintainer,contributor";
  for (
    const line of [
      `issue create -t Private -b "Private, very" --label bug -a ${both}`,
      `pr create -H topic -t Private -b "Private, very" --label bug -a ${both} --reviewer contributor`,
      "issue create -t Private -a @me",
      `issue edit 3 -t "Private, too" -b "Private, very" --add-assignee contributor`,
    ]
  ) (await through(proxy, line, { cwd: project.dir, tea: "old" })).ok();
  assert.deepEqual(proxy.seen.map(({ url }) => url).filter((url) => /Private/.test(url)), []);
  for (
    const [number, title, labelled] of [[1, "Private", 1], [2, "Private", 1], [
      3,
      "Private, too",
      0,
    ]]
  ) {
    const item = await project.get(`issues/${number}`);
    assert.deepEqual(
      [item.title, item.body, item.labels.length, item.assignees.length],
      [title, "Private, very", labelled, 2],
    );
  }
  assert.equal((await project.get("pulls/2")).requested_reviewers.length, 1);
});

Deno.test("a long text of a new issue keeps its mentions", async () => {
  const project = await newProject();
  await project.label("bug");
  for (const title of ["Plain", "With, comma"]) {
    const line = ["issue", "create", "-t", title, "--label", "bug", "-b", `@reader ${TEXTS.ASCII}`];
    (await project.axi(line, { tea: "old" })).ok();
  }
  assert.equal((await project.get("issues?mentioned_by=reader")).length, 2);
});

Deno.test("a new issue is made whole by one write, whatever its texts", async () => {
  const project = await newProject();
  await project.label("bug");
  await project.invite(contributor);
  const { id } = await project.milestone("v1");
  await project.milestone(String(id));
  const flags = ["--label", "bug", "-m", "v1", "-a", "maintainer,contributor"];
  const cases = [
    ["A, b", "  @reader, see\r\n\n", "tea issues create"],
    ["--help", "--repo=other/place", "tea issues create"],
    ["--", "", "tea issues create"],
    ["Long", `@reader ${"é".repeat(3000)}`, "POST issues"],
  ];
  for (const [title, body, write] of cases) {
    const line = ["issue", "create", `--title=${title}`, `--body=${body}`, ...flags];
    const { data, writes } = (await project.axi(line, { tea: "old" })).ok();
    assert.deepEqual(writes.map((one) => one.split("?")[0]), [write]);
    const made = await project.get(`issues/${data.issue.number}`);
    assert.deepEqual(
      [made.title, made.body, made.labels.length, made.assignees.length, made.milestone.title],
      [title, body, 1, 2, "v1"],
    );
  }
  assert.equal((await project.get("issues?mentioned_by=reader")).length, 2);
  const spawned = async (line, as?) => (await project.axi(line, { tea: "old", as })).ok().spawns;
  assert.equal((await spawned("issue create -t A -b b --label bug")).length, 5);
  const narrow = await project.owner.withScopes("write:issue");
  await spawned("issue create -t 'A, b' -b 'c, d'", narrow);
  await spawned("issue create -t A --label bug", narrow);
});

Deno.test("tea's commands add just the label that is meant", async () => {
  const project = await newProject();
  const meant = [await project.label("twin"), await project.label("spaced ")];
  await project.label("twin");
  await project.issue();
  await project.pull();
  const lines = ["issue edit 1 --add-label", "pr edit 2 --add-label", "issue create -t A --label"];
  for (const [at, line] of lines.entries()) {
    const { data } = (await project.axi(`${line} twin,spaced --json`, { tea: "old" })).ok();
    assert.deepEqual(data.labels, ["spaced ", "twin"], line);
    const { labels } = await project.get(`issues/${at + 1}`);
    assert.deepEqual(labels.map(({ id }) => id).sort(), meant.map(({ id }) => id).sort(), line);
  }
});

Deno.test("a lost answer to one request of a write names the parts that were never sent", async () => {
  const project = await newProject();
  await Promise.all([project.label("bug"), project.invite(contributor), project.issue()]);
  for (const branch of ["a", "b"]) await project.commit(branch, { a: "a" }, { from: "main" });
  const create = "pr create -t T --label bug --reviewer contributor --head";
  for (
    const [method, line, unsent] of [
      ["POST", `${create} a`, /Not tried: send its labels, reviewers$/],
      ["PATCH", `${create} b`, /Done: open the PR\. Not tried: .*contributor/],
      ["PATCH", "issue edit 1 -t 'a, b' -b 'c, d'", /Not tried: send its body$/],
    ]
  ) {
    const losing = when((seen) => seen.method === method, FAULTS["lost reply"].handler);
    await using proxy = await startProxy(server.url, losing);
    (await through(proxy, `${line} -r ${project.fullName}`)).fails("OUTCOME_UNKNOWN", unsent);
  }
});

Deno.test("a block is the cause that a new item's refusal names, whichever way carried it", async () => {
  const [project, blocker] = await Promise.all([newProject(), newAccount()]);
  for (const user of [blocker, contributor]) await project.invite(user);
  await blocker.rest("PUT", "user/blocks/contributor");
  await project.commit("topic", { "topic.txt": "topic\n" }, { from: "main" });
  const run = (line) =>
    project.axi(`${line} -t One -a ${blocker.name},maintainer`, { as: contributor, tea: "old" });

  (await run("issue create")).fails("FORBIDDEN", /^Could not create the issue.*user is blocked$/);
  assert.deepEqual(await project.get("issues"), []);
  (await run("pr create --head topic")).fails("FORBIDDEN", /user is blocked. Done: open the PR$/);
  assert.deepEqual((await project.get("pulls/1")).assignees, []);
});
