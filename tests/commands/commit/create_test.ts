import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { randomBytes } from "node:crypto";
import { Account } from "../../../scripts/lib/account.ts";
import { withGitea } from "../../../scripts/lib/gitea.ts";
import { git } from "../../../scripts/lib/repository.ts";
import { newProject, shared } from "../../support/project.ts";
import { contributor, maintainer, tempFile } from "../../support/server.ts";

const CRLF = "\ufeffone \r\n\ttwo\r\nthree\r\n\r\n";
const BINARY = Uint8Array.from({ length: 6000 }, (_, at) => at * 7 % 256);
const MESSAGE = "Fix it, at last\n\nWith a body, and é.";

async function bytesAt(project, path, ref = "main") {
  const endpoint = `media/${path.split("/").map(encodeURIComponent).join("/")}?ref=${ref}`;
  const reply = await project.owner.fetch("GET", `repos/${project.fullName}/${endpoint}`);
  const bytes = Buffer.from(await reply.arrayBuffer());
  return reply.ok ? bytes : undefined;
}

const history = (project, ref = "main") => project.get(`commits?sha=${ref}&stat=false`);
const commit = (project, branch, more, options = {}, message = MESSAGE) =>
  project.axi(["commit", "create", "-m", message, "--branch", branch, ...more], options);

/** Options under which `meanwhile` runs between the call's reads and its first write. */
function racing(tea, meanwhile) {
  let done;
  const host = (usual) => ({
    async tea(call) {
      if (/^(POST|PUT|DELETE)$/.test(call.args[call.args.indexOf("-X") + 1])) {
        await (done ??= meanwhile());
      }
      return await usual.tea(call);
    },
  });
  return { tea, host };
}

for (const tea of ["old", "current"]) {
  Deno.test(`several files make one commit, byte for byte, and keep their modes (${tea} tea)`, async () => {
    const project = await newProject();
    const latin1 = Buffer.from("caf\xe9 old\n", "latin1");
    await project.init({
      "dos.txt": CRLF,
      "gone.txt": "x",
      "none": "",
      "l.txt": latin1,
      "a/run.sh": "exit 1\n",
    });
    const dir = await project.clone();
    await git(dir, "update-index", "--chmod=+x", "a/run.sh");
    await git(dir, "commit", "--quiet", "-m", "Make it run");
    await git(dir, "push", "--quiet");
    const odd = 'dé j,à/"q" {repo}=#?.bin';
    const { data } = (await commit(project, "fix/all", [
      ...["--put", `${odd.replace("=", "\\=")}=${tempFile(BINARY)}`, "--put", "/piped.txt=-"],
      ...["--put", "./empty", "--content", "", "--put", "a/run.sh", "--content", "exit 0 \n\n"],
      ...["--replace", "dos.txt", "--old", "two\nthree", "--new", "$& \n3"],
      ...["--replace", "l.txt", "--old", " old", "--new", ""],
      ...["--delete", "gone.txt", "--delete", "none"],
    ], { tea, stdin: CRLF })).ok();
    const [made, ...earlier] = await history(project, "fix/all");
    assert.deepEqual(data.commit, { sha: made.sha.slice(0, 10), branched_from: "main" });
    assert.deepEqual([made.commit.message, earlier.length], [`${MESSAGE}\n`, 2]);
    assert.equal((await history(project)).length, 2);
    const wanted = {
      [odd]: BINARY,
      "piped.txt": CRLF,
      empty: "",
      "a/run.sh": "exit 0 \n\n",
      "dos.txt": "\ufeffone \r\n\t$& \r\n3\r\n\r\n",
      "l.txt": Buffer.from("caf\xe9\n", "latin1"),
    };
    for (const [path, content] of Object.entries(wanted)) {
      assert.deepEqual(await bytesAt(project, path, made.sha), Buffer.from(content), path);
    }
    const { tree } = await project.get(`git/trees/${made.sha}?recursive=true`);
    const files = tree.filter(({ type }) => type === "blob");
    assert.deepEqual(files.map(({ path }) => path).sort(), Object.keys(wanted).sort());
    assert.deepEqual(files.filter(({ mode }) => mode === "100755").map(({ path }) => path), [
      "a/run.sh",
    ]);
  });

  Deno.test(`one file is made, changed and deleted, from a first commit on (${tea} tea)`, async () => {
    const project = await newProject();
    const put = (branch, content, ...more) =>
      commit(project, branch, ["--put", `d/releases=${tempFile(content)}`, ...more], { tea });
    (await put("main", BINARY)).ok();
    assert.deepEqual(await bytesAt(project, "d/releases"), Buffer.from(BINARY));
    const again = (await put("main", BINARY)).ok();
    assert.deepEqual([again.data.commit.already, again.writes], [true, []]);
    // The second is too long for a URL until it is compressed.
    for (const [at, content] of [BINARY.toReversed(), CRLF.repeat(20_000), ""].entries()) {
      (await put(`b${at}`, content)).ok();
      assert.deepEqual(await bytesAt(project, "d/releases", `b${at}`), Buffer.from(content));
    }
    (await commit(project, "b0", ["--delete", "d/releases"], { tea }, "é,".repeat(1000))).ok();
    assert.equal(await bytesAt(project, "d/releases", "b0"), undefined);
    assert.deepEqual([(await history(project)).length, (await history(project, "b0")).length], [
      1,
      3,
    ]);
  });

  Deno.test(`a file that changes meanwhile is a conflict, even on another line (${tea} tea)`, async () => {
    const project = await newProject();
    const text = (last) => `first\n${"\n".repeat(20)}${last}\n`;
    await project.init({ "a.txt": text(0) });
    const edit = ["--replace", "a.txt", "--old", "first", "--new", "mine"];
    const cases = [
      ["main", edit, "a.txt"],
      ["main", [...edit, "--put", "b", "--content", "b"], "a.txt"],
      ["fresh", [...edit, "--put", "b", "--content", "b"], "a.txt"],
      ["main", [...edit, "--put", "c", "--content", "c"], "c"],
      ["main", ["--delete", "a.txt"], "a.txt"],
      ["main", ["--put", `a.txt=${tempFile(BINARY)}`], "a.txt"],
    ];
    for (const [at, [branch, more, path]] of cases.entries()) {
      let theirs;
      const options = racing(
        tea,
        async () => theirs = await project.commit("main", { [path]: text(at + 1) }),
      );
      (await commit(project, branch, more, options))
        .fails("CONFLICT", `"${path}" changed on main meanwhile, so nothing was committed`);
      assert.deepEqual((await project.get("branches")).map((one) => one.commit.id), [theirs]);
    }
  });

  Deno.test(`a token of tea's config is never committed (${tea} tea)`, async () => {
    const project = await guarded();
    const more = ["--put", `.env=${tempFile(`T=${maintainer.token}\n`)}`, "--delete", "a.txt"];
    const outcome = await commit(project, "leak", more, { tea });
    assert.deepEqual(outcome.fails("FORBIDDEN", /holds a token/).writes, []);
  });
}

const guarded = shared(async () => {
  const project = await newProject();
  await project.init({
    "a.txt": "aaa\nb\n  c\nb\n",
    "d/e.txt": "e\n",
    ".gitattributes": "*.psd filter=lfs -text\n",
  });
  await project.rest("POST", "branch_protections", { rule_name: "main" });
  return project;
});

Deno.test("a bad ref, path, name or text is named, and nothing is written", async () => {
  const project = await guarded();
  const put = (path) => ["--put", path, "--content", "x"];
  const swap = (old, path = "a.txt") => ["--replace", path, "--old", old, "--new", "x"];
  for (
    const [more, message, code = "VALIDATION_ERROR", branch = "x"] of [
      [[], /Give --put, --replace or --delete/],
      [put("n"), /not a valid branch name/, undefined, "a..b"],
      [[...put("n"), "--from", "nope"], /No branch, tag or commit "nope"/, "NOT_FOUND"],
      ...["../n", "d/../n", ".git/config", "d/", "/"].map((
        path,
      ) => [put(path), /not a valid path/]),
      [put("d"), /"d" is a folder/],
      [["--put", "n"], /with one --content/],
      [["--put", "n=absent.txt"], /No such file/],
      [[...put("a.txt"), "--delete", "./a.txt"], /given twice/],
      [[...put("a.txt/n"), ...put("m")], /"a.txt" is a file, not a folder/],
      [[...put("a.txt/n"), "--from", "main~0"], /"a.txt" is a file, not a folder/],
      [["--delete", "n"], /No "n" at "main"/, "NOT_FOUND"],
      [swap("b", "n"), /No "n" at "main"/, "NOT_FOUND"],
      [swap("b"), /occurs more than once in "a.txt", at line 2, 4/],
      [swap("aa"), /occurs more than once/],
      [swap("z"), /does not occur in "a.txt"$/],
      [swap("b\n\tc"), /except with other spaces/],
      [["--replace", "a.txt", "--old", "c"], /one --old and one --new/],
      [["--put", "d/e.txt", "--content", "e\n"], /Nothing to commit/],
      [[...put("n"), "--pr", "--reviewer", "nobody-at-all"], /nobody-at-all/],
      [[...put("n"), "--pr"], /another --branch/, undefined, "main"],
      [[...put("d/x.psd"), ...put("m")], /Git LFS/, "TEA_TOO_OLD"],
    ]
  ) {
    const outcome = await commit(project, branch, more, { tea: "old" });
    outcome.fails(code, message);
    if (code !== "TEA_TOO_OLD") assert.deepEqual(outcome.writes, []);
  }
  (await commit(project, "x", put("a.txt/n"))).fails("VALIDATION_ERROR", /a file exists/);
  (await commit(project, "main/x", put("n"))).fails("CONFLICT", /beside the branch main/);
  for (const more of [put("n"), [...put("n"), ...put("m")]]) {
    (await commit(project, "main", more)).fails("FORBIDDEN", /protection of main/);
  }
  assert.deepEqual([(await project.get("branches")).length, (await history(project)).length], [
    1,
    1,
  ]);
});

Deno.test("tea 0.12 sends a large file with a plain message, and says so of any other", async () => {
  const project = await newProject();
  await project.init();
  const content = randomBytes(1_000_000);
  const more = ["--put", `a.bin=${tempFile(content)}`, "--delete", "README.md"];
  (await commit(project, "main", more, { tea: "old" })).fails("TEA_TOO_OLD", /one ASCII line/);
  (await commit(project, "main", more, { tea: "old" }, "Add a")).ok();
  assert.ok(content.equals(await bytesAt(project, "a.bin")));
  assert.equal((await history(project)).length, 2);
});

Deno.test("a patch goes to the branch that a tag shares its name with", async () => {
  const project = await newProject();
  await project.init();
  await project.rest("POST", "tags", { tag_name: "main" });
  const tip = await project.commit("main", { "a.txt": "a\n" });
  const more = ["--put", "a.txt", "--content", CRLF, "--delete", "README.md"];
  const { sha } = (await commit(project, "main", [...more, "--json"], { tea: "old" })).ok().data;
  assert.deepEqual((await history(project, sha)).map((one) => one.sha).slice(0, 2), [sha, tip]);
  assert.deepEqual(await bytesAt(project, "a.txt", sha), Buffer.from(CRLF));
});

Deno.test("a file in Git LFS is edited as its content, not as its pointer", () =>
  withGitea(async (server) => {
    const project = await newProject({ owner: await Account.create(server, "owner") });
    await project.init({ ".gitattributes": "*.csv filter=lfs\n" });
    const run = async (...more) => (await commit(project, "main", more)).ok();
    await run("--put", "a.csv", "--content", "1,2\n");
    await run("--replace", "a.csv", "--old", "2", "--new", "3");
    assert.equal((await run("--put", "a.csv", "--content", "1,3\n")).data.commit.already, true);
    assert.match(await project.get("raw/a.csv"), /^version https:\/\/git-lfs/);
    assert.deepEqual(await bytesAt(project, "a.csv"), Buffer.from("1,3\n"));
  }, "[server]\nLFS_START_SERVER = true"));

Deno.test("--from takes a branch before a tag, and a tag or a sha too", async () => {
  const project = await newProject();
  const first = await project.init();
  const second = await project.commit("both", { "a.txt": "a\n" }, { from: "main" });
  for (const tag_name of ["both", "v1"]) {
    await project.rest("POST", "tags", { tag_name, target: first });
  }
  for (
    const [at, [from, parent]] of [["both", second], ["v1", first], [second.slice(0, 8), second]]
      .entries()
  ) {
    (await commit(project, `b${at}`, ["--from", from, "--put", "n", "--content", "n"])).ok();
    assert.equal((await history(project, `b${at}`))[1].sha, parent);
  }
});

Deno.test("--from a branch's full name never starts at a tag of that name", async () => {
  const project = await newProject();
  await project.rest("POST", "tags", { tag_name: "v1", target: await project.init() });
  const put = ["--put", "n", "--content", "n"];
  const refused = await commit(project, "fix", ["--from", "refs/heads/v1", ...put]);
  assert.deepEqual(refused.fails("NOT_FOUND", /refs\/heads\/v1/).writes, []);
  const made = await commit(project, "fix", ["--from", "refs/heads/main", ...put]);
  assert.equal(made.ok().data.commit.branched_from, "main");
});

Deno.test("--pr opens one PR with its reviewer, and a later commit joins it", async () => {
  const project = await newProject();
  await project.invite(contributor);
  await project.commit("next", { "a.txt": "a\n" }, { from: "main" });
  const call = (text, ...more) =>
    commit(project, "fix", ["--put", "n", "--content", text, "--pr", ...more]);
  const flags = ["--from", "next", "--reviewer", contributor.name];
  const dry = (await call("1", ...flags, "--dry-run")).ok();
  assert.deepEqual(dry.data.requests.map(({ endpoint }) => endpoint.split("/").pop()), [
    "n",
    "pulls",
  ]);
  assert.equal((await call("1", ...flags)).ok().data.commit.pr, 1);
  const later = (await call("2")).ok().data.commit;
  const [pull, ...others] = await project.get("pulls");
  assert.deepEqual(
    [later.pr, others, pull.title, pull.body, pull.base.ref, pull.requested_reviewers[0].login],
    [1, [], "Fix it, at last", "With a body, and é.", "next", contributor.name],
  );
  assert.equal(pull.head.sha.slice(0, 10), later.sha);
});
