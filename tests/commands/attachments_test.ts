import assert from "node:assert/strict";
import { newProject } from "../support/project.ts";
import { scratch } from "../support/server.ts";

for (const noun of ["issue", "pr"]) {
  Deno.test(`${noun} view names the attachments, and ${noun} download saves them`, async () => {
    const project = await newProject({ private: true });
    await (noun === "pr" ? project.pull() : project.issue());
    (await project.axi(`${noun} download 1`)).fails("NOT_FOUND", /no attachments/);
    await project.attach("issues/1", "shot.png", "first");
    const { id } = await project.comment(1, "And this");
    await project.attach(`issues/comments/${id}`, "shot.png", "second");
    const { attachments, comments } =
      (await project.axi(`${noun} view 1 --comments --json`)).ok().data;
    assert.deepEqual([attachments, comments[0].attachments], [[{ name: "shot.png", size: 5 }], [{
      name: "shot.png",
      size: 6,
    }]]);
    assert.match((await project.axi(`${noun} view 1`)).stdout, /attachments: shot\.png/);
    const dir = scratch();
    (await project.axi([noun, "download", 1, "--dir", dir])).ok();
    assert.deepEqual(
      ["shot.png", "shot-2.png"].map((name) => Deno.readTextFileSync(`${dir}/${name}`)),
      ["first", "second"],
    );
    (await project.axi([noun, "download", 1, "--dir", dir])).fails("CONFLICT", /already exists/);
    assert.deepEqual(
      (await project.axi(`${noun} comment 1 -b A --attach a.png`)).fails("NOT_SUPPORTED").requests,
      [],
    );
  });
}
