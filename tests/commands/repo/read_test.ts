import assert from "node:assert/strict";
import { eventually, git } from "../../../scripts/lib/repository.ts";
import { must } from "../../../scripts/lib/shell.ts";
import { axi } from "../../support/axi.ts";
import { newProject, shared } from "../../support/project.ts";
import { bareCheckout, newAccount, scratch, server, tempFile } from "../../support/server.ts";

/** 60 commits to `log`, one a day up to 2026-03-01, after a first with files of every kind. */
const history = shared(async () => {
  const project = await newProject();
  const dir = scratch();
  const file = (path, text, mode = 100644) =>
    `M ${mode} inline ${path}\ndata ${new TextEncoder().encode(text).length}\n${text}\n`;
  const commit = (day, message, files) =>
    `commit refs/heads/main\ncommitter Ada <ada@example.com> ${
      Date.UTC(2026, 0, day, 12) / 1000
    } +0000\ndata ${message.length}\n${message}\n${files}`;
  const first = file("a b/#é.txt", "\ufeffone\r\ntwo\nthree") + file("bin", "\0\x01") +
    file("link", "bin", 120000) + file("long", "line\n".repeat(5000));
  const stream = commit(0, "Start", first) + "reset refs/tags/v0\nfrom refs/heads/main\n" +
    Array.from(
      { length: 60 },
      (_, at) =>
        commit(
          at + 1,
          `Step ${at + 1}\n\nWhy: ${at % 2 ? "even" : "odd"}`,
          file("log", `${at + 1}`),
        ),
    ).join("");
  await git(dir, "init", "--quiet");
  await must(["git", "fast-import", "--quiet"], { cwd: dir, input: stream });
  const header = `http.extraHeader=Authorization: token ${project.owner.token}`;
  await git(dir, "-c", header, "push", "--quiet", `${project.url}.git`, "main", "v0");
  await eventually(async () => !(await project.get("")).empty);
  return project;
});

Deno.test("an owner's 60 repositories are all listed, and filters keep the count true", async () => {
  const owner = await newAccount();
  for (let at = 0; at < 60; at++) await newProject({ owner, private: at < 2 });
  const count = async (line) => (await axi(`repo list ${line}`, { as: owner })).ok().data.count;
  assert.equal(await count(`${owner.name} --limit 1000`), 60);
  assert.equal(await count(""), "30 of 60 total");
  assert.equal(await count("@me --limit 0"), "60 total");
  assert.equal(await count("--visibility private"), 2);
  assert.equal(await count("--fork"), 0);
  (await axi("repo list nobody-at-all")).fails("VALIDATION_ERROR", /Unknown owner/);
});

Deno.test("a positional repository wins over the checkout, with gh's field names", async () => {
  const [one, two] = [await newProject(), await newProject({ private: true })];
  const { data } = await one.axi(`repo view ${two.fullName} --json nameWithOwner,isPrivate`);
  assert.deepEqual(data, { nameWithOwner: two.fullName, isPrivate: true });
  (await one.axi(`repo view ${two.fullName} extra`)).fails("VALIDATION_ERROR");
});

Deno.test("repo default names origin, and announces the parent's remote", async () => {
  const cwd = bareCheckout({
    upstream: `${server.url}/up/r.git`,
    origin: `${server.url}/me/r.git`,
  });
  const { data } = await axi("repo default", { cwd });
  assert.deepEqual([data.repo, data.other_remotes.map(({ repo }) => repo)], ["me/r", ["up/r"]]);
  assert.equal((await axi("repo default --remote upstream -q .repo", { cwd })).stdout, "up/r\n");
});

Deno.test("a file is read exactly, by lines, at a ref, or saved", async () => {
  const project = await history();
  const file = async (line) => (await project.axi(`repo file ${line}`)).ok().data.file;
  const printed = async (line) => (await project.axi(`repo file ${line}`)).ok().stdout;
  assert.equal(
    await printed("--ref v0 --only name,lines"),
    'count: 4\nentries[4]{name,lines}:\n  a b,""\n  bin,""\n  link,""\n  long,5000\n',
  );
  assert.equal(await printed("'a b' -q .[].lines"), "3\n");
  assert.equal(await printed("bin -q .lines"), "null\n");
  assert.equal(
    await printed("'./a b/#é.txt'"),
    "file:\n  lines: 3\ncontent[3]:\n1:\ufeffone\\r\n2:two\n3:three\n",
  );
  assert.equal(
    (await project.axi("repo file 'a b/#é.txt' --json")).data.content,
    "\ufeffone\r\ntwo\nthree",
  );
  assert.equal(
    await printed("'a b/#é.txt' --lines 2-"),
    "file:\n  lines: 2-3 of 3\ncontent[2]:\n2:two\n3:three\n",
  );
  assert.equal(await printed("'a b/#é.txt' --lines 2- -q .lines"), "3\n");
  assert.equal(await printed("'a b/#é.txt' --only type"), "file:\n  type: file\n");
  assert.equal(await printed("log --only name,type -q '.[]'"), "log\nfile\n");
  const [, { sha }] = await project.get("commits?limit=2&stat=false");
  assert.match(await printed(`log --ref ${sha.slice(0, 7)}`), /\n1:59\n$/);
  assert.match(await printed("long"), /repo file long --page 2` for the next of \d+ pages\n$/);
  assert.deepEqual(await file("link"), { type: "symlink", target: "bin" });
  assert.equal((await file("bin")).size, 2);
  const saved = `${scratch()}/bin`;
  const { data } = (await project.axi(`repo file bin -o ${saved} --only name`)).ok();
  assert.deepEqual(data, { name: "bin", file: saved });
  assert.deepEqual([...Deno.readFileSync(saved)], [0, 1]);
});

Deno.test("a folder lists its entries, and a wrong path is told from a wrong ref", async () => {
  const project = await history();
  const { data } = await project.axi("repo file --ref v0");
  assert.deepEqual(data.entries.map(({ name }) => name), ["a b", "bin", "link", "long"]);
  (await project.axi("repo file log --ref v0")).fails("NOT_FOUND", 'No "log" at "v0"');
  (await project.axi("repo file log --ref v9")).fails("NOT_FOUND", /No branch, tag or commit/);
  (await project.axi("repo file log --lines 5")).fails("VALIDATION_ERROR");
  (await project.axi("repo file log --limit 5")).fails("VALIDATION_ERROR", /give --lines/);
});

Deno.test("commits are counted truly under every filter, past the first page", async () => {
  const project = await history();
  const count = async (flags) => (await project.axi(`repo commits ${flags}`)).ok().data.count;
  assert.equal(await count("-L 100"), 61);
  assert.equal(await count("--path ./log -L 5"), "5 of 60 total");
  assert.equal(await count("--not v0 -L 0"), "60 total");
  assert.equal(await count("--since 2026-02-20"), 10);
  assert.equal(await count("--since 2026-01-06 --path log -L 0"), "55 total");
  assert.equal(await count("--until 2026-01-02 --ref main"), 3);
  for (const wide of ["--until 9999-12-31", "--since 1960-01-01", "--since 1970-01-01"]) {
    assert.equal(await count(`${wide} -L 0`), "61 total", wide);
  }
  (await project.axi("repo commits --path none")).fails("NOT_FOUND", /No commit touches/);
  for (const flag of ["--ref", "--not"]) {
    (await project.axi(`repo commits ${flag} none`)).fails("NOT_FOUND", /No branch, tag/);
  }
});

Deno.test("a path's commits are its own, whatever signs its name has", async () => {
  const project = await newProject();
  const paths = ["app/[id]/page.ts", "app/i/page.ts", ":notes"];
  for (const path of paths) await project.commit("main", { [path]: "1" }, { message: path });
  const list = (path) => project.axi(["commit", "list", "--path", path]);
  const subjects = async (path) => (await list(path)).ok().data.commits.map((one) => one.subject);
  for (const path of paths) assert.deepEqual(await subjects(path), [path]);
  assert.deepEqual(await subjects("app/[id]"), [paths[0]]);
  assert.deepEqual(await subjects("*.ts"), [paths[1], paths[0]]);
  (await list("../app")).fails("VALIDATION_ERROR", /leaves the repository/);
});

Deno.test("search commits says how many it read", async () => {
  const project = await history();
  const all = (await project.axi("search commits ODD step author:ada -L 2")).data;
  assert.deepEqual([all.count, all.read], ["2 of 30 total", 61]);
  const { data, help } = await project.axi("search commits start --depth 50");
  const warning = "Searched only the newest 50 of 61 commits";
  assert.deepEqual([data, help.length], [{ count: 0, warning }, 1]);
  const bare = await project.axi("search commits start --depth 50 -q .[].sha");
  assert.deepEqual([bare.stdout, bare.stderr], ["", `warning: ${warning}\n`]);
  assert.equal((await project.axi("search commits start --depth 50 --json")).data.read, 50);
  assert.equal((await project.axi("search commits step --depth 50 -L 0")).data.count, "unknown");
});

Deno.test("an empty repository has no files, branches or commits, and a missing one is an error", async () => {
  const project = await newProject();
  for (const verb of ["file", "branches", "commits"]) {
    assert.equal((await project.axi(`repo ${verb}`)).stdout, "count: 0\n");
    (await project.axi(`repo ${verb} -r maintainer/none`)).fails("REPO_NOT_FOUND");
  }
});

Deno.test("a folder is not taken for the branch of its name", async () => {
  const project = await newProject();
  const template = "pull_request_template.md";
  await project.init({ [template]: "root", [`docs/${template}`]: "docs" });
  await project.commit("docs", { "new.txt": "new" }, { from: "main" });
  const file = `${scratch()}/saved`;
  (await project.axi(`repo file docs/${template} --output ${file}`)).ok();
  assert.equal(Deno.readTextFileSync(file), "docs");
  (await project.axi(`pr create --head docs --title T --template docs/${template}`)).ok();
  assert.equal((await project.get("pulls/1")).body, "docs");
});

Deno.test("a file whose LFS object the server lacks is not saved over another", async () => {
  const project = await newProject();
  const oid = `oid sha256:${"a".repeat(64)}`;
  await project.init({
    "a.bin": `version https://git-lfs.github.com/spec/v1\n${oid}\nsize 12345\n`,
  });
  const file = tempFile("mine");
  (await project.axi(`repo file a.bin -o ${file} --clobber`)).fails("NOT_FOUND", /12345 bytes/);
  assert.equal(Deno.readTextFileSync(file), "mine");
});
