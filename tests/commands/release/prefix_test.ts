import assert from "node:assert/strict";
import { newProject } from "../../support/project.ts";

Deno.test("generated notes start at the last release with the same prefix", async () => {
  const project = await newProject();
  await project.init();
  for (const tag_name of ["1.0", "api-v1", "s3/v1", "web-v1"]) {
    await project.rest("POST", "releases", { tag_name, target_commitish: "main" });
  }
  for (
    const [tag, link] of [
      ["api-v2", "compare/api-v1...api-v2"],
      ["v2.0-rc-1", "compare/1.0...v2.0-rc-1"],
      ["s3/v2", "compare/s3/v1...s3/v2"],
      ["cli-v1", "commits/tag/cli-v1"],
    ]
  ) {
    (await project.axi(`release create ${tag} --generate-notes`)).ok();
    const { body } = (await project.get("releases")).find(({ tag_name }) => tag_name === tag);
    assert.ok(body.endsWith(link), body);
  }
});
