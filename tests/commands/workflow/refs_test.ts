import assert from "node:assert/strict";
import { eventually, git } from "../../../scripts/lib/repository.ts";
import { newProject } from "../../support/project.ts";

const JOBS = "jobs:\n  a:\n    runs-on: none\n    steps:\n      - run: echo\n";
const withInput = (name) => ({
  ".gitea/workflows/d.yml": `on:\n  workflow_dispatch:\n    inputs:\n      ${name}:\n${JOBS}`,
});

Deno.test("a full ref's own file is read, where a branch and a tag share the name", async () => {
  const project = await newProject();
  await project.init(withInput("old"));
  await project.rest("POST", "tags", { tag_name: "v1" });
  await project.commit("main", withInput("new"));
  await git(await project.clone(), "push", "--quiet", "origin", "main:refs/heads/v1");
  await eventually(() => project.get("branches/v1").catch(() => undefined));
  (await project.axi("workflow run d --ref refs/tags/v1 -f new=1")).fails("VALIDATION_ERROR");
  (await project.axi("workflow run d --ref refs/tags/v1 -f old=1")).ok();
  const { workflow_runs } = await project.get("actions/runs");
  assert.deepEqual(workflow_runs.map(({ path }) => path), ["d.yml@refs/tags/v1"]);
  const { workflow } = (await project.axi("workflow view d --ref refs/heads/v1")).ok().data;
  assert.equal(workflow.inputs[0].name, "new");
});

Deno.test("a workflow that Gitea cannot parse is refused with the place", async () => {
  const job = (rest) => `jobs:\n  a:\n    runs-on: none\n    ${rest}\n`;
  const flaws = {
    "it has no jobs": "",
    "jobs must be a map": "jobs: [a]\n",
    "jobs.a must be a map": "jobs:\n  a: b\n",
    "jobs.a.steps must be a list": job("steps: 7"),
    "jobs.a.steps[0] must be a map": job("steps: [make]"),
    "jobs.a.steps[0].run must be a text": job("steps: [{run: {a: b}}]"),
    "jobs.a.strategy must be a map": job("strategy: fast\n    steps: [{run: a}]"),
    "env must be a map": `env: [a]\n${JOBS}`,
  };
  const project = await newProject();
  await project.init(Object.fromEntries(
    Object.values(flaws).map((text, at) => [
      `.gitea/workflows/w${at}.yml`,
      `on: workflow_dispatch\n${text}`,
    ]),
  ));
  for (const [at, flaw] of Object.keys(flaws).entries()) {
    (await project.axi(`workflow run w${at}`))
      .fails("VALIDATION_ERROR", `The server cannot run w${at}.yml on main: ${flaw}`);
  }
  assert.equal((await project.get("actions/runs")).total_count, 0);
});

Deno.test("a workflow at a ref has that file's name and link, and the server's state", async () => {
  const project = await newProject();
  const path = ".gitea/workflows/d.yml";
  await project.init({ [path]: "name: Old\non: workflow_dispatch\n" });
  await project.commit("dev", { [path]: "name: New\non: workflow_dispatch\n" }, { from: "main" });
  for (const given of ["d.yml", "New"]) {
    const { name, state, url } =
      (await project.axi(`workflow view ${given} --ref dev --json`)).ok().data;
    assert.deepEqual([name, state, url], [
      "New",
      "active",
      `${project.url}/src/branch/dev/${path}`,
    ]);
  }
  await project.rest("PATCH", "", { has_actions: false });
  (await project.axi("workflow disable d.yml")).fails("NOT_SUPPORTED", /turned off/);
});

Deno.test("another branch at the same commit is never taken for the default branch", async () => {
  const project = await newProject();
  await project.init(withInput("to"));
  await project.rest("POST", "branches", { new_branch_name: "1-same" });
  (await project.axi("workflow run d")).ok();
  const { workflow_runs } = await project.get("actions/runs");
  assert.deepEqual(workflow_runs.map(({ path }) => path), ["d.yml@refs/heads/main"]);
  const [listed] = (await project.axi("workflow list --json")).ok().data.workflows;
  const viewed = (await project.axi("workflow view d --json")).ok().data;
  const url = `${project.url}/src/branch/main/.gitea/workflows/d.yml`;
  assert.deepEqual([listed.url, viewed.url], [url, url]);
});

Deno.test("a ref's workflow is the one that it has, in another folder or file too", async () => {
  const project = await newProject();
  const path = ".github/workflows/d.yml";
  const deploy = `name: Deploy\non: workflow_dispatch\n${JOBS}`;
  await project.init({ [path]: deploy });
  const branch = (name, files) => project.commit(name, files, { from: "main" });
  await branch("moved", { [path]: null, ...withInput("to") });
  await branch("both", withInput("to"));
  await branch("renamed", { [path]: null, ".github/workflows/deploy.yml": deploy });
  for (const ref of ["moved", "both"]) {
    const { data } = (await project.axi(`workflow view d.yml --ref ${ref} --json`)).ok();
    assert.equal(data.path, ".gitea/workflows/d.yml");
    (await project.axi(`workflow run d.yml --ref ${ref} -f to=live`)).ok();
  }
  (await project.axi("workflow run Deploy --ref renamed")).ok();
  const { workflow_runs } = await project.get("actions/runs");
  assert.deepEqual(workflow_runs.map(({ path }) => path), [
    "deploy.yml@refs/heads/renamed",
    "d.yml@refs/heads/both",
    "d.yml@refs/heads/moved",
  ]);
  const { runs } = (await project.axi("run list -w Deploy -b renamed --json")).ok().data;
  assert.deepEqual(runs.map(({ id }) => id), [workflow_runs[0].id]);
});
