import assert from "node:assert/strict";
import { git } from "../../../scripts/lib/repository.ts";
import { axi } from "../../support/axi.ts";
import { faked } from "../../support/fake.ts";
import { newProject } from "../../support/project.ts";
import { contributor, maintainer, newOrg, reader, scratch, unique } from "../../support/server.ts";

Deno.test("every setting of repo edit is stored, on either tea", async () => {
  for (const tea of ["old", "current"] as const) {
    const project = await newProject();
    const name = unique("renamed");
    const off = [
      "issues",
      "releases",
      "actions",
      "wiki",
      "projects",
      "packages",
      "merge-commit",
      "rebase-merge",
      "fast-forward-merge",
    ]
      .map((part) => `--enable-${part}=false`).join(" ");
    const line =
      `repo edit ${off} -d "A, b" --homepage https://example.com/a,b --visibility private ` +
      `--template --default-merge-style squash --delete-branch-on-merge --add-topic CLI,go --name ${name}`;
    (await project.axi(line, { tea })).ok();
    const stored = await maintainer.rest("GET", `repos/maintainer/${name}`);
    assert.deepEqual(
      [
        stored.description,
        stored.private,
        stored.has_issues,
        stored.allow_merge_commits,
        stored.allow_squash_merge,
        stored.topics,
      ],
      ["A, b", true, false, false, true, ["cli", "go"]],
    );
    const again = (await project.axi(line, { tea })).ok();
    assert.deepEqual([again.data.repo.message, again.writes], ["Already so", []]);
    (await project.axi("repo edit --remove-topic go -d '' --archived", { tea })).ok();
    const last = await project.get("");
    assert.deepEqual([last.topics, last.description, last.archived], [["cli"], "", true]);
  }
});

Deno.test("a merge setting neither turns PRs on unasked nor resets the others", async () => {
  const project = await newProject();
  (await project.axi("repo edit --enable-squash-merge=false")).ok();
  (await project.axi("repo edit --enable-rebase-merge=false")).ok();
  assert.equal((await project.get("")).allow_squash_merge, false);
  (await project.axi("repo edit --enable-pull-requests=false")).ok();
  (await project.axi("repo edit --enable-squash-merge")).fails("VALIDATION_ERROR");
  (await project.axi("repo edit --enable-pull-requests --enable-squash-merge=false")).ok();
  const { has_pull_requests, allow_squash_merge } = await project.get("");
  assert.deepEqual([has_pull_requests, allow_squash_merge], [true, false]);
});

Deno.test("a setting that Gitea would pass over is an error", async () => {
  const project = await newProject();
  await project.commit("dev/x", { a: "a" }, { from: "main" });
  const unknown = await project.axi("repo edit -d New --default-branch none");
  assert.deepEqual(unknown.fails("VALIDATION_ERROR", /Unknown branch/).writes, []);
  (await project.axi("repo edit --default-branch dev/x")).ok();
  assert.equal((await project.get("")).default_branch, "dev/x");
  (await project.axi("repo edit -d New", { as: reader })).fails("FORBIDDEN");
  const same = { full_name: "o/r", has_actions: false };
  (await faked("repo edit --enable-actions", { "GET .": same, "PATCH .": same }))
    .fails("FORBIDDEN", "The server did not apply --enable-actions");
});

Deno.test("a private repository is made in an organisation, seeded and cloned", async () => {
  const org = await newOrg();
  const cwd = scratch();
  const line =
    `repo create ${org}/app --private --license mit -g go,node -d "A, b" --default-branch trunk --clone`;
  (await axi(line, { cwd, tea: "old" })).ok();
  assert.equal(await git(`${cwd}/app`, "ls-files"), ".gitignore\nLICENSE\nREADME.md");
  assert.ok(!Deno.readTextFileSync(`${cwd}/app/.git/config`).includes(maintainer.token));
  (await axi(`repo create ${org}/app --public`)).fails("CONFLICT", /already exists/);
  (await axi(`repo clone ${org}/app`, { cwd })).fails("CONFLICT", /not an empty folder/);

  (await axi(`repo edit ${org}/app --template`)).ok();
  const name = unique("copy");
  const copy = (await axi(`repo create ${name} --private --template ${org}/app`)).ok().data.repo;
  const { default_branch } = await maintainer.rest("GET", `repos/maintainer/${name}`);
  assert.equal(copy.default_branch, default_branch);
  assert.equal(await maintainer.status(`repos/maintainer/${name}/contents/LICENSE`), 200);
});

Deno.test("repo create refuses what it cannot do", async () => {
  (await axi("repo create app")).fails("VALIDATION_ERROR", /--public and --private/);
  (await axi("repo create 'my app' --public")).fails("VALIDATION_ERROR", /no repository name/);
  (await axi("repo create app --public --license MITT")).fails("VALIDATION_ERROR", /license/);
  (await axi("repo create reader/app --public")).fails("NOT_FOUND", /neither you nor/);
  (await axi(`repo create MAINTAINER/${unique("own")} --public`)).ok();
});

Deno.test("a repeated fork answers with the fork, which can be cloned", async () => {
  const project = await newProject();
  (await project.axi(`repo clone ${project.fullName}`, { tea: "old" })).fails(
    "NOT_SUPPORTED",
    /no commits/,
  );
  await project.init();
  const options = { as: contributor, cwd: scratch() };
  const line = `repo fork ${project.fullName}`;
  const { data: { repo } } = (await axi(line, options)).ok();
  const again = (await axi(`${line} --clone`, options)).ok().data.repo;
  assert.deepEqual([again.full_name, again.already], [repo.full_name, true]);
  assert.equal(await git(`${options.cwd}/${again.dir}`, "remote"), "origin\nupstream");
  (await axi(`${line} --fork-name other`, options)).fails("CONFLICT", /already forked/);
});

Deno.test("a clone does not follow the server to another host", async () => {
  const found = { name: "r2", full_name: "o/r", clone_url: "https://other.example/o/r.git" };
  const { help } = (await faked("repo clone o/r", { "GET .": found })).fails("FORBIDDEN");
  assert.deepEqual(help, ["fix: git clone -- https://git.example.com/o/r.git r2"]);
});
