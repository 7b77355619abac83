import assert from "node:assert/strict";
import { dirname } from "node:path";
import { axi, environment } from "../support/axi.ts";
import { executable } from "../support/executable.ts";
import { words } from "../support/outcome.ts";
import { bareCheckout, scratch, server } from "../support/server.ts";
import { readOnlyProject } from "./project.ts";

/** A PATH with the script, tea-axi, and then a stand-in for the real gh that echoes its stdin. */
async function installed() {
  const [first, last] = [scratch(), scratch()];
  await Deno.writeTextFile(`${first}/gh`, (await axi("setup gh")).ok().stdout, { mode: 0o755 });
  await Deno.writeTextFile(`${last}/gh`, '#!/bin/sh\necho "real $# $(cat)"\n', { mode: 0o755 });
  const PATH = [first, dirname(await executable()), last, "/usr/bin", "/bin"].join(":");
  return async (line, cwd, env = {}) => {
    const child = new Deno.Command(`${first}/gh`, {
      args: words(line),
      cwd,
      clearEnv: true,
      env: { ...environment(), PATH, ...env },
      stdin: "piped",
      stdout: "piped",
      stderr: "piped",
    }).spawn();
    await new Blob(["input"]).stream().pipeTo(child.stdin).catch(() => {});
    const { code, stdout } = await child.output();
    return [code, new TextDecoder().decode(stdout).trim()];
  };
}

Deno.test("the script sends work on Gitea to tea-axi, and all else to the real gh with its stdin", async () => {
  const project = await readOnlyProject();
  const gh = await installed();
  const [onGitea, onGitHub, nowhere] = [
    project.dir,
    bareCheckout({ origin: "https://github.com/o/r.git" }),
    scratch(),
  ];
  const state = "--json state -q .state";
  const ours = [0, "MERGED"];
  assert.deepEqual(await gh(`pr view 4 ${state}`, onGitea), ours);
  assert.deepEqual(await gh(`pr view 4 -R ${project.fullName} ${state}`, onGitea), ours);
  assert.deepEqual(await gh(`pr view ${project.url}/pulls/4 ${state}`, onGitHub), ours);
  const variables = { GH_HOST: new URL(server.url).host, GH_REPO: project.fullName };
  assert.deepEqual(await gh(`pr view 4 ${state}`, nowhere, variables), ours);
  assert.equal((await gh("pr checks 3", onGitea))[0], 1);
  const folder = `${nowhere}/new/a b`;
  const download = ["release", "download", "-A", "zip", "-D", folder];
  await gh([...download, "--dry-run"], onGitea);
  await gh(download, onGitea, { TEA_AXI_READ_ONLY: "1" });
  assert.deepEqual([...Deno.readDirSync(nowhere)], []);
  assert.deepEqual(await gh(download, onGitea), [0, ""]);
  assert.match(Array.from(Deno.readDirSync(folder), ({ name }) => name).join(), /^[^,]+\.zip$/);

  for (
    const [line, cwd] of [
      ["pr view 4", onGitHub],
      [`pr comment 4 --body ${project.url}/pulls/4`, onGitHub],
      ["pr list -R o/r", nowhere],
      ["pr merge --squash https://github.com/o/r/pull/4", onGitea],
      ["release download -R cli/cli", onGitea],
      ["api repos/cli/cli/releases", onGitea],
      ["api user --hostname github.com", onGitea],
      ["gist list", onGitea],
      ["auth login", onGitea],
    ]
  ) assert.deepEqual(await gh(line, cwd), [0, `real ${words(line).length} input`], line);
});
