import assert from "node:assert/strict";
import { newProject } from "../../support/project.ts";

Deno.test("edit closes a parent with its sub-issue, as close does", async () => {
  const project = await newProject();
  for (const _ of [1, 2]) await project.issue();
  (await project.axi("issue subissue add 1 2")).ok();
  (await project.axi("issue edit 1 --state closed")).fails("CONFLICT", /blocked by #2/);
  (await project.axi("issue edit 1 2 --state closed")).ok();
  assert.deepEqual(await project.get("issues?state=open"), []);
});

Deno.test("a dry run shows the writes that wait for an earlier one's reply", async () => {
  const project = await newProject();
  await project.label("bug");
  await project.issue();
  const shown = async (line) =>
    (await project.axi(`${line} --dry-run --json`)).ok().data.requests
      .map(({ method, endpoint }) => `${method} ${endpoint.split("/").slice(3).join("/")}`);
  assert.deepEqual(await shown("issue create -t A --label bug --due 7d"), [
    "POST issues",
    "POST issues/NEW/deadline",
  ]);
  assert.deepEqual(await shown("issue edit 1 --add-label new --create-labels"), [
    "POST labels",
    "POST issues/1/labels",
  ]);
});
