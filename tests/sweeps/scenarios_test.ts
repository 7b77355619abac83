import assert from "node:assert/strict";
import { SERVERS, VERB_NEEDS } from "../../scripts/lib/servers.ts";
import { parseServerVersion } from "../../src/core/mod.ts";
import { supports } from "../../src/gitea/capabilities.ts";
import { admin } from "../support/server.ts";
import { exe, fromSource } from "../support/executable.ts";
import { words } from "../support/outcome.ts";
import { newProject, shared } from "../support/project.ts";
import { allScenarios, allVerbs } from "../support/scenario.ts";

const scenarios = await allScenarios();
const verbs = await allVerbs();

const version = parseServerVersion((await admin.rest("GET", "version")).version);
/** The scenarios' errors and ceilings are those of the pinned Gitea. On another, the table decides. */
const isPinned = version.kind === "gitea" && version.release === SERVERS.real.release;

async function judged(name, call, outcome) {
  const need = isPinned ? undefined : VERB_NEEDS[name];
  if (need && !supports(version, need)) return outcome.fails("NOT_SUPPORTED");
  const checked = call.fails && !need ? outcome.fails(call.fails) : outcome.ok();
  await call.check(checked, isPinned ? undefined : version);
}

Deno.test("every verb has a scenario, and every scenario a verb", () => {
  assert.deepEqual(Object.keys(scenarios).sort(), verbs.map(({ name }) => name).sort());
});

async function assertGuarded({ project, call: { argv, options, fails } }, command) {
  if (fails) return;
  const refused = await project.axi(argv, { ...options, env: { TEA_AXI_READ_ONLY: "1" } });
  if (refused.code === 0 && command.actions?.includes("read")) {
    return assert.deepEqual(refused.writes, []);
  }
  assert.deepEqual(refused.fails("FORBIDDEN", /read-only/).spawns, []);
  const dry = (await project.axi(["--dry-run", ...words(argv)], options)).ok();
  assert.deepEqual(dry.spawns.filter(({ args }) => args.includes("-o")), []);
  assert.deepEqual(dry.writes, []);
  assert.ok(dry.data.requests.length > 0, dry.stdout);
}

for (const { name, command } of verbs.filter(({ name }) => name in scenarios)) {
  const seed = async () => {
    const project = await newProject();
    return { project, call: await scenarios[name](project) };
  };
  const first = shared(seed);
  const next = command.action === "read" ? first : seed;

  // This leaves its project as it was, so the next test goes on with it.
  if (command.action !== "read" && isPinned) {
    const title = `classes: ${name} writes nothing with --dry-run, and is refused when read-only`;
    Deno.test(title, async () => assertGuarded(await first(), command));
  }

  Deno.test(`scenario: ${name || "dashboard"}, compiled, from source and within its ceiling of requests`, async () => {
    // The two run on different versions of Deno, whose permission checks differ.
    for (const [start, seeded] of [[exe, first], [fromSource, next]]) {
      const { project, call } = await seeded();
      const outcome = await start(call.argv, { cwd: project.dir, ...call.options });
      assert.equal(outcome.stderr, "");
      await judged(name, call, outcome);
    }
    if (!isPinned) return;

    const { project, call } = await next();
    const outcome = await project.axi(call.argv, { tea: "current", ...call.options });
    await judged(name, call, outcome);
    assert.ok(outcome.requests.length <= call.requests, outcome.requests.join("\n"));
  });
}
