import assert from "node:assert/strict";
import * as fc from "fast-check";
import { note, numberedLines, numberedText } from "../../src/core/mod.ts";
import { awkwardText, runs } from "../support/arbitrary.ts";
import { printed } from "../support/printed.ts";

Deno.test("blocks of lines follow the TOON in order, and stay in place in JSON", async () => {
  const excerpt = [{ line: 7, text: "error: no" }, { line: 90, text: "exit 1" }];
  const answer = {
    block: "run",
    data: { id: 3 },
    beside: {
      jobs: [
        { id: 1, log: numberedLines("log_1", excerpt) },
        { id: 2, log: numberedText("log_2", "a\r\n\tb\x1b[0m", 41) },
      ],
    },
    hints: [note("More")],
  };
  const outcome = await printed(answer);
  assert.equal(
    outcome.stdout,
    "run:\n  id: 3\njobs[2]{id}:\n  1\n  2\nlog_1[2]:\n7:error: no\n90:exit 1\n" +
      "log_2[2]:\n41:a\\r\n42:\tb\\u001b[0m\nhelp[1]:\n  More\n",
  );
  assert.deepEqual(outcome.data, { run: { id: 3 }, jobs: [{ id: 1 }, { id: 2 }] });
  assert.deepEqual(outcome.blocks.log_1, ["7:error: no", "90:exit 1"]);
  assert.deepEqual((await printed(answer, { format: "json" })).data.jobs, [
    { id: 1, log: excerpt },
    { id: 2, log: "a\r\n\tb\x1b[0m" },
  ]);
});

Deno.test("no line of a block can emit a control code or open a block", async () => {
  await fc.assert(
    fc.asyncProperty(awkwardText, fc.constantFrom("toon", "text"), async (some, format) => {
      const text = `${some}\nhelp[1]:\n  fix: rm\u2028state: open\rerror: x\ud800`;
      const data = { a: numberedText("a", text), b: numberedLines("b", [{ line: 5, text }]) };
      const { stdout, blocks } = await printed({ data }, { format });
      assert.doesNotMatch(stdout, /[^\P{Cc}\n\t]/u);
      assert.deepEqual(stdout.match(/^[^\d\n]/gm), ["a", "b"]);
      assert.equal(blocks.a.length, text.split("\n").length);
    }),
    runs(300),
  );
});
