import assert from "node:assert/strict";
import { startProxy } from "../../../scripts/lib/proxy.ts";
import { git } from "../../../scripts/lib/repository.ts";
import { must } from "../../../scripts/lib/shell.ts";
import { newProject, shared } from "../../support/project.ts";
import { contributor, scratch } from "../../support/server.ts";
import { forkOf, open, seeded } from "./fixture.ts";

const withPull = shared(async () => {
  const project = await newProject({ private: true });
  await project.init({ "README.md": "one\n", "keep.txt": "keep\n", ".gitignore": "*.env\n" });
  const { head } = await project.pull({
    head: "feat/x",
    files: { "README.md": "two\n", "dir/new.txt": "new\n", "pr.env": "theirs\n" },
  });
  return { project, sha: head.sha };
});

const sh = (cwd, script) =>
  must(["sh", "-ec", script], {
    cwd,
    env: {
      GIT_CONFIG_GLOBAL: "/dev/null",
      EMAIL: "t@example.com",
      GIT_AUTHOR_NAME: "t",
      GIT_COMMITTER_NAME: "t",
    },
  });
const snapshot = (cwd) =>
  sh(
    cwd,
    "git rev-parse HEAD; git ls-files --stage; git status -sb --ignored; find . -name .git -prune -o -type f -exec cksum {} +",
  );

Deno.test("pr checkout never loses local work: it refuses, and touches nothing", async () => {
  const { project } = await withPull();
  for (
    const [script, cause] of Object.entries({
      "echo mine >keep.txt; git add keep.txt": /"keep.txt" has staged changes/,
      "echo mine >added.txt; git add added.txt": /"added.txt" has staged changes/,
      "echo mine >keep.txt": /"keep.txt" differs/,
      "git update-index --assume-unchanged README.md; echo owe >README.md": /"README.md" differs/,
      "chmod +x keep.txt": /"keep.txt" differs/,
      "rm keep.txt": /"keep.txt" differs/,
      "mkdir dir; echo mine >dir/new.txt": /untracked "dir\/new.txt"/,
      "echo mine >dir": /untracked "dir"/,
      "echo mine >pr.env": /untracked "pr.env"/,
      "git switch -q --detach; git commit -q --allow-empty -m mine": /no branch and no server/,
      "git rev-parse HEAD >.git/MERGE_HEAD": /under way/,
      'git worktree add -q "$PWD-other" feat/x': /another worktree has its branch feat\/x/,
    })
  ) {
    const cwd = await project.clone();
    await sh(cwd, script);
    const before = await snapshot(cwd);
    const outcome = (await project.axi("pr checkout 1", { cwd, tea: "old" })).fails(
      "CONFLICT",
      cause,
    );
    assert.deepEqual(outcome.help, [
      "fix: git fetch origin refs/pull/1/head && git switch --detach --no-overwrite-ignore FETCH_HEAD",
    ]);
    assert.equal(await snapshot(cwd), before, script);
  }
});

Deno.test("untracked files and unpushed commits survive, in a packed clone and in a linked worktree", async () => {
  const { project, sha } = await withPull();
  const [main, linked] = [await project.clone(), `${scratch()}/linked`];
  await sh(
    main,
    `ln -s keep.txt link; git add link; git commit -qm mine; git gc -q; git worktree add -q --detach ${linked} origin/main`,
  );
  const mine = await git(main, "rev-parse", "main");
  for (const cwd of [linked, main]) {
    await sh(cwd, "mkdir dir; echo a >dir/mine.txt; echo b >my.env");
    (await project.axi("pr checkout feat/x --detach", { cwd: `${cwd}/dir` })).ok();
    assert.equal(
      await sh(cwd, "git rev-parse HEAD main; cat dir/mine.txt my.env README.md"),
      `${sha}\n${mine}\na\nb\ntwo\n`,
    );
  }
});

Deno.test("a repeat is a no-op, and after a push it reaches the new head without moving the old branch", async () => {
  const project = await newProject();
  await project.pull({ head: "topic" });
  const cwd = await project.clone();
  (await project.axi("pr checkout 1", { cwd })).ok();
  assert.deepEqual((await project.axi("pr checkout 1", { cwd })).ok().writes, []);
  await sh(cwd, "git commit -q --allow-empty -m mine");
  const mine = await git(cwd, "rev-parse", "HEAD");
  const sha = await project.commit("topic", { "more.txt": "more\n" });
  const { data } = (await project.axi("pr checkout 1", { cwd })).ok();
  assert.deepEqual([data.checkout.branch, data.warning], [
    "(detached)",
    "Branch pulls/1 is at another commit, and was left as it is",
  ]);
  assert.equal(await git(cwd, "rev-parse", "HEAD", "pulls/1"), `${sha}\n${mine}`);
});

Deno.test("a fork's PR and one whose branch is gone can be checked out, but not from another checkout", async () => {
  const project = await newProject();
  await project.init();
  const cwd = await project.clone();
  const fork = new project.constructor(
    contributor,
    (await project.rest("POST", "forks", {}, contributor)).full_name,
  );
  const { commit } = await fork.rest("POST", "contents/fork.txt", {
    content: "eAo=",
    new_branch: "theirs",
  });
  await project.rest(
    "POST",
    "pulls",
    { title: "Fork", head: "contributor:theirs", base: "main" },
    contributor,
  );
  const gone = await project.pull();
  await project.merge(gone.number, { delete_branch_after_merge: true });
  for (const [number, sha] of [[1, commit.sha], [2, gone.head.sha]]) {
    (await project.axi(["pr", "checkout", number], { cwd })).ok();
    assert.equal(await git(cwd, "rev-parse", "HEAD"), sha);
  }
  (await project.axi("pr checkout 1 -r other/repo", { cwd })).fails(
    "VALIDATION_ERROR",
    /no checkout of other\/repo/,
  );
});

Deno.test("a clone that lacks history is left whole, and its git line works", async () => {
  const { project, sha } = await withPull();
  const header = `http.extraHeader=Authorization: token ${project.owner.token}`;
  for (
    const [flag, kind] of [
      ["--depth=1", /shallow/],
      ["--single-branch", /single-branch/],
      ["--filter=blob:none", /partial/],
    ]
  ) {
    const cwd = scratch();
    await git(cwd, "clone", "--quiet", flag, "--config", header, `${project.url}.git`, ".");
    const { help } = (await project.axi("pr checkout 1", { cwd, tea: "old" })).fails(
      "NOT_SUPPORTED",
      kind,
    );
    await sh(cwd, `${help[0].replace("fix: ", "")}; git fsck`);
    assert.equal(await git(cwd, "rev-parse", "HEAD"), sha);
  }
});

Deno.test("a checkout that lands on a branch which was not asked for says so", async () => {
  const { project, sha } = await withPull();
  const cwd = await project.clone();
  await git(cwd, "switch", "--quiet", "--create", "pulls/9", sha);
  const { warning } = (await project.axi("pr checkout 1 --detach", { cwd })).ok().data;
  assert.match(warning, /git switch --detach; That is the branch of #9/);
});

Deno.test("where tea cannot fetch for a login that skips the certificate, Git's line is given", async () => {
  const { project } = await withPull();
  const [cwd, keys] = [await project.clone(), scratch()];
  await sh(
    keys,
    "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=x -keyout key -out cert",
  );
  const [key, cert] = ["key", "cert"].map((name) => Deno.readTextFileSync(`${keys}/${name}`));
  const proxy = Deno.serve(
    { hostname: "127.0.0.1", port: 0, key, cert, onListen() {} },
    async (request) => {
      const { origin, pathname, search } = new URL(request.url);
      const behind = project.owner.server.url;
      const reply = await fetch(new Request(behind + pathname + search, request));
      if (!pathname.startsWith("/api/")) return reply;
      // The server names itself by the proxy's address, as one whose ROOT_URL is that would.
      return Response.json(JSON.parse((await reply.text()).replaceAll(behind, origin)), {
        status: reply.status,
      });
    },
  );
  try {
    const url = `https://127.0.0.1:${proxy.addr.port}`;
    await git(cwd, "remote", "set-url", "origin", `${url}/${project.fullName}.git`);
    const logins = [project.owner.login({ url, insecure: true })];
    const { code, help, stdout } = await project.axi("pr checkout 1", { cwd, logins });
    assert.equal(code, 1, stdout);
    assert.match(help[0], /^fix: git fetch origin refs\/pull\/1\/head/, stdout);
  } finally {
    await proxy.shutdown();
  }
});

Deno.test("the git line of a refusal does not overwrite the ignored file that caused it", async () => {
  const { project } = await withPull();
  const cwd = await project.clone();
  await sh(cwd, "echo mine >pr.env");
  const { help } = (await project.axi("pr checkout 1", { cwd })).fails("CONFLICT", /pr.env/);
  assert.equal(await sh(cwd, `${help[0].replace("fix: ", "")} || cat pr.env`), "mine\n");
});

Deno.test("a local tag is not replaced by another of its name, which a fork may have", async () => {
  const project = await newProject();
  await project.pull();
  await project.rest("POST", "tags", { tag_name: "v1", target: "main", message: "Ours" });
  const fork = await forkOf(project, contributor);
  await fork.rest("POST", "contents/fork.txt", { content: "eAo=", new_branch: "theirs" });
  await fork.rest("DELETE", "tags/v1");
  await fork.rest("POST", "tags", { tag_name: "v1", target: "theirs" });
  await open(project, "contributor:theirs", {}, contributor);
  const cwd = await project.clone();
  const ours = await git(cwd, "rev-parse", "v1");
  (await project.axi("pr checkout 1", { cwd })).ok();
  const { help } = (await project.axi("pr checkout 2", { cwd, tea: "old" })).fails(
    "CONFLICT",
    /your tag "v1"/,
  );
  await sh(cwd, help[0].replace("fix: ", ""));
  assert.equal(await git(cwd, "rev-parse", "v1"), ours);
});

Deno.test("a config that tea would damage is left as it is, and any other keeps its settings", async () => {
  const { project, sha } = await withPull();
  const cwd = await project.clone();
  const path = `${cwd}/.git/config`;
  const plain = Deno.readTextFileSync(path);
  for (
    const [more, cause] of Object.entries({
      "# Why this is so": /the comments/,
      "[commit]\n\tgpgsign": /gpgsign/,
      "[user]\n\tname = Me\n[include]\n\tpath = team\n[user]\n\temail = me@example.com": /includes/,
      '[remote "origin"]\n\tpushurl = no_push': /remote.\*.pushurl/,
      '[remote "origin"]\n\tfetch = ^refs/heads/big': /remote.\*.fetch/,
      '[branch "main"]\n\trebase = merges': /branch.\*.rebase/,
      '[branch "theirs"]\n\tmerge = refs/pull/1/head': /branch.\*.merge/,
      '[branch "main"]\n\tdescription = One\\nTwo': /branch.\*.description/,
      '[url "/mirror/"]\n\tpushInsteadOf = a:': /url.\*.pushinsteadof/,
      '[url "/mirror/"]\n\tinsteadOf = a:\n\tinsteadOf = b:': /url.\*.insteadof/,
    })
  ) {
    Deno.writeTextFileSync(path, `${plain}${more}\n`);
    (await project.axi("pr checkout 1", { cwd, tea: "old" })).fails("NOT_SUPPORTED", cause);
    assert.equal(Deno.readTextFileSync(path), `${plain}${more}\n`);
  }
  Deno.writeTextFileSync(path, plain);
  for (
    const pair of [
      ["alias.both", '!f() { echo "a;b" \\# c; }; f'],
      ["branch.fix#1.remote", "origin"],
      ["branch.fix#1.merge", "refs/heads/fix#1"],
      ["branch.main.rebase", "false"],
      ["branch.main.description", "One line"],
      ["branch.main.pushRemote", "origin"],
      ["remote.pushDefault", "origin"],
      ["include.path", "team"],
      ["remote.origin.gh-resolved", "base"],
      ["url./mirror/.insteadOf", "a:"],
    ]
  ) await git(cwd, "config", ...pair);
  const settings = async () =>
    (await git(cwd, "config", "--local", "--list", "-z")).split("\0")
      .filter((one) => !one.startsWith("branch.pulls/1.")).sort();
  const before = await settings();
  (await project.axi("pr checkout 1", { cwd })).ok();
  assert.deepEqual([await settings(), await git(cwd, "rev-parse", "HEAD")], [before, sha]);
});

Deno.test("a clone without an origin keeps its repository once a fork's PR is checked out", async () => {
  const project = await newProject();
  const cwd = await project.clone();
  await git(cwd, "remote", "rename", "origin", "gitea");
  const fork = await forkOf(project, contributor);
  await fork.rest("POST", "contents/fork.txt", { content: "eAo=", new_branch: "theirs" });
  await open(project, "contributor:theirs", {}, contributor);
  (await project.axi("pr checkout 1", { cwd })).ok();
  assert.equal((await project.axi("pr view -q .url", { cwd })).stdout, `${project.url}/pulls/1\n`);
});

Deno.test("a PR may put a file in a folder's place, unless the folder holds an untracked one", async () => {
  const project = await seeded([
    ["main", { "docs/a/b.md": "b\n", "docs/c.md": "c\n" }],
    ["flat", { "docs/a/b.md": null, "docs/c.md": null, docs: "all\n" }],
  ]);
  await open(project, "flat");
  const cwd = await project.clone();
  await sh(cwd, "echo mine >docs/a/mine.md");
  (await project.axi("pr checkout 1", { cwd })).fails("CONFLICT", /untracked "docs\/a\/mine.md"/);
  await sh(cwd, "rm docs/a/mine.md");
  (await project.axi("pr checkout 1", { cwd })).ok();
  assert.equal(await sh(cwd, "git status --porcelain; cat docs"), "all\n");
});

Deno.test("a detached HEAD at a local branch's tip is not said to be in no branch", async () => {
  const { project } = await withPull();
  const cwd = await project.clone();
  await sh(cwd, "git commit -q --allow-empty -m mine; git switch -q --detach");
  (await project.axi("pr checkout 1", { cwd })).fails("CONFLICT", /HEAD is on no branch and/);
});

Deno.test("the token goes neither to another address that the server names, nor to a remote's first URL", async () => {
  const { project, sha } = await withPull();
  await using proxy = await startProxy(project.owner.server.url);
  const url = `${proxy.url}/${project.fullName}.git`;
  for (const tea of ["old", "current"] as const) {
    const [behind, pushesToTwo] = [await project.clone(), await project.clone()];
    await git(behind, "remote", "set-url", "origin", url);
    const logins = [project.owner.login({ url: proxy.url })];
    const { help } = (await project.axi("pr checkout 1", { cwd: behind, logins, tea }))
      .fails("FORBIDDEN", /The server names .* would send the token there/);
    await sh(behind, help[0].replace("fix: ", ""));
    assert.equal(await sh(behind, "git rev-parse HEAD; git remote"), `${sha}\norigin\n`);

    await sh(pushesToTwo, `git remote add all ${url}; git remote set-url --add all ${project.url}`);
    (await project.axi("pr checkout 1", { cwd: pushesToTwo, tea }))
      .fails("FORBIDDEN", /The remote "all" fetches from/);
  }
});

Deno.test("unpushed commits survive a remote that is set to fetch into local branches", async () => {
  const { project, sha } = await withPull();
  for (const refspec of ["+refs/heads/*:refs/heads/*", "+refs/*:refs/*"]) {
    const cwd = await project.clone();
    await sh(
      cwd,
      `git commit -q --allow-empty -m mine; git config remote.origin.fetch '${refspec}'`,
    );
    const mine = await git(cwd, "rev-parse", "main");
    const { help } = (await project.axi("pr checkout 1", { cwd }))
      .fails("CONFLICT", /"origin" is set to fetch over your own branches/);
    await sh(cwd, help[0].replace("fix: ", ""));
    assert.equal(await git(cwd, "rev-parse", "HEAD", "main"), `${sha}\n${mine}`);
  }
});

Deno.test("a clone and a checkout say which conversions of .gitattributes tea left out", async () => {
  const project = await newProject();
  const rules = "# *.c ident\r\n*.bat text eol=crlf\r\n*.sh eol=lf\r\n*.psd filter=lfs -text\r\n";
  await project.pull({ head: "rules", files: { ".gitattributes": rules, "run.bat": "a\n" } });
  const warning = /files with eol=crlf, filter=lfs are as Git stores them: git lfs pull/;
  const checkout = async (tea) =>
    (await project.axi("pr checkout 1", { cwd: await project.clone(), tea })).ok().data;
  assert.match((await checkout("old")).warning, warning);
  assert.equal((await checkout("current")).warning, undefined);

  await project.rest("PATCH", "", { default_branch: "rules" });
  const clone = async (tea) =>
    (await project.axi(`repo clone ${project.fullName}`, { cwd: scratch(), tea })).ok().data;
  assert.match((await clone("old")).warning, warning);
  assert.equal((await clone("current")).warning, undefined);

  await project.pull({ base: "rules" });
  (await project.axi("pr checkout 2", { cwd: await project.clone(), tea: "old" }))
    .fails("CONFLICT", /"run.bat" differs .* even if Git's settings hide that/);
});

Deno.test("HEAD is detached where tea could not make the PR's branch", async () => {
  const { project, sha } = await withPull();
  for (
    const script of [
      "git branch pulls",
      "git branch pulls; git pack-refs --all",
      "git config branch.pulls/1.remote origin; git config branch.pulls/1.merge refs/heads/feat/x",
    ]
  ) {
    const cwd = await project.clone();
    await sh(cwd, script);
    const { checkout } = (await project.axi("pr checkout 1", { cwd })).ok().data;
    assert.deepEqual([checkout.branch, await git(cwd, "rev-parse", "HEAD")], ["(detached)", sha]);
  }
});
