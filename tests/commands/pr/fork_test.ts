import assert from "node:assert/strict";
import { eventually, git } from "../../../scripts/lib/repository.ts";
import { Project } from "../../support/project.ts";
import { bareCheckout, contributor, reader } from "../../support/server.ts";
import { open, protect, refused, review, seeded } from "./fixture.ts";

/** A fork under another name, with commits that its parent lacks, and which lacks one of its parent's. */
async function forked() {
  const parent = await seeded([]);
  const name = `my-${parent.fullName.split("/")[1]}`;
  const fork = new Project(
    reader,
    (await parent.rest("POST", "forks", { name }, reader)).full_name,
  );
  fork.init = () => Promise.resolve();
  await eventually(async () => await reader.status(`repos/${fork.fullName}/branches/main`) === 200);
  await fork.commit("fix/dark-theme", { "a.txt": "a\n" }, { from: "main", message: "One" });
  await fork.commit("fix/dark-theme", { "b.txt": "b\n" }, { message: "Two" });
  await parent.commit("main", { "later.txt": "later\n" });
  const remotes = { origin: fork.url, upstream: parent.url };
  const cwd = bareCheckout(remotes, { branch: "fix/dark-theme" });
  return { parent, fork, run: (line) => fork.axi(line, { cwd }) };
}

Deno.test("--fill takes the commits that only the fork has, with or without its checkout", async () => {
  const { parent, run } = await forked();
  const elsewhere = (flags) => parent.axi(`pr create --dry-run ${flags}`, { as: reader });
  const { requests, warning } = (await elsewhere("--fill -H reader:fix/dark-theme")).ok().data;
  assert.deepEqual([requests[0].body.body, warning], ["- One\n- Two", undefined]);
  (await elsewhere("-t T -H reader:nope")).fails("NOT_FOUND", /not been pushed/);
  assert.equal((await run("pr create --fill --remote upstream")).ok().data.warning, undefined);
  const { title, body } = await parent.get("pulls/1");
  assert.deepEqual([title, body], ["fix/dark theme", "- One\n- Two"]);
});

Deno.test("what a fork's checkout lacks points to the parent", async () => {
  const { parent, fork, run } = await forked();
  await parent.issue();
  await fork.rest("PATCH", "", { has_issues: false });
  const toParent = (line) => `Run \`tea-axi ${line} --remote upstream\` for the parent repository`;
  assert.deepEqual((await run("issue list")).fails("NOT_SUPPORTED").help, [toParent("issue list")]);
  assert.equal((await run("pr view")).fails("NOT_FOUND").help.at(-1), toParent("pr view"));
  assert.equal((await run("issue list --remote upstream")).ok().data.count, 1);
  for (const line of ["pr view --remote origin", "pr close 9 --delete-branch"]) {
    assert.doesNotMatch((await run(line)).fails("NOT_FOUND").stdout, /upstream/);
  }
});

Deno.test("a fork's PR follows the repository's default for edits by maintainers", async () => {
  const { parent, run } = await forked();
  for (
    const [isDefault, flag, allowed] of [
      [true, "", true],
      [true, "--no-maintainer-edit", false],
      [false, "", false],
    ]
  ) {
    await parent.rest("PATCH", "", {
      has_pull_requests: true,
      default_allow_maintainer_edit: isDefault,
    });
    const line = `pr create -t T --remote upstream ${flag}`;
    const { requests } = (await run(`${line} --dry-run`)).ok().data;
    const { data: { created: { number } }, writes } = (await run(line)).ok();
    assert.equal(requests.length, writes.length);
    assert.equal((await parent.get(`pulls/${number}`)).allow_maintainer_edit, allowed);
    await parent.rest("PATCH", `pulls/${number}`, { state: "closed" });
  }
});

Deno.test("the PR of a fork that was deleted is found by its head, and checked out by hand", async () => {
  const { parent, fork, run } = await forked();
  (await run("pr create -t T --remote upstream")).ok();
  await fork.rest("DELETE", "");
  const outcome = await parent.axi("pr checkout 1", { cwd: await parent.clone() });
  for (const [owner, count] of [["reader", 1], ["contributor", 0]]) {
    const { data } = (await parent.axi(`pr list -s all --head ${owner}:fix/dark-theme`)).ok();
    assert.equal(data.count, count);
  }
  refused(outcome, "NOT_SUPPORTED", /fork of #1 was deleted/);
  assert.match(outcome.help[0], /^fix: git fetch origin refs\/pull\/1\/head/);
});

Deno.test("a branch from pr checkout stands for that repository's PR, not for its number", async () => {
  const { parent, fork } = await forked();
  await parent.pull({ title: "The parent's" });
  await open(fork, "fix/dark-theme");
  const cwd = await fork.clone();
  await git(cwd, "remote", "add", "upstream", `${parent.url}.git`);
  const run = (line) => fork.axi(line, { cwd });
  assert.equal((await run("pr checkout 1 --remote upstream")).ok().data.checkout.branch, "pulls/1");
  for (const _ of ["at its head", "ahead of it"]) {
    refused(await run("pr comment -b Tested"), "NOT_FOUND", /"pulls\/1"/);
    assert.equal((await run("")).ok().data.branch_pr, undefined);
    assert.equal((await run("pr view --remote upstream -q .title")).stdout, "The parent's\n");
    await git(cwd, "commit", "--quiet", "--allow-empty", "-m", "More");
  }
});

Deno.test("a branch is not deleted while a PR across the fork uses it", async () => {
  const { parent, fork, run } = await forked();
  await open(fork, "fix/dark-theme");
  await open(parent, "reader:fix/dark-theme", {}, reader);
  for (const [remote, user] of [["upstream", fork], ["origin", parent]]) {
    const outcome = await run(`pr close 1 --delete-branch --remote ${remote}`);
    refused(outcome, "CONFLICT", new RegExp(`${user.fullName}#1 uses it`));
  }
});

Deno.test("a new PR's head is where the branch was pushed, though it tracks the parent", async () => {
  const { parent, fork } = await forked();
  await fork.commit("main", { "own.txt": "own\n" }, { message: "On main" });
  const cwd = await fork.clone();
  await git(cwd, "remote", "add", "--fetch", "upstream", `${parent.url}.git`);
  await git(cwd, "branch", "--quiet", "--set-upstream-to", "upstream/main");
  const create = (flags) => fork.axi(`pr create --remote upstream ${flags}`, { cwd });
  assert.equal((await create("--fill -q .head")).stdout, "reader:main\n");
  assert.deepEqual((await create("-t T -H fix/dark-theme")).fails("NOT_FOUND").help, [
    "Run `tea-axi pr create --remote upstream -t T -H reader:fix/dark-theme` for where it was pushed",
  ]);
});

Deno.test("an outsider neither approves under a rule nor passes a merge's dry run", async () => {
  const project = await seeded([["topic"]]);
  await open(project, "topic", {}, contributor);
  await review(project, 1, "APPROVED", reader);
  const decision = async () => (await project.axi("pr list -q .[0].review")).stdout;
  const dryRun = async () =>
    (await project.axi("pr merge 1 --dry-run", { as: reader })).data.warning;
  assert.equal(await decision(), "approved\n");
  assert.match(await dryRun(), /You may not merge/);
  await protect(project, { required_approvals: 1 });
  assert.equal(await decision(), "required\n");
  assert.match(await dryRun(), /You may not merge/);
});

Deno.test("a merged PR's JSON keeps its merger and its sizes once the fork is deleted", async () => {
  const { parent, fork, run } = await forked();
  (await run("pr create -t T --remote upstream")).ok();
  await parent.merge(1);
  const facts = async () => {
    const { merged_by, additions, changed_files } = (await parent.axi("pr view 1 --json")).data;
    return [merged_by, additions, changed_files];
  };
  const before = await facts();
  assert.equal(before[0], "maintainer");
  await fork.rest("DELETE", "");
  assert.deepEqual(await facts(), before);
});
