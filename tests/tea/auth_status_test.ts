import assert from "node:assert/strict";
import { startForgejo } from "../stand_ins/forgejo.ts";
import { startGitea127 } from "../stand_ins/gitea.ts";
import { axi } from "../support/axi.ts";
import { maintainer } from "../support/server.ts";

const needs = ({ data }, what) => data.cannot.find((row) => what.test(row.what))?.needs;

Deno.test("auth status says what this tea and this server cannot do, and the way out", async () => {
  await using gitea = await startGitea127();
  await using forgejo = await startForgejo();
  const old = (await gitea.axi("auth status --json", { tea: "old" })).ok();
  assert.deepEqual(
    [/inline/, /shallow/, /^cancel/, /^rerun/].map((what) => needs(old, what)),
    ["tea 0.15", "tea 0.15", "Gitea 28", undefined],
  );
  assert.match((await axi("auth status", { tea: "old" })).ok().help[0], /for a current tea/);
  const other = (await forgejo.axi("auth status --json")).ok();
  assert.deepEqual(
    [other.data.server_kind, needs(other, /^rerun/), needs(other, /inline/)],
    ["forgejo", "the web page", undefined],
  );
  assert.deepEqual([old.data.missing_scopes, other.data.missing_scopes], [[], []]);
});

Deno.test("auth status names missing scopes, and fails only without the user's own", async () => {
  const as = await maintainer.withScopes("write:issue", "read:repository", "write:user");
  assert.deepEqual((await axi("auth status --json", { as })).ok().data.missing_scopes, [
    "write:repository",
    "write:notification",
    "read:organization",
  ]);
  (await axi("auth status", { as: await maintainer.withScopes("write:issue") }))
    .fails(
      "FORBIDDEN",
      /scopes write:repository, write:notification, read:user, read:organization/,
    );
});

Deno.test("a token that can read everything is told its missing writes, where the server says", async () => {
  await using gitea = await startGitea127();
  const kinds = ["repository", "issue", "notification", "user", "organization", "package"];
  const as = await maintainer.withScopes(...kinds.map((kind) => `read:${kind}`));
  assert.deepEqual((await gitea.axi("auth status --json", { as })).ok().data.missing_scopes, [
    "write:repository",
    "write:issue",
    "write:notification",
  ]);
});
