import assert from "node:assert/strict";
import { newProject } from "../../support/project.ts";
import * as fc from "fast-check";
import { git } from "../../../scripts/lib/repository.ts";
import { must, spawn } from "../../../scripts/lib/shell.ts";
import { collide } from "../../../src/git/collision.ts";
import { DiffReader } from "../../../src/git/diff.ts";
import { compileGlob, globMatcher } from "../../../src/core/text/glob.ts";
import { runs } from "../../support/arbitrary.ts";
import { scratch } from "../../support/server.ts";
import { lines, open, refused, seeded } from "./fixture.ts";

Deno.test("a diff can be narrowed by path, folder or glob", async () => {
  const project = await seeded([["topic", {
    "README.md": null,
    "docs/guide.md": lines(20),
    "big.txt": lines(600),
    "src/[id].ts": "-- a\n++ b\n",
    "src/deep/é.ts": "a\r\nb",
    "logo.bin": "\0\0",
  }]]);
  await open(project, "topic");
  const run = async (flags) => (await project.axi(`pr diff 1 ${flags}`)).ok();
  const cases = {
    "--file src/[id].ts": ["src/[id].ts"],
    "--file ./src/": ["src/[id].ts", "src/deep/é.ts"],
    "--file src/**/*.ts": ["src/[id].ts", "src/deep/é.ts"],
    "--file *.bin --file README.md": ["docs/guide.md", "logo.bin"],
  };
  for (const [flags, paths] of Object.entries(cases)) {
    assert.deepEqual((await run(`${flags} --name-only`)).data.pr_diff.files, paths);
  }
  const found = await run(`--grep none --grep 599`);
  assert.deepEqual([found.data.pr_diff.matches, found.blocks.diff.slice(2)], [
    1,
    [597, 598, 599, 600].map((number) => `${number}:+line ${number}`),
  ]);
  assert.match((await run("--grep a.*b")).stdout, /matches: 0\nhelp.*\n.*plain text/);
  assert.deepEqual((await run("--grep a.*b --json")).data, {
    number: 1,
    matches: 0,
    diff: "",
    excluded: [],
  });
  const one = await run("--file src/[id].ts");
  assert.deepEqual(one.help, []);
  assert.match(
    one.blocks.diff.join("\n"),
    /^diff --git .*\nnew file mode 100644\n@@ .*\n\+-- a\n\+\+\+ b$/,
  );
  const { files } = (await run("--stat")).data.pr_diff;
  assert.deepEqual(files.map((file) => Object.values(file).join()), [
    "big.txt,added,600,0,,",
    "docs/guide.md,renamed,0,0,README.md,",
    "logo.bin,added,0,0,,yes",
    "src/[id].ts,added,2,0,,",
    "src/deep/é.ts,added,2,0,,",
  ]);

  assert.equal((await run("--json")).data.diff, await project.get("pulls/1.diff"));
  refused(
    await project.axi("pr diff 1 --file guide.md"),
    "VALIDATION_ERROR",
    /Unknown changed file/,
  );
  (await project.axi("pr diff 9")).fails("NOT_FOUND", "Pull request #9 does not exist");
});

const piece = fc.constantFrom(
  "a",
  "b",
  " ",
  " b/c",
  '"',
  "\\",
  "\t",
  "\n",
  "é",
  "😀",
  "-",
  "\ufeff",
  "\u2028",
);
const path = fc.array(piece, { minLength: 1, maxLength: 4 }).map((parts) => `${parts.join("")}.x`);
const line = fc.constantFrom(
  ...[
    "a",
    "b",
    "c",
    "",
    "é\r",
    "++ b/x",
    "-- a/x",
    "@@ -1 +1 @@",
    "diff --git a/x b/x",
    "\\ No",
    "x\rdiff --git ",
  ],
);
const text = fc.tuple(fc.array(line, { maxLength: 14 }), fc.constantFrom("\n", "\n", "", "\0"))
  .map(([all, end]) => all.join("\n") + end);
const change = fc.record({
  path,
  before: fc.option(text),
  after: fc.option(text),
  moved: fc.option(path, { freq: 2 }),
});

function commit(branch, files) {
  const bytes = (value) => new TextEncoder().encode(value);
  const quoted = (name) =>
    [...bytes(name)].map((byte) => `\\${byte.toString(8).padStart(3, "0")}`).join("");
  const entries = files.filter(([, content]) => content !== null).map(([name, content]) =>
    `M 644 inline "${quoted(name)}"\ndata ${bytes(content).length}\n${content}\n`
  );
  return `commit refs/heads/${branch}\ncommitter A <a@example.com> 1 +0000\ndata 0\n${
    entries.join("")
  }\n`;
}

Deno.test("a file that becomes a link is one changed file", async () => {
  const project = await seeded([]);
  const dir = await project.clone();
  await must(["ln", "-sf", "elsewhere", "README.md"], { cwd: dir });
  await git(dir, "commit", "--quiet", "-am", "Link");
  await git(dir, "push", "--quiet", "origin", "HEAD:refs/for/main", "-o", "topic=link");
  const value = async (line) => (await project.axi(line)).ok().stdout;
  assert.equal(await value("pr diff 1 --name-only -q .files[]"), "README.md\n");
  assert.match(await value("pr diff 1 --stat"), /files\[1\].*\n +README.md,modified,1,20\n/);
  assert.equal(await value("pr view 1 -q .changed_files"), "1\n");
});

Deno.test("the reader agrees with Git on paths and counts, however the bytes arrive", async () => {
  const cwd = scratch();
  await git(cwd, "init", "--quiet", "--bare");
  const changes = fc.uniqueArray(change, {
    selector: (one) => one.path,
    minLength: 4,
    maxLength: 20,
  });
  await fc.assert(
    fc.asyncProperty(
      changes,
      fc.boolean(),
      fc.integer({ min: 1, max: 90 }),
      async (all, quotes, size) => {
        const input = commit("old", all.map(({ path, before }) => [path, before])) +
          commit(
            "new",
            all.map(({ path, before, after, moved }) => moved ? [moved, before] : [path, after]),
          );
        await must(["git", "fast-import", "--quiet", "--force"], { cwd, input });
        const diff = (...flags) =>
          must(["git", "-c", `core.quotePath=${quotes}`, "diff", "-M", ...flags, "old", "new"], {
            cwd,
          });
        const [patch, counts] = await Promise.all([diff(), diff("--numstat", "-z")]);
        const reader = new DiffReader(() => true);
        const bytes = new TextEncoder().encode(patch);
        for (let at = 0; at < bytes.length; at += size) reader.push(bytes.subarray(at, at + size));
        const files = reader.finish();
        assert.equal(files.map(({ header, body }) => header + body).join(""), patch);
        const found = files.map(({ path, from, additions, deletions }) =>
          `${additions}\t${deletions}\t${from ? `\0${from}\0` : ""}${path}\0`
        );
        assert.equal(found.join(""), counts.replace(/(?<=^|\0)-\t-\t/g, "0\t0\t"));
      },
    ),
    runs(25),
  );
});

Deno.test("lines get the same numbers wherever the diff's chunks end", () => {
  const hunks = [
    "@@ -7,2 +9,2 @@\n é\n-old\n+new\n@@ -20 +22 @@\n-a\n+b\n\\ No newline at end of file\n",
    "@@ -0,0 +1 @@\n+first\n",
  ];
  const bytes = new TextEncoder().encode(hunks.map((one) => `diff --git a/f b/f\n${one}`).join(""));
  for (let size = 1; size <= bytes.length; size++) {
    const reader = new DiffReader(() => true, true);
    for (let at = 0; at < bytes.length; at += size) reader.push(bytes.subarray(at, at + size));
    assert.deepEqual(reader.finish().map(({ body }) => body), [
      "@@ -7,2 +9,2 @@\n9: é\n-8:-old\n10:+new\n@@ -20 +22 @@\n-20:-a\n22:+b\n\\ No newline at end of file\n",
      "@@ -0,0 +1 @@\n1:+first\n",
    ]);
  }
});

Deno.test("two changes of a text collide where Git's merge conflicts", async () => {
  const dir = scratch();
  const edits = fc.array(fc.tuple(fc.nat(14), fc.nat(2), fc.nat(2)), { maxLength: 2 });
  const edited = (all, tag) => {
    const rows = lines(14).split(/(?<=\n)/);
    for (const [at, out, added] of all) {
      rows.splice(at, out, ...Array.from({ length: added }, (_, n) => `${tag} ${at} ${n}\n`));
    }
    return rows.join("");
  };
  await fc.assert(
    fc.asyncProperty(edits, edits, async (one, two) => {
      const texts = { ours: edited(one, "ours"), base: lines(14), theirs: edited(two, "theirs") };
      for (const [name, content] of Object.entries(texts)) {
        Deno.writeTextFileSync(`${dir}/${name}`, content);
      }
      const { code } = await spawn(["git", "merge-file", "-p", ...Object.keys(texts)], {
        cwd: dir,
      });
      assert.equal(await collide(texts.base, texts.ours, texts.theirs), code > 0);
    }),
    runs(60),
  );
});

Deno.test("a glob is read as Gitea reads it", () => {
  const cases = [
    ["CI / * (push)", "CI / a/b (push)", true],
    ["ci/{a,b*}", "ci/bc", true],
    ["ci/[!a-c]?", "ci/d1", true],
    ["ci/[!a-c]?", "ci/b1", false],
    ["a.b", "axb", false],
    ["a\\*", "a*", true],
    ["[z-a]", "[z-a]", true],
  ];
  for (const [glob, name, fits] of cases) assert.equal(globMatcher(glob)(name), fits, glob);
  assert.deepEqual(["*.md", "**.md"].map((glob) => compileGlob(glob, "./")("a/b.md")), [
    false,
    true,
  ]);
});

Deno.test("--grep takes the same files for generated as the whole diff does", async () => {
  const project = await newProject();
  const [mark, code] = ["// Code generated by gen. DO NOT EDIT.\n", "var a = 1\n".repeat(80)];
  await project.pull({ files: { "gen.go": code + mark, "out.go": `${mark}${code}var needle\n` } });
  for (const flags of ["", "--grep 'DO NOT EDIT'", "--grep needle"]) {
    const { not_shown } = (await project.axi(`pr diff 1 ${flags}`)).ok().data.pr_diff;
    assert.deepEqual(not_shown?.map(({ path }) => path), ["out.go"], flags);
  }
});

Deno.test("neither a new name nor a mark after a carriage return hides an older file", async () => {
  const project = await newProject();
  const code = "one\ntwo\nthree\nfour\nfive\nsix\n";
  await project.init({ "a.js": "old\n", "b.js": code });
  await project.pull({
    files: { "a.js": "first\r // @generated\nold\n", "b.js": null, "b.min.js": `${code}second\n` },
  });
  const { data, stdout } = (await project.axi("pr diff 1")).ok();
  assert.equal(data.pr_diff.not_shown, undefined);
  assert.match(stdout, /^\+first[^]*^rename to b\.min\.js[^]*^\+second$/m);
});

Deno.test("--file and --exclude find a path however its accents are encoded", async () => {
  const project = await newProject();
  const [parted, joined] = ["café/a.txt".normalize("NFD"), "über.txt".normalize("NFC")];
  await project.pull({ files: { [parted]: "a\n", [joined]: "b\n" } });
  const files = async (flags) =>
    (await project.axi(`pr diff 1 --name-only ${flags}`)).ok().data.pr_diff.files;
  assert.deepEqual(await files(`--exclude ${"café".normalize("NFC")}`), [joined]);
  assert.deepEqual(await files(`--file ${parted.normalize("NFC")}`), [parted]);
  assert.deepEqual(await files(`--file ${"üb*".normalize("NFD")}`), [joined]);
});
