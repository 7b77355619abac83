import assert from "node:assert/strict";
import { newProject } from "../support/project.ts";
import type { Scenarios } from "../support/scenario.ts";

const stored = async (project) =>
  (await project.get("labels")).map(({ name, color }) => `${name} ${color}`);

export default {
  async "label list"(project) {
    for (const name of ["bug", "docs", "feature"]) await project.label(name);
    return {
      argv: "label list",
      requests: 1,
      needs: [["GET labels"]],
      tea: ["labels", "list"],
      check: ({ data }) =>
        assert.deepEqual(data.labels.map(({ name }) => name), ["bug", "docs", "feature"]),
    };
  },
  "label create": (project) => ({
    argv: "label create bug --color d73a4a",
    requests: 4,
    needs: [["GET labels"], [["POST labels", { name: "bug", color: "d73a4a" }]]],
    tea: ["labels", "create", "--name", "bug", "--color", "d73a4a"],
    check: async () => assert.deepEqual(await stored(project), ["bug d73a4a"]),
  }),
  async "label edit"(project) {
    const { id } = await project.label("bug");
    return {
      argv: "label edit bug --color b60205",
      requests: 2,
      needs: [["GET labels"], [[`PATCH labels/${id}`, { color: "b60205" }]]],
      tea: ["labels", "update", "--id", id, "--color", "b60205"],
      check: async () => assert.deepEqual(await stored(project), ["bug b60205"]),
    };
  },
  async "label delete"(project) {
    const { id } = await project.label("bug");
    return {
      argv: "label delete bug",
      requests: 2,
      needs: [["GET labels"], [`DELETE labels/${id}`]],
      tea: ["labels", "delete", "--id", id],
      check: async () => assert.deepEqual(await stored(project), []),
    };
  },
  async "label clone"(project) {
    const source = await newProject();
    await source.label("bug");
    return {
      argv: ["label", "clone", source.fullName],
      requests: 5,
      needs: [[`GET /repos/${source.fullName}/labels`, "GET labels"], [["POST labels", {
        name: "bug",
        color: "cccccc",
      }]]],
      check: async () => assert.deepEqual(await stored(project), ["bug cccccc"]),
    };
  },
} satisfies Scenarios;
