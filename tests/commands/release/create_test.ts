import assert from "node:assert/strict";
import { git } from "../../../scripts/lib/repository.ts";
import { must } from "../../../scripts/lib/shell.ts";
import { faked, reply } from "../../support/fake.ts";
import { newProject } from "../../support/project.ts";
import { release, storedAssets } from "../../support/releases.ts";
import { maintainer, scratch, tempFile, unique } from "../../support/server.ts";

Deno.test("a release is made with its files, whichever way its texts must travel", async () => {
  const project = await newProject({ private: true });
  await project.init();
  const dir = scratch();
  for (const name of ["-a, é.tgz", "b.tgz", ".hidden"]) {
    Deno.writeTextFileSync(`${dir}/${name}`, name);
  }
  const notes = "One, two\n".repeat(2) + "é".repeat(3000);
  for (const tea of ["old", "current"] as const) {
    const tag = `rel/${tea}`;
    const flags = ["-t", "A, b", "-F", tempFile(notes), "--prerelease", "--draft"];
    const { data } = (await project.axi(["release", "create", tag, `${dir}/*`, ...flags], { tea }))
      .ok();
    assert.equal(data.release.assets.length, 2);
    const stored = await project.get(`releases/tags/${encodeURIComponent(tag)}`);
    assert.deepEqual([stored.name, stored.body, stored.prerelease, stored.draft], [
      "A, b",
      notes,
      true,
      true,
    ]);
    assert.deepEqual(await storedAssets(project, tag), [["-a, é.tgz", "-a, é.tgz"], [
      "b.tgz",
      "b.tgz",
    ]]);
  }
});

Deno.test("bad input is refused before the release exists", async () => {
  const project = await newProject();
  await release(project, "v1");
  await project.rest("POST", "tags", { tag_name: "old" });
  await project.commit("main", { a: "a" });
  const cases = [
    [`v2 ${tempFile("a")} none.tgz`, "VALIDATION_ERROR", /No such file: "none.tgz"/],
    [`v2 ${scratch()}`, "VALIDATION_ERROR", /is a folder/],
    [`v2 ${tempFile("a")} ${tempFile("b")}`, "VALIDATION_ERROR", /Two files/],
    ["v2 *.zip", "VALIDATION_ERROR", /No file matches/],
    ["'v 2'", "VALIDATION_ERROR", /not a valid tag/],
    ["v2 --draft --target none", "NOT_FOUND", /"none"/],
    ["v2 --verify-tag", "NOT_FOUND", /not on the server/],
    ["old --target main", "CONFLICT", /already exists at/],
    ["v1", "CONFLICT", /release v1 already exists/],
  ] as const;
  for (const [line, code, message] of cases) {
    (await project.axi(`release create ${line}`)).fails(code, message);
  }
  assert.equal((await project.get("releases")).length, 1);
});

Deno.test("the files of a release in a renamed repository arrive", async () => {
  const project = await newProject();
  await project.init();
  const name = unique("renamed");
  await project.rest("PATCH", "", { name });
  (await project.axi(["release", "create", "v1", tempFile("a", "a.txt")])).ok();
  assert.deepEqual(await storedAssets(project, "v1"), [["a.txt", "a"]]);
});

Deno.test("generated notes follow Git's history: the first release, the next and a backport", async () => {
  const project = await newProject();
  const merged = async (title, base = "main") =>
    await project.merge((await project.pull({ title, base })).number, { Do: "squash" });
  const notesOf = async (tag, flags = "") => {
    (await project.axi(`release create ${tag} --generate-notes ${flags}`)).ok();
    return (await project.get(`releases/tags/${tag}`)).body;
  };
  await merged("One");
  assert.equal(
    await notesOf("v1", "--notes Hello"),
    `Hello\n\n## What's Changed\n* One by @maintainer in #1\n\n**Full Changelog**: ${project.url}/commits/tag/v1`,
  );
  await project.rest("POST", "branches", { new_branch_name: "stable", old_ref_name: "main" });
  await merged("Two");
  await merged("Backport", "stable");
  await release(project, "v2-rc", { prerelease: true });
  assert.match(await notesOf("v2"), /Changed\n\* Two by @maintainer in #2\n\n.*v1\.\.\.v2$/);
  assert.match(
    await notesOf("v1.1", "--target stable"),
    /Changed\n\* Backport .*\n\n.*v1\.\.\.v1.1$/,
  );
  assert.match(await notesOf("v3", "--notes-start-tag v1"), /Changed\n\* Two .*\n\n.*v1\.\.\.v3$/);
});

Deno.test("generated notes find the last release behind commits that are dated before it", async () => {
  const project = await newProject();
  const cwd = await project.clone();
  await release(project, "v1");
  const backdated = (n) =>
    `commit refs/heads/main\ncommitter A <a@example.com> ${1e9 + n} +0000\ndata 0\n`;
  const later = Array.from({ length: 12 }, (_, n) => backdated(n + 1));
  const input = [`${backdated(0)}from refs/tags/v1\n`, ...later].join("\n");
  await git(cwd, "fetch", "--tags");
  await must(["git", "fast-import", "--quiet"], { cwd, input });
  await git(cwd, "push", "origin", "main");
  (await project.axi("release create v2 --generate-notes")).ok();
  assert.match((await project.get("releases/tags/v2")).body, /compare\/v1\.\.\.v2$/);
});

Deno.test("generated notes list the PRs of every page, in the order of merging", async () => {
  const date = "2027-01-01T00:00:00Z";
  const numbers = Array.from({ length: 120 }, (_, at) => 120 - at);
  const paged = (items) => (_, { args }) => {
    const page = Number(/page=(\d+)/.exec(args.at(-1))[1]);
    return reply(200, items.slice(50 * page - 50, 50 * page), { "x-total-count": items.length });
  };
  const { data } = await faked("release create v1 --generate-notes --dry-run --json", {
    "GET .": { html_url: "https://git.example.com/o/r" },
    "GET tags/v1": { id: "c".repeat(40), commit: { sha: "c".repeat(40) } },
    "GET git/refs/tags": [],
    "GET releases": [],
    "GET commits": paged(numbers.map((n) => ({ sha: `c${n}`, commit: { committer: { date } } }))),
    "GET pulls": paged(
      numbers.toReversed().map((number) => ({
        ...{ id: number, number, title: "T", user: { login: "u" }, updated_at: date },
        ...{ merged: number !== 7, merge_commit_sha: `c${number}` },
      })),
    ),
  });
  assert.deepEqual(
    data.requests[0].body.body.match(/(?<=#)\d+/g).map(Number),
    numbers.toReversed().filter((number) => number !== 7),
  );
});

Deno.test("a tag in another letter case and a title that Gitea would cut publish nothing", async () => {
  const project = await newProject();
  await project.init();
  await project.rest("POST", "tags", { tag_name: "v1", target: "main" });
  (await project.axi("release create V1")).fails("CONFLICT", /existing tag v1/);
  (await project.axi(`release create v2 -t ${"x".repeat(300)}`)).fails("VALIDATION_ERROR", /255/);
  assert.deepEqual(await project.get("releases"), []);
});

Deno.test("an asset reaches a repository whose name is also a folder's path", async () => {
  await maintainer.rest("POST", "orgs", { username: "usr" });
  const project = await newProject({ org: "usr", name: "bin" });
  await project.init();
  (await project.axi(["release", "create", "v1", tempFile("App", "app.txt"), "--notes", "A"])).ok();
  assert.equal((await project.get("releases/tags/v1")).assets[0].name, "app.txt");
});

Deno.test("a draft of an existing tag does not name the default branch as its target", async () => {
  const project = await newProject();
  await project.init();
  const sha = await project.commit("stable", { "fix.txt": "fix\n" }, { from: "main" });
  await project.rest("POST", "tags", { tag_name: "v1", target: "stable" });
  (await project.axi("release create v1 --draft")).ok();
  const { draft, target_commitish } = await project.get("releases/tags/v1");
  assert.deepEqual([draft, target_commitish], [true, ""]);
  (await project.axi("release edit v1 --draft=false")).ok();
  assert.equal((await project.get("releases/latest")).tag_name, "v1");
  assert.equal((await project.get("tags/v1")).commit.sha, sha);
});
