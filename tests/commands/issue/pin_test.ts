import assert from "node:assert/strict";
import { newProject } from "../../support/project.ts";

Deno.test("several issues are pinned, and one past Gitea's limit is told which are", async () => {
  const project = await newProject();
  for (const _ of [1, 2, 3, 4]) await project.issue();
  (await project.axi("issue pin 1 2 3")).ok();
  assert.equal((await project.get("issues/pinned")).length, 3);
  (await project.axi("issue pin 4")).fails(
    "CONFLICT",
    /^No more issues can be pinned \(pinned: #\d, #\d, #\d\)$/,
  );
});

Deno.test("issues are pinned in the order given, and the last ones are those past the limit", async () => {
  const project = await newProject();
  for (const _ of [1, 2, 3, 4, 5, 6]) await project.issue();
  const { code, writes } = await project.axi("issue pin 6 9 2 4 1 5 3");
  assert.equal(code, 1);
  assert.deepEqual(writes, [6, 2, 4, 1, 5, 3].map((number) => `POST issues/${number}/pin`));
  assert.deepEqual((await project.get("issues/pinned")).map(({ number }) => number), [6, 2, 4]);
});
