import assert from "node:assert/strict";
import { formsOf, matcher } from "../../../src/domain/items/query/words.ts";
import { newProject, shared } from "../../support/project.ts";
import { newAccount } from "../../support/server.ts";

const tracker = shared(async () => {
  const project = await newProject({ owner: await newAccount(), description: "Éclair’s  recipes" });
  await project.commit("main", { a: "a" }, {
    message: "Wait longer\n\nIt avoids the login\ntimeout.",
  });
  for (
    const title of [
      "Login fails on Safari",
      "Upload retries forever",
      "Server stopped  running",
      "Can’t open the café menu",
      "Проблема со скотчем",
      "Use `parse_args` in C++",
      "Add a dependency",
      "登录login失败",
    ]
  ) await project.issue({ title });
  return project;
});

Deno.test("words are found as people type them", async () => {
  const project = await tracker();
  const cases = [
    [[1], "login fails?", "safari, login", "(safari).", "'login fails'", "login - safari"],
    [[1], '("login fails")', '"login fails', "„safari“", "«safari»", "safari…", "**{safari}**"],
    [[8], "「登录」", "失败？"],
    [[], '("fails login")', ".safari", "safari#", "#safari", "@safari"],
    [[2], "retry"],
    [[3], "stop run"],
    [[4], "can't", "CAFÉ"],
    [[5], "скотч"],
    [[6], "parse_args()", "`c++`"],
    [[7], "dependencies"],
    [[8], "登录 login", "失败"],
    [[], "caf", "кот", '"safari,"', "???"],
  ];
  for (const [numbers, ...queries] of cases) {
    for (const query of queries) {
      const { data } = (await project.axi(["search", "issues", query, "--json"])).ok();
      assert.deepEqual(data.issues.map(({ number }) => number), numbers, query);
    }
  }
  const count = async (...line) => (await project.axi([...line, "-q", "length"])).ok().stdout;
  assert.equal(await count("issue", "list", "--title", "can't"), "1\n");
  assert.equal(await count("search", "commits", "first commit."), "1\n");
  assert.equal(await count("search", "commits", '"login timeout"'), "1\n");
  assert.equal(await count("issue", "list", "--title", '"stopped run"'), "1\n");
  const { help } = (await project.axi("search commits login --depth 1")).ok();
  assert.deepEqual(help, ["Raise --depth to read more"]);
  const { name } = project.owner;
  for (const word of ["éclair", '"s recipes"', "Éclair's", "ÉCLAIR"]) {
    assert.equal(await count("search", "repos", word, "--owner", name), "1\n", word);
  }
  assert.equal(await count("search", "repos", "àclair", "--owner", name), "0\n");
  const twice = `author:${name} author:${name.toUpperCase()}`;
  assert.equal(await count("search", "issues", twice), "8\n");
});

Deno.test("what looks like a filter is never searched as text", async () => {
  for (const word of ["-Flaky", "labels:bug", "mention:ann", "title:login"]) {
    (await (await tracker()).axi(["issue", "list", "--search", `login ${word}`]))
      .fails("VALIDATION_ERROR", /cannot apply/);
  }
});

Deno.test("no side of an OR speaks for the others", async () => {
  const project = await newProject();
  for (const title of ["Old", "Second", "Fresh"]) await project.pull({ title });
  await project.merge(2);
  await new Promise((resolve) => setTimeout(resolve, 1100));
  await project.merge(1);
  const run = async (...line) => (await project.axi(line)).ok().data;
  for (const query of ["merged:>=7d OR fresh", "fresh OR merged:>=7d"]) {
    const { pull_requests } = await run("pr", "list", "--search", query, "--limit", 2);
    assert.deepEqual(pull_requests.map(({ number }) => number), [3, 2], query);
  }
  const { pull_requests } = await run("search", "prs", "author:reader OR author:maintainer");
  assert.equal(pull_requests[0].author, "maintainer");
  const { warning } = await run(
    "search",
    "prs",
    "author:gitea-actions base:nope OR label:nope",
    "--all",
  );
  assert.match(warning, /not checked/);
});

Deno.test("each form of a word finds the others, and no other word", () => {
  const families = [
    "retry retries retried retrying",
    "stop stops stopped stopping",
    "hope hopes hoped hoping",
    "hop hops hopped hopping",
    "commit commits committed committing",
    "open opens opened opening",
    "fix fixes fixed fixing",
    "add adds added adding",
    "use uses used using",
    "panic panics panicked panicking",
    "quit quits quitting",
    "queue queues queued queuing queueing",
    "die dies died dying",
    "pick picks picked",
    "pic pics",
    "class classes",
    "status statuses",
    "theme themes",
    "them",
    "thing things",
    "the",
    "speed speeds",
    "seed seeds seeded",
    "see sees seeing",
    "free frees freed",
    "key keys",
    "ID IDs",
    "pr prs",
    "LF",
    "LFS",
    "TL",
    "tls",
    "grid grids",
    "io",
    "iOS",
    "do",
    "DoS",
    "to",
    "ToS",
    "it",
    "its",
    "cs",
    "css",
    "embed embeds embedded",
    "string strings",
    "setting settings",
  ].map((family) => family.split(" "));
  for (const family of families) {
    for (const word of family) {
      assert.deepEqual(families.flat().filter(matcher(word)), family, word);
      assert.ok(formsOf(word).length <= 16, word);
    }
  }
  assert.ok(matcher("add-ons")("An add-on"));
});

Deno.test("a Greek stem that ends in a sigma finds the words that start with it", async () => {
  const project = await newProject();
  await project.issue({ title: "ΟΔΟΣΤΡΩΜΑ" });
  for (const words of ["ΟΔΟΣ", "οδος", "--title ΟΔΟΣ"]) {
    assert.equal((await project.axi(`search issues ${words}`)).ok().data.count, 1, words);
  }
});

Deno.test("an exclusion, or a wildcard that would find less, is refused beyond ASCII too", async () => {
  for (const word of ["-café", "-Ошибка", "résum*"]) {
    (await (await tracker()).axi(["issue", "list", "--search", `open ${word}`]))
      .fails("VALIDATION_ERROR", /cannot apply/);
  }
  assert.equal((await (await tracker()).axi("search issues скот*")).ok().data.count, 1);
});

Deno.test("a word with an accent takes the same endings as any other", async () => {
  const project = await newProject();
  for (const title of ["Two cafés", "One résumé"]) await project.issue({ title });
  for (const word of ["café", "résumés"]) {
    assert.equal((await project.axi(`search issues ${word}`)).ok().data.count, 1, word);
  }
});

Deno.test("an inch mark opens no phrase, so the filters and the OR after it are applied", async () => {
  const project = await newProject();
  const { id } = await project.label("bug");
  await project.issue({ title: 'The 27" screen flickers', body: "A stack trace.", labels: [id] });
  await project.issue({ title: 'The 32" screen is dark', body: "A stack trace." });
  const cases = {
    '27" OR 32"': [2, 1],
    '27" label:bug "stack trace"': [1],
    '32" -label:bug "stack trace"': [2],
    '"The 27" OR "is dark"': [2, 1],
  };
  for (const [query, numbers] of Object.entries(cases)) {
    const { issues = [] } = (await project.axi(["search", "issues", query])).ok().data;
    assert.deepEqual(issues.map(({ number }) => number), numbers, query);
  }
});

Deno.test("a phrase beside other arguments stays whole where the shell took its quotes", async () => {
  const project = await newProject();
  const { id } = await project.label("bug");
  await project.issue({ title: "Crash with a stack trace", body: "Error: no route", labels: [id] });
  await project.issue({ title: "Trace the stack on a crash", body: "No error in the route" });
  const cases = {
    'crash "stack trace"': [1],
    'zebra OR "stack trace"': [1],
    '"Error: no route" crash': [1],
    '"stack trace"': [2, 1],
    'crash "trace stack label:bug"': [1],
    'crash "zebra OR stack"': [2, 1],
  };
  for (const [query, numbers] of Object.entries(cases)) {
    const { issues = [] } = (await project.axi(`search issues ${query}`)).ok().data;
    assert.deepEqual(issues.map(({ number }) => number), numbers, query);
  }
});

Deno.test("a qualifier's time may follow its day after a space, as a flag's may", async () => {
  const project = await newProject();
  await project.issue({ title: "Crash at 09:00" });
  await project.issue({ title: "Slow" });
  const cases = {
    "created:>=2020-01-01 10:30": [2, 1],
    "created:<2999-01-01 10:30:15 +0200 slow": [2],
    "updated:2020-01-01 10:30 UTC..2999-01-01 10:30": [2, 1],
    'created:>=2020-01-01 "09:00"': [1],
  };
  for (const [query, numbers] of Object.entries(cases)) {
    const { issues = [] } = (await project.axi(["search", "issues", query])).ok().data;
    assert.deepEqual(issues.map(({ number }) => number), numbers, query);
  }
});
