import assert from "node:assert/strict";
import { VERB_NEEDS } from "../../scripts/lib/servers.ts";
import { describeLack, supports } from "../../src/gitea/capabilities.ts";
import { newProject, shared } from "../support/project.ts";
import { allScenarios, allVerbs } from "../support/scenario.ts";
import { SPECS } from "../support/swagger.ts";
import { startForgejo } from "./forgejo.ts";
import { startGitea127 } from "./gitea.ts";

// docs/servers.md is generated from the same verbs and the same table.

const scenarios = await allScenarios();
const verbs = (await allVerbs()).filter(({ command }) => command.scope !== "none");

Deno.test({
  name: "requests and replies are held to each server's swagger (needs TEA_AXI_TEST_SPECS)",
  ignore: !SPECS,
  async fn() {
    await using forgejo = await startForgejo();
    const { fullName } = await newProject();
    const url = `${forgejo.proxy.url}/api/v1/repos/${fullName}/issues?author=me`;
    await (await fetch(url)).text();
    await assert.rejects(forgejo.axi("whoami"), /no query key author/);
  },
});

for (const { name, command } of verbs) {
  const seed = async () => {
    const project = await newProject();
    return { project, call: await scenarios[name](project) };
  };
  const next = command.action === "read" ? shared(seed) : seed;
  for (const [server, start] of [["Gitea 1.27", startGitea127], ["Forgejo 16", startForgejo]]) {
    Deno.test(`${server}: ${name || "dashboard"}`, async () => {
      await using standIn = await start();
      const { project, call } = await next();
      const outcome = await standIn.in(project)(call.argv, call.options);
      const need = VERB_NEEDS[name];
      if (!need || supports(standIn.version, need)) {
        const judged = call.fails && !need ? outcome.fails(call.fails) : outcome.ok();
        return await call.check(judged, standIn.version);
      }
      const { error } = outcome.fails("NOT_SUPPORTED").data;
      assert.ok(error.endsWith(describeLack(standIn.version, need)), error);
      const done = standIn.proxy.seen.filter(({ method, status }) =>
        method !== "GET" && status < 400
      );
      assert.deepEqual(done, []);
    });
  }
}
