// A word that only looks like a key or a flag is none.
import assert from "node:assert/strict";
import { newProject, shared } from "../support/project.ts";

const fixture = shared(async () => {
  const project = await newProject();
  const { head } = await project.pull();
  await project.status(head.sha, "build", "failure");
  await project.status(head.sha, "style-checks", "success");
  await project.issue({ title: "count is off", labels: [(await project.label("bug")).id] });
  await project.issue();
  return project;
});

Deno.test("a jq program gets the rows or the document by what it reads", async () => {
  const project = await fixture();
  const cases = [
    ["issue list", "{count: length}", '{"count":2}'],
    ["issue list", "group_by(.state) | map({count: length}) | max_by(.count).count", "2"],
    ["issue list", 'any(.title == "count is off")', "true"],
    ["issue list", "{count, total}", '{"count":2,"total":2}'],
    ["issue list", '.["issues"] | map(.number) | add', "5"],
    ["issue view 2", ".issue.labels | length", "1"],
    ["pr view 1", '.pull_request.checks.state == "fail"', "true"],
    ["pr checks 1", '.[] | select(.name == "style-checks") | .conclusion', "pass"],
  ];
  for (const [verb, program, value] of cases) {
    const { stdout } = (await project.axi([...verb.split(" "), "-q", program])).ok();
    assert.equal(stdout, `${value}\n`, program);
  }
});

Deno.test("an h or a v inside a word asks for neither the help nor the version", async () => {
  const project = await fixture();
  const lines = ["pr create -head topic", "issue comment 2 '- the list'", "issue list -verbose"];
  for (const line of lines) (await project.axi(line)).fails("VALIDATION_ERROR", /Unknown flag/);
  assert.match((await project.axi("issue list --absent -h")).ok().stdout, /^usage:/);
});
