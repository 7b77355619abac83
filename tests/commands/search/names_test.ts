import assert from "node:assert/strict";
import { newProject, shared } from "../../support/project.ts";
import { maintainer, newAccount, newOrg } from "../../support/server.ts";

const fixture = shared(async () => {
  const project = await newProject({ owner: await newAccount() });
  const backlog = await project.milestone("Backlog");
  const milestones = [
    backlog,
    await project.milestone(String(backlog.id)),
    await project.milestone("backlog"),
  ];
  for (const [at, name] of ["a", "a,b", "bug"].entries()) {
    const labels = [(await project.label(name)).id];
    const title = ["Duplicate IDs", "The ID", "Idle"][at];
    await project.issue({ title, labels, milestone: milestones[at].id });
  }
  for (const title of ["WIP: alpha", "WIP: beta", "beta"]) await project.pull({ title });
  return { project, sprint: String(backlog.id) };
});

Deno.test("a name has one meaning within a repository and across repositories", async () => {
  const { project, sprint } = await fixture();
  const cases = [
    ["issue", `milestone:${sprint}`, [2]],
    ["issue", "milestone:Backlog", [3, 1]],
    ["issue", 'label:"a,b"', [2]],
    ["issue", '-label:"a,b"', [3, 1]],
    ["issue", 'label:bug,"a,b"', [3, 2]],
    ["issue", '-label:a,"bug",', [2]],
    ["issue", "ID", [2, 1]],
    ["issue", "ids", [2, 1]],
    ["pr", "-is:draft alpha OR beta", [6]],
  ];
  for (const [noun, text, numbers] of cases) {
    for (const where of [[], ["--owner", project.owner.name]]) {
      const line = [noun, "list", "--search", text, ...where, "-q", ".[].number"];
      assert.equal((await project.axi(line)).stdout, `${numbers.join("\n")}\n`, line.join(" "));
    }
  }
});

Deno.test("a name with a space stays whole where the shell took its quotes", async () => {
  const project = await newProject();
  const milestone = (await project.milestone("Sprint 3")).id;
  for (const name of ["help", "help wanted"]) {
    await project.issue({ title: "Wanted", labels: [(await project.label(name)).id], milestone });
  }
  await project.issue({ title: "Scoped", labels: [(await project.label("type: bug")).id] });
  const cases = {
    'scoped label:"type: bug"': "3\n",
    'wanted "label:help is:open"': "1\n",
    'wanted label:"help wanted"': "2\n",
    'milestone:"Sprint 3" label:help,"help wanted"': "2\n1\n",
    '-- is:open -label:"help wanted"': "3\n1\n",
    '"label:help wanted"': "1\n",
  };
  for (const [line, numbers] of Object.entries(cases)) {
    assert.equal((await project.axi(`search issues -q .[].number ${line}`)).stdout, numbers, line);
  }
});

Deno.test("an empty name is refused, and never drops its filter", async () => {
  const { project } = await fixture();
  for (const text of ['author:""', "assignee:,", 'label:" "', 'base:""', 'head:""', 'owner:""']) {
    (await project.axi(["pr", "list", "--search", text])).fails("VALIDATION_ERROR", /empty/);
  }
  for (
    const line of [
      "issue list --author @",
      "issue list --mention @",
      "pr list --author @",
      "pr list --review-requested @",
      "search issues --owner @",
      "search issues --all --assignee @",
      "issue edit 1 --add-assignee @",
      "issue edit 1 --remove-assignee @",
    ]
  ) (await project.axi(line)).fails("VALIDATION_ERROR", /Unknown \w+ \W*@/);
});

Deno.test("a quoted name with a comma is never taken for two labels", async () => {
  const { project } = await fixture();
  for (const text of ['label:"a,bug"', '-label:"a,bug"']) {
    (await project.axi(["issue", "list", "--search", text]))
      .fails("VALIDATION_ERROR", 'Unknown label "a,bug"');
  }
});

Deno.test("across repositories, a flag's comma is read by each repository's own labels", async () => {
  const owner = await newAccount();
  let project;
  for (const [place, names] of [["whole", ["a", "b", "a,b"]], ["list", ["a", "b"]]]) {
    project = await newProject({ owner });
    const ids = {};
    for (const name of names) ids[name] = (await project.label(name)).id;
    for (const worn of [[], ["a"], ["a", "b"], ...ids["a,b"] ? [["a,b"]] : []]) {
      await project.issue({
        title: `${place}:${worn.join("+")}`,
        labels: worn.map((one) => ids[one]),
      });
    }
  }
  const found = async (flag) =>
    (await project.axi(`issue list --owner ${owner.name} ${flag} a,b -q .[].title`)).ok()
      .stdout.trim().split("\n").sort();
  assert.deepEqual(await found("--label"), ["list:a+b", "whole:a,b"]);
  assert.deepEqual(await found("--exclude-label"), ["list:", "whole:", "whole:a", "whole:a+b"]);
});

Deno.test("a label's filter covers its namesake in an organisation that the token cannot see", async () => {
  const org = await newOrg();
  const project = await newProject({ org });
  const body = { name: "bug", color: "#cccccc" };
  await project.issue({ labels: [(await maintainer.rest("POST", `orgs/${org}/labels`, body)).id] });
  await project.issue({ labels: [(await project.label("bug")).id] });
  await project.issue();
  const as = await maintainer.withScopes("read:issue", "read:repository");
  const { stdout } = (await project.axi("issue list --label bug -q .[].number", { as })).ok();
  assert.equal(stdout, "2\n1\n");
});
