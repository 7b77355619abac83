import assert from "node:assert/strict";
import { ROOT, spawn } from "../scripts/lib/shell.ts";
import { scratch } from "./support/server.ts";

Deno.test("the demo tells the bot's story, prints what the README shows, and leaves nothing", async () => {
  const TMPDIR = scratch();
  const { code, stdout, stderr } = await spawn([`${ROOT}/scripts/demo`], {
    env: { TMPDIR, TEA_AXI_TEST_HOOKS: "own" },
  });
  assert.equal(code, 0, stdout + stderr);
  assert.match(stdout, /^\$ tea-axi pr view 5 --json -q \.merged\ntrue$/m);
  const [, shown] = /^(\$ tea-axi [^]*?)```/m.exec(await Deno.readTextFile(`${ROOT}/README.md`));
  const timeless = (text) => text.replace(/after \d+s/, "");
  for (const call of shown.split(/\n(?=\$ )/)) {
    assert.ok(timeless(stdout).includes(timeless(call).trim()), call);
  }
  assert.deepEqual([...Deno.readDirSync(TMPDIR)], []);
});

Deno.test("with arguments, the demo runs that command and passes on its exit code", async () => {
  const { code, stdout } = await spawn([`${ROOT}/scripts/demo`, "issue", "list", "--label", "bgu"]);
  assert.equal(code, 2);
  assert.match(stdout, /^error: .*\ncode: VALIDATION_ERROR\nhelp\[\d\]:\n {2}Did you mean: bug\n/);
});
