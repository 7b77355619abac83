import assert from "node:assert/strict";
import { release, storedAssets } from "../support/releases.ts";
import type { Scenarios } from "../support/scenario.ts";
import { scratch, tempFile } from "../support/server.ts";

export default {
  async "release list"(project) {
    await release(project, "v1.0.0");
    await release(project, "v1.1.0", { draft: true });
    return {
      argv: "release list",
      requests: 1,
      needs: [["GET releases"]],
      tea: ["releases", "ls"],
      check: ({ data }) =>
        assert.deepEqual(data.releases.map(({ tag, state }) => [tag, state]), [
          ["v1.1.0", "draft"],
          ["v1.0.0", "published"],
        ]),
    };
  },
  async "release view"(project) {
    await release(project, "v1.0.0", { body: "First", assets: { "app.tgz": "bytes" } });
    return {
      argv: "release view",
      requests: 1,
      needs: [["GET releases/latest"]],
      check({ data: { release: { tag, body, assets } } }) {
        assert.deepEqual([tag, body, assets], ["v1.0.0", "First", [{ name: "app.tgz", size: 5 }]]);
      },
    };
  },
  async "release create"(project) {
    await project.init();
    return {
      argv: "release create v1.0.0 --title One --notes First",
      requests: 3,
      needs: [[["POST releases", { tag_name: "v1.0.0", name: "One", body: "First" }]]],
      tea: ["releases", "create", "--tag", "v1.0.0", "--title", "One", "--note", "First"],
      async check({ data }) {
        const { name, body, html_url: url } = await project.get("releases/tags/v1.0.0");
        assert.deepEqual([name, body], ["One", "First"]);
        assert.deepEqual(data, { release: { tag: "v1.0.0", state: "published", url } });
      },
    };
  },
  async "release edit"(project) {
    const { id } = await release(project, "v1.0.0", { draft: true });
    return {
      argv: "release edit v1.0.0 --draft=false",
      requests: 3,
      needs: [["GET releases/tags/v1.0.0"], [[`PATCH releases/${id}`, { draft: false }]]],
      tea: ["releases", "edit", "--draft", "false", "v1.0.0"],
      async check({ data }) {
        assert.equal(data.release.state, "published");
        assert.equal((await project.get("releases/latest")).id, id);
      },
    };
  },
  async "release delete"(project) {
    const { id } = await release(project, "v1.0.0");
    return {
      argv: "release delete v1.0.0",
      requests: 2,
      needs: [["GET releases/tags/v1.0.0"], [`DELETE releases/${id}`]],
      tea: ["releases", "delete", "--confirm", "v1.0.0"],
      async check({ data }) {
        assert.deepEqual(data.release, { tag: "v1.0.0", deleted: true, tag_deleted: false });
        assert.deepEqual(await project.get("releases"), []);
      },
    };
  },
  async "release delete-asset"(project) {
    await release(project, "v1.0.0", { assets: { "app.tgz": "old", "app.zip": "kept" } });
    const { id, assets } = await project.get("releases/latest");
    const asset = assets.find(({ name }) => name === "app.tgz");
    return {
      argv: "release delete-asset v1.0.0 app.tgz",
      requests: 2,
      needs: [["GET releases/tags/v1.0.0"], [`DELETE releases/${id}/assets/${asset.id}`]],
      async check({ data }) {
        assert.deepEqual(data.release, { tag: "v1.0.0", assets_deleted: 1 });
        assert.deepEqual(await storedAssets(project, "v1.0.0"), [["app.zip", "kept"]]);
      },
    };
  },
  async "release upload"(project) {
    await release(project, "v1.0.0");
    const file = tempFile("bytes", "app.tgz");
    const tea = ["releases", "assets", "create", "v1.0.0", file];
    return {
      argv: ["release", "upload", "v1.0.0", file],
      requests: 3,
      needs: [["GET releases/tags/v1.0.0"], [{ tea }], ["GET releases/tags/v1.0.0"]],
      tea,
      async check({ data }) {
        assert.deepEqual(data.release.assets, [{ name: "app.tgz", size: 5 }]);
        assert.deepEqual(await storedAssets(project, "v1.0.0"), [["app.tgz", "bytes"]]);
      },
    };
  },
  async "release download"(project) {
    await release(project, "v1.0.0", { assets: { "app.tgz": "bytes" } });
    const [{ uuid }] = (await project.get("releases/latest")).assets;
    const dir = scratch();
    const url = `${project.owner.server.url}/attachments/${uuid}`;
    return {
      argv: ["release", "download", "v1.0.0", "--dir", dir],
      requests: 3,
      needs: [["GET releases/tags/v1.0.0"], [{ tea: ["api", "-o", `${dir}/bare.tgz`, url] }]],
      check({ data }) {
        assert.deepEqual(data.files, [{ path: `${dir}/app.tgz`, size: 5 }]);
        assert.equal(Deno.readTextFileSync(`${dir}/app.tgz`), "bytes");
      },
    };
  },
} satisfies Scenarios;
