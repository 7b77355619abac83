import assert from "node:assert/strict";
import { faked, reply } from "../../support/fake.ts";
import { newProject } from "../../support/project.ts";
import { newOrg } from "../../support/server.ts";

for (const tea of ["old", "current"]) {
  Deno.test(`set creates, updates and repeats, keeping the description, on the ${tea} tea`, async () => {
    const project = await newProject();
    const set = async (...words) =>
      (await project.axi(["variable", "set", "hosts", ...words], { tea })).ok().data.variable
        .status;
    const long = `a, b\n${"é🌍".repeat(2000)}`;
    assert.equal(await set("-b", "1", "--description", "Web, then mail"), "created");
    assert.equal(await set("-b", long), "updated");
    assert.equal(await set("-b", long), "unchanged");
    const { data, description } = await project.get("actions/variables/HOSTS");
    assert.deepEqual([data, description], [long, "Web, then mail"]);
    assert.equal((await project.axi("variable get hosts -q .value")).stdout, `${long}\n`);
    assert.match(
      (await project.axi("variable list")).data.variables[0].value,
      /truncated, 4005 chars/,
    );
  });
}

Deno.test("a piped value loses its final newline, and CRLF within it is said to become LF", async () => {
  const project = await newProject();
  const { data } = (await project.axi("variable set A", { stdin: "a\r\nb\r\n" })).ok();
  assert.equal(data.warning, "The server stores CRLF as LF");
  assert.equal((await project.get("actions/variables/A")).data, "a\nb");
});

Deno.test("an organisation's variables are apart from the repository's", async () => {
  const org = await newOrg();
  const project = await newProject({ org });
  (await project.axi(`variable set A -b 1 --org ${org}`)).ok();
  assert.equal((await project.axi(`variable get A -o ${org}`)).data.variable.value, "1");
  (await project.axi("variable get A")).fails(
    "NOT_FOUND",
    /^Variable A not found in org-.*\/project/,
  );
  (await project.axi("variable set A -b 1 --env prod")).fails("NOT_SUPPORTED");
  (await project.axi("variable set A -b 1 --org no-such")).fails(
    "NOT_FOUND",
    /Organisation "no-such"/,
  );
  (await project.axi(`variable delete a --org ${org}`)).ok();
  assert.deepEqual(await project.owner.rest("GET", `orgs/${org}/actions/variables`), []);
});

Deno.test("a value that Gitea stores otherwise is no success", async () => {
  (await faked("variable set A -b new", {
    "GET actions/variables/A": { name: "A", data: "old", description: "" },
    "PUT actions/variables/A": reply(204),
  })).fails("UNKNOWN", /did not apply: data/);
});
