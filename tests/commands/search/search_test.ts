import assert from "node:assert/strict";
import { eventually } from "../../../scripts/lib/repository.ts";
import { axi } from "../../support/axi.ts";
import { anIssue, faked } from "../../support/fake.ts";
import { newProject, shared } from "../../support/project.ts";
import { contributor, maintainer, newAccount, newOrg, unique } from "../../support/server.ts";

/** Issues 1 to 3 lie behind 60 newer ones, on the second page. */
const tracker = shared(async () => {
  const owner = await newAccount();
  const description = "Billing engine for shops";
  const project = await newProject({ owner, name: "app_core", description });
  const other = await newProject({ owner, name: "app-core" });
  const [bug, ui] = [await project.label("bug"), await project.label("ui")];
  await project.issue({ title: "Login fails on Safari", labels: [bug.id, ui.id], closed: true });
  await project.issue({ title: "Safari is slow", labels: [bug.id], assignees: [owner.name] });
  await project.issue({ title: "Other", body: "login page" }, contributor);
  for (let at = 0; at < 60; at++) {
    await project.issue({ title: at ? `Chore ${at}` : "Chore İptal" });
  }
  await other.issue({ title: "Login elsewhere" });
  await project.comment(2, "A chore, seen after login");
  const indexed = async (q) =>
    (await owner.rest(
      "GET",
      `repos/issues/search?state=all&limit=50&page=${
        q === "chore" ? 2 : 1
      }&owner=${owner.name}&q=${q}`,
    )).length;
  await eventually(async () => await indexed("login") === 4 && await indexed("chore") === 11);
  return project;
});

async function numbers(line, noun = "issues") {
  const { data } = (await (await tracker()).axi(`search ${noun} ${line} --json`)).ok();
  assert.equal(data.total, data.count);
  return data.issues.map(({ number }) => number);
}

Deno.test("every word must occur, in any order and place, and quotes make a phrase", async () => {
  assert.deepEqual(await numbers("login"), [3, 2, 1]);
  assert.deepEqual(await numbers("'safari login'"), [2, 1]);
  assert.deepEqual(await numbers("safari chore"), [2]);
  assert.deepEqual(await numbers(`'"login fails"'`), [1]);
  assert.deepEqual(await numbers("login zebra"), []);
  assert.deepEqual([await numbers("iptal"), await numbers("--title iptal")], [[4], [4]]);
  (await (await tracker()).axi("search issues '(a OR b) c'")).fails("VALIDATION_ERROR", /parenth/);
  for (const line of ["page OR seen", "seen OR page"]) {
    const { issues } = (await (await tracker()).axi(`search issues ${line}`)).ok().data;
    assert.deepEqual(issues.map(({ matched_in }) => matched_in), ["body", "comment"], line);
  }
});

Deno.test("where a row matched gives way to --only, and is always in JSON", async () => {
  const search = async (line) => (await (await tracker()).axi(`search issues ${line}`)).ok();
  assert.deepEqual((await search("page --only title")).data.issues, [{ title: "Other" }]);
  assert.equal((await search("page -q .issues[].match")).stdout, "login page\n");
  assert.equal((await search("slow -q .issues[].matched_in")).stdout, "title\n");
  assert.ok(!("matched_in" in (await search("slow")).data.issues[0]));
  assert.equal((await search("slow in:title -q .issues[].matched_in")).stdout, "title\n");
  assert.equal((await search("page in:body -q .issues[].match")).stdout, "login page\n");
});

Deno.test("totals hold past the first page", async () => {
  const project = await tracker();
  const count = async (flags) => (await project.axi(`search issues chore ${flags}`)).data.count;
  assert.deepEqual([await count(""), await count("-L 0"), await count("-L 99")], [
    "30 of 61 total",
    "61 total",
    61,
  ]);
});

Deno.test("flags and GitHub's qualifiers are applied or refused", async () => {
  assert.deepEqual(await numbers("login is:issue is:open"), [3, 2]);
  assert.deepEqual(await numbers("label:BUG --label ui"), [1]);
  assert.deepEqual(await numbers("label:ui,bug"), [2, 1]);
  assert.deepEqual(await numbers("label:ui,bug label:ui"), [1]);
  assert.deepEqual(await numbers("--label ui,bug"), [1]);
  assert.deepEqual(await numbers("login in:title"), [1]);
  assert.deepEqual(await numbers("login no:label author:contributor"), [3]);
  assert.deepEqual(await numbers("author:contributor --author @contributor"), [3]);
  assert.deepEqual(await numbers("--assignee @me"), [2]);
  assert.deepEqual(await numbers("login --sort comments"), [2, 3, 1]);
  const project = await tracker();
  const refused = [
    "--label none",
    "--author nobody-at-all",
    "--owner nobody-at-all",
    "a OR",
    "'a -safari'",
    "log*",
  ];
  for (
    const line of [
      ...refused,
      "created:2026",
      "created:2026-01-01..2026-01-02..2026-01-03",
      "is:merged",
      "is:open --state closed",
      "--all -r a/b",
    ]
  ) {
    (await project.axi(`search issues login ${line}`)).fails("VALIDATION_ERROR");
  }
});

Deno.test("--owner and --all span repositories, and name each row's", async () => {
  const project = await tracker();
  const { data } = await project.axi("search issues login --owner @me --state open");
  assert.deepEqual(data.issues.map(({ repo }) => repo.split("/")[1]), [
    "app-core",
    "app_core",
    "app_core",
  ]);
  assert.deepEqual(await numbers("safari --all --assignee @me"), [2]);
  assert.deepEqual(await numbers("--owner @me --author contributor"), [3]);
  assert.deepEqual(await numbers("login --owner @me --label none"), []);
  const as = await project.owner.withScopes("read:issue");
  const narrow = (await project.axi("search issues safari --owner @me", { as })).ok().data;
  assert.equal(narrow.count, 2);
  assert.match(narrow.warning, /who you are/);
});

Deno.test("a new issue is found before the index has it, in any form of the word", async () => {
  const issue = (id, title) => anIssue(id, { title });
  const { stdout } = await faked("search issues crashing -q .issues[].number", {
    "GET issues?type=issues&state=all&limit=50&page=1": [
      issue(2, "It crashes"),
      issue(1, "Crashpad"),
    ],
    "GET issues/comments": [],
  });
  assert.equal(stdout, "2\n");
});

Deno.test("a short word is found by its other forms, and no word by a chance ending", async () => {
  const titles = ["A fix", "It fixes", "Add it", "str and spe"];
  const found = async (word) =>
    (await faked(`search issues ${word} -q .issues[].title`, {
      "GET issues?type=issues&state=all&limit=50&page=1": titles
        .map((title, at) => anIssue(9 - at, { title })),
      "GET issues/comments": [],
    })).ok().stdout;
  assert.equal(await found("fixed"), "A fix\nIt fixes\n");
  assert.equal(await found("adding"), "Add it\n");
  assert.equal(await found("string") + await found("speed"), "");
});

Deno.test("PRs are told apart as merged, and by a review request", async () => {
  const project = await newProject();
  const reviewer = await newAccount();
  await project.invite(reviewer);
  await project.merge((await project.pull({ title: "Cache one" })).number);
  await project.pull({ title: "Cache two", reviewers: [reviewer.name] });
  const states = async (line, as = project.owner) =>
    (await project.axi(`search prs cache ${line} -q .[].state`, { as })).stdout;
  assert.equal(await states(""), "open\nmerged\n");
  assert.equal(await states("is:merged"), "merged\n");
  assert.equal(await states("--merged --state closed"), "merged\n");
  for (const line of ["--merged=false", "is:unmerged", "'one OR two -is:merged'"]) {
    assert.equal(await states(line), "open\n", line);
  }
  assert.equal(await states("--review-requested @me", reviewer), "open\n");

  // Only a PR that has the words is asked for its base.
  const { requests } = (await project.axi("search prs two --base main")).ok();
  assert.deepEqual(requests.filter((one) => /pulls\/\d/.test(one)), ["GET pulls/2"]);
  await project.rest("PATCH", "pulls/2", { state: "closed" });
  assert.deepEqual((await project.axi("pr view --search cache")).help, [
    '#2, closed: "Cache two"',
    '#1, merged: "Cache one"',
  ]);
});

Deno.test("repositories are found by every word of name and description", async () => {
  const { owner } = await tracker();
  const names = async (line) =>
    (await axi(`search repos ${line} --owner ${owner.name} -q .[].name`)).stdout;
  assert.equal(await names("shops billing"), "app_core\n");
  assert.equal(await names("app_core"), "app_core\n");
  assert.equal(await names("core --sort created"), "app-core\napp_core\n");
  assert.equal(await names(`core,${unique("x")}`), "");
  await owner.rest("PUT", `repos/${owner.name}/app_core/topics`, { topics: ["k8s"] });
  for (const line of ["k8s", "k8s billing", "bil k8s", `${owner.name}/app_core`]) {
    assert.equal(await names(line), "app_core\n", line);
  }
});

Deno.test("a text that starts with a dash is not mended into another filter", async () => {
  const project = await newProject();
  await project.issue({ labels: [(await project.label("bug")).id] });
  await project.issue();
  for (const key of ["-label:", "-is:", "-author:", "-milestone:", "-draft:", "-repo:"]) {
    const { help, requests } = (await project.axi(`search prs crash ${key}x`))
      .fails("VALIDATION_ERROR", new RegExp(`^${key} .* after --`));
    assert.deepEqual([help, requests], [[], []]);
  }
  assert.equal((await project.axi("search issues -q .[].number -- -label:bug")).stdout, "2\n");
});

Deno.test("other forms of a word are found in a list of up to 250, and past that too, with a warning", async () => {
  const project = await newProject();
  await project.issue({ title: "It crashes" });
  await project.issue({ title: "A crash" });
  const fill = async (count) => {
    for (let at = 0; at < count; at += 2) await Promise.all([project.issue(), project.issue()]);
  };
  await fill(248);
  await eventually(async () => (await project.get("issues?q=crash")).length);
  for (const line of ["search issues crash -L 1", "issue list -S crash -L 1"]) {
    const { data, help } = (await project.axi(line)).ok();
    assert.deepEqual([data.count, help], ["1 of 2 total", []], line);
  }
  await fill(2);
  const later = { clock: 3600_000 };
  for (const format of ["toon", "json"]) {
    const { data } = (await project.axi(`search issues crash --format ${format}`, later)).ok();
    assert.equal(data.count, 2);
    assert.match(data.warning, /index .* can miss a match/);
  }
  // What was written in the last minutes is matched directly, and counted at any limit.
  assert.equal((await project.axi("issue list -S crash -L 1")).ok().data.count, "1 of 2 total");
});

Deno.test("a search by assignee reads its items, since the index knows no assignees", async () => {
  const owner = await newAccount();
  // The comments of eleven repositories are more than any other search reads.
  await Promise.all(Array.from({ length: 11 }, async (_, at) => {
    const project = await newProject({ owner });
    await project.issue({ assignees: [owner.name] });
    await project.comment(1, at ? "Something else" : "A zebra");
  }));
  const { data, requests } = (await axi("search issues zebra --assignee @me", { as: owner })).ok();
  assert.deepEqual([data.count, data.warning], [1, undefined]);
  assert.deepEqual(requests.filter((one) => one.includes("q=")), []);
});

Deno.test("a phrase is found across the markup and the punctuation between its words", async () => {
  const project = await newProject();
  await project.issue({ body: "**Error**: `foo.bar()` fails\n> connection\n> refused" });
  await project.issue({ body: "Error in foo.bar(): the connection was refused" });
  for (const phrase of ["Error foo.bar()", "Error: foo.bar() fails", "connection refused"]) {
    const { issues } = (await project.axi(["search", "issues", `"${phrase}"`])).ok().data;
    assert.deepEqual(issues.map(({ number }) => number), [1], phrase);
  }
});

Deno.test("in:title,body looks in both, and not in the comments", async () => {
  const project = await newProject();
  for (const fields of [{ title: "A quokka" }, { body: "A quokka" }, {}]) {
    await project.issue(fields);
  }
  await project.comment(3, "A quokka");
  for (const places of ["in:title,body", "in:body in:title"]) {
    const found = await project.axi([
      "issue",
      "list",
      "-S",
      `quokka ${places}`,
      "-q",
      ".[].number",
    ]);
    assert.equal(found.ok().stdout, "2\n1\n", places);
  }
});

Deno.test("where a row matched depends neither on the number of rows nor on the order of OR", async () => {
  const project = await newProject();
  for (let n = 0; n < 11; n++) await project.issue({ title: "A crash", body: "Please retry" });
  const first = async (text, key) =>
    (await project.axi(["search", "issues", text, "-q", `.[0].${key}`])).ok().stdout;
  assert.equal(await first("retry", "match"), "Please retry\n");
  assert.equal(await first("crash", "match"), "null\n");
  assert.ok(!("match" in (await project.axi("search issues retry")).data.issues[0]));
  for (const text of ["crash OR retry", "retry OR crash"]) {
    assert.equal(await first(text, "matched_in"), "title\n", text);
  }
});

Deno.test("an outside collaborator can search a private organisation's repositories", async () => {
  const [org, as] = [await newOrg(), await newAccount()];
  await maintainer.rest("PATCH", `orgs/${org}`, { visibility: "private" });
  const [project] = [await newProject({ org, private: true }), await newProject({ org })];
  const search = (owner) =>
    axi(`search repos project --owner ${owner} -q .repos[].full_name`, { as });
  (await axi(`search repos project --owner ${org}`, { as })).fails(
    "VALIDATION_ERROR",
    /is private/,
  );
  await project.invite(as);
  assert.equal((await search(org)).ok().stdout, `${project.fullName}\n`);
  (await axi("search repos project --owner nobody-at-all")).fails(
    "VALIDATION_ERROR",
    /Unknown owner/,
  );
});
