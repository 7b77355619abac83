import assert from "node:assert/strict";
import { startProxy } from "../../scripts/lib/proxy.ts";
import { eventually } from "../../scripts/lib/repository.ts";
import { spawn } from "../../scripts/lib/shell.ts";
import { environment } from "../support/axi.ts";
import { exe, executable, fromSource, spawnOptions } from "../support/executable.ts";
import { Outcome } from "../support/outcome.ts";
import { newProject } from "../support/project.ts";
import { maintainer, scratch, server } from "../support/server.ts";

Deno.test("without tea, the error has the install command", async () => {
  const env = { PATH: scratch() };
  for (const outcome of [await exe("whoami", { env }), await fromSource("whoami", { env })]) {
    assert.match(outcome.fails("TEA_NOT_INSTALLED").help[0], /^fix: (brew|curl).*\btea\b/);
  }
});

Deno.test("loader variables do not stop tea from starting", async () => {
  const env = {
    LD_LIBRARY_PATH: "/opt/lib",
    LD_RUN_PATH: "/opt/lib",
    DYLD_FALLBACK_LIBRARY_PATH: "/opt/lib",
  };
  assert.equal((await fromSource("whoami -q .login", { env })).stdout, "maintainer\n");
  assert.equal((await exe("whoami -q .login", { env })).stdout, "maintainer\n");
});

Deno.test("TEA_AXI_TEA_CONFIG_DIR points tea-axi and tea at one config", async () => {
  const env = {
    TEA_AXI_TEA_CONFIG_DIR: `${environment().XDG_CONFIG_HOME}/tea`,
    XDG_CONFIG_HOME: scratch(),
  };
  assert.equal((await exe("whoami -q .login", { env })).stdout, "maintainer\n");
});

/** Starts the executable against a server that never answers, and waits for its request. */
async function hanging(args, use) {
  let hungUp = false;
  await using proxy = await startProxy(
    server.url,
    ({ response }) => response.on("close", () => hungUp = true),
  );
  const options = await spawnOptions({ logins: [maintainer.login({ url: proxy.url })] });
  const child = new Deno.Command(await executable(), { args, ...options, stdout: "piped" }).spawn();
  await eventually(() => proxy.seen.length);
  use(child);
  const { code, stdout } = await child.output();
  // tea's connection closes only when tea has ended.
  await eventually(() => hungUp, 10);
  return new Outcome(code, new TextDecoder().decode(stdout));
}

Deno.test("SIGINT and SIGTERM end tea too, and a write that was under way is reported", async () => {
  assert.equal((await hanging(["whoami"], (child) => child.kill("SIGINT"))).code, 130);
  const outcome = await hanging(
    ["variable", "delete", "X", "-r", "o/r"],
    (child) => child.kill("SIGTERM"),
  );
  assert.deepEqual([outcome.code, outcome.data.code], [143, "OUTCOME_UNKNOWN"]);
});

Deno.test("the deadline ends tea", async () => {
  (await hanging(["whoami", "--timeout", "2"], () => {})).fails(
    "TIMEOUT",
    /did not answer within 2 s/,
  );
});

Deno.test("a long answer arrives whole through a pipe, and a closed pipe is quiet", async () => {
  const project = await newProject();
  await project.issue({ body: "x".repeat(500_000) });
  const options = await spawnOptions({ cwd: project.dir });
  options.env.PATH += `:${Deno.env.get("PATH")}`;
  const piped = (into) =>
    spawn(["sh", "-c", `"$0" issue view 1 -q .body | ${into}`, executablePath], options);
  const executablePath = await executable();
  assert.equal(Number((await piped("wc -c")).stdout), 500_001);
  assert.deepEqual(await piped("head -c 1"), { code: 0, stdout: "x", stderr: "" });
});

Deno.test("tea's config is left as it was", async () => {
  const folder = `${environment().XDG_CONFIG_HOME}/tea`;
  const before = await Deno.readTextFile(`${folder}/config.yml`);
  (await exe("issue create -t x", { cwd: (await newProject()).dir })).ok();
  assert.equal(await Deno.readTextFile(`${folder}/config.yml`), before);
});
