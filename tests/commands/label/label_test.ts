import assert from "node:assert/strict";
import { newProject } from "../../support/project.ts";
import { maintainer, newOrg, server } from "../../support/server.ts";

const looks = (labels) =>
  labels.map(({ name, color, description, exclusive }) => [name, color, description, exclusive]);

Deno.test("the list has the organisation's labels, and goes past a page of both", async () => {
  const org = await newOrg();
  const project = await newProject({ org });
  for (let n = 0; n < 52; n++) {
    await project.label(`own ${n}`);
    await maintainer.rest("POST", `orgs/${org}/labels`, { name: `shared ${n}`, color: "cccccc" });
  }
  assert.equal((await project.axi("label list")).data.count, 104);
  assert.deepEqual((await project.axi("label list --search 51 --fields org")).data.labels, [{
    name: "own 51",
    org: "no",
  }, { name: "shared 51", org: "yes" }]);
});

Deno.test("a search's text is in a label's name or its description, not across both", async () => {
  const project = await newProject();
  await project.label("bug", { description: "Fix soon" });
  await project.label("patch", { description: "A bug fix" });
  assert.deepEqual((await project.axi("label list -S 'bug fix'")).data.labels, [{ name: "patch" }]);
});

Deno.test("an organisation's label changes only with --org", async () => {
  const org = await newOrg();
  const project = await newProject({ org });
  const stored = async () => looks(await maintainer.rest("GET", `orgs/${org}/labels`));
  (await project.axi("label create shared -c '#F00' --org")).ok();
  assert.equal((await project.axi("label create Shared")).data.create, "already_exists");
  for (
    const line of [
      "label edit shared -d New",
      "label delete shared",
      "label create shared -d New --force",
    ]
  ) {
    const { help, writes } = (await project.axi(line)).fails("VALIDATION_ERROR", /shared by all/);
    assert.deepEqual([help, writes], [[`fix: tea-axi ${line} --org`], []]);
  }
  (await project.axi("label edit shared -d New --org")).ok();
  assert.deepEqual(await stored(), [["shared", "ff0000", "New", false]]);
  (await project.axi("label delete shared --org")).ok();
  assert.deepEqual(await stored(), []);
  (await (await newProject()).axi("label create a --org")).fails(
    "VALIDATION_ERROR",
    /organisation/,
  );
});

for (const tea of ["old", "current"]) {
  Deno.test(`a label is made, kept, forced and edited, on the ${tea} tea`, async () => {
    const project = await newProject();
    (await project.axi("label create 'p/a, b' -c ABCDEF -d 'c, d' --exclusive", { tea })).ok();
    assert.equal(
      (await project.axi("label create 'p/a, b' -c 000", { tea })).data.warning,
      "It keeps its own color",
    );
    (await project.axi("label create 'p/a, b' -c 000 --force", { tea })).ok();
    assert.deepEqual(looks(await project.get("labels")), [["p/a, b", "000000", "c, d", true]]);
    (await project.axi("label edit 'P/A, B' -d '' --exclusive=false", { tea })).ok();
    assert.deepEqual(looks(await project.get("labels")), [["p/a, b", "000000", "", false]]);
  });
}

Deno.test("a bad colour, a scope that is missing and a name that is taken are refused", async () => {
  const project = await newProject();
  for (const name of ["a", "b"]) await project.label(name);
  (await project.axi("label create c --color reddish")).fails("VALIDATION_ERROR", /hex colour/);
  (await project.axi("label create c --exclusive")).fails("VALIDATION_ERROR", /scope/);
  assert.deepEqual((await project.axi("label edit a --name B")).fails("CONFLICT").writes, []);
});

Deno.test("clone copies what is missing, and changes the rest only with --force", async () => {
  const [source, project] = [await newProject(), await newProject()];
  await source.label("bug", { color: "ff0000" });
  await source.label("p/high", { description: "Now", exclusive: true });
  await project.label("Bug");
  assert.deepEqual((await project.axi(`label clone ${source.fullName}`)).data, {
    clone: "ok",
    created: 1,
    kept: 1,
  });
  assert.equal((await project.get("labels"))[0].color, "cccccc");
  (await project.axi(`label clone ${source.url} --force`)).ok();
  assert.deepEqual(looks(await project.get("labels")), [["Bug", "ff0000", "", false], [
    "p/high",
    "cccccc",
    "Now",
    true,
  ]]);
  (await project.axi("label clone maintainer/none")).fails("REPO_NOT_FOUND");
});

Deno.test("a plain colour may be given by name", async () => {
  const project = await newProject();
  (await project.axi("label create urgent --color Orange")).ok();
  assert.equal((await project.get("labels"))[0].color, "ffa500");
});

Deno.test("an empty list of the organisation's labels suggests making one of those", async () => {
  const project = await newProject({ org: await newOrg() });
  assert.deepEqual((await project.axi("label list --org")).ok().help, [
    "Run `tea-axi label create <name> --org` to create a label",
  ]);
});

Deno.test("a clone takes no page or other server's address for a repository here", async () => {
  const [source, project] = [await newProject(), await newProject()];
  await source.label("bug");
  for (const page of ["labels", "issues/1"]) {
    (await project.axi(`label clone ${source.url}/${page}`))
      .fails("VALIDATION_ERROR", new RegExp(`is a page of a repository: give ${source.url}`));
  }
  (await project.axi(`label clone ${server.url}/other/${source.fullName}`))
    .fails("VALIDATION_ERROR", /within one server/);
  assert.deepEqual(await project.get("labels"), []);
});
