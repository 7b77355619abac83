import assert from "node:assert/strict";
import { Account } from "../../../scripts/lib/account.ts";
import { withGitea } from "../../../scripts/lib/gitea.ts";
import { eventually, git } from "../../../scripts/lib/repository.ts";
import { must } from "../../../scripts/lib/shell.ts";
import { newProject } from "../../support/project.ts";
import { reader } from "../../support/server.ts";
import { lines, open, refused, seeded } from "./fixture.ts";

const BEFORE = String.raw`
  seq 1 30 >edited.txt; seq 100 130 >'old name.txt'; seq 200 230 >'é "old".txt'; echo gone >gone.txt; echo x >mode.sh
  printf 'no end' >tail.txt; printf '\0\1\2' >data.bin; printf 'a\r\nb\r\n' >crlf.txt; printf 'a  \n \tb\n\n' >spaces.md
  printf 'caf\351\n' >latin1.txt; echo file >retyped; printf -- '-- a\n++ b\n@@ -1 +1 @@\n' >tricky.txt; : >empty
  printf 'a\nb\n\n\n' >blank-end.txt`;

const CHANGE = String.raw`
  sed -i.bak 's/^15$/fifteen, or é/' edited.txt; rm edited.txt.bak gone.txt empty; chmod +x mode.sh; echo added >added.txt
  mv 'old name.txt' 'new name.txt'; echo 131 >>'new name.txt'; mv 'é "old".txt' 'ü.txt'; printf 'an end\n' >tail.txt
  printf '\0\3' >data.bin; printf '\0\4' >new.bin; printf 'a\r\nc\r\n' >crlf.txt; printf 'a\nb\n' >spaces.md
  printf 'th\351\n' >latin1.txt; printf '\351\n' >new-latin1.txt; rm retyped; ln -s added.txt retyped; echo other >tricky.txt
  printf 'a\n\n' >blank-end.txt`;

for (const [tea, style] of [["old", "squash"], ["current", "merge"]]) {
  Deno.test(`a revert restores every kind of change byte for byte (${tea} tea, ${style})`, async () => {
    const project = await newProject();
    const cwd = await project.clone();
    for (const [branch, script] of [["main", BEFORE], ["topic", CHANGE]]) {
      await git(cwd, "switch", "--quiet", "-C", branch);
      await must(["sh", "-ec", script], { cwd });
      await git(cwd, "add", "--all");
      await git(cwd, "commit", "--quiet", "-m", branch);
    }
    await git(cwd, "push", "--quiet", "origin", "main", "topic");
    await project.rest("POST", "pulls", { title: "Much, at once", head: "topic", base: "main" });
    await project.merge(1, { Do: style, delete_branch_after_merge: true });

    assert.equal(
      (await project.axi("pr revert 1 --body 'a, b'", { tea })).ok().data.reverted.revert_pr,
      2,
    );
    const { title, body, head } = await project.get("pulls/2");
    assert.deepEqual([title, body], ['Revert "Much, at once"', "a, b"]);
    await git(cwd, "fetch", "--quiet");
    assert.equal(await git(cwd, "diff", "--stat", "main", head.sha), "");

    const again = (await project.axi("pr revert 1", { tea })).ok();
    assert.deepEqual([again.data.reverted.revert_pr, again.data.reverted.already, again.writes], [
      2,
      true,
      [],
    ]);
  });
}

Deno.test("a revert that would bring a file back under another name is refused", async () => {
  const project = await newProject();
  const cwd = await project.clone();
  // The index takes a name that some file systems refuse.
  const script = String.raw`
    git update-index --add --cacheinfo "100644,$(git rev-parse HEAD:README.md),$(printf 'caf\351')"`;
  await must(["sh", "-ec", script], { cwd });
  await git(cwd, "commit", "--quiet", "-m", "Add");
  await git(cwd, "switch", "--quiet", "-c", "topic");
  await git(cwd, "commit", "--quiet", "--all", "-m", "Delete");
  await git(cwd, "push", "--quiet", "origin", "main", "topic");
  await project.rest("POST", "pulls", { title: "Delete", head: "topic", base: "main" });
  await project.merge(1);
  refused(await project.axi("pr revert 1"), "CONFLICT", /^caf. is not named in UTF-8/);
});

Deno.test("a revert keeps later changes, and one that clashes with them is a CONFLICT that leaves nothing behind", async () => {
  const project = await newProject();
  const lines = (first, last) => `${first}\n2\n3\n4\n5\n6\n7\n8\n${last}\n`;
  await project.init({ "a.txt": lines(1, 9), "b.txt": "one\n" });
  await project.pull({ files: { "a.txt": lines("one", 9) } });
  await project.pull({ files: { "b.txt": "two\n" } });
  (await project.axi("pr revert 1")).fails("VALIDATION_ERROR", /^#1 is not merged/);
  await project.merge(1);
  await project.merge(2);
  await project.commit("main", { "a.txt": lines("one", "nine"), "b.txt": "three\n" });

  (await project.axi("pr revert 1 --draft")).ok();
  assert.equal(await project.get("raw/a.txt?ref=revert-1-change-1"), lines(1, "nine"));
  assert.equal((await project.get("pulls/3")).draft, true);
  (await project.axi("pr revert 2")).fails("CONFLICT", /could not apply/);
  assert.ok(!(await project.get("branches")).some(({ name }) => name.startsWith("revert-2")));
});

for (
  const [first, second] of [["squash", "rebase"], ["rebase", "rebase"], ["squash", "rebase-merge"]]
) {
  Deno.test(`a revert spares the PR that this one was cut from (${first}, then ${second})`, async () => {
    const project = await newProject();
    await project.init({ "shared.txt": lines(30) });
    await project.pull({
      head: "a",
      files: { "a.txt": "a\n", "shared.txt": lines(30, { 2: "a" }) },
    });
    const changes = {
      "b.bin": new Uint8Array([0, 1]),
      "shared.txt": lines(30, { 2: "a", 15: "b" }),
    };
    await project.commit("b", changes, { from: "a", message: "One" });
    await project.commit("b", { "shared.txt": lines(30, { 2: "a", 15: "b", 28: "b" }) }, {
      message: "Two",
    });
    await project.commit("main", { "other.txt": "other\n" }, { message: "Other" });
    await project.rest("POST", "pulls", { title: "B", head: "b", base: "main" });
    await project.merge(1, { Do: first });
    const before = (await project.get("branches/main")).commit.id;
    await project.merge(2, { Do: second });
    (await project.axi("pr revert 2")).ok();
    const files = async (ref) =>
      (await project.get(`git/trees/${ref}`)).tree.map(({ path, sha }) => [path, sha]);
    assert.deepEqual(await files("revert-2-b"), await files(before));
  });
}

Deno.test("a revert's title and draft are held to the rules of pr create", async () => {
  const project = await newProject();
  await project.merge((await project.pull()).number);
  const revert = (title) => project.axi(["pr", "revert", 1, "--draft", "--title", title]);
  for (const length of [253, 256]) {
    refused(await revert("x".repeat(length)), "VALIDATION_ERROR", /255/);
  }
  for (const twin of await Promise.all([revert("WIP: Undo"), revert("WIP: Undo")])) {
    if (twin.code) twin.fails("CONFLICT", /already exists/);
  }
  assert.equal((await project.get("pulls?state=open")).length, 1);
  const { title, draft } = await project.get("pulls/2");
  assert.deepEqual([title, draft], ["WIP: Undo", true]);

  // A fork's branch of the same name is not the revert.
  await project.rest("PATCH", "pulls/2", { state: "closed" });
  await project.rest("POST", "forks", {}, reader);
  const fromFork = { title: "Other", head: "reader:revert-1-change-1", base: "main" };
  await project.rest("POST", "pulls", fromFork, reader);
  refused(await revert("Undo"), "CONFLICT", /already exists$/);

  await project.rest("PATCH", "pulls/2", { state: "open", title: "Undo" });
  await project.merge(2);
  const { help } = refused(await revert("Undo"), "CONFLICT", /from #2, which is merged$/);
  (await project.axi(/`tea-axi (.*)`/.exec(help[0])[1])).ok();
  assert.equal(
    await project.owner.status(`repos/${project.fullName}/branches/revert-1-change-1`),
    404,
  );
});

Deno.test("a revert that the server does not take for a draft says so", async () => {
  await withGitea(async (server) => {
    const project = await newProject({ owner: await Account.create(server, "maintainer") });
    await project.merge((await project.pull()).number);
    const { code, data } = await project.axi("pr revert 1 --draft");
    assert.equal(code, 1);
    assert.match(data.error, /draft/);
    assert.equal((await project.get("pulls/2")).draft, false);
  }, "[repository.pull-request]\nWORK_IN_PROGRESS_PREFIXES = Draft:");
});

Deno.test("a revert closes no issue that the old title did, and a merged PR can lose its WIP", async () => {
  const project = await newProject();
  await project.issue();
  await project.pull({ title: "Handle null, fixes #1" });
  await project.merge(2);
  (await project.axi("pr revert 2")).ok();
  assert.equal((await project.get("pulls/3")).title, 'Revert "Handle null, fixes (#1)"');
  const mentions = (await project.get("issues/1/timeline")).filter(({ type }) =>
    type === "pull_ref"
  );
  assert.deepEqual(mentions.map(({ ref_action }) => ref_action), ["closes", "none"]);

  await project.rest("PATCH", "pulls/2", { title: "WIP: Handle null" });
  (await project.axi("pr edit 2 --title 'Handle null'")).ok();
  assert.equal((await project.get("pulls/2")).title, "Handle null");
  assert.deepEqual((await project.axi("pr close 1")).fails("NOT_FOUND").help, [
    "Run `tea-axi issue view 1` to see it",
  ]);
});

Deno.test("a later change at one of the PR's paths is a CONFLICT, whatever other paths hold", async () => {
  const project = await newProject();
  await project.init({ "x/__init__.py": "", "old é": lines(20), "moved": lines(9) });
  const changes = [
    [{ "y/__init__.py": "" }, { "y/__init__.py": "import a\n" }],
    [{ "old é": null, "new": lines(20) }, { "old é": "another\n" }],
    [{ "moved": lines(10) }, { "moved": null, "elsewhere": lines(10) }],
  ];
  for (const [files, later] of changes) {
    const { number } = await project.pull({ files });
    await project.merge(number);
    await project.commit("main", later);
    (await project.axi(`pr revert ${number}`)).fails("CONFLICT", /changed the same files/);
  }
});

/** Rebases a PR with a commit for each step onto a base that has moved on by `meanwhile`. */
async function rebasedInSteps(steps, meanwhile) {
  const project = await newProject();
  await project.init({ a: lines(20), b: lines(30), c: lines(40).replaceAll("\n", "\r\n") });
  const cwd = await project.clone();
  await git(cwd, "branch", "topic");
  for (const [branch, script] of [["main", meanwhile], ...steps.map((step) => ["topic", step])]) {
    await git(cwd, "switch", "--quiet", branch);
    await must(["sh", "-ec", script], { cwd });
    await git(cwd, "add", "--all");
    await git(cwd, "commit", "--quiet", "-m", script);
  }
  await git(cwd, "push", "--quiet", "origin", "main", "topic");
  await project.rest("POST", "pulls", { title: "In steps", head: "topic", base: "main" });
  await project.merge(1, { Do: "rebase" });
  return { project, cwd };
}

Deno.test("a revert of rebased commits leaves no file that they made or renamed on the way", async () => {
  const { project, cwd } = await rebasedInSteps([
    "mv a renamed; echo x >passing; echo y >first; echo 31 >>b; mv c crlf",
    "echo 21 >>renamed; rm passing; mv first second; mv b old-b; sed -i.bak 1d crlf; rm *.bak",
    "echo new >b",
  ], "echo other >other");
  (await project.axi("pr revert 1")).ok();
  await git(cwd, "fetch", "--quiet");
  assert.equal(await git(cwd, "diff", "--stat", "main", "origin/revert-1-topic"), "");
});

Deno.test("a revert is refused where rebased commits rename and edit a file that the base changed", async () => {
  const steps = ["mv a renamed", "mv renamed a; echo 21 >>a"];
  const { project } = await rebasedInSteps(steps, "sed -i.bak 1d a; rm a.bak");
  refused(await project.axi("pr revert 1"), "CONFLICT", /main changed a before it was merged$/);
});

Deno.test("a revert undoes the commits whose message or author the rebase tidied or recoded", async () => {
  const project = await newProject();
  const cwd = await project.clone();
  const script = String.raw`
    commit() {
      echo $1 >$1; git add $1
      git reset --quiet $(printf "tree $(git write-tree)\nparent $(git rev-parse HEAD)
author $2 <a@example.com> 170000000$1 +0000\ncommitter A <a@example.com> 1700000000 +0000\n$3\n" |
        git hash-object -t commit -w --stdin)
    }
    git branch topic; commit 1 A '\nMeanwhile'; git switch --quiet topic
    commit 2 A '\n\nAfter a blank line'; commit 3 A 'encoding ISO-8859-1\n\nCaf\351'
    commit 4 'Ren\351' 'encoding ISO-8859-1\n\nThe last'`;
  await must(["sh", "-ec", script], { cwd });
  await git(cwd, "push", "--quiet", "origin", "main", "topic");
  await project.rest("POST", "pulls", { title: "Untidy", head: "topic", base: "main" });
  await project.merge(1, { Do: "rebase" });
  (await project.axi("pr revert 1")).ok();
  await git(cwd, "fetch", "--quiet");
  assert.equal(await git(cwd, "diff", "--stat", "main", "origin/revert-1-topic"), "");
});

Deno.test("no PR is opened from a revert whose commit has other content than was sent", async () => {
  const project = await seeded([["a", { "README.md": lines(20, { 3: "changed" }) }]]);
  await project.tested((await open(project, "a")).number);
  await project.merge(1);
  const host = ({ tea }) => ({
    tea: (call) => tea({ ...call, stdin: call.stdin?.replace("+line 3", "+line three") }),
  });
  const { code, stdout } = await project.axi("pr revert 1", { host });
  assert.match(stdout, /the earlier content of README.md/);
  assert.deepEqual([code, (await project.get("pulls?state=open")).length], [1, 0]);
});

/** #1 is from `a`, and #2 from `b`, which was cut from `a` and has two commits of its own. */
async function cutFromAnother(base) {
  const project = await seeded([["a"]]);
  await project.rest("PATCH", "", { has_pull_requests: true, allow_fast_forward_only_merge: true });
  await project.commit("b", { "b.txt": "b\n" }, { from: "a" });
  await project.commit("b", { "c.txt": "c\n" });
  await open(project, "a");
  await open(project, "b", { base });
  await project.tested(2);
  return project;
}

Deno.test("a revert is refused where a reopened PR was fast-forwarded past the one that it was cut from", async () => {
  const project = await cutFromAnother("main");
  (await project.axi("pr close 2")).ok();
  await project.merge(1, { Do: "fast-forward-only" });
  // Once the server has tested another PR against the new base, it has passed over the closed one.
  await project.tested((await project.pull()).number);
  (await project.axi("pr reopen 2")).ok();
  await project.merge(2, { Do: "fast-forward-only" });
  refused(await project.axi("pr revert 2"), "CONFLICT", /fast-forwarded, .* commits of #1$/);
});

Deno.test("a revert of a fast-forward undoes the PRs that were merged into its branch", async () => {
  const project = await cutFromAnother("a");
  await project.merge(2, { Do: "fast-forward-only" });
  const { sha } = (await project.get("pulls/2")).head;
  await eventually(async () => (await project.get("git/refs/pull/1/head"))[0].object.sha === sha);
  await project.merge(1, { Do: "fast-forward-only" });
  (await project.axi("pr revert 1")).ok();
  const files = await project.get("contents?ref=revert-1-a");
  assert.deepEqual(files.map(({ name }) => name), ["README.md"]);
});
