import assert from "node:assert/strict";
import { pass, startProxy } from "../../scripts/lib/proxy.ts";
import { axi, hostFor } from "../support/axi.ts";
import { newProject, shared } from "../support/project.ts";
import { newAccount, server } from "../support/server.ts";

// An OAuth login without a token in the file is what any tea has where the keyring is locked. With
// one there, tea sends it as it would the keyring's.

const owned = shared(async () => {
  const owner = await newAccount();
  await owner.rest("POST", "user/repos", { name: "open" });
  await owner.rest("POST", "user/repos", { name: "secret", private: true });
  return owner;
});

const open = (owner, more = {}) => [owner.login({ auth_method: "oauth", ...more })];
const locked = (owner, more = {}) => open(owner, { token: "", ...more });

/** A keyring that fails for the first spawn of each request that `when` picks. */
function flaky(owner, when) {
  const [seen, without] = [new Set(), hostFor({ logins: locked(owner) })];
  const fails = ({ args }) => when(args) && seen.size < seen.add(args.join()).size;
  return {
    logins: open(owner),
    host: (usual) => ({ tea: (call) => (fails(call) ? without : usual).tea(call) }),
  };
}

Deno.test("a locked keyring is an error, never the public half", async () => {
  const owner = await owned();
  const lines = [`repo list ${owner.name}`, `repo view ${owner.name}/secret`, "auth status"];
  for (const line of lines) {
    const { help } = (await axi(line, { logins: locked(owner) })).fails("AUTH_REQUIRED", /keyring/);
    assert.match(help[0], /^fix: tea logins add /);
  }
  assert.equal((await axi(lines[0], { logins: open(owner) })).ok().data.repos.length, 2);
});

Deno.test("a keyring that fails for one read gives the whole answer", async () => {
  const owner = await owned();
  const options = flaky(owner, (args) => !args.at(-1).endsWith("/user"));
  assert.equal((await axi(`repo list ${owner.name}`, options)).ok().data.repos.length, 2);
});

Deno.test("a write that went without its token is done once", async () => {
  const project = await newProject();
  const options = flaky(project.owner, (args) => args.includes("POST"));
  (await project.axi("issue create --title Once", options)).ok();
  assert.deepEqual((await project.get("issues")).map(({ title }) => title), ["Once"]);
});

Deno.test("a locked keyring is an error on a server that ignores passwords too", async () => {
  const owner = await owned();
  await using proxy = await startProxy(server.url, (passage) => {
    const { headers } = passage.response.req;
    if (headers.authorization?.startsWith("Basic ")) delete headers.authorization;
    return pass(passage);
  });
  const outcome = await axi(`repo list ${owner.name}`, {
    logins: locked(owner, { url: proxy.url }),
  });
  outcome.fails("AUTH_REQUIRED", /keyring/);
  assert.ok(proxy.seen.some(({ status }) => status === 200), "the list was answered as to nobody");
});
