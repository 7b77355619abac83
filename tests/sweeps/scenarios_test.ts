import assert from "node:assert/strict";
import { exe, fromSource } from "../support/executable.ts";
import { newProject, shared } from "../support/project.ts";
import { allScenarios, allVerbs } from "../support/scenario.ts";

const scenarios = await allScenarios();
const verbs = await allVerbs();

async function judged(call, outcome) {
  await call.check(call.fails ? outcome.fails(call.fails) : outcome.ok());
}

Deno.test("every verb has a scenario, and every scenario a verb", () => {
  assert.deepEqual(Object.keys(scenarios).sort(), verbs.map(({ name }) => name).sort());
});

for (const { name, command } of verbs.filter(({ name }) => name in scenarios)) {
  Deno.test(`scenario: ${name || "dashboard"}, compiled, from source and within its ceiling of requests`, async () => {
    const seed = async () => {
      const project = await newProject();
      return { project, call: await scenarios[name](project) };
    };
    const next = command.action === "read" ? shared(seed) : seed;

    // The two run on different versions of Deno, whose permission checks differ.
    for (const start of [exe, fromSource]) {
      const { project, call } = await next();
      const outcome = await start(call.argv, { cwd: project.dir, ...call.options });
      assert.equal(outcome.stderr, "");
      await judged(call, outcome);
    }

    const { project, call } = await next();
    const outcome = await project.axi(call.argv, { tea: "current", ...call.options });
    await judged(call, outcome);
    assert.ok(outcome.requests.length <= call.requests, outcome.requests.join("\n"));
  });
}
