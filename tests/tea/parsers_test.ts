import assert from "node:assert/strict";
import * as fc from "fast-check";
import { spawn } from "../../scripts/lib/shell.ts";
import { parseReplyHead } from "../../src/tea/exchange.ts";
import { parseGitConfig } from "../../src/git/config.ts";
import { parseRemote } from "../../src/git/remote.ts";
import { awkwardText, runs, textOf } from "../support/arbitrary.ts";

const piece = (...choices) => fc.constantFrom(...choices);
const value = fc.array(
  piece("a", "b/c.d", " ", '"x # y"', '" "', '\\"', "\\\\", "\\t", "\\\n", "=", "é", "[z]", '""'),
  { maxLength: 5 },
);
const configLine = fc.oneof(
  fc.tuple(
    piece(
      "[core]",
      "[Remote.Old]",
      '[branch "release/1.2"]',
      '[url "a\\"b]\\\\"]',
      '[remote  "Or;igin"]',
    ),
    piece("", " # c", " k = v"),
  ),
  fc.tuple(
    piece("", "\t"),
    piece("url", "InsteadOf", "a-1"),
    piece("=", " = "),
    value.map((parts) => parts.join("")),
    piece("", " ", "#12", " ; c"),
  ),
  fc.tuple(piece("", "# [x]", "; a = b", "\tbare")),
).map((parts) => parts.join(""));

Deno.test("a Git config is read as Git itself reads it", async () => {
  await fc.assert(
    fc.asyncProperty(
      fc.array(configLine, { maxLength: 10, size: "max" }),
      piece("\n", "\r\n"),
      async (lines, ending) => {
        const input = `[first]\n${lines.join("\n")}\n`.replaceAll("\n", ending);
        const { code, stdout } = await spawn(["git", "config", "--file", "-", "--list", "-z"], {
          input,
        });
        fc.pre(code === 0);
        const gits = stdout.split("\0").slice(0, -1).map((entry) =>
          [...entry.split(/\n(.*)/s, 2), "true"].slice(0, 2)
        );
        assert.deepEqual(parseGitConfig(input), gits);
      },
    ),
    runs(150),
  );
});

Deno.test("no text makes the Git config parser throw or hang", async () => {
  await fc.assert(
    fc.property(
      textOf([...'[]"\\\n\r #;=a.'], { maxLength: 40 }),
      (text) => Array.isArray(parseGitConfig(text)),
    ),
    runs(2000),
  );
});

Deno.test("a remote's credentials never become part of its address", async () => {
  const secret = textOf([...":@#?/%!a"]).map((text) => encodeURIComponent(`SECRET${text}`));
  await fc.assert(
    fc.property(
      piece("https://", "ssh://", "http://"),
      secret,
      piece("", ":3000"),
      piece("", ".git", "/", ".git/"),
      (scheme, password, port, tail) => {
        const { hostname, owner, repo, path } = parseRemote(
          `${scheme}me:${password}@Git.example.com${port}/o/r${tail}`,
        );
        assert.deepEqual([hostname, path, owner, repo], ["git.example.com", "", "o", "r"]);
      },
    ),
    runs(300),
  );
  // Git would misread these too, but their password must still not be shown.
  for (
    const url of ["https://me:12/SECRET@host.example/o/r", "https://SECRET/x@host.example/o/r"]
  ) {
    assert.equal(parseRemote(url), undefined, url);
  }
});

Deno.test("any text is a remote with an owner and a name, or none", async () => {
  await fc.assert(
    fc.property(
      textOf([...":/@.[]\\ a", "ssh://", "https://", ".git", "::1"], { maxLength: 14 }),
      (text) => {
        const address = parseRemote(text);
        return address === undefined || Boolean(address.owner && address.repo);
      },
    ),
    runs(3000),
  );
  for (const local of ["/srv/git/o/r.git", "../o/r", "C:\\o\\r", "C:/o/r", "file:///o/r"]) {
    assert.equal(parseRemote(local), undefined, local);
  }
});

Deno.test("tea's headers are read whatever is printed around them", async () => {
  const line = awkwardText.map((text) => text.replace(/[\r\n]/g, "").trim());
  await fc.assert(
    fc.property(
      line,
      line,
      fc.integer({ min: 100, max: 599 }),
      piece("HTTP/1.1", "HTTP/2.0"),
      (noise, text, status, version) => {
        const head = parseReplyHead(
          `NOTE: ${noise}\n${version} ${status} ${noise}\nX-Total-Count: 7\nLink: ${text}\n\nError: ${noise}\n`,
        );
        assert.deepEqual(head, {
          status,
          headers: new Map([["x-total-count", "7"], ["link", text]]),
        });
      },
    ),
    runs(500),
  );
});
