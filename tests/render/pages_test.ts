import assert from "node:assert/strict";
import * as fc from "fast-check";
import { AxiError, note, numberedText } from "../../src/core/mod.ts";
import { jsonDocument } from "../../src/domain/api/reply.ts";
import { renderError } from "../../src/render/mod.ts";
import { runs } from "../support/arbitrary.ts";
import { allPages, assertBounded, printed } from "../support/printed.ts";

function pagesOf(answer, style = {}) {
  return allPages("a b", (line) => {
    const page = /--page (\d+)/.exec(line)?.[1];
    return printed(answer, { argv: ["a", "b"], rest: "page", page: page && +page, ...style });
  });
}

const unit = fc.constantFrom(
  "word ",
  "9f86d081 ",
  "漢字",
  "😀",
  '"\\',
  "\x1b",
  "a\n",
  "help[1]:\n",
);
const text = (most) => fc.tuple(unit, fc.nat(most)).map(([one, times]) => `x${one.repeat(times)}`);
const many = (item, most) =>
  fc.tuple(fc.array(item, { minLength: 1, maxLength: 3 }), fc.nat(most))
    .map(([some, count]) => Array.from({ length: count }, (_, at) => some[at % some.length]));

Deno.test("any answer's pages are bounded, and together lose and repeat nothing", async () => {
  const anAnswer = fc.record({
    body: text(3000),
    comments: many(text(60), 150),
    replies: many(text(30), 150),
    logs: fc.array(text(3000), { maxLength: 3 }),
  });
  await fc.assert(
    fc.asyncProperty(anAnswer, async ({ body, comments, replies, logs }) => {
      const rows = (texts) => texts.map((body, id) => ({ id, body }));
      const answer = {
        block: "item",
        data: {
          number: 7,
          body,
          comments: rows(comments),
          threads: [{ id: 1, replies: rows(replies) }],
          logs: Object.fromEntries(logs.map((log, at) => [at, numberedText(`log_${at}`, log)])),
          state: "open",
        },
        warnings: ["Mind this"],
      };
      const pages = await pagesOf(answer);
      const items = pages.map(({ data }) => data.item);
      assert.ok(items.every(({ number }) => number === 7));
      assert.deepEqual([items[0].state, pages[0].data.warning], ["open", "Mind this"]);
      assert.ok(pages.every(({ data }) => Boolean(data.truncated) === pages.length > 1));
      assert.equal(items.map((item) => item.body ?? "").join(""), body);
      assert.deepEqual(items.flatMap((item) => item.comments ?? []), rows(comments));
      assert.deepEqual(items.flatMap((item) => item.threads?.[0].replies ?? []), rows(replies));
      const whole = await printed(answer, { full: true });
      for (const [name, lines] of Object.entries(whole.blocks)) {
        const joined = pages.flatMap(({ blocks }) => blocks[name] ?? []).join("\n");
        assert.equal(joined.replace(/\n\d+:\.\.\./g, ""), lines.join("\n"));
      }
      await pagesOf(answer, { format: "text" });
    }),
    runs(15),
  );
});

const issues = Array.from(
  { length: 600 },
  (_, number) => ({ number, title: "It crashes on start" }),
);

Deno.test("a list's count line is that of its page", async () => {
  const pages = await pagesOf({ block: "issues", rows: issues, total: 900 });
  for (const [at, { data: { count, truncated, issues: { length } } }] of pages.entries()) {
    assert.equal(count, `${length} of 900 total`);
    assert.equal(
      truncated,
      `page ${at + 1} of ${pages.length} leaves out ${600 - length} of 600 issues`,
    );
  }
});

Deno.test("so is the count line of a list from api", async () => {
  const pages = await pagesOf(jsonDocument(issues, false));
  assert.ok(pages.length > 1);
  for (const { data } of pages) assert.equal(data.count, `${data.items.length} of 600 total`);
});

Deno.test("a write's long answer keeps its failures, and offers no page", async () => {
  const rows = [...issues, { number: 600, error: "Forbidden" }];
  const outcome = await printed({ block: "issues", rows, total: 601 }, { rest: "none" });
  assertBounded(outcome);
  assert.equal(outcome.data.issues.at(-1).error, "Forbidden");
  assert.match(outcome.data.truncated, /^this answer leaves out \d+ of 601 issues$/);
  assert.deepEqual(outcome.help, ["Do not repeat this call for the rest, since it writes"]);
});

Deno.test("neither help, a long command line nor an error breaks the bound", async () => {
  const hints = issues.map(({ number }) => note(`Check whether ${number} was closed`));
  const argv = issues.map(({ number }) => `https://git.example.com/o/r/issues/${number}`);
  const outcome = await printed({ block: "issues", rows: issues, total: 600, hints }, {
    argv,
    rest: "page",
  });
  assertBounded(outcome);
  assert.match(outcome.help[0], /^Repeat with --page 2 /);
  assertBounded(
    renderError(new AxiError("UNKNOWN", argv.join(), hints), "toon", { argv }),
  );
});
