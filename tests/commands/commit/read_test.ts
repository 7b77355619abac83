import assert from "node:assert/strict";
import { git } from "../../../scripts/lib/repository.ts";
import { newProject, Project, shared } from "../../support/project.ts";
import { contributor, scratch } from "../../support/server.ts";

/** `fix` has merged `main` once, and both have gone on since. A tag `fix` is at the first commit. */
const diverged = shared(async () => {
  const project = await newProject();
  const first = await project.init({ "a.txt": "one\n", "old.txt": "moved\n" });
  const dir = await project.clone();
  const add = async (path, text) => {
    await Deno.writeTextFile(`${dir}/${path}`, text);
    await git(dir, "add", "--all");
    await git(dir, "commit", "--quiet", "-m", `Write ${path}`);
  };
  await add("m1.txt", "1\n");
  await git(dir, "switch", "--quiet", "--create", "fix", first);
  await add("brief.txt", "x\n");
  await git(dir, "merge", "--quiet", "--no-edit", "main");
  await git(dir, "rm", "--quiet", "brief.txt");
  await git(dir, "mv", "old.txt", "new.txt");
  await add("a.txt", "two\n");
  const tip = await git(dir, "rev-parse", "HEAD");
  await git(dir, "switch", "--quiet", "main");
  for (const name of ["m2", "m3", "m4", "m5"]) await add(`${name}.txt`, "2\n");
  await git(dir, "switch", "--quiet", "--orphan", "alone");
  await add("alone.txt", "1\n");
  await git(dir, "push", "--quiet", "--all");
  await project.rest("POST", "tags", { tag_name: "fix", target: first, message: "Old" });
  await project.rest("POST", "pulls", { title: "Fix", head: "fix", base: "main" });
  return { project, first, tip };
});

Deno.test("a comparison has the net files since the merge base, in both directions", async () => {
  const { project } = await diverged();
  const compare = async (line) => (await project.axi(`commit compare ${line}`)).ok();
  const { ahead, behind, commits, files } = (await compare("fix --json")).data;
  assert.deepEqual([ahead, behind, commits.length], [3, 4, 3]);
  assert.deepEqual(files, [
    { path: "a.txt", status: "modified", from: null },
    { path: "new.txt", status: "renamed", from: "old.txt" },
  ]);
  const back = await compare("fix...main --limit 1 --exclude m5.txt");
  assert.deepEqual(back.data.compare.files.map(({ path }) => path), ["m2.txt", "m3.txt", "m4.txt"]);
  assert.deepEqual([back.data.compare.ahead, back.help], [4, []]);
  assert.deepEqual(
    (await compare("main...fix --diff --file a.txt")).blocks.diff,
    ["diff --git a/a.txt b/a.txt", "@@ -1 +1 @@", "-one", "+two"],
  );
  assert.deepEqual((await compare("main...refs/tags/fix --json")).data, {
    ahead: 0,
    behind: 5,
    commits: [],
    files: [],
    excluded: [],
  });
});

Deno.test("a bad ref or range is named", async () => {
  const { project } = await diverged();
  for (const line of ["view nope", "checks nope", "compare main...nope", "compare nope...main"]) {
    (await project.axi(`commit ${line}`)).fails("NOT_FOUND", 'No branch, tag or commit "nope"');
  }
  (await project.axi("commit compare main...alone")).fails(
    "VALIDATION_ERROR",
    /no commit in common/,
  );
  (await project.axi("commit compare fix --file no")).fails("VALIDATION_ERROR", /changed file/);
  const { help } = (await project.axi("commit compare main..fix")).fails("VALIDATION_ERROR");
  assert.equal(help[0], "fix: tea-axi commit compare main...fix");
});

Deno.test("a commit is shown by its branch, its URL or a tag, with its PR and its diff", async () => {
  const { project, first, tip } = await diverged();
  const view = async (line) => (await project.axi(`commit view ${line}`)).ok();
  const { sha, pr, files, checks } = (await view("fix --json")).data;
  assert.deepEqual([sha, pr, checks.state], [tip, 1, "none"]);
  assert.deepEqual(files.map(({ status }) => status), ["modified", "deleted", "renamed"]);
  assert.deepEqual((await view("fix --stat --json")).data.files, files);
  (await project.axi("commit view fix --stat --diff")).fails("VALIDATION_ERROR");
  assert.deepEqual(
    (await view(`${project.url}/commit/${tip} --diff --file a.txt`)).blocks.diff.slice(-2),
    ["-one", "+two"],
  );
  const root = (await view("refs/tags/fix --json")).data;
  assert.deepEqual([root.sha, root.pr, root.files.map(({ path }) => path)], [first, null, [
    "a.txt",
    "old.txt",
  ]]);
});

Deno.test("a squashed commit names the PR that it was merged from", async () => {
  const project = await newProject();
  await project.merge((await project.pull()).number, { Do: "squash" });
  assert.equal((await project.axi("commit view main -q .pr")).ok().stdout, "1\n");
});

Deno.test("a watch waits for external CI, stays with its commit, and fails with it", async () => {
  const project = await newProject();
  const sha = await project.init();
  await project.status(sha, "jenkins", "pending");
  assert.match((await project.axi("commit checks", { cwd: project.dir })).ok().help[0], /--watch/);
  let done;
  const onPause = () =>
    done ??= project.commit("main", { "a.txt": "a\n" })
      .then(() =>
        project.status(sha, "jenkins", "failure", { target_url: "https://ci.example.com/1" })
      );
  const { code, data } = await project.axi("commit checks main --watch --log-failed", { onPause });
  assert.deepEqual([code, data.summary], [1, "0 passed, 1 failed, 1 total"]);
  assert.match(data.logs[0].note, /ci\.example\.com\/1/);
  const next = await project.axi(`commit checks -r ${project.fullName} --exit-status`, {
    cwd: scratch(),
  });
  assert.equal(next.code, 1);
  assert.match(next.stdout, /No check has reported/);
});

Deno.test("without a ref, the checks are those of the checkout's branch on the server", async () => {
  const project = await newProject();
  await project.status(await project.init(), "build", "success");
  const cwd = await project.clone();
  await git(cwd, "commit", "--quiet", "--allow-empty", "-m", "Local");
  assert.match((await project.axi("commit checks", { cwd })).ok().data.warning, /was not pushed/);
  await git(cwd, "switch", "--quiet", "--create", "local");
  (await project.axi("commit checks", { cwd })).fails("NOT_FOUND", /"local" has not been pushed/);
});

Deno.test("a file's history is the default branch's, though a tag has that name", async () => {
  const project = await newProject();
  const first = await project.init({ "a.txt": "1\n" });
  const second = await project.commit("main", { "a.txt": "2\n" });
  await project.rest("POST", "tags", { tag_name: "main", target: first });
  const { commits } = (await project.axi("commit list --path a.txt --json")).ok().data;
  assert.deepEqual(commits.map(({ sha }) => sha), [second, first]);
});

Deno.test("a fork's commit is not green for want of checks, where its parent checks it", async () => {
  const parent = await newProject();
  const first = await parent.init();
  const made = await parent.rest("POST", "forks", {}, contributor);
  const fork = new Project(contributor, made.full_name);
  const { commit: { sha } } = await fork.rest("POST", "contents/a.txt", {
    content: btoa("a"),
    new_branch: "fix",
  });
  const checks = (flag = "--exit-status") => fork.axi(`commit checks fix ${flag}`);
  (await checks()).ok();
  const head = `${contributor.name}:fix`;
  await parent.rest("POST", "pulls", { title: "A fix", head, base: "main" }, contributor);
  (await checks()).ok();

  await parent.status(first, "test", "success");
  const early = await checks();
  assert.equal(early.code, 1);
  assert.match(early.data.warning, new RegExp(`it has a PR in ${parent.fullName}, which has CI$`));

  await parent.status(sha, "test", "failure");
  for (const flag of ["--exit-status", "--watch"]) {
    const { code, data } = await checks(flag);
    assert.equal(code, 1);
    assert.match(data.warning, new RegExp(`it has checks in ${parent.fullName}$`));
  }
});

Deno.test("a file that became a link is one modified file, in a comparison as in its commit", async () => {
  const project = await newProject();
  await project.init({ "a.txt": "a\n", "b.txt": "b\n" });
  const dir = await project.clone();
  Deno.removeSync(`${dir}/b.txt`);
  Deno.symlinkSync("a.txt", `${dir}/b.txt`);
  await git(dir, "commit", "--all", "-m", "Link");
  await git(dir, "push", "--quiet");
  const [base, head] = (await git(dir, "rev-parse", "HEAD^", "HEAD")).split("\n");
  const diffs = [];
  for (const line of [`commit view ${head}`, `commit compare ${base}...${head}`]) {
    const { files } = (await project.axi(`${line} --json`)).ok().data;
    assert.deepEqual(files.map(({ path, status }) => [path, status]), [["b.txt", "modified"]]);
    diffs.push((await project.axi(`${line} --diff`)).ok().blocks.diff);
  }
  assert.deepEqual(diffs[1], diffs[0]);
});
