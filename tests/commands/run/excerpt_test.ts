import assert from "node:assert/strict";
import * as fc from "fast-check";
import { FRAMINGS } from "../../../scripts/lib/framing.ts";
import { Search } from "../../../src/logs/search.ts";
import { Tail } from "../../../src/logs/tail.ts";
import { expand, explain, framed, JEST, through } from "./corpus.ts";

const texts = (lines) => explain(lines).texts;

/** A step's output for each rule. `!` marks a line that must be shown, and `~` one that must not. */
const RULES = {
  "a failed assertion comes with its test, its two sides, its place and the count": JEST
    .replace(/^(?= +(●|Expected|Received|at Object)|Tests:)/gm, "!")
    .replace(/^(?= +at Module)/m, "~"),
  "what a passing test printed is passed over": `@gotest 200
=== RUN   TestParse
!    parse_test.go:31: Parse("1h") = 60, want 3600
!--- FAIL: TestParse (0.00s)
@gotest 300
FAIL`,
  "an error outlasts many thousands of later lines that sound like errors":
    "@service 9000\n!--- FAIL: TestSum (0.00s)\n!    sum_test.go:9: got 3, want 4\n@gotest 9000\n@service 9000",
  "a heading with no message of its own leads to the one under it": `@jest 90
FAIL src/report.test.ts
!  ● Test suite failed to run
!    Cannot find module '../lib/pdf' from 'src/report.ts'
@jest 90`,
  "a finding needs no error word, and a wrapper's closing lines only point at it": `@words 40
!docs/a.md: 75: MD034/no-bare-urls Bare URL used
~npm ERR! code ELIFECYCLE
~npm ERR! app@2.0.0 lint: \`markdownlint docs\`
~npm ERR! This is probably not a problem with npm. There is likely additional logging output above.
~make: *** [Makefile:3: lint] Error 1`,
  "a linter's file is named above its finding":
    "@words 40\n!/src/a.js\n  1:1  warning  Unused  no-unused\n!  9:5  error  Missing semicolon  semi\n!✖ 2 problems (1 error, 1 warning)",
  "the first of several errors leads": `!a.c:1:1: error: unknown type name 'size'\n${
    "b.c:7:2: error: expected ';'\n".repeat(40)
  }`,
  "a denial in no known form is shown beside an error that sounds surer": `Error: no cache entry
@words 60
!the key 'region' must not be empty in deploy/site.toml:4
@words 20`,
  "the root cause of a chain is shown": `@words 40
!java.lang.IllegalStateException: Failed to load the context
${
    "\tat org.springframework.Loader.load(Loader.java:12)\n".repeat(60)
  }Caused by: a.b.BeanException: no bean
${
    "\tat com.acme.App.run(App.java:12)\n".repeat(30)
  }!Caused by: java.net.ConnectException: Connection refused
\tat com.acme.Db.open(Db.java:3)`,
  "only BuildKit's failed stage counts": `#7 [web 2/3] RUN npm ci
!#8 2.1 schema.sql is newer than the models
~#7 2.2 Error: ENOENT: no such file, open '.cache'
!#8 ERROR: process "/bin/sh -c ./check" did not complete successfully: exit code: 1
~#7 CANCELED`,
  "a count of failures leads to one in a form that is not known":
    "@jest 20\n!suite:sums failed on line 9\n@jest 900\n!921 tests, 1 failed",
  "an error that was retried is passed over":
    "~Error: busy\nretrying in 5 s\n@words 40\n!Error: down after 3 retries\n@apt 90",
  "the step's last words are shown after an early error that has no name":
    "Error: no cache entry\n@words 200\n!schema drift in 2 tables\nsee the diff",
  "another tool's prefix hides nothing":
    "@words 9\n![12:00:01] a.ts(1,2): error TS1005: x\n@apt 90",
  "the errors of a tool that then succeeded are passed over":
    "~a.java:1: error: cannot find symbol\n@words 9\nBUILD SUCCESS\n!m.py:8: teh ==> the",
  "what stands above a wrapper's verdict outlasts a dump":
    "@words 40\n!gen.txt is stale\nmake: *** [check] Error 1\n@words 200",
  "a task's name only points at the test that failed": `!CartTest > total() FAILED
!    java.lang.AssertionError at CartTest.java:82
@words 60
!556 tests completed, 1 failed
~> Task :test FAILED
~* What went wrong:
~Execution failed for task ':test'.
~> There were failing tests. See the report`,
  "a message may stand far below its test's name": `!_____ ERROR collecting test_a.py _____
${"/venv/site-packages/_pytest/python.py:608: in load\n    mod = load(path)\n".repeat(30)}@words 30
!E   SyntaxError: invalid syntax
=== 1 error in 1.81s ===`,
  "of two numbered lists, the one that the count follows leads": `Pending:
  1) later
    expected 1, but got 2
@words 60
Failures:
!  1) applies the discount
!    Failure/Error: expect(total).to eq 90
!    expected: 90
!31 examples, 1 failure`,
  "a diff is shown by its changed lines":
    "!diff --git a/a.txt b/a.txt\n~index dc1dfb2..16c5531 100644\n@words 12\n!-old\n!+new\n@words 40",
  "a wrapper's traceback is passed over": `@words 40
!gen.txt is stale
~Traceback (most recent call last):
  File "/usr/lib/python3.11/subprocess.py", line 413, in check_call
~    raise CalledProcessError(retcode, cmd)
subprocess.CalledProcessError: Command 'make' returned non-zero exit status 2.`,
  "Minitest's form is known":
    "!Failure:\n!CartTest#test_total [test/cart_test.rb:9]:\n!Expected: 3\n@words 90",
  "Tasty's form is known":
    "  a: OK\n!  tables: FAIL (0.06s)\n!    the golden file differs\n  b: OK\n@words 90",
  "prove's form is known":
    "t/a.t .. ok\n!#   Failed test 'adds'\n!#   at t/b.t line 7.\nt/c.t .. ok\n@words 90",
  "Pester's form is known":
    "[+] opens 3ms\n![-] closes 9ms\n!  Expected 1, but got 2.\n[+] reads 1ms\n@words 90",
};

for (const [rule, output] of Object.entries(RULES)) {
  Deno.test(rule, () => {
    const marked = (mark) =>
      output.split("\n").filter((line) => line[0] === mark).map((line) =>
        texts([`x ${line.slice(1)}`])[0].slice(1).trim()
      );
    for (const kind of Object.keys(FRAMINGS)) {
      const shown = texts(framed(output.replace(/^[!~]/gm, ""), kind));
      const wrong = [
        ...marked("!").filter((line) => !shown.includes(line)),
        ...marked("~").filter((line) => shown.includes(line)),
      ];
      assert.deepEqual(wrong, [], `${kind}:\n${shown.join("\n")}`);
    }
  });
}

Deno.test("several failures are counted and named, the first with its message", () => {
  const failures = (count) =>
    Array.from(
      { length: count },
      (_, n) => `--- FAIL: Test${n} (0.00s)\n    a_test.go:${n}: got ${n}\n@gotest 9`,
    ).join("\n");
  const few = explain(framed(failures(3)));
  assert.equal(few.note, "3 failures");
  assert.equal(few.texts.filter((text) => text.startsWith("--- FAIL")).length, 3);
  const many = explain(framed(failures(40)));
  assert.match(many.note, /^40 failures, \d named here$/);
  assert.deepEqual(many.texts.slice(0, 2), ["--- FAIL: Test0 (0.00s)", "a_test.go:0: got 0"]);
  const counted = explain(framed(`${failures(40)}\nDONE 400 tests, 41 failures`));
  assert.match(counted.note, /^\d of the failures are named here$/);
  assert.ok(counted.texts.includes("DONE 400 tests, 41 failures"));
});

Deno.test("where nothing stands out, that is said and the step's end is shown", () => {
  const { note, texts } = explain(framed("@words 300", "gitea"));
  assert.match(note, /^No line stands out/);
  assert.deepEqual(texts, expand("@words 300").slice(-texts.length));
});

Deno.test("a log with no text, or with one line, gets a plain answer", () => {
  const binary = String.fromCharCode(...Array.from({ length: 900 }, (_, n) => n * 37 % 9));
  for (const log of [[""], [binary]]) {
    assert.deepEqual(explain(log), {
      note: "The log has no text from a step",
      excerpt: [],
      texts: [],
    });
  }
  assert.deepEqual(texts(["Error: boom"]), ["Error: boom"]);
  const silent = explain(framed("", "gitea"));
  assert.equal(silent.note, "The step that failed printed no text");
  assert.equal(silent.texts.at(-1), "##[error]Process completed with exit code 1.");
});

Deno.test("a step that may fail is passed over, and a post step that fails is not", () => {
  const forgiving = [
    ["Failed but continue next step", "  ❌  Failure - Main Lint"],
    [
      "##[error]Process completed with exit code 1.",
      "Failed but continue next step",
      "Failure - Main Lint",
    ],
    ["⚙️ [runner]: Failed to execute step (but continue-on-error is true): exitcode '1': failure"],
  ];
  for (const lines of forgiving) {
    assert.deepEqual(texts(["Error: flaky", ...lines, "tests said no", "exitcode '1': failure"]), [
      "tests said no",
    ]);
  }
  const post = ["built", "⭐ Run Post Cache", "tar: write error", "  ❌  Failure - Post Cache"];
  assert.equal(texts(post)[0], "tar: write error");
});

Deno.test("the time at which the server says the step began ends what went before", () => {
  const log = [
    "2027-01-01T10:00:01.0000000Z a.c:1:1: error: this step may fail",
    "2027-01-01T10:00:01.0000000Z ##[error]Process completed with exit code 1.",
    ...expand("@words 9").map((line) => `2027-01-01T10:00:02.0000000Z ${line}`),
    "2027-01-01T10:00:05.2000000Z tests said no",
    "2027-01-01T10:00:06.0000000Z ##[error]Process completed with exit code 1.",
  ];
  assert.deepEqual(explain(log, "2027-01-01T12:00:05+02:00").texts, ["tests said no"]);
  assert.match(explain(log, "2027-01-01T11:00:00Z").texts[0], /may fail/);
});

Deno.test("an echoed script is left out, whether or not its group holds the output", () => {
  const echo = [
    "::group::Run ./ci",
    'ci || echo "Error: CI failed"',
    "shell: sh",
    "env:",
    "  A: b",
  ];
  for (const rest of [["::endgroup::", "said no"], ["said no", "::endgroup::"]]) {
    assert.deepEqual(texts([...echo, ...rest, "##[error]Process completed with exit code 1."]), [
      "said no",
    ]);
  }
});

Deno.test("the runner's reason is shown, unless it is a small exit code", () => {
  const last = (...lines) => texts(["working", ...lines]).at(-1);
  const failure = "  ❌  Failure - Main Test";
  for (const reason of ["exitcode '137': failure", "context deadline exceeded"]) {
    assert.equal(last(failure, reason), reason);
    assert.equal(last(`⚙️ [runner]: ${reason}`, "🏁  Job failed"), `⚙️ [runner]: ${reason}`);
  }
  assert.equal(last(failure, "exitcode '2': failure"), failure.trim());
  const denied = "Error response from daemon: pull access denied for acme/ci";
  assert.equal(texts(["🚀  Start image=acme/ci", "🏁  Job failed", denied]).at(-1), denied);
});

Deno.test("a script's own words are not taken for the runner's", () => {
  const own =
    "🏁 Starting\nCleaning up container abc\n❌ Failure - retry\n✅ Success - lint\nRun Post hooks";
  assert.ok(texts(framed(`${own}\n@words 30\npanic: boom`)).includes("panic: boom"));
});

Deno.test("of a long line, both ends and the part with the error are shown", () => {
  const [{ text }] =
    explain([`start ${"x ".repeat(2e4)}TypeError: y ${"z ".repeat(2e4)}No space left`]).excerpt;
  assert.match(text, /^start .*TypeError: y .*No space left$/);
  assert.ok(text.length < 310);
  assert.match(texts([`${"x ".repeat(2e6)}TypeError: y`])[0], /TypeError: y$/);
});

Deno.test("colours, links and redrawn progress are left out", () => {
  const line = "10%\r90%\r\x1b[1;31mError:\x1b[0m see \x1b]8;;https://x\x07this\x1b]8;;\x07\r";
  assert.deepEqual(texts([line]), ["Error: see this"]);
});

const anyLines = fc.array(
  fc.oneof(
    fc.string({ unit: "grapheme", maxLength: 20 }).map((text) => `<${text}>`),
    fc.constantFrom(
      ...[
        "FAIL a",
        "1) b",
        "Error: b",
        "✓ c",
        "a.c:1: d",
        "2 failed",
        "make: *** Error 1",
        "#3 ERROR: e",
        "#4 f",
      ],
      ...[
        "::endgroup::",
        "::group::Run d",
        "shell: sh",
        "Post job cleanup.",
        "exitcode '137': failure",
      ],
    ),
  ),
  { minLength: 1, maxLength: 200, size: "max" },
);

Deno.test("whatever the log, an excerpt is at most 15 of its lines, in order", () => {
  fc.assert(
    fc.property(anyLines, (lines) => {
      const numbers = explain(lines).excerpt.map(({ line }) => line);
      assert.ok(
        numbers.length <= 15 &&
          numbers.every((n, at) => n > (numbers[at - 1] ?? 0) && n <= lines.length),
      );
    }),
    { seed: 1, numRuns: 300 },
  );
});

Deno.test("however a log is split into chunks, its tail and its matches are the same", () => {
  fc.assert(
    fc.property(anyLines, fc.integer({ min: 1, max: 99 }), (lines, chunk) => {
      const tail = through(lines, new Tail(200), chunk).last(200);
      const size = (count) => lines.slice(-count).reduce((sum, line) => sum + line.length + 6, 0);
      assert.deepEqual(tail, lines.slice(-tail.length));
      assert.ok(
        size(tail.length) <= 200 && (tail.length === lines.length || size(tail.length + 1) > 200),
      );
      const search = new Search(["ERROR: B"], { around: 0, most: Infinity, whole: true });
      assert.deepEqual(
        through(lines, search, chunk).found.map(({ line }) => line),
        lines.flatMap((text, at) => text === "Error: b" ? at + 1 : []),
      );
    }),
    { seed: 1, numRuns: 60 },
  );
});

Deno.test("a search takes a|b as alternatives, and any other bar as text", () => {
  const lines = ["no route", "timed out", "ls | wc", "a || b", "wc"];
  const found = (text) =>
    through(lines, new Search([text], { around: 0, most: 9, whole: true }), 9).found
      .map(({ line }) => line);
  assert.deepEqual(["route|timed out", "route\\|out", "ls | wc", "a || b"].map(found), [
    [1, 2],
    [1, 2],
    [3],
    [4],
  ]);
});
