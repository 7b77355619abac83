import assert from "node:assert/strict";
import { must } from "../../scripts/lib/shell.ts";
import { findFolders } from "../../src/git/discovery.ts";
import { readReftable } from "../../src/git/reftable.ts";
import { sshDestination } from "../../src/git/ssh_config.ts";
import { denoHost } from "../../src/tea/mod.ts";
import { runGit } from "../suites/real_git.ts";
import { scratch } from "../support/server.ts";

const real = denoHost(new AbortController().signal);

Deno.test("every ref of a stack of reftables is what Git says, with either hash", async () => {
  for (const hash of ["sha1", "sha256"]) {
    const cwd = scratch();
    const git = (...args) => runGit(cwd, ...args);
    await git("init", "-q", "-b", "main", "--ref-format=reftable", `--object-format=${hash}`);
    await git("config", "reftable.blockSize", "512");
    await git("commit", "-q", "--allow-empty", "-m", "One");
    await git("tag", "-m", "Annotated", "v1");
    const names = Array.from({ length: 300 }, (_, at) => `refs/heads/é${"x".repeat(at % 20)}${at}`);
    await must([Deno.env.get("TEA_AXI_TEST_GIT"), "update-ref", "--stdin"], {
      cwd,
      input: names.map((name) => `create ${name} HEAD\n`).join(""),
    });
    await git("commit", "-q", "--allow-empty", "-m", "Two");
    await git("update-ref", names[1], "HEAD");
    await git("update-ref", "-d", names[2]);
    const listed = await git("for-each-ref", "--format=%(refname) %(objectname)");
    const gits = new Map(listed.split("\n").map((line) => line.split(" ")));
    gits.set("HEAD", "ref: refs/heads/main");
    for (const name of [...gits.keys(), names[2], "refs/heads/mai", "refs/heads/main2"]) {
      assert.equal(readReftable(real.files, `${cwd}/.git`, name), gits.get(name), name);
    }
  }
});

Deno.test("a checkout is found through a link, and below a folder with a backslash in its name", {
  ignore: Deno.build.os === "windows",
}, async () => {
  const outer = Deno.realPathSync(scratch());
  const root = `${outer}/a\\b/work`;
  await runGit(outer, "init", "-q", root);
  Deno.mkdirSync(`${root}/src`);
  Deno.symlinkSync(`${root}/src`, `${outer}/link`);
  for (const cwd of [root, `${root}/src`, `${outer}/link`]) {
    assert.equal(findFolders({ ...real, cwd, env: () => undefined })?.root, root, cwd);
  }
});

Deno.test("ssh's includes and patterns apply, and the first value wins", () => {
  const HOME = scratch();
  Deno.mkdirSync(`${HOME}/.ssh/conf.d`, { recursive: true });
  for (
    const [name, text] of Object.entries({
      config: "Include conf.d/*.conf\nHost lab-? !lab-x\n HostName %h.example.com # The labs\n" +
        "Host never\n Include other\nMatch host m1,m2\n HostName matched\n" +
        'Match exec "true"\n HostName ran\nHost work\n HostName later\n',
      "conf.d/a.conf": "Include config\nHost work\n HostName Git.example.com\n Port=2222\n",
      other: "Host *\n HostName other\n",
    })
  ) Deno.writeTextFileSync(`${HOME}/.ssh/${name}`, text);
  const host = { ...real, env: (name) => ({ HOME })[name] };
  const hostname = (alias, command?) => sshDestination(host, alias, command).hostname;
  assert.deepEqual(sshDestination(host, "work"), { hostname: "git.example.com", port: "2222" });
  assert.deepEqual(["lab-a", "lab-x", "m2", "never", "else"].map((alias) => hostname(alias)), [
    "lab-a.example.com",
    "lab-x",
    "matched",
    "other",
    "else",
  ]);
  assert.equal(hostname("work", "ssh -F ~/.ssh/other"), "other");
});

Deno.test("a variable that --allow-env does not grant counts as unset", async () => {
  const module = new URL("../../src/tea/host.ts", import.meta.url);
  const config = new URL("../../deno.json", import.meta.url).pathname;
  const input = `import { denoHost } from "${module}";
    const { env } = denoHost(new AbortController().signal);
    console.log(env("GIT_DIR"), env("GIT_CONFIG_KEY_7"));`;
  const flags = ["--allow-read", "--allow-env=TEA_AXI_TEA_CONFIG_DIR,GIT_CONFIG_*"];
  const env = { GIT_DIR: "/x", GIT_CONFIG_KEY_7: "a.b", NO_COLOR: "1" };
  const command = [Deno.execPath(), "run", "--config", config, ...flags, "-"];
  assert.equal(await must(command, { input, env }), "undefined a.b\n");
});
