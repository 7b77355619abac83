// On every verb and surface, a flag changes the requests or the output, or is refused.
import assert from "node:assert/strict";
import * as fc from "fast-check";
import { toolCall } from "../bench/tool_call.ts";
import { runs } from "../support/arbitrary.ts";
import { hostFor } from "../support/axi.ts";
import { runInProcess } from "../support/in_process.ts";
import { words } from "../support/outcome.ts";
import { newProject } from "../support/project.ts";
import { allScenarios, allVerbs } from "../support/scenario.ts";
import { conversation, examplesOf, resultText, stubbed, stubbedTool } from "./stubbed.ts";

const verbs = (await allVerbs()).filter(({ command }) => !command.unsupported);
const scenarios = await allScenarios();

/** The flags that change where a call goes or how it answers, each with a value. */
const PROBES = {
  repo: "a/b",
  login: "second",
  hostname: "far.example.com",
  remote: "up",
  timeout: "0.001",
  json: true,
  jq: ".absent",
  format: "json",
};

/** Only a call that passes over its timeout waits this long. */
const SLOW_MS = 2000;

const typed = (key, value = PROBES[key]) => value === true ? [`--${key}`] : [`--${key}`, value];
const withFlags = (argv, flags) => [...flags, ...argv];
const seen = ({ asked, said, stderr = "" }) => JSON.stringify([asked, said, stderr]);
const isRefused = ({ asked, said }) => !asked.length && /VALIDATION_ERROR|NOT_SUPPORTED/.test(said);
const canWrite = ({ action, actions = [] }) => [action, ...actions].some((one) => one !== "read");

/** The example that gets furthest without a fixture, and that has none of the probes itself. */
async function plainCall(command) {
  const lines = examplesOf(command).map((argv) =>
    argv.filter((word, at) => ![word, argv[at - 1]].some((one) => ["-q", "-r"].includes(one)))
  );
  for (const argv of lines) if ((await stubbed(argv)).asked.length) return argv;
  return lines[0];
}

/** These two only pass their flags on, which the tests of the server's flags and of the hook show. */
const called = verbs.filter(({ name }) => !["mcp", "hook"].includes(name));

Deno.test("a global flag does something or is refused, on the command line and in a tool call", async () => {
  const faults = [];
  for (const { name, command } of called) {
    const argv = await plainCall(command);
    for (const [key, value] of Object.entries(PROBES)) {
      const slow = key === "timeout" ? SLOW_MS : 0;
      const calls = {
        cli: (isGiven) => isGiven ? stubbed(withFlags(argv, typed(key)), { slow }) : stubbed(argv),
        mcp: (isGiven) => stubbedTool(argv, [], isGiven ? { slow, more: { [key]: value } } : {}),
      };
      for (const [surface, call] of Object.entries(calls)) {
        // A tool's error is one text, with or without a path.
        if (surface === "mcp" && key === "jq") continue;
        const [without, given] = [await call(false), await call(true)];
        // A hint that only repeats the flag does not show that it did anything.
        const bare = (outcome) =>
          seen({ ...outcome, said: outcome.said.replace(/^help\[[^]*/m, "") });
        if (given && !isRefused(given) && bare(given) === bare(without)) {
          faults.push(`${surface}: ${name} --${key}`);
        }
      }
    }
  }
  assert.deepEqual(faults, []);
});

Deno.test("--dry-run and --yes are taken by the verbs that can write, and by no other", async () => {
  const faults = [];
  for (const { name, command } of called) {
    const argv = await plainCall(command);
    for (const flag of ["--dry-run", "--yes"]) {
      const [without, given] = [await stubbed(argv), await stubbed(withFlags(argv, [flag]))];
      const refused = isRefused(given) && given.text !== without.text;
      const showsFlag = given.code === 0 && given.stdout.includes(flag);
      if (refused === canWrite(command) && !showsFlag) faults.push(`${name} ${flag}`);
    }
  }
  assert.deepEqual(faults, []);
});

Deno.test("help and completions offer exactly the global flags that the parser takes, and a refusal has a fix", async () => {
  const script = (await stubbed(["completion", "bash"])).stdout;
  const probes = { ...PROBES, "dry-run": true, full: true };
  const faults = [];
  for (const { name, command } of verbs.filter(({ name }) => name)) {
    const argv = await plainCall(command);
    const help = (await stubbed([...name.split(" "), "--help"])).stdout.replace(
      /^examples[^]*/m,
      "",
    );
    const line = script.split("\n").find((one) => one.trimStart().startsWith(`'tea-axi ${name}'`));
    for (const [key, value] of Object.entries(probes)) {
      if (command.flags?.[key]) continue;
      const given = await stubbed(withFlags(argv, typed(key, value)), { stdin: "" });
      const isTaken = !given.said.includes(`takes no --${key}`);
      const isInHelp = new RegExp(`^global flags:.*--${key}\\b`, "m").test(help);
      if (isInHelp !== isTaken) faults.push(`help: ${name} --${key}`);
      // Completions may also have a list for all verbs.
      const isOffered = line.includes(`--${key}:`) ||
        new RegExp(`\\$options .*--${key}:`).test(script);
      if (isOffered !== isTaken) faults.push(`completion: ${name} --${key}`);
      if (!isTaken && !given.said.includes(`fix: tea-axi ${name}`)) {
        faults.push(`fix: ${name} --${key}`);
      }
    }
  }
  assert.deepEqual(faults, []);
});

Deno.test("a flag of the MCP server does to each call what it does on the command line", async () => {
  const faults = [];
  for (const { name, command } of called) {
    const argv = await plainCall(command);
    for (const key of ["repo", "login", "hostname", "remote", "timeout"]) {
      const options = { slow: key === "timeout" ? SLOW_MS : 0 };
      const own = await stubbedTool(argv, [], { ...options, more: { [key]: PROBES[key] } });
      if (!own || isRefused(own)) continue;
      const inherited = await stubbedTool(argv, typed(key), options);
      const trace = ({ asked, said }) =>
        key === "timeout" ? /TIMEOUT|UNKNOWN/.exec(said)?.[0] : `${asked}`;
      if (!isRefused(inherited) && trace(inherited) !== trace(own)) faults.push(`${name} --${key}`);
    }
  }
  assert.deepEqual(faults, []);
});

const writers = verbs.filter(({ name, command }) => command.action !== "read" && scenarios[name]);
const { numRuns, seed } = runs(8);
const [sample] = await fc.sample(fc.shuffledSubarray(writers, { minLength: writers.length }), {
  numRuns: 1,
  seed,
});

for (const { name } of sample.slice(0, numRuns)) {
  Deno.test(`under mcp --dry-run, ${name} writes nothing to a real server`, async () => {
    const project = await newProject();
    const { argv, options = {}, fails } = await scenarios[name](project);
    if (fails) return;
    const call = await toolCall(words(argv), options.stdin);
    let printed = "";
    const host = { ...hostFor({ cwd: project.dir, ...options }), print: (text) => printed += text };
    const { writes } = await runInProcess("mcp --dry-run", host, { stdin: conversation(call) });
    assert.deepEqual(writes, []);
    assert.match(resultText(printed), /^dry_run: true\nrequests\[[1-9]/);
  });
}
