import assert from "node:assert/strict";
import { freePort } from "../../scripts/lib/gitea.ts";
import { startProxy } from "../../scripts/lib/proxy.ts";
import { axi } from "../support/axi.ts";
import { faked, reply, teaFails } from "../support/fake.ts";
import { FAULTS, through, when } from "../support/faults.ts";
import { newProject, shared } from "../support/project.ts";
import { maintainer, server } from "../support/server.ts";

const manyIssues = shared(async () => {
  const project = await newProject();
  for (let n = 1; n <= 120; n++) await project.issue({ title: `Issue ${n}` });
  return project;
});

Deno.test("a read that fails twice is retried, and then right", async () => {
  for (const kind of ["reset", "429", "500", "502", "cut body"]) {
    await using proxy = await startProxy(server.url);
    proxy.handler = when(() => proxy.seen.length <= 2, FAULTS[kind].handler);
    assert.equal((await through(proxy, "whoami -q .login")).stdout, "maintainer\n", kind);
    assert.equal(proxy.seen.length, 3, kind);
  }
});

Deno.test("a 500 on a later page fails the whole list", async () => {
  const project = await manyIssues();
  await using proxy = await startProxy(
    server.url,
    when(({ url }) => url.includes("page=3"), FAULTS[500].handler),
  );
  (await through(proxy, "issue list --limit 200", { cwd: project.dir })).fails(
    "UNKNOWN",
    /HTTP 500/,
  );
});

Deno.test("an issue that is closed between two pages makes no other slip out of the list", async () => {
  const project = await manyIssues();
  let closed;
  await using proxy = await startProxy(server.url);
  const pass = proxy.handler;
  proxy.handler = async (passage) => {
    if (!passage.seen.url.includes("page=1")) {
      await (closed ??= project.rest("PATCH", "issues/120", { state: "closed" }));
    }
    await pass(passage);
  };
  const { stdout } = await through(proxy, "issue list --limit 200 -q .issues[].number", {
    cwd: project.dir,
  });
  assert.deepEqual(
    stdout.trim().split("\n").map(Number),
    Array.from({ length: 119 }, (_, at) => 119 - at),
  );
});

Deno.test("a write to a server that refuses the connection provably was not sent", async () => {
  const logins = [maintainer.login({ url: `http://127.0.0.1:${freePort()}` })];
  const outcome = await axi("variable delete X -r o/r", { logins });
  outcome.fails("NETWORK_ERROR", /^Could not delete the variable X: .*connection refused$/);
  assert.equal(outcome.writes.length, 1);
});

Deno.test("a login whose URL has no Gitea behind it is named", async () => {
  const logins = [maintainer.login({ url: `${server.url}/nothing/here/at/all` })];
  (await axi("whoami", { logins })).fails("NETWORK_ERROR", /There is no Gitea API at/);
});

Deno.test("a redirect that turns a write into a read is not taken for success", async () => {
  const project = await newProject();
  await project.issue();
  await using proxy = await startProxy(
    server.url,
    when(
      ({ method }) => method !== "GET",
      ({ seen, response }) => response.writeHead(301, { location: seen.url }).end(),
    ),
  );
  for (const line of ["issue create --title x", "issue close 1"]) {
    (await through(proxy, line, { cwd: project.dir })).fails("OUTCOME_UNKNOWN", /redirect/);
  }
  assert.equal((await project.get("issues?state=open")).length, 1);
});

Deno.test("a Retry-After past the deadline is not waited for", async () => {
  const outcome = await faked("whoami", { "GET /user": reply(429, "", { "retry-after": 120 }) });
  assert.deepEqual(outcome.fails("RATE_LIMITED").help, ["Run `tea-axi whoami` in 120 s"]);
  assert.equal(outcome.requests.length, 1);
});

Deno.test("a tea without `api` is too old", async () => {
  const outcome = await faked("whoami", { "GET /user": teaFails("No help topic for 'api'\n") });
  assert.match(outcome.fails("TEA_TOO_OLD").help[0], /^fix: (brew|curl).*\btea\b/);
});

Deno.test("a reply that is not JSON is no answer", async () => {
  (await faked("whoami", { "GET /user": reply(200, '{"login": "m') })).fails("NETWORK_ERROR");
});

Deno.test("a reply past the limit is refused", async () => {
  (await faked("whoami", { "GET /user": reply(200, " ".repeat(65 * 2 ** 20)) })).fails(
    "VALIDATION_ERROR",
    /64 MB/,
  );
});
