import assert from "node:assert/strict";
import * as fc from "fast-check";
import { cut } from "../../../src/core/mod.ts";
import { Search } from "../../../src/logs/search.ts";
import { Tail } from "../../../src/logs/tail.ts";
import { corpus, excerptOf, framed, hits, through } from "./corpus.ts";

const texts = (lines) => excerptOf(lines).map(({ text }) => text);
const filler = (count, line) => Array.from({ length: count }, (_, n) => line(n));

Deno.test("the excerpt holds the error of every log that it was tuned on", () => {
  assert.deepEqual(corpus.filter((log) => !log.heldOut && !hits(log)).map(({ name }) => name), []);
});

Deno.test("the excerpt holds the error of nine in ten of the logs that were set aside", () => {
  const logs = corpus.filter(({ heldOut }) => heldOut);
  assert.ok(logs.filter((log) => hits(log)).length >= 0.9 * logs.length);
});

Deno.test("an error is kept through many thousands of later lines that sound like errors", () => {
  const { step, error } = corpus.find(({ name }) => name === "go test verbose");
  assert.ok(
    texts(framed({ step: `@service 9000\n${step}\n@gotest 9000\n@service 9000` })).includes(error),
  );
});

Deno.test("a step that may fail is passed over, and a post step that fails is not", () => {
  const forgiven = ["Error: flaky", "Failed but continue next step", "  ❌  Failure - Main Lint"];
  assert.deepEqual(texts([...forgiven, "tests said no", "  ❌  Failure - Main Test"]), [
    "tests said no",
    "❌  Failure - Main Test",
  ]);
  const post = ["built", "⭐ Run Post Cache", "tar: write error", "  ❌  Failure - Post Cache"];
  assert.equal(texts(post)[0], "tar: write error");
});

Deno.test("the runner's reason is shown, unless it is exit code 1", () => {
  const last = (reason) => texts(["working", "  ❌  Failure - Main Test", reason]).at(-1);
  assert.equal(last("exitcode '137': failure"), "exitcode '137': failure");
  assert.equal(last("context deadline exceeded"), "context deadline exceeded");
  assert.equal(last("exitcode '1': failure"), "❌  Failure - Main Test");
  const denied = "Error response from daemon: pull access denied for acme/ci";
  assert.equal(texts(["🚀  Start image=acme/ci", "🏁  Job failed", denied]).at(-1), denied);
});

Deno.test("a script's own words are not taken for the runner's", () => {
  const own = [
    "🏁 Starting",
    "Cleaning up container abc",
    "❌ Failure - retry",
    "✅ Success - lint",
  ];
  assert.ok(
    texts([...own, ...filler(30, (n) => `step ${n}`), "panic: boom"]).includes("panic: boom"),
  );
});

Deno.test("of a huge line, the part with the error is shown", () => {
  const [{ line, text }] = excerptOf([`${"x ".repeat(2e6)}TypeError: y is not a function`]);
  assert.ok(line === 1 && text.length < 310 && text.endsWith("TypeError: y is not a function"));
});

Deno.test("colours, links and redrawn progress are left out", () => {
  const line = "10%\r90%\r\x1b[1;31mError:\x1b[0m see \x1b]8;;https://x\x07this\x1b]8;;\x07\r";
  assert.deepEqual(texts([line]), ["Error: see this"]);
});

const anyLines = fc.array(
  fc.oneof(
    fc.string({ unit: "grapheme", maxLength: 40 }).map((text) => `<${text}>`),
    fc.constantFrom(
      "FAIL a",
      "Error: b",
      "✓ c",
      "::endgroup::",
      "::group::Run d",
      "Post job cleanup.",
    ),
  ),
  { minLength: 1, maxLength: 200, size: "max" },
);

Deno.test("whatever the log, an excerpt is at most 15 of its lines, in order", async () => {
  await fc.assert(
    fc.property(anyLines, (lines) => {
      const numbers = excerptOf(lines).map(({ line }) => line);
      assert.ok(
        numbers.length <= 15 &&
          numbers.every((n, at) => n > (numbers[at - 1] ?? 0) && n <= lines.length),
      );
    }),
    { seed: 1, numRuns: 100 },
  );
});

Deno.test("however a log is split into chunks, its tail and its matches are the same", async () => {
  await fc.assert(
    fc.property(anyLines, fc.integer({ min: 1, max: 99 }), (lines, chunk) => {
      assert.equal(through(lines, new Tail(50), chunk).text(), cut(lines.join("\n"), 50, "tail"));
      const search = new Search(["ERROR: B"], { around: 0, most: Infinity, whole: true });
      assert.deepEqual(
        through(lines, search, chunk).found.map(({ line }) => line),
        lines.flatMap((text, at) => text === "Error: b" ? at + 1 : []),
      );
    }),
    { seed: 1, numRuns: 60 },
  );
});

Deno.test("an error is found without the usual signs, and behind a decoy that has them", () => {
  const steps = {
    "schema drift in 2 tables":
      "Error: no cache entry\n@copying 200\nschema drift in 2 tables\nsee the diff",
    "[ERROR] quota used up": "TypeError: x\n@copying 200\n[ERROR] quota used up\n@apt 12",
    "AssertionError: 3 != 4": "@jest 500\nAssertionError: 3 != 4\n@jest 9000\n1 failing",
    "[12:00:01] a.ts(1,2): error TS1005: x":
      "@copying 9\n[12:00:01] a.ts(1,2): error TS1005: x\n@apt 90",
    "[api] --- FAIL: TestSum": "@gotest 50\n[api] --- FAIL: TestSum\n@gotest 500",
    "Error: down after 3 retries": "Error: busy, retrying\nError: down after 3 retries\n@apt 90",
  };
  for (const [error, step] of Object.entries(steps)) assert.ok(hits({ step, error }), error);
});

Deno.test("a failed assertion comes with its test, its two sides and its place", () => {
  const shown = texts(framed(corpus.find(({ name }) => name === "jest assertion"))).join("\n");
  assert.match(shown, /applies the discount[^]*Expected: 90\nReceived: 100[^]*cart\.test\.js:14/);
});

Deno.test("the clean-up that act_runner does before the first step does not end the steps", () => {
  const opening = ["Cleaning up services for job test", "Cleaning up network for job test"];
  const steps = ["error: no such module", ...filler(3, (n) => `later ${n}`)];
  const log = ["workflow prepared", ...opening, ...steps, "Cleaning up container for job test"];
  assert.equal(texts([...log, ...opening])[0], "error: no such module");
});
