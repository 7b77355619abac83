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
    (await project.axi(`${noun} download 1 -O -`)).fails("VALIDATION_ERROR", /one asset/);
    await project.attach("issues/1", "trace.txt", "<html>\r\nno end");
    const env = { TEA_AXI_READ_ONLY: "1" };
    const { stdout } = (await project.axi(`${noun} download 1 -p *.txt -O -`, { env })).ok();
    assert.equal(stdout, "<html>\r\nno end");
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
