// A clone, and a check's link, keep the name that their repository had.
import assert from "node:assert/strict";
import { git } from "../../../scripts/lib/repository.ts";
import { actionsRun } from "../../support/actions_runner.ts";
import { newProject } from "../../support/project.ts";
import { maintainer, newOrg, reader, unique } from "../../support/server.ts";
import { forkOf, open, refused, seeded } from "./fixture.ts";

const rename = async (project) =>
  (await project.rest("PATCH", "", { name: unique("renamed") })).full_name;

const transfer = async (project) => project.rest("POST", "transfer", { new_owner: await newOrg() });

for (const [how, move] of Object.entries({ rename, transfer })) {
  Deno.test(`a clone still has its PR after a ${how}, and an outsider's is not taken for it`, async () => {
    const project = await seeded([["fix"]]);
    await open(project, "fix");
    await forkOf(project, reader);
    await open(project, "reader:fix", {}, reader);
    const cwd = await project.clone();
    await git(cwd, "switch", "--quiet", "fix");
    await move(project);
    const axi = async (line) => (await project.axi(line, { cwd })).ok();
    assert.equal((await axi("pr status")).data.current_branch.number, 1);
    assert.deepEqual((await axi("pr checkout 1")).help, []);
    await git(cwd, "commit", "--quiet", "--allow-empty", "-m", "Local");
    assert.match((await axi("pr checks --exit-status")).text, /commits that are not in #1/);
    assert.equal((await axi("pr create --fill")).data.pull_request.already, true);
    await axi("pr close 1");
    await git(cwd, "reset", "--quiet", "--hard", "origin/fix");
    assert.equal((await axi("pr view -q .number")).stdout, "1\n");
  });
}

Deno.test("under the name from before a transfer, the owner is the new one", async () => {
  const project = await seeded([["fix"]]);
  const { owner: { login: org }, full_name } = await transfer(project);
  const team = { name: "qa", permission: "write", units: ["repo.code", "repo.pulls"] };
  await maintainer.rest("POST", `orgs/${org}/teams`, { ...team, includes_all_repositories: true });
  const value = async (line) => (await project.axi(line)).ok().stdout;
  await value(`pr create -t Fix --head ${org}:fix --reviewer ${org}/qa`);
  const pull = await maintainer.rest("GET", `repos/${full_name}/pulls/1`);
  assert.deepEqual([pull.head.ref, pull.requested_reviewers_teams[0].name], ["fix", "qa"]);
  const slugs = await value("pr view 1 --json reviewRequests -q .reviewRequests[].slug");
  assert.equal(slugs, `${org}/qa\n`);
  const compare = `repos/{owner}/{repo}/compare/main...${org}:fix`;
  assert.equal(await value(`gh api ${compare} -q .ahead_by`), "1\n");
  await value("pr comment 1 -b Hello");
  const tie = await value("pr view 1 --json comments -q .comments[].authorAssociation");
  assert.equal(tie, "COLLABORATOR\n");
  await value("repo collaborator add maintainer");
  const people = await maintainer.rest("GET", `repos/${full_name}/collaborators`);
  assert.ok(people.some(({ login }) => login === "maintainer"));
});

Deno.test("a fork's clone knows its parent and its PR after both were renamed", async () => {
  const project = await seeded([["fix"]]);
  const fork = await forkOf(project, reader);
  await open(project, "reader:fix", {}, reader);
  fork.init = project.init;
  const cwd = await fork.clone();
  await git(cwd, "remote", "add", "upstream", `${project.url}.git`);
  await git(cwd, "switch", "--quiet", "fix");
  await Promise.all([rename(project), rename(fork)]);
  refused(await fork.axi("pr create --fill", { cwd }), "VALIDATION_ERROR", /is a fork of/);
  assert.equal((await fork.axi("pr view --remote upstream -q .number", { cwd })).stdout, "1\n");
});

Deno.test("a job that ran before a rename has its log under the new name", async () => {
  const project = await newProject();
  await actionsRun(project, { test: { result: "failure", log: "error: boom" } }, { pull: {} });
  const { blocks } = await project.axi(`pr checks 1 --log-failed -r ${await rename(project)}`);
  assert.match(blocks.excerpt[0], /error: boom/);
});

Deno.test("under the name from before a transfer, a ref of the new owner is no fork's", async () => {
  const project = await seeded([["topic"]]);
  const { owner: { login: org }, full_name } = await transfer(project);
  const { commit } = await project.owner.rest("GET", `repos/${full_name}/branches/topic`);
  assert.equal(
    (await project.axi(`commit view ${org}:topic -q .sha`)).ok().stdout,
    `${commit.id}\n`,
  );
});
