import { deno, withTestServer } from "./test_server.ts";

const CHECKS = [["fmt", "--check"], ["lint"], [
  "check",
  "main.ts",
  "mod.ts",
  "src",
  "scripts",
  "extensions",
]];

function tally(junit: string): { passed: number; failed: number } {
  const count = (tag: string): number => junit.split(`<${tag}`).length - 1;
  const failed = count("failure") + count("error");
  return { passed: Math.max(0, count("testcase") - count("skipped") - failed), failed };
}

/** What `--quick` runs after the checks: the parser, the output, the house and the commonest verbs. */
const QUICK = [
  "tests/cli",
  "tests/render",
  "tests/conformance",
  "tests/sweeps/rooms_test.ts",
  "tests/surfaces/generated_test.ts",
  "tests/surfaces/examples_test.ts",
];

/** Files start in the order given. The longest go first, so that none is left to run alone. */
const ALL = [
  "tests/sweeps/scenarios_test.ts",
  "tests/stand_ins/scenarios_test.ts",
  "tests/suites/access_test.ts",
  "tests/sweeps",
  "tests/suites",
  "tests",
];

const isQuick = Deno.args[0] === "--quick";
const args = isQuick ? [...QUICK, ...Deno.args.slice(1)] : Deno.args.length ? Deno.args : ALL;

// These run while the server starts, which takes one core.
const checks = Promise.all(
  (Deno.args.length && !isQuick ? [] : CHECKS).map((check) => deno([...check, "--quiet"])),
);

const { passed, failed } = await withTestServer(async (env, { dir }) => {
  const report = `${dir}/junit.xml`;
  const flags = ["--allow-all", "--no-check", "--parallel", "--junit-path", report];
  // Tests wait on Gitea's queues much of the time, so more of them run than there are cores.
  const DENO_JOBS = Deno.env.get("DENO_JOBS") ?? String(navigator.hardwareConcurrency * 2 + 1);
  const ok = await deno(["test", ...flags, ...args], { ...env, DENO_JOBS });
  const { passed, failed } = tally(await Deno.readTextFile(report).catch(() => ""));
  return { passed, failed: failed || (ok ? 0 : 1) };
});

const failedChecks = (await checks).filter((ok) => !ok).length;
console.log(`${passed} passed, ${failed + failedChecks} failed`);
Deno.exit(failed + failedChecks ? 1 : 0);
