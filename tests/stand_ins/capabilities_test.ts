import assert from "node:assert/strict";
import { parseServerVersion } from "../../src/core/mod.ts";
import { can, describeLack, supports } from "../../src/gitea/capabilities.ts";
import { faked, reply } from "../support/fake.ts";

Deno.test("a version gives the server's kind and release, as each server spells it", () => {
  for (
    const [text, kind, release] of [
      ["1.25.5", "gitea", 25],
      ["1.27.0+dev-412-gfc4eac390a", "gitea", 27],
      ["v1.26.0-rc0", "gitea", 26],
      ["28.0.1", "gitea", 28],
      ["16.0.1+gitea-1.22.0", "forgejo", 16],
      ["15.0.0-103-5e0b41b3+gitea-1.22.0", "forgejo", 15],
      ["5e0b41b3+gitea-1.22.0", "forgejo", undefined],
      ["development", "gitea", undefined],
      ["3.1.4", "gitea", undefined],
      ["", "gitea", undefined],
    ]
  ) assert.deepEqual(parseServerVersion(text), { kind, text, release });
});

Deno.test("a server outside the table counts as the nearest one in it", () => {
  const has = (text, capability) => supports(parseServerVersion(text), capability);
  assert.equal(has("31.0.0", "cancelRun"), true);
  assert.equal(has("1.27.3", "cancelRun"), false);
  assert.equal(has("1.24.0", "lockIssue"), true);
  assert.equal(has("40.0.0+gitea-1.22.0", "jobLogs"), true);
  assert.equal(has("40.0.0+gitea-1.22.0", "versionedBody"), false);
});

Deno.test("an unreadable version gets the safe side, and a warning where that matters", async () => {
  const warnings = new Set();
  const api = { version: () => parseServerVersion("nightly"), warn: (text) => warnings.add(text) };
  assert.deepEqual([await can(api, "lockIssue"), warnings.size], [true, 0]);
  assert.deepEqual([await can(api, "versionedBody"), await can(api, "warningFails")], [
    false,
    true,
  ]);
  assert.match([...warnings].join(), /^The server's version "nightly" is unknown.*Gitea 1\.25$/);
});

Deno.test("a lack names the server, and the release of its own kind that has the feature", () => {
  const lack = (text, capability) => describeLack(parseServerVersion(text), capability);
  assert.equal(
    lack("1.27.1", "cancelRun"),
    "Gitea 1.27.1 cannot cancel a run: that needs Gitea 28",
  );
  assert.equal(
    lack("15.0.5+gitea-1.22.0", "cancelRun"),
    "Forgejo 15.0.5 cannot cancel a run: that needs Forgejo 16",
  );
  assert.equal(
    lack("16.0.1+gitea-1.22.0", "rerun"),
    "Forgejo 16.0.1 cannot rerun a run through its API",
  );
});

Deno.test("a missing route names the true server", async () => {
  for (
    const [version, message] of [
      [{ version: "16.0.1+gitea-1.22.0" }, /^Forgejo 16\.0\.1 has no route/],
      [{ version: "nightly" }, /^This server has no route/],
      [reply(403), /^This server has no route/],
    ]
  ) {
    const replies = { "GET releases": reply(404, "404 page not found"), "GET /version": version };
    (await faked("release list", replies)).fails("NOT_SUPPORTED", message);
  }
});
