import assert from "node:assert/strict";
import { must } from "../../scripts/lib/shell.ts";
import { exe, fromSource } from "../support/executable.ts";
import { readOnlyProject } from "./project.ts";

const run = async (...line) => (await readOnlyProject()).axi(line.flat());
const printed = async (line, program) => (await run(line.split(" "), "-q", program)).ok().stdout;

Deno.test("a program gives what jq makes of --json", async () => {
  const cases = {
    "pr list --state all": [
      ".pull_requests[] | select(.draft)",
      '.pull_requests | map("\\(.number): \\(.title)") | join(", ")',
      ".pull_requests[0] | keys",
      "{count, total}",
      '[.. | strings | select(. == "approved")] | length',
    ],
    "pr view 3": [
      "{number, head}",
      ".additions-.deletions",
      "to_entries | map(.key)",
      '.milestone // "none"',
    ],
    "api repos/{owner}/{repo}/labels": ["map(.name) | @csv", "length"],
  };
  for (const [line, programs] of Object.entries(cases)) {
    const input = (await run(line.split(" "), "--json")).ok().stdout;
    for (const program of programs) {
      const expected = await must(["jq", "-rc", program], { input });
      assert.equal((await printed(line, program)).trim(), expected.trim(), program);
    }
  }
});

Deno.test("a list is also its bare rows, under our names and gh's", async () => {
  assert.equal(await printed("pr list", "length"), "3\n");
  assert.equal(await printed("pr list", '.[] | select(.headRefName == "early") | .number'), "5\n");
  assert.equal(
    await printed("pr checks 3", 'map(.name) | sort | join(",")'),
    "CI / test (push),lint\n",
  );
  assert.equal(await printed("pr checks 3", ".checks | length"), "2\n");
});

Deno.test("a program reads only the fields that it can need", async () => {
  const lean = (await run("pr", "view", 3, "-q", '"\\(.number) \\(.state)"')).ok();
  assert.deepEqual([lean.stdout, lean.requests], ["3 open\n", ["GET pulls/3"]]);
  const named = (await run("pr", "view", 3, "-q", ".commits | length")).ok();
  assert.equal(named.stdout, "2\n");
  assert.ok(!named.requests.some((request) => /status|reviews/.test(request)));
});

Deno.test("a program that does not compile, or reads a variable, is refused before any write", async () => {
  for (
    const program of [".a |", "nosuch(1)", "$ENV.HOME", '"\\(env.HOME)"', 'import "a" as a; .']
  ) {
    const outcome = (await run("issue", "create", "-t", "x", "-q", program)).fails(
      "VALIDATION_ERROR",
    );
    assert.deepEqual([outcome.requests, outcome.stdout], [[], ""], program);
  }
  assert.equal(await printed("issue view 1", '{env: "env $ENV"} | .env # env'), "env $ENV\n");
});

Deno.test("a program sees no file of this machine", async () => {
  const { dir } = await readOnlyProject();
  await Deno.writeTextFile(`${dir}/data.json`, "1");
  (await run("issue", "view", 1, "-q", `import "data" as $d {search: "${dir}"}; $d`))
    .fails("VALIDATION_ERROR", /module not found/);
});

Deno.test("a program that fails, never ends or eats memory is an error with nothing on stdout", async () => {
  const outcomes = [
    (await run("issue", "view", 1, "-q", ".title | .[0] + 1")).fails(
      "UNKNOWN",
      /Cannot index string/,
    ),
    (await run("issue", "view", 1, "-q", "def f: f; f", "--timeout", 3)).fails(
      "TIMEOUT",
      /jq program/,
    ),
    (await run("issue", "view", 1, "-q", "def f: 1 + f; f")).fails("UNKNOWN", /out of memory/),
    (await run("issue", "view", 1, "-q", '"x" * 40000000 | ., .')).fails("UNKNOWN", /64 MB|memory/),
  ];
  for (const { stdout } of outcomes) assert.equal(stdout, "");
});

Deno.test("jq runs in the executable, and from source with its permissions", async () => {
  const { dir: cwd } = await readOnlyProject();
  for (const start of [exe, fromSource]) {
    assert.equal(
      (await start(["pr", "list", "-q", "map(.number) | add"], { cwd })).ok().stdout,
      "14\n",
    );
  }
});
