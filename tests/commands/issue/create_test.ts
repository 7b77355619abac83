import assert from "node:assert/strict";
import { eventually } from "../../../scripts/lib/repository.ts";
import { faked, reply } from "../../support/fake.ts";
import { newProject } from "../../support/project.ts";
import { reader } from "../../support/server.ts";

for (const tea of ["old", "current"]) {
  Deno.test(`a due date arrives with or without labels, on the ${tea} tea`, async () => {
    const project = await newProject();
    await project.label("bug");
    const plain = (await project.axi("issue create -t Plain --due '1 March 2027'", { tea })).ok();
    assert.deepEqual(plain.writes, ["POST issues"]);
    (await project.axi(
      "issue create -t 'A, b' -b 'c, d' --label bug --due 2027-03-01T23:30-05:00",
      { tea },
    )).ok();
    assert.deepEqual((await project.get("issues")).map(({ due_date }) => due_date.slice(0, 19)), [
      "2027-03-01T23:59:59",
      "2027-03-01T23:59:59",
    ]);
  });
}

Deno.test("on a server east of UTC the due date is moved to the day that was asked for", async () => {
  const { writes } = (await faked("issue create -t A --due 2027-03-01", {
    "GET .": { has_issues: true },
    "POST issues": reply(201, {
      number: 7,
      title: "A",
      body: "",
      due_date: "2027-03-02T00:59:59+01:00",
    }),
    "POST issues/7/deadline": reply(201, { due_date: "2027-03-01T23:59:59+01:00" }),
  })).ok();
  assert.equal(writes.length, 2);
});

Deno.test("a template or a form is the body", async () => {
  const project = await newProject();
  await project.init({
    ".gitea/ISSUE_TEMPLATE/bug.md": "---\nname: Bug report\nabout: A bug\n---\n## Steps\n",
    ".gitea/ISSUE_TEMPLATE/ask.yaml": "name: Question\ndescription: Ask\nbody:\n" +
      "- {type: markdown, attributes: {value: Thanks}}\n" +
      "- {type: textarea, id: what, attributes: {label: What, value: Tell us}}\n" +
      "- {type: checkboxes, id: read, attributes: {label: Docs, options: [{label: I read them}]}}\n",
  });
  await eventually(async () => (await project.get("issue_templates"))?.length);
  for (const name of ["'bug report'", "ask"]) {
    (await project.axi(`issue create -t A --template ${name}`)).ok();
  }
  assert.deepEqual((await project.get("issues")).map(({ body }) => body), [
    "### What\n\nTell us\n\n### Docs\n\n- [ ] I read them",
    "## Steps\n",
  ]);
  const { help } = (await project.axi("issue create -t A --template bug-report")).fails(
    "VALIDATION_ERROR",
  );
  assert.deepEqual(help, ["Did you mean: Bug report"]);
});

Deno.test("the longest title that is accepted is stored whole", async () => {
  const project = await newProject();
  for (const title of ["x".repeat(255), `${"語".repeat(127)}x`, "é".repeat(255)]) {
    const { data } = (await project.axi(["issue", "create", "-t", ` ${title}\x85`])).ok();
    assert.equal((await project.get(`issues/${data.issue.number}`)).title, title);
    assert.deepEqual(
      (await project.axi(["issue", "create", "-t", `${title}x`])).fails("VALIDATION_ERROR")
        .requests,
      [],
    );
  }
});

Deno.test("a label that Gitea drops for a reader is reported with the new issue's number", async () => {
  const project = await newProject();
  await project.label("bug");
  (await project.axi("issue create -t A --label bug", { as: reader })).fails(
    "FORBIDDEN",
    "Created #1, but the server dropped: label bug",
  );
});

Deno.test("JSON shows a new issue as it is after the writes that follow its creation", async () => {
  const project = await newProject();
  await project.issue();
  for (const flags of ["--assignee @me --due 2030-01-01", "--blocked-by 1"]) {
    const { data, requests } = (await project.axi(`issue create -t New ${flags} --json`)).ok();
    assert.equal(requests.at(-1), `GET issues/${data.number}`);
    const { updated_at } = await project.get(`issues/${data.number}`);
    assert.equal(Date.parse(data.updated_at), Date.parse(updated_at));
  }
});
