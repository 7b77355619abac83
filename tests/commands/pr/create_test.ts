import assert from "node:assert/strict";
import { eventually, git } from "../../../scripts/lib/repository.ts";
import { Project } from "../../support/project.ts";
import { bareCheckout, contributor, newOrg, reader } from "../../support/server.ts";
import { forkOf, open, refused, seeded } from "./fixture.ts";

Deno.test("an unpushed branch answers with the push, and a repeat with the open PR", async () => {
  const project = await seeded([]);
  const cwd = await project.clone();
  refused(await project.axi("pr create -t T", { cwd }), "VALIDATION_ERROR", /both main/);
  await git(cwd, "switch", "--quiet", "--create", "fix/a#1", "--track", "origin/main");
  await git(cwd, "commit", "--quiet", "--allow-empty", "-m", "Fix it\n\nBecause, é.");
  for (const flags of ["-t T", "--fill"]) {
    const unpushed = (await project.axi(`pr create ${flags}`, { cwd })).fails(
      "NOT_FOUND",
      /not been pushed/,
    );
    assert.deepEqual(unpushed.help, ["fix: git push -u origin 'fix/a#1'"]);
  }
  await git(cwd, "push", "--quiet", "origin", "HEAD");
  (await project.axi("pr create -t T --base nope", { cwd })).fails(
    "VALIDATION_ERROR",
    /no branch "nope"/,
  );
  for (const flags of ["--label nope", "--reviewer nobody", "--reviewer @me", "--template nope"]) {
    refused(await project.axi(`pr create --fill ${flags}`, { cwd }), "VALIDATION_ERROR");
  }
  assert.equal((await project.axi("pr create --fill", { cwd })).ok().data.warning, undefined);
  const { title, body, head, html_url: url } = await project.get("pulls/1");
  assert.deepEqual([title, body, head.ref], ["Fix it", "Because, é.", "fix/a#1"]);

  await git(cwd, "commit", "--quiet", "--allow-empty", "-m", "Not pushed");
  const { data } = (await project.axi("pr create -t Other", { cwd })).ok();
  assert.deepEqual(data.pull_request, { number: 1, title, url, already: true });
  assert.match(data.warning, /push or pull$/);
});

Deno.test("in a fork's checkout the fork is meant, unless the parent is named", async () => {
  const parent = await seeded([["topic"], ["theirs"]]);
  await parent.label("bug");
  const fork = new Project(reader, (await parent.rest("POST", "forks", {}, reader)).full_name);
  await eventually(async () =>
    await reader.status(`repos/${fork.fullName}/branches/topic`) === 200
  );
  await open(parent, "theirs");
  const config = '[branch "topic"]\nremote = upstream\nmerge = refs/heads/main\n';
  const cwd = bareCheckout({ upstream: parent.url, origin: fork.url }, { branch: "topic", config });
  const run = (line) => fork.axi(line, { cwd });

  for (const noun of ["pr", "issue"]) {
    const { help } = refused(
      await run(`${noun} create -t Own`),
      "VALIDATION_ERROR",
      /is a fork of/,
    );
    assert.deepEqual(help, [
      `Run \`tea-axi ${noun} create -t Own --remote upstream\` for ${parent.fullName}`,
      `Run \`tea-axi ${noun} create -t Own --remote origin\` for ${fork.fullName}`,
    ]);
  }
  assert.equal(
    (await run("pr create -t Own --remote origin")).ok().data.created.url,
    `${fork.url}/pulls/1`,
  );
  assert.equal((await run("pr view 1 -q .title")).stdout, "Own\n");
  assert.equal((await run("pr view 1 --remote upstream -q .title")).stdout, "From theirs\n");
  (await run("pr create --remote upstream --fill --label bug")).ok();
  assert.equal((await parent.get("pulls/2")).labels[0].name, "bug");
  assert.equal((await parent.get("pulls/2")).head.repo.full_name, fork.fullName);
  assert.equal((await run("pr view --remote upstream -q .head")).stdout, "reader:topic\n");
  const again = await parent.axi("pr create -t T --head reader:topic", { as: reader });
  assert.equal(again.ok().data.pull_request.number, 2);
});

Deno.test("a template is the body, several commits are a list, and a team can be asked", async () => {
  const org = await newOrg();
  const project = await seeded([
    ["main", { ".gitea/PULL_REQUEST_TEMPLATE/Fix.md": "---\nname: Fix\n---\n\n## Why\n" }],
    ["add-dark_theme", { "a.txt": "a\n" }, "One"],
    ["add-dark_theme", { "b.txt": "b\n" }, "Two"],
    ["other"],
  ], { org });
  const team = {
    name: "Core",
    permission: "write",
    units: ["repo.code", "repo.pulls"],
    includes_all_repositories: true,
  };
  await project.owner.rest("POST", `orgs/${org}/teams`, team);
  (await project.axi(`pr create -H add-dark_theme --fill --reviewer ${org}/core,CONTRIBUTOR`, {
    tea: "old",
  })).ok();
  (await project.axi("pr create -H other -t T -T fix -d")).ok();
  const [listed, templated] = [await project.get("pulls/1"), await project.get("pulls/2")];
  assert.deepEqual([listed.title, listed.body, templated.body], [
    "add dark theme",
    "- One\n- Two",
    "## Why\n",
  ]);
  const asked = async (n) =>
    (await project.axi(`pr view ${n} -q .reviewRequests[]`)).stdout.split("\n").sort().join();
  assert.equal(await asked(1), ",Core,contributor");
  assert.equal((await project.axi("pr list --only review -q .[1].review")).stdout, "required\n");

  const both = await project.axi(
    `pr edit 1 2 -t New --remove-reviewer ${org}/core --add-reviewer ${contributor.name}`,
  );
  assert.deepEqual(both.ok().data.pull_requests.map(({ title }) => title), ["", "WIP: New"]);
  assert.deepEqual([await asked(1), await asked(2)], [",contributor", ",contributor"]);
  assert.deepEqual((await project.get("pulls")).map(({ title }) => title), ["WIP: New", "New"]);
  assert.deepEqual(
    (await project.axi("pr edit 1 2 -t New --add-reviewer contributor")).ok().writes,
    [],
  );
  refused(await project.axi("pr edit 1 -t Lost --base nope"), "VALIDATION_ERROR", /no branch/);
  (await project.axi("pr ready 1 --undo")).ok();
  assert.equal((await project.get("pulls/1")).draft, true);
});

Deno.test("reviewers who are asked after another user or a code owner do not count as dropped", async () => {
  const project = await seeded([["one"], ["two"]]);
  await project.invite(contributor);
  const asked = async (flags) => {
    const made = await project.axi(`pr create -t T ${flags} -q .review_requests[]`, {
      tea: "current",
    });
    return made.ok().stdout.trim().split("\n").sort();
  };
  assert.deepEqual(await asked("-H one --reviewer contributor,reader"), ["contributor", "reader"]);
  await project.commit("main", { CODEOWNERS: ".* @contributor\n" });
  assert.deepEqual(await asked("-H two --reviewer reader"), ["contributor", "reader"]);
});

Deno.test("an organisation is refused as a reviewer before anything is written", async () => {
  const org = await newOrg();
  const project = await seeded([["one"], ["two"]], { org });
  await open(project, "one");
  for (const line of ["pr create -H two -t T --reviewer", "pr edit 1 -t New --add-reviewer"]) {
    refused(await project.axi(`${line} ${org}`), "VALIDATION_ERROR", /is an organisation/);
  }
});

Deno.test("a reviewer who cannot read the repository is an error that names the new PR", async () => {
  const project = await seeded([["topic"]], { private: true });
  const outcome = await project.axi("pr create -H topic -t T --reviewer contributor,reader");
  outcome.fails("FORBIDDEN", /^Created #1 .* refused a reviewer.* Not applied: reviewer reader$/);
  assert.equal((await project.get("pulls/1")).state, "open");
  await project.rest("DELETE", "pulls/1/requested_reviewers", { reviewers: ["contributor"] });
  (await project.axi("pr edit 1 --add-reviewer contributor,reader"))
    .fails("VALIDATION_ERROR", /Not applied: reviewer reader. Applied: reviewer contributor$/);
});

Deno.test("--fill reads the commits of a branch that shares no history with the base", async () => {
  const project = await seeded([]);
  const cwd = await project.clone();
  await git(cwd, "switch", "--quiet", "--orphan", "import");
  await git(cwd, "commit", "--quiet", "--allow-empty", "-m", "Import it");
  await git(cwd, "push", "--quiet", "-u", "origin", "import");
  assert.equal((await project.axi("pr create --fill -q .title", { cwd })).said, "Import it\n");

  // A fork that is only behind has no commits of its own.
  await forkOf(project, reader);
  await project.commit("main", { later: "later\n" });
  const behind = await project.axi("pr create --fill --head reader:main", { as: reader });
  refused(behind, "VALIDATION_ERROR", /has no commits/);
});

Deno.test("a title's edges are read as the server reads them, whoever wrote it", async () => {
  const project = await seeded([["fix-__init__"], ["fix-__init__", { b: "b\n" }]]);
  refused(await project.axi("pr create -H fix-__init__ -t '\x85'"), "VALIDATION_ERROR", /empty/);
  (await project.axi("pr create -H fix-__init__ --fill")).ok();
  assert.equal((await project.get("pulls/1")).title, "fix init");

  await project.rest("PATCH", "pulls/1", { title: " WIP: no draft" });
  (await project.axi("pr ready 1 --undo")).ok();
  assert.equal((await project.get("pulls/1")).draft, true);
});

Deno.test("where PRs are turned off, a dry run is refused as the call is", async () => {
  const project = await seeded([]);
  await project.commit("topic", { "a.txt": "a\n" }, { from: "main" });
  await project.rest("PATCH", "", { has_pull_requests: false });
  for (const flag of ["--dry-run", ""]) {
    refused(await project.axi(`pr create -H topic -t T ${flag}`), "NOT_SUPPORTED", /turned off/);
  }
  await project.rest("PATCH", "", { has_pull_requests: true });
  assert.deepEqual(await project.get("pulls?state=all"), []);
});
