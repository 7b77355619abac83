import assert from "node:assert/strict";
import { delayed, startProxy } from "../../scripts/lib/proxy.ts";
import { FAULTS, through, when } from "./faults.ts";
import { words } from "./outcome.ts";
import { newProject } from "./project.ts";
import { FUZZ, rotated } from "./sample.ts";
import { allScenarios, allVerbs } from "./scenario.ts";
import { server } from "./server.ts";

const KINDS = Object.keys(FAULTS);
const isWrite = ({ method, url }) => method !== "GET" && !url.includes("git-upload-pack");
const keyOf = ({ method, url }) => `${method} ${url}`;
const ageless = (text) => text.replace(/just now|\d+ minutes? ago/g, "");

/** Runs a scenario again and again, and seeds it anew only after a run that changed something. */
class Trial {
  #ready;

  constructor(readonly proxy, readonly scenario, readonly action) {}

  async run(handler, extra = []) {
    const project = this.#ready?.project ?? await newProject();
    const call = this.#ready?.call ?? await this.scenario(project);
    Object.assign(this.proxy, { handler, seen: [] });
    const options = {
      as: project.owner,
      cwd: project.dir,
      here: project.fullName,
      ...call.options,
    };
    const outcome = await through(this.proxy, [...extra, ...words(call.argv)], options);
    const { seen } = this.proxy;
    const done = seen.filter((request) => isWrite(request) && request.status < 300);
    const touchedDisk = this.action === "local_mutation" &&
      outcome.spawns.some(({ args }) => args[0] !== "api" || args.includes("-o"));
    this.#ready = done.length || touchedDisk ? undefined : { project, call };
    return { call, outcome, seen, done, token: options.as.token };
  }
}

async function judge({ call, outcome, seen, done, token }, kind, hit, clean) {
  const story = `${kind} on ${keyOf(hit)}:\n${outcome.stdout}`;
  assert.ok(
    !JSON.stringify([outcome.stdout, outcome.spawns.map(({ args }) => args)]).includes(token),
    story,
  );
  // A merge that Gitea refused with 405 while it tested the branch is the one write that is repeated.
  const sent = seen.filter((request) => isWrite(request) && request.status !== 405)
    .map((request) => `${keyOf(request)} ${request.body}`);
  assert.equal(new Set(sent).size, sent.length, `a write was sent twice, ${story}`);

  if (outcome.code === 0) {
    assert.ok(!isWrite(hit), `exit 0, ${story}`);
    const steady = (text) => ageless(text).replace(call.varies ?? "", "");
    if (clean) assert.equal(steady(outcome.stdout), steady(clean), story);
    return await call.check(outcome);
  }
  const rows = Object.values(outcome.data).find((value) => Array.isArray(value)) ?? [outcome.data];
  const { code, error } = rows.find((row) => row.code) ?? assert.fail(`no error code, ${story}`);
  // Under load the short deadline of `silence` may end another request first.
  if (kind === "silence" && /^(TIMEOUT|OUTCOME_UNKNOWN)$/.test(code) && !done.length) return;
  const byTea = outcome.spawns.some(({ args }) => args[0] !== "api" && args[0] !== "--version");
  const earlier = done.filter((request) => request !== hit);
  if (code === "OUTCOME_UNKNOWN") {
    assert.ok(isWrite(hit) || earlier.length || byTea, `nothing was sent, ${story}`);
    assert.ok(
      outcome.help.some((line) => /tea-axi |git /.test(line)),
      `no command to check, ${story}`,
    );
  } else if (!byTea) {
    assert.equal(code, FAULTS[kind][isWrite(hit) ? "write" : "read"], story);
    if (earlier.length && rows.length === 1) assert.match(error, /Done: |Sent: |happened/, story);
  }
}

/** Faults the `nth` different request of a run, for as long as it is retried. */
async function faulted(trial, kind, nth, clean) {
  const keys = [];
  let hit;
  const hits = (request) => {
    if (!keys.includes(keyOf(request))) keys.push(keyOf(request));
    const isIt = nth === "write"
      ? isWrite(request) && (!hit || keyOf(hit) === keyOf(request))
      : keyOf(request) === keys[nth];
    if (isIt) hit ??= request;
    return isIt;
  };
  const run = await trial.run(
    when(hits, FAULTS[kind].handler),
    kind === "silence" ? ["--timeout", 0.6] : [],
  );
  if (hit) await judge(run, kind, hit, clean);
}

/**
 * The faults of one verb, as pairs of a kind and a request. Each request meets one kind, and the
 * verb three or more. Its write also loses its reply, and meets one other kind.
 */
function pairsFor(name, requests, writes) {
  const kinds = rotated(KINDS, name);
  if (FUZZ) return kinds.flatMap((kind) => requests.map((nth) => [kind, nth]));
  const turns = Math.max(requests.length, writes ? 1 : 3);
  const other = kinds.findLast((kind) => kind !== "lost reply");
  return [
    ...Array.from({ length: turns }, (_, at) => [kinds[at % kinds.length], at % requests.length]),
    ...writes ? [[other, "write"], ["lost reply", "write"]] : [],
  ];
}

/** Declares one part of the sweep. `TEA_AXI_TEST_FUZZ` crosses every kind with every request. */
export async function faultSweep(part, parts) {
  const scenarios = await allScenarios();

  for (const [at, { name, command }] of (await allVerbs()).entries()) {
    // The hook's promise is the opposite: to be silent on any fault.
    if (at % parts !== part || !scenarios[name] || name === "hook") continue;
    Deno.test(`faults: ${name || "dashboard"} is right, or says what went wrong`, async () => {
      await using proxy = await startProxy(server.url);
      const trial = new Trial(proxy, scenarios[name], command.action);
      const { call, outcome, seen } = await trial.run(delayed(5));
      await call.check(call.fails ? outcome.fails(call.fails) : outcome.ok());
      const requests = [...new Set(seen.map(keyOf))].map((_, nth) => nth);
      if (call.fails || !requests.length) return;
      const writes = seen.some(isWrite);
      const clean = command.action === "read" && !writes ? outcome.stdout : undefined;
      for (const [kind, nth] of pairsFor(name, requests, writes)) {
        await faulted(trial, kind, nth, clean);
      }
    });
  }
}
