// Over random checkouts, settings and names, a write reaches what real Git says, or nothing.
import assert from "node:assert/strict";
import * as fc from "fast-check";
import { eventually } from "../../scripts/lib/repository.ts";
import { seeded } from "../commands/pr/fixture.ts";
import { refName, runs } from "../support/arbitrary.ts";
import { axi, environment } from "../support/axi.ts";
import { Project } from "../support/project.ts";
import { contributor, reader, scratch, server } from "../support/server.ts";
import { askGit, runGit } from "./real_git.ts";

const oneOf = (table) => fc.constantFrom(...Array.isArray(table) ? table : Object.keys(table));
const sometimes = fc.constantFrom(false, false, true);

/** Tries every case, so that one run names all that fail. */
async function holds(cases, check) {
  const faults = [];
  for (const [at, one] of cases.entries()) {
    await check(one, at).catch(({ message }) =>
      faults.push(`${message.split("\n")[0]}: ${JSON.stringify(Object.values(one))}`)
    );
  }
  assert.ok(!faults.length, `${faults.length} of ${cases.length} failed\n${faults.join("\n")}`);
}

/** Ways to be in the repository at `dir`, from `outer`, which is a checkout of another. */
const LAYOUTS = {
  top: (dir) => ({ cwd: dir }),
  below: (dir) => (Deno.mkdirSync(`${dir}/a/b`, { recursive: true }), { cwd: `${dir}/a/b` }),
  "in .git": (dir) => ({ cwd: `${dir}/.git/refs` }),
  async worktree(dir, outer, branch) {
    await runGit(dir, "worktree", "add", "-q", "-b", `${branch}-linked`, `${outer}/linked`);
    return { cwd: `${outer}/linked` };
  },
  async bare(dir, outer) {
    await runGit(dir, "config", "core.bare", "true");
    Deno.renameSync(`${dir}/.git`, `${outer}/bare.git`);
    return { cwd: `${outer}/bare.git` };
  },
  "relative link"(dir, outer) {
    Deno.renameSync(`${dir}/.git`, `${outer}/apart.git`);
    Deno.writeTextFileSync(`${dir}/.git`, "gitdir: ../../apart.git\n");
    return { cwd: dir };
  },
  "broken link"(dir) {
    Deno.renameSync(`${dir}/.git`, `${dir}/gone`);
    Deno.writeTextFileSync(`${dir}/.git`, "gitdir: nowhere\n");
    return { cwd: dir };
  },
  GIT_DIR: (_, outer) => ({ cwd: outer, env: { GIT_DIR: "work/inner/.git" } }),
  "wrong GIT_DIR": (dir) => ({ cwd: dir, env: { GIT_DIR: "nowhere" } }),
  GIT_WORK_TREE: (dir, outer) => ({ cwd: dir, env: { GIT_WORK_TREE: outer } }),
  GIT_COMMON_DIR: (dir, outer) => ({ cwd: dir, env: { GIT_COMMON_DIR: `${outer}/.git` } }),
  ceiling: (_, outer) => ({ cwd: `${outer}/work`, env: { GIT_CEILING_DIRECTORIES: outer } }),
};

const including = (condition) => ({ file, write }) =>
  write("global", `[includeIf ${JSON.stringify(condition)}]\npath = ${file}\n`);

/** Places for one setting, which is also the content of `file`. Some conditions never hold. */
const SOURCES = {
  nowhere: () => ({}),
  GIT_CONFIG_GLOBAL: ({ file }) => ({ GIT_CONFIG_GLOBAL: file }),
  GIT_CONFIG_SYSTEM: ({ file }) => ({ GIT_CONFIG_SYSTEM: file, GIT_CONFIG_NOSYSTEM: "0" }),
  GIT_CONFIG_NOSYSTEM: ({ file }) => ({ GIT_CONFIG_SYSTEM: file, GIT_CONFIG_NOSYSTEM: "yes" }),
  GIT_CONFIG_COUNT: ({ key, value }) => ({
    GIT_CONFIG_COUNT: "1",
    GIT_CONFIG_KEY_0: key,
    GIT_CONFIG_VALUE_0: value,
  }),
  GIT_CONFIG_PARAMETERS: ({ key, value }) => ({
    GIT_CONFIG_PARAMETERS: `'a.b'='it'\\''s' 'c.d'= '${key}'='${value}'`,
  }),
  include: ({ file, write }) => write("global", `[include]\npath = ${file}\n`),
  ...Object.fromEntries([
    ...["gitdir:work/", "gitdir:./work/", "gitdir/i:WORK/", "gitdir:WORK/", "gitdir:work"],
    ...["gitdir:w?rk/*/.git", "gitdir:**/[a-c]*.git", "gitdir:ork/"],
    ...["onbranch:**", "onbranch:topic/", "onbranch:*", "onbranch:other"],
    ...["hasconfig:remote.*.url:**/one/**", "hasconfig:remote.*.url:**/none/**"],
  ].map((condition) => [condition, including(condition)])),
  async "config.worktree"({ dir, file }) {
    await runGit(dir, "config", "extensions.worktreeConfig", "true");
    Deno.copyFileSync(file, `${dir}/.git/config.worktree`);
  },
  "config.worktree, turned off": ({ dir, file }) =>
    Deno.copyFileSync(file, `${dir}/.git/config.worktree`),
};

Deno.test("the repository and the branch are those that Git names", async () => {
  const cases = fc.record({
    layout: oneOf(LAYOUTS),
    source: oneOf(SOURCES),
    refs: oneOf(["files", "files", "reftable"]),
    branch: fc.tuple(oneOf(["", "topic/"]), refName).map((parts) => parts.join("")),
    detached: fc.nat(7).map((chance) => chance === 3),
  });
  await holds(
    await fc.sample(cases, runs(100)),
    async ({ layout, source, refs, branch, detached }) => {
      const outer = Deno.realPathSync(scratch());
      const dir = `${outer}/work/inner`;
      for (const [path, owner, name] of [[outer, "outer", "main"], [dir, "one", branch]]) {
        await runGit(outer, "init", "-q", `--ref-format=${refs}`, `--initial-branch=${name}`, path);
        await runGit(path, "remote", "add", "origin", `${server.url}/${owner}/r.git`);
      }
      await runGit(dir, "commit", "-q", "--allow-empty", "-m", "First");
      if (detached) await runGit(dir, "switch", "-q", "--detach");
      const [key, value] = [`url.${server.url}/two/.insteadOf`, `${server.url}/one/`];
      const file = `${outer}/setting`;
      await runGit(outer, "config", "--file", file, key, value);
      const write = (name, text) => {
        Deno.writeTextFileSync(`${outer}/${name}`, text);
        return { GIT_CONFIG_GLOBAL: `${outer}/${name}` };
      };
      const variables = await SOURCES[source]({ dir, file, key, value, write });
      const { cwd, env: more } = await LAYOUTS[layout](dir, outer, branch);
      const env = { GIT_CONFIG_NOSYSTEM: "1", ...environment(), ...variables, ...more };

      const url = await askGit(cwd, ["remote", "get-url", "origin"], env);
      const head = await askGit(cwd, ["symbolic-ref", "HEAD"], env);
      const line = "api -X DELETE repos/{owner}/{repo}/branches/{branch} --dry-run --json";
      const { code, data } = await axi(line, { cwd, env });
      const reached = code ? "nothing" : decodeURIComponent(data.requests[0].endpoint);
      const repo = url?.slice(server.url.length + 1, -".git".length);
      const meant = url && head ? `repos/${repo}/branches/${head.slice(11)}` : "nothing";
      assert.ok(reached.endsWith(meant), `reached ${reached}, not ${meant}`);
    },
  );
});

/** A parent, the contributor's fork and an outsider's. Each has the branch `old`. */
async function family() {
  const parent = await seeded([["old"]]);
  const [fork, outside] = await Promise.all([contributor, reader].map(async (user) => {
    const made = new Project(user, (await parent.rest("POST", "forks", {}, user)).full_name);
    await eventually(async () => await user.status(`repos/${made.fullName}/branches/old`) === 200);
    return made;
  }));
  return { parent, fork, outside };
}

/** Settings that change where `git push` goes. `origin` is the parent, and `mine` the fork. */
const PUSH_SETTINGS = {
  none: () => [],
  current: () => [["push.default", "current"]],
  upstream: ({ name }) => [
    ["push.default", "upstream"],
    [`branch.${name}.remote`, "origin"],
    [`branch.${name}.merge`, `refs/heads/me/${name}`],
  ],
  pushDefault: () => [["remote.pushDefault", "mine"], ["push.default", "current"]],
  pushRemote: ({ name }) => [["remote.pushDefault", "origin"], [
    `branch.${name}.pushRemote`,
    "mine",
  ]],
  "pushRemote as a URL": ({ name, fork }) => [[`branch.${name}.pushRemote`, `${fork.url}.git`]],
  pushurl: ({ fork }) => [["remote.origin.pushurl", `${fork.url}.git`], [
    "push.default",
    "current",
  ]],
  pushInsteadOf: ({ parent, fork }) => [[`url.${fork.url}.pushInsteadOf`, parent.url], [
    "push.default",
    "current",
  ]],
  "refspec with a pattern": () => [["remote.origin.push", "refs/heads/b*:refs/heads/me/b*"]],
  "refspec of HEAD": ({ name }) => [["remote.origin.push", `+HEAD:refs/heads/me/${name}`]],
};

/** Ways to push. A push never forces, so an older branch of that name makes it fail. */
const PUSHES = {
  plain: () => [],
  renamed: (name) => ["-u", "origin", `HEAD:refs/heads/me/${name}`],
  "by name": (name) => ["mine", `HEAD:refs/heads/${name}`],
  agit: (_, at) => ["origin", `HEAD:refs/for/main/topic${at}`],
  never: () => undefined,
};

Deno.test("a PR is opened from where Git pushed, and a write goes to that PR or to none", async () => {
  const { parent, fork, outside } = await family();
  const places = { parent, fork, outside };
  const cases = fc.record({
    push: oneOf(["plain", "plain", "plain", ...Object.keys(PUSHES)]),
    older: oneOf(["nowhere", ...Object.keys(places)]),
    olderHasPull: fc.boolean(),
    refs: oneOf(["files", "files", "reftable"]),
    tracksTrunk: fc.boolean(),
    detached: sometimes,
    suffix: refName,
  });
  const settings = Object.keys(PUSH_SETTINGS);
  const drawn = (await fc.sample(cases, runs(settings.length)))
    .map((one, at) => ({ setting: settings[at % settings.length], ...one }));
  await holds(drawn, async (one, at) => {
    const name = `b${at}-${one.suffix}`;
    const cwd = scratch();
    const git = (...args) => runGit(cwd, ...args);
    const header = `http.extraHeader=Authorization: token ${contributor.token}`;
    const older = places[one.older];
    await older?.rest("POST", "branches", { new_branch_name: name, old_ref_name: "old" });
    const olderPull = older && one.olderHasPull && await parent.rest("POST", "pulls", {
      title: "Older",
      head: older === parent ? name : `${older.owner.name}:${name}`,
      base: "main",
    }, older.owner);
    await git("clone", "-q", `--ref-format=${one.refs}`, "-c", header, `${parent.url}.git`, ".");
    await git("remote", "add", "--fetch", "mine", `${fork.url}.git`);
    await git("switch", "-qc", name, one.tracksTrunk ? "--track" : "--no-track", "origin/main");
    await git("branch", "-qD", "main");
    await git("commit", "-q", "--allow-empty", "-m", name);
    for (const pair of PUSH_SETTINGS[one.setting]({ name, ...places })) {
      await git("config", ...pair);
    }
    const args = PUSHES[one.push](name, at);
    const said = args && await askGit(cwd, ["push", "--porcelain", ...args]);
    const [, url, pushedAs] = /^To (.+)\.git\n.*:refs\/heads\/(\S+)\t/.exec(said ?? "") ?? [];
    const sha = await git("rev-parse", "HEAD");

    /** Runs a write after its dry run, and gives the PR that the answer is about. */
    async function write(line) {
      const run = (...more) => parent.axi([...line, "--json", ...more], { cwd, as: contributor });
      const [dry, real] = [await run("--dry-run"), await run()];
      if (real.code) {
        assert.ok(!real.writes.length, `${line[1]} failed after it sent a write`);
        assert.ok(dry.code, `the dry run of ${line[1]} did not fail`);
        return undefined;
      }
      const listed = dry.data.requests?.map(({ method, endpoint }) =>
        `${method} ${endpoint.split(`${parent.fullName}/`)[1]}`
      ) ?? [];
      const sent = real.writes.map((request) =>
        request.split("?")[0]
      );
      assert.deepEqual(listed, sent, `the dry run of ${line[1]} listed other writes`);
      return await parent.get(`pulls/${real.data.number}`);
    }

    const isOwn = (pull) => pull.head.sha === sha;

    const opened = await write(["pr", "create", "-t", "New"]);
    assert.ok(!opened || isOwn(opened), "create answered with a PR of other work");
    if (url && one.push === "plain") assert.ok(opened, "create refused after a plain push");
    if (url) {
      const head = pushedAs && `${url.split("/").at(-2)}:${pushedAs}`;
      const pull = opened ?? await parent.rest("POST", "pulls", {
        title: "By hand",
        head,
        base: "main",
      }, contributor);
      assert.ok(
        `${pull.head.repo.owner.login}:${pull.head.label}` === head,
        "create took another head",
      );
    }

    if (one.detached) await git("switch", "-q", "--detach");
    const edited = await write(["pr", "edit", "-t", `Edited ${at}`]);
    assert.ok(!edited || isOwn(edited), "edit changed a PR of other work");
    if (said && !olderPull) assert.ok(edited, "edit found no PR of what was pushed");

    const named = await write(["pr", "edit", name, "-t", `Named ${at}`]);
    const isRepoOwn = named?.head.repo.full_name === parent.fullName && named.head.label === name;
    assert.ok(!named || isRepoOwn, "a bare name reached a fork's PR");
  });
});
