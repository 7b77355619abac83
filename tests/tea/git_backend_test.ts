import assert from "node:assert/strict";
import { denoHost } from "../../src/tea/mod.ts";
import { faked, teaFails } from "../support/fake.ts";
import { scratch } from "../support/server.ts";

Deno.test("a tea that runs Git gives Git's reason, and never the token that it quotes", async () => {
  const credential = btoa(`${"0123456789".repeat(4)}:`);
  const command = `git -c http.extraHeader=Authorization: Basic ${credential} clone URL /x`;
  const about = { full_name: "o/r", name: "r", clone_url: "https://git.example.com/o/r.git" };
  for (
    const [said, code, message] of [
      ["Cloning...\nfatal: Authentication failed for 'URL'", "AUTH_REQUIRED", /Authentication/],
      ["signal: killed", "OUTCOME_UNKNOWN", /: git clone URL \/x: signal: killed/],
    ]
  ) {
    const outcome = await faked("repo clone o/r /x", {
      "GET .": about,
      "tea clone": teaFails(`Error: ${command}: ${said}\n`),
    });
    assert.ok(!outcome.fails(code, message).stdout.includes(credential.slice(0, 8)));
  }
});

Deno.test("a tea that cannot run Git has sent nothing", async () => {
  const refusal = teaFails('Error: git rev-parse --show-toplevel: exec: "git": not found\n');
  const outcome = await faked("notification read 1", {
    "GET /notifications/threads/1": { unread: true },
    "PATCH /notifications/threads/1": refusal,
  });
  outcome.fails("UNKNOWN", /^Could not mark .*: tea could not run Git/);
});

Deno.test("neither Git nor ssh may prompt below tea", async () => {
  const PATH = scratch();
  const script = '#!/bin/sh\necho "$GIT_TERMINAL_PROMPT $SSH_ASKPASS_REQUIRE" >&2\n';
  Deno.writeTextFileSync(`${PATH}/tea`, script, { mode: 0o755 });
  const { signal } = new AbortController();
  const { stderr } = await denoHost(signal, { PATH }).tea({ args: [], signal, onStdout() {} });
  assert.equal(stderr, "0 force\n");
});
