import assert from "node:assert/strict";
import { exe } from "../../support/executable.ts";
import { newProject } from "../../support/project.ts";
import { contributor, maintainer, newAccount, newOrg, reader } from "../../support/server.ts";

async function stored(project, number = 1) {
  const { title, body, state, labels, assignees, milestone, due_date } = await project.get(
    `issues/${number}`,
  );
  return {
    title,
    body,
    state,
    labels: labels.map(({ name }) => name),
    assignees: assignees?.map(({ login }) => login).sort() ?? [],
    milestone: milestone?.title,
    due: due_date?.slice(0, 10),
  };
}

for (const tea of ["old", "current"]) {
  Deno.test(`repeated label flags all count, on the ${tea} tea`, async () => {
    const project = await newProject();
    const [old] = [await project.label("old"), await project.label("a"), await project.label("-b")];
    await project.issue({ labels: [old.id] });
    const { data } =
      (await project.axi("issue edit 1 --add-label -B --add-label a --remove-label old", { tea }))
        .ok();
    assert.deepEqual([(await stored(project)).labels, data.issue.labels], [["-b", "a"], "-b,a"]);
  });

  Deno.test(`one call sets every part of two issues, and one takes them off, on the ${tea} tea`, async () => {
    const project = await newProject();
    await project.invite(contributor);
    await project.milestone("v1");
    for (const _ of [1, 2]) await project.issue();
    const body = `Ünï, ${"語".repeat(1500)}\r\n`;
    const set = [
      ..."issue edit 1 2 --add-label new --create-labels --add-assignee @me,CONTRIBUTOR -m V1 --due 2027-03-01 --state closed --comment Done"
        .split(" "),
      ...["--title", "A, b", "--body", body],
    ];
    assert.equal((await project.axi(set, { tea })).ok().data.count, 2);
    const all = {
      title: "A, b",
      body,
      state: "closed",
      labels: ["new"],
      assignees: ["contributor", "maintainer"],
      milestone: "v1",
      due: "2027-03-01",
    };
    assert.deepEqual([await stored(project), await stored(project, 2)], [all, all]);
    assert.deepEqual((await project.axi(set, { tea })).ok().writes, []);

    (await project.axi(
      "issue edit 1 --remove-label NEW --remove-assignee @me,contributor --remove-milestone --remove-due --state open --body ''",
      { tea },
    )).ok();
    assert.deepEqual(await stored(project), {
      title: "A, b",
      body: "",
      state: "open",
      labels: [],
      assignees: [],
      milestone: undefined,
      due: undefined,
    });
  });
}

Deno.test("the old tea adds a label from past the first page, and refuses what it would skip", async () => {
  const org = await newOrg();
  const project = await newProject({ org });
  await maintainer.rest("POST", `orgs/${org}/labels`, { name: "shared", color: "cccccc" });
  for (const name of [...Array(55).keys(), "a,b", "zed"]) await project.label(String(name));
  await project.issue();
  (await project.axi("issue edit 1 --add-label zed", { tea: "old" })).ok();
  for (const name of ["shared", "a,b"]) {
    const line = `issue edit 1 --remove-label zed --add-label ${name} --title New`;
    assert.deepEqual((await project.axi(line, { tea: "old" })).fails("TEA_TOO_OLD").writes, []);
  }
  (await project.axi("issue create -t New --label a,b,shared", { tea: "old" })).ok();
  assert.deepEqual((await stored(project, 2)).labels.sort(), ["a,b", "shared"]);
  (await project.axi("issue edit 1 --add-label a,b,shared", { tea: "current" })).ok();
  assert.deepEqual((await stored(project)).labels.sort(), ["a,b", "shared", "zed"]);
});

Deno.test("a label with a comma is one name to remove, whether or not the issue has it", async () => {
  const project = await newProject();
  for (const name of ["a", "b", "c", "a,b"]) await project.label(name);
  (await project.axi("issue create -t Three --label a --label b --label c")).ok();
  assert.deepEqual((await project.axi("issue edit 1 --remove-label a,b")).ok().writes, []);
  (await project.axi("issue edit 1 --remove-label b,c")).ok();
  assert.deepEqual((await stored(project)).labels, ["a"]);
});

Deno.test("bad input is refused before any write", async () => {
  const project = await newProject();
  for (const name of ["p/high", "p/low"]) await project.label(name, { exclusive: true });
  await project.issue();
  for (
    const [flags, message] of Object.entries({
      "--add-label nope": 'Unknown label "nope"',
      "--remove-label nope": 'Unknown label "nope"',
      "--add-assignee nobody": 'Unknown assignee "nobody"',
      "--remove-assignee nobody": 'Unknown assignee "nobody"',
      "--add-label new --create-labels --milestone v9": 'Unknown milestone "v9"',
      "--add-label p/high,p/low": /exclude each other/,
      "--add-label p/high --remove-label P/high": /both added and removed/,
      "--body a --append-body b": /not both/,
      "--due 01/02/2027": /cannot be told apart/,
    })
  ) {
    assert.deepEqual(
      (await project.axi(`issue edit 1 --title New ${flags}`)).fails("VALIDATION_ERROR", message)
        .writes,
      [],
    );
  }
  (await project.axi("issue edit 1")).fails("VALIDATION_ERROR", /^Nothing to change/);
  assert.deepEqual(
    (await project.axi("issue edit 9 --add-label new --create-labels")).fails("NOT_FOUND").writes,
    [],
  );
});

Deno.test("what Gitea drops for an author without write access is named beside what it kept", async () => {
  const project = await newProject();
  await project.milestone("v1");
  await project.issue({}, reader);
  (await project.axi("issue edit 1 --title New --milestone v1 --add-assignee @me", { as: reader }))
    .fails(
      "FORBIDDEN",
      "The server dropped from #1: assignee reader, milestone v1. Applied: title",
    );
  await project.rest("PATCH", "issues/1", { milestone: (await project.get("milestones/v1")).id });
  (await project.axi("issue edit 1 --remove-milestone", { as: reader }))
    .fails("FORBIDDEN", "The server dropped from #1: removal of milestone");
});

Deno.test("an issue with an image inside its body can be labelled", async () => {
  const project = await newProject();
  await Promise.all(["bug", "ui"].map((name) => project.label(name)));
  const body = `![](data:image/png;base64,${"Ab3d".repeat(50_000)})`;
  (await project.axi("issue create --title Image --label bug --body-file -", { stdin: body })).ok();
  (await project.axi("issue edit 1 --add-label ui")).ok();
  const now = await project.get("issues/1");
  assert.deepEqual([now.labels.map(({ name }) => name), now.body], [["bug", "ui"], body]);
});

Deno.test("a blocked PR is said to be so where the token cannot name the blocker", async () => {
  const project = await newProject();
  await project.pull();
  await project.pull();
  const [owner, repo] = project.fullName.split("/");
  await project.rest("POST", "issues/1/dependencies", { owner, repo, index: 2 });
  const as = await project.owner.withScopes("write:repository");
  (await project.axi("pr close 1", { as })).fails(
    "CONFLICT",
    /^#1 cannot close while it is blocked/,
  );
  (await project.axi("pr close 1 2", { as })).ok();
  assert.deepEqual(await project.get("pulls?state=open"), []);
});

Deno.test("an edit that Gitea refuses half-way names both halves", async () => {
  const project = await newProject();
  for (const _ of [1, 2]) await project.issue();
  (await project.axi("issue subissue add 1 2")).ok();
  (await project.axi("issue edit 1 --title New --state closed")).fails(
    "CONFLICT",
    /Not applied: state\. Applied: title$/,
  );
  assert.equal((await stored(project)).title, "New");
});

Deno.test("both halves are named after a wait, within one list, and after a 403", async () => {
  const [project, user, blocker] = await Promise.all([
    newProject({ private: true }),
    newAccount(),
    newAccount(),
  ]);
  for (const one of [contributor, user, blocker]) await project.invite(one);
  for (const _ of [1, 2, 3, 4]) await project.issue();
  for (const pair of ["1 2", "2 3"]) (await project.axi(`issue subissue add ${pair}`)).ok();
  const { issues } = (await project.axi("issue edit 1 2 --title New --state closed")).data;
  for (const { error } of issues) assert.match(error, /Not applied: state\. Applied: title$/);

  const as = await user.withScopes("write:issue");
  const assigning = await project.axi("issue edit 3 --add-assignee contributor,reader", { as });
  // Gitea takes the new assignees in any order.
  const halves = (await project.get("issues/3")).assignees
    ? "assignee reader. Applied: assignee contributor"
    : "assignee contributor, assignee reader";
  assert.equal(assigning.data.error.split("Not applied: ")[1], halves);

  await blocker.rest("PUT", `user/blocks/${user.name}`);
  (await project.axi(`issue edit 4 --title New --add-assignee ${blocker.name}`, { as: user }))
    .fails("FORBIDDEN", /Applied: title$/);
  assert.equal((await stored(project, 4)).title, "New");
});

Deno.test("--append-body adds a paragraph, the same text again too", async () => {
  const project = await newProject();
  await project.issue({ body: "First\n" });
  for (const more of ["", "--title New"]) {
    (await project.axi(`issue edit 1 --append-body Again ${more}`)).ok();
  }
  assert.equal((await stored(project)).body, "First\n\nAgain\n\nAgain");
});

Deno.test("a dry run shows every write and sends none", async () => {
  const project = await newProject();
  await project.issue();
  const { data, writes } = await project.axi(
    "issue edit 1 --add-label new --create-labels --append-body More --dry-run --json",
  );
  assert.deepEqual(data.requests.map(({ body }) => body), [{ name: "new", color: "ededed" }, {
    labels: ["new"],
  }, { body: "More" }]);
  assert.deepEqual(writes, []);
});

Deno.test("the old tea's own command labels an issue of a renamed repository", async () => {
  const project = await newProject();
  await project.label("bug");
  await project.issue();
  await project.rest("PATCH", "", { name: `${project.fullName.split("/")[1]}-new` });
  (await project.axi("issue edit 1 --add-label bug", { tea: "old" })).ok();
  assert.deepEqual((await stored(project)).labels, ["bug"]);
});

Deno.test("a comment that is the only flag is posted each time", async () => {
  const project = await newProject();
  await project.issue();
  for (const _ of [1, 2]) (await project.axi("issue edit 1 --comment /retest")).ok();
  assert.equal((await project.get("issues/1/comments")).length, 2);
});

Deno.test("a task is ticked by a part of its text, and the rest of the body stays as it is", async () => {
  const project = await newProject();
  const lines = (docs, page, tag) =>
    [
      "```\r\n- [ ] Update the man page, in a sample\r\n```",
      "<!--\r\n- [ ] Tag it, in a comment\r\n-->",
      `- [${docs}] Docs\r\n  1. [${page}] Update the  MAN page\r\n* [ ] Docs in French`,
      `> - [${tag}] Tag it\r\n`,
    ].join("\r\n");
  await project.issue({ body: lines(" ", " ", "X") });
  const edit = (flags) => project.axi(["issue", "edit", 1, ...flags]);
  const flags = ["--check", "man page", "--check", "docs", "--uncheck", "tag"];
  const { checked, unchecked, tasks } = (await edit(flags)).ok().data.issue;
  assert.deepEqual([checked, unchecked, tasks], [
    ["Update the  MAN page", "Docs"],
    ["Tag it"],
    "2 of 4 done",
  ]);
  assert.deepEqual((await edit(flags)).ok().writes, []);
  (await edit(["--check", "doc", "--title", "x"])).fails("VALIDATION_ERROR", /^2 tasks have/);
  (await edit(["--check", "sample"])).fails("VALIDATION_ERROR", /^No task has/);
  (await edit(["--check", "tag", "--uncheck", "it"])).fails("VALIDATION_ERROR", /both checked/);
  (await edit(["--check", "tag", "--body", ""])).fails("VALIDATION_ERROR", /not both/);
  const { title, body } = await stored(project);
  assert.deepEqual([title === "x", body], [false, lines("x", "x", " ")]);

  await Promise.all(["tag", "french"].map(async (text) => (await edit(["--check", text])).ok()));
  assert.doesNotMatch((await stored(project)).body, /\[ \] (Docs|Tag it\r)/);
});

Deno.test("the tasks of a body are the boxes that the server shows", async () => {
  const project = await newProject();
  const body = [
    "---\nsteps: |\n  - [ ] front matter\n---",
    "Use `<!--` to open\n- [ ] real a\n\nand `-->` to close",
    "> ```\n> - [ ] quoted code\n> ```",
    "text\n\n    - [ ] indented code",
    "- ```sh\n  ls\n  ```\n- [ ] real b\n- - [ ] real c\n-\n  [ ] real d\n- [ ]real e",
    "- [ ] real f\n  -\n- ## [ ] real g\n- [\t] real h",
    "<pre>\n- [ ] raw HTML\n</pre>",
    "text\n$$\n- [ ] formula\n\n- [ ] more of it\n$$\n- [ ] real i\n  $$\n  - [ ] unclosed\n- [ ] real j",
    "$$x$$\n- [ ] real k",
    "text\n- [ ] term\n  : its meaning\n- [ ] loose term\n\n  : its meaning",
    "text\n- [ ] real l\n  :smile:",
    "See[^1]\n\n[^1]: - [ ] real m\n    - [ ] real n\n\n[^2]: - [ ] never cited",
  ].join("\n\n");
  await project.issue({ body });
  const flags = [..."abcdefghijklmn"].flatMap((one) => ["--check", `real ${one}`]);
  const { tasks } =
    (await exe(["issue", "edit", "1", ...flags], { cwd: project.dir })).ok().data.issue;
  assert.equal(tasks, "14 of 14 done");
  const now = (await stored(project)).body;
  assert.equal(now, body.replace(/\[\s\](?= ?real)/g, "[x]"));
  const page = await fetch(`${maintainer.server.url}/api/v1/markdown`, {
    method: "POST",
    headers: { authorization: `token ${maintainer.token}`, "content-type": "application/json" },
    body: JSON.stringify({ Text: now, Mode: "comment" }),
  });
  const boxes = (await page.text()).match(/<input[^>]*>/g);
  assert.deepEqual(boxes.map((box) => box.includes("checked")), Array(14).fill(true));
});

Deno.test("a task is named by whole words, as it is written, shown or copied", async () => {
  const project = await newProject();
  const body = "- [ ] #123 the latest docs\n- [ ] Add `--json` flag\n- [ ] **Step** 10\n  wraps\n" +
    "### Linux\n- [ ] build\n### Mac\n- [ ] build\n";
  await project.issue({ body });
  const check = (text, ...more) => project.axi(["issue", "edit", 1, `--check=${text}`, ...more]);
  for (const text of ["#12", "test", "Step 1"]) {
    const refused = await check(text, "--add-label", "new", "--create-labels");
    assert.deepEqual(refused.fails("VALIDATION_ERROR", /^No task has/).writes, []);
  }
  const { help } = (await check("build")).fails("VALIDATION_ERROR", /^2 tasks have/);
  assert.deepEqual(help, ['Tasks: "build (1)", "build (2)"']);
  const more = ["Add --json flag", "- [ ] Add `--json` flag", "step 10 wraps", "build (2)"];
  (await check("#123", ...more.map((text) => `--check=${text}`))).ok();
  const marks = (await stored(project)).body.match(/(?<=\[).(?=\])/g).join("");
  assert.equal(marks, "xxx x");
  await project.rest("PATCH", "issues/1", { body: "- [ ] a\n- [ ] a\n- [ ] a (1)" });
  (await check("a (1)", "--check=a (2)")).ok();
  assert.equal((await stored(project)).body, "- [x] a\n- [ ] a\n- [x] a (1)");
});

Deno.test("an edit that fails before its append or its tick names that as not tried", async () => {
  const project = await newProject();
  await Promise.all([project.milestone("v1"), project.label("bug")]);
  await project.issue({ body: "- [ ] one" }, reader);
  for (const flags of ["--check one --milestone v1", "--append-body more --add-label bug"]) {
    (await project.axi(`issue edit 1 ${flags}`, { as: reader }))
      .fails("FORBIDDEN", /Not tried: (set the tasks of|append to) #1$/);
  }
  assert.equal((await project.get("issues/1")).body, "- [ ] one");
});

Deno.test("no label is made for an edit that tea 0.12 cannot send", async () => {
  const project = await newProject();
  await project.issue();
  await project.label("a,b");
  const line = "issue edit 1 --add-label a,b --add-label new --create-labels";
  assert.deepEqual((await project.axi(line, { tea: "old" })).fails("TEA_TOO_OLD").writes, []);
  const long = `issue edit 1 --append-body ${"é".repeat(30_000)}`;
  for (const more of ["--comment Added", "--add-label new --create-labels"]) {
    const outcome = await project.axi(`${long} ${more}`, { tea: "old" });
    assert.deepEqual(outcome.fails("TEA_TOO_OLD").writes, []);
  }
  (await project.axi(line, { tea: "current" })).ok();
  assert.deepEqual((await project.get("issues/1/labels")).map(({ name }) => name), ["a,b", "new"]);
});

Deno.test("one user is not both added and removed, where the token cannot look up the spelling", async () => {
  const project = await newProject();
  await project.invite(contributor);
  await project.issue();
  const outcome = await project.axi(
    "issue edit 1 --add-assignee Contributor --remove-assignee contributor",
    { as: await maintainer.withScopes("write:issue") },
  );
  assert.deepEqual(outcome.fails("VALIDATION_ERROR", /both added and removed/).writes, []);
});
