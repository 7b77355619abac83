import { jobLog } from "../../../scripts/lib/framing.ts";
import { Excerpt } from "../../../src/logs/excerpt.ts";
import { LogSink } from "../../../src/logs/lines.ts";

// Made-up output for the tests of single rules. `@kind n` stands for n pieces of filler.

const NAMES = ["parses input", "handles errors", "reports a failure", "throws TypeError", "sorts"];
const title = (n) => `${NAMES[n % 5]} ${n}`;
const camel = (n) => title(n).replace(/(?:^| )(.)/g, (_, letter) => letter.toUpperCase());

const FILLER = {
  jest: (n) =>
    n % 12 ? `    \x1b[32m✓\x1b[39m ${title(n)} (${n % 9} ms)` : `PASS src/error${n}.test.js`,
  gotest: (n) =>
    `=== RUN   Test${camel(n)}\n${
      n % 20 ? "" : `    log_test.go:${n}: got the expected error: EOF\n`
    }--- PASS: Test${camel(n)} (0.00s)`,
  apt: (n) => `Setting up libgpg-error${n}:amd64 (1.47-3) ...`,
  words: (n) => `${(n * 7919 * 7919).toString(26).replace(/\d/g, "x")} is done`,
  service: (n) =>
    `2027-01-01 10:00:${10 + n % 50} ${
      n % 25 === 3 ? "ERROR cache lookup failed, using the default" : `INFO request ${n} served`
    }`,
};

export function expand(text) {
  return text.replace(
    /^@([a-z]+) (\d+)$/gm,
    (_, kind, count) => Array.from({ length: count }, (_, n) => FILLER[kind](n + 1)).join("\n"),
  ).split("\n");
}

export const JEST = `@jest 300
FAIL src/cart.test.js
  ● cart › applies the discount

    expect(received).toBe(expected) // Object.is equality

    Expected: 90
    Received: 100

    > 14 |   expect(cart.total()).toBe(90);
         |                        ^

      at Module.call (node:internal/modules/cjs/loader:12:15)
      at Object.toBe (src/cart.test.js:14:24)

@jest 400
Tests:       1 failed, 699 passed, 700 total`;

const CHECKOUT = `::group::Fetching the repository
fatal: unable to access 'https://git.example.com/acme/app/': Could not resolve host
Waiting 12 seconds before trying again
::endgroup::
@apt 40`;

/** The log of a job whose second step prints this and fails. */
export function framed(output, kind = "act_runner") {
  return jobLog(kind, { id: "571", job: "test", event: "push" }, [
    { name: "actions/checkout@v4", output: expand(CHECKOUT) },
    { name: "Check", output: expand(output), code: 1 },
  ]);
}

/** Streams lines through a reader, stamped as Gitea serves them and in chunks that split them. */
export function through(lines, reader, chunk = 4093) {
  const stamped = (line) =>
    /^2027-\S+Z /.test(line) ? line : `2027-01-01T10:48:01.6300000Z ${line}`;
  const bytes = new TextEncoder().encode(`${lines.map(stamped).join("\n")}\n`);
  const sink = new LogSink(reader);
  for (let at = 0; at < bytes.length; at += chunk) sink.push(bytes.subarray(at, at + chunk));
  return sink.end().reader;
}

export function explain(lines, started = undefined) {
  const { note, excerpt = [] } = through(lines, new Excerpt(started), 65_536).explanation();
  return { note, excerpt, texts: excerpt.map(({ text }) => text) };
}
