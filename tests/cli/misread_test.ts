// A word that only looks like a key or a flag is none.
import assert from "node:assert/strict";
import { newProject, shared } from "../support/project.ts";
import { contributor, maintainer } from "../support/server.ts";

const fixture = shared(async () => {
  const project = await newProject();
  const { head } = await project.pull();
  await project.status(head.sha, "build", "failure");
  await project.status(head.sha, "style-checks", "success");
  await project.issue({ title: "count is off", labels: [(await project.label("bug")).id] });
  await project.issue();
  return project;
});

Deno.test("a jq program gets the rows or the document by what it reads", async () => {
  const project = await fixture();
  const cases = [
    ["issue list", "{count: length}", '{"count":2}'],
    ["issue list", "group_by(.state) | map({count: length}) | max_by(.count).count", "2"],
    ["issue list", 'any(.title == "count is off")', "true"],
    ["issue list", "{count, total}", '{"count":2,"total":2}'],
    ["issue list", '.["issues"] | map(.number) | add', "5"],
    ["issue view 2", ".issue.labels | length", "1"],
    ["pr view 1", '.pull_request.checks.state == "fail"', "true"],
    ["pr checks 1", '.[] | select(.name == "style-checks") | .conclusion', "pass"],
  ];
  for (const [verb, program, value] of cases) {
    const { stdout } = (await project.axi([...verb.split(" "), "-q", program])).ok();
    assert.equal(stdout, `${value}\n`, program);
  }
});

Deno.test("an h or a v inside a word asks for neither the help nor the version", async () => {
  const project = await fixture();
  const lines = ["pr create -head topic", "issue comment 2 '- the list'", "issue list -verbose"];
  for (const line of lines) (await project.axi(line)).fails("VALIDATION_ERROR", /Unknown flag/);
  assert.match((await project.axi("issue list --absent -h")).ok().stdout, /^usage:/);
});

Deno.test("a switch means the same in each spelling, before and after the line is checked", async () => {
  const project = await fixture();
  for (const on of ["true", "True", "yes", "on", "1"]) {
    const help = (await project.axi(`issue close 2 --help=${on}`)).ok();
    assert.deepEqual([help.stdout.slice(0, 6), help.requests], ["usage:", []]);
    (await project.axi(`issue close 2 --version=${on}`)).fails("VALIDATION_ERROR", /go alone/);
  }
  for (const format of ["--json=yes", "--format JSON", "--format=json"]) {
    for (const line of ["issue view x", "isue view 2"]) {
      const { stdout } = await project.axi(`${line} ${format}`);
      assert.equal(JSON.parse(stdout).code, "VALIDATION_ERROR");
    }
  }
  for (const off of ["False", "no", "0"]) (await project.axi(`issue list --dry-run=${off}`)).ok();
  assert.equal((await project.get("issues/2")).state, "open");
});

Deno.test("a flag that lacks its value does not take --dry-run away from a write", async () => {
  const project = await fixture();
  const refused = await project.axi("issue close 2 --comment --dry-run");
  assert.deepEqual(refused.fails("VALIDATION_ERROR", /^--comment needs a value/).requests, []);
  const trial = await project.axi("issue comment 2 --body=--dry-run --dry-run --json");
  assert.equal(trial.ok().data.requests[0].body.body, "--dry-run");
  assert.equal((await project.axi("pr diff 1 --grep --dry-run")).ok().data.pr_diff.matches, 0);
});

Deno.test("a jq program that looks at whole rows sees the fields that cost requests", async () => {
  const project = await newProject();
  await project.pull();
  await project.invite(contributor);
  await project.rest("POST", "pulls/1/reviews", { event: "APPROVED" }, contributor);
  const tests = [
    'tostring | test("approved")',
    'any(.[]; . == "approved")',
    '.[] == "approved"',
    '"\\(.)" | ascii_upcase | test("APPROVED")',
    '. as $row | [$row[]] | index("approved")',
    'map(strings) | join(" ") | endswith("approved") or test(" approved")',
  ];
  for (const test of tests) {
    const { stdout } = await project.axi(["pr", "list", "-q", `.[] | select(${test}) | .number`]);
    assert.equal(stdout, "1\n", test);
  }
  const byKey = '.[] | select(.title | ascii_downcase | test("change")) | "\\(.number) \\(.state)"';
  const lean = (await project.axi(["pr", "list", "-q", byKey])).ok();
  assert.deepEqual([lean.stdout, lean.requests.length], ["1 open\n", 1]);
});

Deno.test("-q says when it saw only the first rows of a list", async () => {
  const project = await newProject();
  for (let made = 0; made < 31; made++) await project.issue();
  const warned = async (flags) => (await project.axi(`issue list ${flags}`)).ok().stderr;
  for (
    const flags of ["-q length", "-q .count", "-q .[].number", "-q .[-1].number", "-q .issues"]
  ) {
    assert.match(await warned(flags), /^warning: -q saw only 30 of 31 rows/);
  }
  for (const size of ["length", ".count"]) {
    assert.match(await warned(`--limit 0 -q ${size}`), /only 0 of 31/);
  }
  const quiet = ["-q .total", "-q .[0].number", "-q {count,total}", "-L 5 -q length"];
  for (const flags of [...quiet, "--full -q length"]) assert.equal(await warned(flags), "", flags);
});

Deno.test("a cut text shows no part of a token, and the hint for the rest runs", async () => {
  const project = await newProject();
  await project.issue({ body: `${"x ".repeat(231)}${maintainer.token} and more` });
  const { stdout, help } = (await project.axi("issue view 1 --full=false")).ok();
  assert.match(stdout, / x REDACTED\.\.\. \(truncated/);
  assert.ok(help.includes("Run `tea-axi issue view 1 --full` for the whole text"), stdout);
});

Deno.test("the fix of a mistyped line repeats no secret", async () => {
  const project = await fixture();
  const cases = [
    ["api PUT repos/o/r/actions/secrets/A -f data=hunter2 --dry-rn", /-f data=<value> --dry-run/],
    ["api POST user/x --raw-field=password=hunter2 -f author=bob --dry-rn", /-f author=bob/],
    ["api POST user/x -H 'X-Proxy-Token: hunter2' --dry-rn", /-H X-Proxy-Token:<value>/],
    ["webhook create https://example.com/a --secret hunter2", /Flags: .*--secret-file/],
  ];
  for (const [line, expected] of cases) {
    const { stdout } = (await project.axi(line)).fails("VALIDATION_ERROR");
    assert.match(stdout, expected);
    assert.doesNotMatch(stdout, /hunter2/);
  }
});

Deno.test("a page's address is no repository's, and an m may be months", async () => {
  const project = await fixture();
  for (const page of ["issues", "src/branch/main"]) {
    const { data } = (await project.axi(`issue list -r ${project.url}/${page}`))
      .fails("VALIDATION_ERROR", /is a page of a repository/);
    assert.ok(data.error.endsWith(`give ${project.url}`));
  }
  for (const line of ["issue list --since 1M", "milestone create v1 --due 3m"]) {
    (await project.axi(line)).fails("VALIDATION_ERROR", /minutes or months/);
  }
  (await project.axi("issue list --since 30m")).ok();
});

Deno.test("what is quoted of a text or a diff is around the match, and names its PR", async () => {
  const project = await newProject();
  const lines = (mark) =>
    Array.from({ length: 60 }, (_, at) => `${at % 40 === 9 ? mark : "line"} ${at + 1}\n`).join("");
  await project.init({ "a.txt": lines("old") });
  await project.pull({ files: { "a.txt": lines("new") } });
  await project.pull();
  const { blocks } = (await project.axi("pr diff 1 --grep 'line 13'")).ok();
  assert.deepEqual(blocks.diff.slice(1), ["11: line 11", "12: line 12", "13: line 13"]);
  const both = (await project.axi("pr view 1 2 --diff")).ok();
  assert.deepEqual(Object.keys(both.blocks), ["diff_1", "diff_2"]);

  await project.issue({ body: `${"这是一个很长的说明。".repeat(40)}数据库崩溃了。` });
  await project.issue({ body: `See https://example.com/${"a/".repeat(120)} then zebra fails` });
  for (const term of ["崩溃", "zebra"]) {
    const { issues } = (await project.axi(`issue list --search ${term}`)).ok().data;
    assert.ok(issues[0].match.includes(term), issues[0].match);
  }
});

Deno.test("a row's own total does not keep -q from saying that rows were left out", async () => {
  const project = await newProject();
  await project.pull();
  const list = async (program) => (await project.axi(`pr list --limit 0 -q '${program}'`)).ok();
  const { stderr } = await list(".pull_requests[] | select(.checks.total == 0)");
  assert.match(stderr, /^warning: -q saw only 0 of 1 rows/);
  const counted = await list(".total + 1");
  assert.deepEqual([counted.stdout, counted.stderr], ["2\n", ""]);
});

Deno.test("a program finds an answer's block after it has gone through a list", async () => {
  const project = await newProject();
  await project.issue({ title: "Found" });
  const { stdout } = await project.axi("issue view 1 -q '(.labels | map(.)), .issue.title'");
  assert.equal(stdout, "[]\nFound\n");
});
