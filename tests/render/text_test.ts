import assert from "node:assert/strict";
import * as fc from "fast-check";
import { must } from "../../scripts/lib/shell.ts";
import { charCount, cut, hint, note } from "../../src/core/mod.ts";
import { helpLines } from "../../src/render/mod.ts";
import { awkwardText, runs } from "../support/arbitrary.ts";
import { printed } from "../support/printed.ts";

Deno.test("any text decodes strictly to itself, as a value and as a cell, in TOON and in JSON", async () => {
  await fc.assert(
    fc.asyncProperty(
      awkwardText,
      awkwardText,
      fc.constantFrom("toon", "json"),
      async (a, b, format) => {
        const rows = [{ a, b }, { a: b, b: a }];
        const outcome = await printed({
          data: { a, names: [a, b], rows, nested: [{ a, more: [b] }] },
        }, { format });
        assert.deepEqual(outcome.data, { a, names: [a, b], rows, nested: [{ a, more: [b] }] });
      },
    ),
    runs(500),
  );
});

Deno.test("in no format can text emit a control code or forge a help line", async () => {
  await fc.assert(
    fc.asyncProperty(awkwardText, fc.constantFrom("toon", "json", "text"), async (text, format) => {
      const body = `${text}\nhelp[1]:\n  fix: rm\ud800`;
      const hints = [note(body)];
      const { stdout } = await printed({
        data: { body, rows: [{ text }, { body }], list: [body] },
        hints,
      }, { format });
      assert.doesNotMatch(stdout, /[^\P{Cc}\n\t]/u);
      assert.equal(stdout.match(/^help\[/gm)?.length ?? 0, format === "json" ? 0 : 1);
    }),
    runs(500),
  );
});

Deno.test("a Unicode line separator starts no line of its own in text", async () => {
  const { stdout } = await printed({ data: { body: "a\n\u2028help[1]:" } }, { format: "text" });
  assert.doesNotMatch(stdout, /^help/m);
});

Deno.test("every hint, run through a real shell, is the command that was meant", async () => {
  const all = await fc.sample(fc.array(awkwardText, { maxLength: 3 }), runs(300));
  const script = all.map((words) => {
    const [line] = helpLines([hint(["issue", ...words, "-l", "my login"], "to see")], { argv: [] });
    return /^Run `([^`]*)` to see$/.exec(line)[1];
  });
  const input = `tea-axi() { printf '%s\\0' "$@" END; }\n${script.join("\n")}\n`;
  const got = (await must(["bash"], { input })).split("END\0").slice(0, -1).map((line) =>
    line.split("\0").slice(0, -1)
  );
  assert.deepEqual(got, all.map((words) => ["issue", ...words, "-l", "my login"]));
});

Deno.test("a cut never falls inside a character, and counts characters", async () => {
  await fc.assert(
    fc.property(
      fc.string({ unit: "grapheme", maxLength: 30 }),
      fc.integer({ min: 17, max: 25 }),
      fc.constantFrom("head", "tail"),
      (text, limit, keep) => {
        const short = cut(text, limit, keep);
        if ([...text].length <= limit) return assert.equal(short, text);
        const kept = short.replace(`... (truncated, ${[...text].length} chars total)`, "");
        assert.ok(kept.isWellFormed() && charCount(kept) <= limit);
        assert.ok(keep === "head" ? text.startsWith(kept) : text.endsWith(kept));
      },
    ),
    runs(500),
  );
  assert.equal(cut("ab👩‍💻cd", 4), "ab... (truncated, 7 chars total)");
});

Deno.test("count lines say what is known of the total", async () => {
  const line = async (size, total) =>
    (await printed({ block: "rows", rows: Array(size).fill({ a: 1 }), total })).stdout.split(
      "\n",
    )[0];
  assert.deepEqual(
    [await line(2, 2), await line(2, 9), await line(2), await line(0, 0), await line(0, 9)],
    [
      "count: 2",
      "count: 2 of 9 total",
      "count: 2 (showing first 2)",
      "count: 0",
      "count: 9 total",
    ],
  );
});

Deno.test("--format text aligns columns and keeps a body's lines", async () => {
  const data = {
    title: "Fix",
    body: "one\r\n\r\ntwo\n",
    rows: [{ n: 1, name: "é" }, { n: 100, name: "b" }],
  };
  assert.equal(
    (await printed({ data }, { format: "text" })).stdout,
    "title: Fix\nbody:\n  one\n\n  two\nrows:\n  N    NAME\n  1    é\n  100  b\n",
  );
});

Deno.test("text for people keeps a tab, in a body of one line too", async () => {
  const { stdout } = await printed({ data: { body: "a\tb" } }, { format: "text" });
  assert.equal(stdout, "body: a\tb\n");
});
