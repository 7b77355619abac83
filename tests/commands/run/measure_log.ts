import assert from "node:assert/strict";
import { must } from "../../../scripts/lib/shell.ts";
import { actionsRun } from "../../support/actions_runner.ts";
import { executable, spawnOptions } from "../../support/executable.ts";
import { newProject } from "../../support/project.ts";
import { framed, JEST } from "./corpus.ts";

// No part of the suite: `scripts/test tests/commands/run/measure_log.ts` prints the cost of an excerpt.

const TIMER = `
import resource, subprocess, sys, time
start = time.time()
output = subprocess.run(sys.argv[1:], capture_output=True, text=True).stdout
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(f"{time.time() - start:.2f} s, {used.ru_utime + used.ru_stime:.2f} s of CPU, {used.ru_maxrss // 1024} MB")
print(output)`;

const [step, error] = [JEST, "Received: 100"];
const repeated = (length, line) => Array.from({ length }, (_, n) => line(n));

const LOGS = {
  "passing tests": () => framed(`@jest 360000\n${step}\n@jest 360000`),
  "a service's log": () => framed(`@service 345000\n${step}\n@service 345000`),
  "an error on every line": () => [
    ...repeated(
      640_000,
      (n) => `TypeError: value ${n.toString(36)} is not a function at all, sorry`,
    ),
    ...framed(step),
  ],
  "lines of 64 KB": () => [...repeated(820, () => "é error a.b:1 ".repeat(4300)), ...framed(step)],
};

for (const [name, lines] of Object.entries(LOGS)) {
  Deno.test(`50 MB of ${name}`, async () => {
    const project = await newProject();
    const { id } = await actionsRun(project, { test: { result: "failure", whole: lines() } });
    const python = (await must(["python3", "-c", "import sys; print(sys.executable)"])).trim();
    const line = [python, "-c", TIMER, await executable(), "run", "view", `${id}`, "--log-failed"];
    for (let times = 0; times < 3; times++) {
      const output = await must(line, await spawnOptions({ cwd: project.dir }));
      assert.ok(output.includes(error), output);
      console.log(`${name}: ${output.split("\n")[0]}, load ${Deno.loadavg()[0].toFixed(1)}`);
    }
  });
}
