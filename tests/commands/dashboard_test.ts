import assert from "node:assert/strict";
import { axi } from "../support/axi.ts";
import { faked } from "../support/fake.ts";
import { newProject } from "../support/project.ts";
import { bareCheckout, newAccount } from "../support/server.ts";

Deno.test("the dashboard of an idle repository says so, with the home folder as ~", async () => {
  assert.equal(
    (await faked("", { "GET issues": [], "GET pulls": [] })).stdout,
    'bin: ~/bin/tea-axi\ndescription: "Gitea for coding agents, through tea"\nlogin: work\nrepo: o/r\n' +
      "issues: 0 open\nprs: 0 open\nhelp[1]:\n  Run `tea-axi --help` for all commands\n",
  );
});

Deno.test("the dashboard shows the current branch's PR", async () => {
  const project = await newProject();
  await project.status((await project.pull({ head: "fix/x" })).head.sha, "ci", "pending");
  const cwd = bareCheckout({ origin: project.url }, { branch: "fix/x" });
  const { data, requests } = (await project.axi("", { cwd })).ok();
  assert.deepEqual(data.branch_pr, {
    number: 1,
    title: "A change",
    review: "none",
    checks: "pending",
  });
  assert.ok(requests.length <= 5, requests.join());
  await project.rest("PATCH", "", { has_issues: false });
  assert.equal((await project.axi("")).ok().data.issues, "turned off");
});

Deno.test("a repository without commits has a dashboard", async () => {
  const { data } = (await (await newProject()).axi("--json")).ok();
  assert.deepEqual([data.open_issues, data.issues, data.open_prs, data.prs], [0, [], 0, []]);
});

Deno.test("outside a checkout the dashboard lists the login's repositories", async () => {
  const as = await newAccount();
  const project = await newProject({ owner: as });
  await project.issue();
  const { data } = (await axi("", { as })).ok();
  assert.deepEqual([data.login, data.repo_count, data.repos], [as.name, 1, [{
    full_name: project.fullName,
    open_issues: 1,
    open_prs: 0,
  }]]);
});
