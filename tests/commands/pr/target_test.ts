import assert from "node:assert/strict";
import { Account } from "../../../scripts/lib/account.ts";
import { withGitea } from "../../../scripts/lib/gitea.ts";
import { eventually, git } from "../../../scripts/lib/repository.ts";
import { askGit, runGit } from "../../suites/real_git.ts";
import { words } from "../../support/outcome.ts";
import { newProject, Project } from "../../support/project.ts";
import { bareCheckout, contributor, reader, scratch } from "../../support/server.ts";
import { forkOf, open, refused, seeded } from "./fixture.ts";

async function commitOn(cwd, branch) {
  await git(cwd, "switch", "--quiet", "--no-track", "--create", branch, "origin/main");
  await git(cwd, "commit", "--quiet", "--allow-empty", "-m", `On ${branch}`);
  return await git(cwd, "rev-parse", "HEAD");
}

const commandIn = (line) => words(/`(.*)`/.exec(line)[1]).slice(1);

Deno.test("neither a bare name nor the checkout means an outsider's branch, even at the same commit", async () => {
  const project = await seeded([["fix"]]);
  await forkOf(project, reader);
  await open(project, "reader:fix", {}, reader);
  const cwd = await project.clone();
  await git(cwd, "switch", "--quiet", "fix");
  for (const line of ["pr merge fix", "pr merge"]) {
    const { help } = refused(await project.axi(line, { cwd }), "NOT_FOUND");
    assert.match(help[0], /^Run `tea-axi pr merge 1` if you mean #1 \(open, reader:fix/);
  }
  assert.equal((await project.axi("pr view reader:fix -q .number")).stdout, "1\n");
});

Deno.test("a branch that was merged and pushed anew no longer means its old PR", async () => {
  const project = await seeded([["tidy"]]);
  await open(project, "tidy");
  await project.merge(1, { delete_branch_after_merge: true });
  const cwd = await project.clone();
  await commitOn(cwd, "tidy");
  await git(cwd, "push", "--quiet", "-u", "origin", "tidy");
  refused(await project.axi("pr checks", { cwd }), "NOT_FOUND", /later commits/);
  refused(await project.axi("pr edit --title New", { cwd }), "CONFLICT", /later commits/);
});

Deno.test("GIT_DIR, GH_REPO and a bare clone each name their repository inside another's checkout", async () => {
  const [outer, inner] = [await newProject(), await seeded([])];
  const bare = `${outer.dir}/bare.git`;
  await git(outer.dir, "clone", "--quiet", "--bare", inner.url, bare);
  for (
    const options of [
      { env: { GIT_DIR: `${inner.dir}/.git` } },
      { env: { GH_REPO: inner.fullName } },
      { cwd: bare },
    ]
  ) (await outer.axi("issue create -t T", options)).ok();
  assert.deepEqual([(await outer.get("issues")).length, (await inner.get("issues")).length], [
    0,
    3,
  ]);
  for (const [name, value] of [["GIT_DIR", "nowhere"], ["GH_REPO", "no name"]]) {
    const outcome = await outer.axi("issue create -t T", { env: { [name]: value } });
    refused(outcome, "VALIDATION_ERROR", new RegExp(name));
  }
});

Deno.test("gh-resolved settles a fork's checkout for its parent", async () => {
  const parent = await seeded([["topic"]]);
  const fork = await forkOf(parent, reader);
  const config = '[remote "upstream"]\ngh-resolved = base\n';
  const cwd = bareCheckout({ origin: fork.url, upstream: parent.url }, { branch: "topic", config });
  (await fork.axi("pr create -t T", { cwd })).ok();
  assert.equal((await parent.get("pulls/1")).head.repo.full_name, fork.fullName);
});

Deno.test("a PR is never opened from an older branch of the same name", async () => {
  const project = await seeded([["paint"]]);
  const cwd = await project.clone();
  const run = (line) => project.axi(line, { cwd });
  await git(cwd, "switch", "--quiet", "--no-track", "--create", "paint", "origin/main");
  refused(await run("pr create -t T"), "CONFLICT", /but your paint at/);
  await git(cwd, "commit", "--quiet", "--allow-empty", "-m", "Mine");
  await git(cwd, "push", "--quiet", "-u", "origin", "paint:me/paint");
  const { help } = refused(await run("pr create -t T --head paint"), "CONFLICT");
  assert.deepEqual(help.filter((line) => line.startsWith("Run")).map(commandIn), [
    words("pr create -t T --head me/paint"),
    words("pr create -t T --head maintainer:paint"),
  ]);
  (await run("pr create -t T")).ok();
  assert.equal((await project.get("pulls/1")).head.label, "me/paint");
  (await run("pr create -t T --head maintainer:paint")).ok();
  assert.equal((await run("pr view -q .number")).stdout, "1\n");
});

Deno.test("a new branch does not stand for the PR of another's branch with its name", async () => {
  const project = await seeded([["fix"]]);
  await open(project, "fix", {}, contributor);
  const cwd = await project.clone();
  await commitOn(cwd, "fix");
  const { help } = refused(await project.axi("pr merge", { cwd }), "NOT_FOUND");
  assert.deepEqual(commandIn(help[0]), words("pr merge 1"));
  refused(await project.axi("pr create -t T", { cwd }), "CONFLICT", /but your fix at/);
});

Deno.test("a branch that others have added to still opens a PR", async () => {
  const project = await seeded([]);
  const cwd = await project.clone();
  await commitOn(cwd, "shared");
  await git(cwd, "push", "--quiet", "origin", "shared");
  await eventually(() => project.get("branches/shared").catch(() => false));
  await project.commit("shared", { "theirs.txt": "theirs\n" });
  assert.match((await project.axi("pr create -t T", { cwd })).ok().data.warning, /push or pull/);
});

Deno.test("a push URL makes the head a fork's branch", async () => {
  const parent = await seeded([["paint"]]);
  const fork = await forkOf(parent, contributor);
  const cwd = await parent.clone(contributor);
  await git(cwd, "config", "remote.origin.pushurl", fork.url);
  const sha = await commitOn(cwd, "paint");
  await git(cwd, "push", "--quiet", "--force", "origin", "paint");
  (await parent.axi("pr create -t T", { cwd, as: contributor })).ok();
  const { head } = await parent.get("pulls/1");
  assert.deepEqual([head.repo.full_name, head.sha], [fork.fullName, sha]);
});

Deno.test("a PR pushed to refs/for/ is found from its branch, and from a detached HEAD", async () => {
  const project = await seeded([]);
  const cwd = await project.clone();
  await commitOn(cwd, "work");
  await git(cwd, "push", "--quiet", "origin", "HEAD:refs/for/main", "-o", "topic=x");
  assert.equal((await project.axi("pr view -q .number", { cwd })).stdout, "1\n");
  await git(cwd, "switch", "--quiet", "--detach");
  assert.equal((await project.axi("pr view -q .number", { cwd })).stdout, "1\n");
});

Deno.test("in a reftable clone the branch is known, and the checkout is left to Git", async () => {
  const project = await seeded([["topic"], ["other"]]);
  await open(project, "topic");
  await open(project, "other");
  const cwd = scratch();
  await runGit(cwd, "clone", "-q", "--ref-format=reftable", "--branch=topic", project.url, ".");
  assert.equal((await project.axi("pr view -q .number", { cwd })).stdout, "1\n");
  refused(await project.axi("pr checkout 2", { cwd }), "NOT_SUPPORTED", /reftable/);
  assert.equal(await askGit(cwd, ["branch", "--show-current"]), "topic");
});

Deno.test("after pr checkout, the push line reaches the PR, a fork's too", async () => {
  const parent = await seeded([["feat/x"], ["theirs"]]);
  await forkOf(parent, contributor);
  await open(parent, "feat/x");
  await open(parent, "contributor:theirs", {}, contributor);
  for (const number of [1, 2]) {
    const cwd = await parent.clone(contributor);
    const { help } = (await parent.axi(`pr checkout ${number}`, { cwd })).ok();
    await git(cwd, "commit", "--quiet", "--allow-empty", "-m", "More");
    await git(cwd, ...commandIn(help[0]));
    assert.equal((await parent.get(`pulls/${number}`)).head.sha, await git(cwd, "rev-parse", "@"));
  }
});

Deno.test("two calls that open one branch's PR at once end with one", async () => {
  const project = await seeded([["topic"]]);
  const calls = Array.from({ length: 4 }, () => project.axi("pr create -H topic -t T -q .number"));
  const numbers = (await Promise.all(calls)).map((outcome) => outcome.ok().stdout);
  const left = (await project.get("pulls?state=open")).map(({ number }) => `${number}\n`);
  assert.deepEqual([...new Set(numbers)], left);
  assert.equal(left.length, 1);
});

Deno.test("a name is a branch before it is a tag", async () => {
  const project = await seeded([["v2", { "which.txt": "branch\n" }, "On the branch"]]);
  await project.rest("POST", "tags", { tag_name: "v2", target: "main" });
  const value = async (line) => (await project.axi(line)).ok().stdout.trim();
  const { id } = (await project.get("branches/v2")).commit;
  assert.equal(await value("repo commits --ref v2 -q .commits[0].sha"), id);
  assert.equal(await value("repo commits --ref refs/tags/v2 -q .count"), "1");
  assert.equal(await value("repo commits --ref refs/heads/v2 --not v2 -q .count"), "0");
  assert.match(await value("repo file which.txt --ref v2"), /branch/);
  await value("release create v3 --target v2 --notes N");
  await value("release create v4 --draft --notes N");
  await value("release edit v4 --target v2 --draft=false");
  for (const tag of ["v3", "v4"]) assert.equal((await project.get(`tags/${tag}`)).commit.sha, id);
  assert.equal(await value("pr create -H v2 --fill -q .title"), "On the branch");
});

Deno.test("pr create on a mirror says that it is one", () =>
  withGitea(async (server) => {
    const owner = await Account.create(server, "maintainer");
    const source = await newProject({ owner });
    await source.commit("topic", { "a.txt": "a\n" }, { from: "main" });
    const fields = { clone_addr: `${source.url}.git`, repo_name: "copy", mirror: true };
    const mirror = new Project(
      owner,
      (await owner.rest("POST", "repos/migrate", fields)).full_name,
    );
    for (const flags of ["-t T", "--fill"]) {
      refused(await mirror.axi(`pr create -H topic ${flags}`), "NOT_SUPPORTED", /is a mirror/);
    }
  }, "[migrations]\nALLOW_LOCALNETWORKS = true"));

Deno.test("a branch that has fallen behind its own is not a fork's copy at the same commit", async () => {
  const project = await seeded([["fix"]]);
  const cwd = await project.clone();
  await commitOn(cwd, "untracked");
  await git(cwd, "push", "--quiet", "origin", "HEAD");
  await eventually(() => project.get("branches/untracked").catch(() => false));
  const fork = await forkOf(project, reader);
  await git(cwd, "switch", "--quiet", "fix");
  await git(cwd, "remote", "add", "--fetch", "theirs", `${fork.url}.git`);
  for (const branch of ["fix", "untracked"]) {
    const { number } = await open(project, branch);
    await project.commit(branch, { "later.txt": "later\n" });
    await git(cwd, "fetch", "--quiet", "origin");
    await git(cwd, "switch", "--quiet", branch);
    for (const line of ["pr view", "pr create -t Again"]) {
      assert.equal((await project.axi(`${line} -q .number`, { cwd })).ok().stdout, `${number}\n`);
    }
  }
});
