import assert from "node:assert/strict";
import { newProject } from "../../support/project.ts";
import { maintainer, newOrg } from "../../support/server.ts";

async function inOrg() {
  const org = await newOrg();
  const label = { name: "shared", color: "111111" };
  const { id } = await maintainer.rest("POST", `orgs/${org}/labels`, label);
  return { project: await newProject({ org }), sharedId: id };
}

const worn = async (project, number) =>
  (await project.get(`issues/${number}`)).labels.map(({ name }) => name);

Deno.test("labels that share a name count as one", async () => {
  const { project, sharedId } = await inOrg();
  const [, second] = [await project.label("twin"), await project.label("twin")];
  (await project.axi("label create twin --color red --force")).ok();
  assert.deepEqual((await project.get("labels")).map(({ color }) => color), ["ff0000", "ff0000"]);
  (await project.axi("label edit twin --name Shared")).fails("CONFLICT");

  await project.label("shared");
  await project.issue({ labels: [second.id, sharedId] });
  assert.deepEqual((await project.axi("issue edit 1 --add-label twin,shared")).ok().writes, []);

  const [, lower] = [await project.label("Case"), await project.label("case")];
  await project.issue({ labels: [lower.id] });
  (await project.axi("issue edit 2 --remove-label CASE")).ok();
  assert.deepEqual(await worn(project, 2), []);
});

Deno.test("a label is removed in each letter case that its filter finds, but for its replacement", async () => {
  const project = await newProject();
  const [upper, lower] = [await project.label("Bug"), await project.label("bug")];
  for (const labels of [[upper.id], [upper.id, lower.id]]) await project.issue({ labels });
  for (const _ of [1, 2]) {
    (await project.axi("issue edit 2 --remove-label Bug --add-label bug")).ok();
  }
  assert.deepEqual(await worn(project, 2), ["bug"]);
  (await project.axi("issue edit 1 2 --remove-label bug")).ok();
  assert.equal((await project.axi("issue list --label bug")).data.count, 0);
});

Deno.test("a clone has the labels that the source lists, archived where they are", async () => {
  const [{ project: source }, project] = [await inOrg(), await newProject()];
  await source.label("old", { is_archived: true });
  (await project.axi(`label clone ${source.fullName}`)).ok();
  assert.deepEqual(
    (await project.get("labels")).map(({ name, is_archived }) => [name, is_archived]),
    [["old", true], ["shared", false]],
  );
});

Deno.test("of labels or milestones that differ only in letter case, none is deleted on a guess", async () => {
  const project = await newProject();
  for (const name of ["Next", "NEXT"]) await project.label(name);
  const [{ id }] = [await project.milestone("Next"), await project.milestone("NEXT")];
  for (const line of ["label delete next", "label edit next -c red", "milestone delete next"]) {
    assert.deepEqual((await project.axi(line)).fails("VALIDATION_ERROR").writes, []);
  }
  (await project.axi("label delete Next")).ok();
  (await project.axi(`milestone delete ${id}`)).ok();
  assert.deepEqual((await project.get("labels")).map(({ name }) => name), ["NEXT"]);
  assert.deepEqual((await project.get("milestones")).map(({ title }) => title), ["NEXT"]);
});

Deno.test("under the name from before a transfer, the shared labels are the new owner's", async () => {
  for (const project of [await newProject(), (await inOrg()).project]) {
    await project.label("bug");
    const org = await newOrg();
    const { full_name } = await project.rest("POST", "transfer", { new_owner: org });
    const labels = `orgs/${org}/labels`;
    const { id } = await maintainer.rest("POST", labels, { name: "bug", color: "111111" });
    await maintainer.rest("POST", `repos/${full_name}/issues`, { title: "One", labels: [id] });
    const value = async (line) => (await project.axi(line)).ok().stdout;
    assert.equal(await value("issue list --label bug -q .[].number"), "1\n");
    await value("label create later --org");
    assert.equal((await maintainer.rest("GET", labels)).length, 2);
    assert.equal(await value("label list -q .[].name"), "bug\nbug\nlater\n");
    assert.equal(await value("label list --org -q .[].name"), "bug\nlater\n");
  }
});

Deno.test("of labels that differ only in letter case, none is added or overwritten on a guess", async () => {
  const [project, source] = [await newProject(), await newProject()];
  for (const name of ["bug", "BUG"]) await project.label(name);
  await source.label("Bug", { color: "00ff00" });
  await project.issue();
  for (const line of ["label create Bug -f -c red", "issue edit 1 --add-label Bug"]) {
    assert.deepEqual((await project.axi(line)).fails("VALIDATION_ERROR", /exact name/).writes, []);
  }
  const cloned = (await project.axi(`label clone ${source.fullName} --force`)).ok();
  assert.match(cloned.data.warning, /"Bug" was passed over/);
  (await project.axi("label edit bug --name bug --color red")).ok();
  assert.deepEqual(
    (await project.get("labels")).map(({ name, color }) => [name, color]),
    [["BUG", "cccccc"], ["bug", "ff0000"]],
  );
});

Deno.test("the exact name of an organisation's label does not mean the repository's in another case", async () => {
  const { project } = await inOrg();
  for (const name of ["Shared", "Own"]) await project.label(name);
  for (const line of ["label delete shared", "label edit shared -c red"]) {
    assert.deepEqual((await project.axi(line)).fails("VALIDATION_ERROR", /is shared/).writes, []);
  }
  (await project.axi("issue create --title One --label shared,own")).ok();
  assert.deepEqual(await worn(project, 1), ["Own", "shared"]);
});

Deno.test("a clone names the letter cases that it leaves out, and updates each by its exact name", async () => {
  const [source, empty, having] = await Promise.all([newProject(), newProject(), newProject()]);
  await source.label("Bug", { color: "111111" });
  await source.label("bug", { color: "222222" });
  await having.label("bug");
  for (
    const [project, left, look] of [[empty, "bug", "Bug 111111"], [having, "Bug", "bug 222222"]]
  ) {
    const { data } = (await project.axi(`label clone ${source.fullName} --force`)).ok();
    assert.deepEqual((await project.get("labels")).map(({ name, color }) => `${name} ${color}`), [
      look,
    ]);
    assert.match(data.warning, new RegExp(`^"${left}" was passed over`));
  }
});

Deno.test("a name is exclusive if one of its labels is", async () => {
  const project = await newProject();
  const low = await project.label("p/low", { exclusive: true });
  await project.label("p/mid");
  const mid = await project.label("p/mid", { exclusive: true });
  for (const tea of ["old", "current"]) {
    const { number } = await project.issue({ labels: [low.id] });
    (await project.axi(`issue edit ${number} --add-label p/mid`, { tea })).ok();
    assert.deepEqual((await project.get(`issues/${number}`)).labels.map(({ id }) => id), [mid.id]);
  }
});
