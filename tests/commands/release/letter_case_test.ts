import assert from "node:assert/strict";
import { eventually, git } from "../../../scripts/lib/repository.ts";
import { newProject } from "../../support/project.ts";

const tagsOf = async (project) => (await project.get("tags")).map(({ name }) => name).sort();

/** A project with the tag `v1`, and a pushed `V1` on a later commit. */
async function withTwins() {
  const project = await newProject();
  await project.init();
  await project.rest("POST", "tags", { tag_name: "v1" });
  const dir = await project.clone();
  await git(dir, "commit", "--allow-empty", "-m", "Later");
  await git(dir, "push", "--quiet", "origin", "HEAD:refs/tags/V1");
  await eventually(async () =>
    (await project.get("activities/feeds")).some(({ ref_name }) => ref_name.endsWith("V1"))
  );
  return { project, dir };
}

Deno.test("a release is never published for a tag in another letter case", async () => {
  const { project } = await withTwins();
  (await project.axi("release create V1")).fails("CONFLICT", /cannot tell V1 from .* v1/);
  assert.deepEqual(await project.get("releases"), []);
  assert.deepEqual(await tagsOf(project), ["V1", "v1"]);
});

Deno.test("deleting a tag never takes the one in another letter case", async () => {
  const { project, dir } = await withTwins();
  const refused = await project.axi("tag delete V1", { cwd: dir });
  refused.fails("NOT_SUPPORTED", "Only Git can delete V1: the server cannot tell it from v1");
  assert.deepEqual(refused.help, ["fix: git push --delete origin refs/tags/V1"]);
  assert.deepEqual(await tagsOf(project), ["V1", "v1"]);
});

Deno.test("a tag's name does not stand for the release of its twin in another letter case", async () => {
  const { project } = await withTwins();
  await project.rest("POST", "releases", { tag_name: "v1", body: "Kept" });
  for (const verb of ["view V1", "edit V1 --notes Lost", "delete V1", "delete V1 --cleanup-tag"]) {
    (await project.axi(`release ${verb}`)).fails("NOT_FOUND", 'No release has the tag "V1"');
  }
  assert.equal((await project.axi("release view v1 -q .body")).ok().stdout, "Kept\n");
  assert.deepEqual(await tagsOf(project), ["V1", "v1"]);
});

Deno.test("a tag that stays, since a deleted draft's record went in its place, is not called deleted", async () => {
  const project = await newProject();
  await project.init();
  const { id } = await project.rest("POST", "releases", { tag_name: "W1", draft: true });
  await project.rest("DELETE", `releases/${id}`);
  await git(await project.clone(), "push", "--quiet", "origin", "HEAD:refs/tags/w1");
  await eventually(async () =>
    (await project.get("activities/feeds")).some(({ ref_name }) => ref_name.endsWith("w1"))
  );
  (await project.axi("tag delete w1")).fails("UNKNOWN", /only git push --delete/);
  assert.deepEqual(await tagsOf(project), ["w1"]);
});
