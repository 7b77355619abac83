import assert from "node:assert/strict";
import { Project } from "../support/project.ts";
import type { Scenarios } from "../support/scenario.ts";
import { contributor } from "../support/server.ts";
import repo from "./repo.ts";

const LEAN = "stat=false&files=false&verification=false";
const tipOf = async (project, branch) => (await project.get(`branches/${branch}`)).commit.id;

export default {
  "branch list": async (project) => ({
    ...await repo["repo branches"](project),
    argv: "branch list",
  }),
  "commit list": async (project) => ({
    ...await repo["repo commits"](project),
    argv: "commit list",
  }),
  async "commit create"(project) {
    await project.init();
    const { sha } = await project.get("contents/README.md");
    const body = { branch: "main", message: "Name it", sha, content: btoa("# A shop\n") };
    return {
      argv: 'commit create -m "Name it" --branch main --replace README.md --old project --new shop',
      requests: 3,
      needs: [["GET contents/README.md"], [["PUT contents/README.md", body]]],
      async check({ data }) {
        assert.equal(data.commit.sha, (await tipOf(project, "main")).slice(0, 10));
        assert.equal(await project.get("raw/README.md"), "# A shop\n");
      },
    };
  },
  async "commit view"(project) {
    const sha = await project.commit("main", { "a.txt": "a\n" }, { message: "Add a" });
    await project.status(sha, "build", "success");
    return {
      argv: ["commit", "view", sha],
      requests: 5,
      needs: [[
        `GET git/commits/${sha}?${LEAN}`,
        `GET git/commits/${sha}.diff`,
        `GET commits/${sha}/status`,
        `GET commits/${sha}/pull`,
      ]],
      check: ({ data: { commit } }) =>
        assert.deepEqual([commit.message, commit.checks, commit.files], ["Add a", "pass", [
          { path: "a.txt", status: "added", additions: 1, deletions: 0 },
        ]]),
    };
  },
  async "commit compare"(project) {
    const base = await project.init();
    const head = await project.commit("fix", { "a.txt": "a\n" }, { from: "main" });
    return {
      argv: "commit compare main...fix",
      requests: 8,
      needs: [[
        `GET commits?${LEAN}&sha=fix&not=main`,
        `GET commits?${LEAN}&sha=main&not=fix`,
        `GET git/trees/${base}?recursive=true`,
        `GET git/trees/${head}?recursive=true`,
      ]],
      check: ({ data: { compare: { ahead, behind, commits, files } } }) =>
        assert.deepEqual(
          [ahead, behind, commits.map(({ sha }) => sha), files],
          [1, 0, [head.slice(0, 10)], [{ path: "a.txt", status: "added" }]],
        ),
    };
  },
  async "commit checks"(project) {
    await project.status(await project.init(), "build", "failure");
    return {
      argv: "commit checks main",
      requests: 3,
      needs: [["GET commits/main/status"]],
      check: ({ data }) =>
        assert.deepEqual([data.summary, data.checks[0].name], [
          "0 passed, 1 failed, 1 total",
          "build",
        ]),
    };
  },
  async "branch create"(project) {
    const sha = await project.init();
    return {
      argv: "branch create fix",
      requests: 4,
      needs: [[["POST branches", { new_branch_name: "fix" }]]],
      check: async ({ data }) =>
        assert.deepEqual([data.branch.sha, await tipOf(project, "fix")], [sha.slice(0, 10), sha]),
    };
  },
  async "branch delete"(project) {
    const sha = await project.init();
    await project.rest("POST", "branches", { new_branch_name: "fix" });
    return {
      argv: "branch delete fix",
      requests: 4,
      needs: [["GET branches/fix", "GET pulls?state=open"], ["DELETE branches/fix"]],
      async check({ data }) {
        assert.deepEqual(data.deleted, { name: "fix", sha: sha.slice(0, 10) });
        assert.deepEqual((await project.get("branches")).map(({ name }) => name), ["main"]);
      },
    };
  },
  async "tag list"(project) {
    const sha = await project.init();
    await project.rest("POST", "tags", { tag_name: "v1" });
    return {
      argv: "tag list",
      requests: 1,
      needs: [["GET tags"]],
      check: ({ data: { tags: [tag] } }) =>
        assert.deepEqual([tag.name, tag.sha], ["v1", sha.slice(0, 10)]),
    };
  },
  async "tag create"(project) {
    const sha = await project.init();
    return {
      argv: "tag create v1",
      requests: 5,
      needs: [[["POST tags", { tag_name: "v1" }]]],
      check: async ({ data }) =>
        assert.deepEqual([data.tag.sha, (await project.get("tags/v1")).commit.sha], [
          sha.slice(0, 10),
          sha,
        ]),
    };
  },
  async "tag delete"(project) {
    const sha = await project.init();
    await project.rest("POST", "tags", { tag_name: "v1" });
    return {
      argv: "tag delete v1",
      requests: 4,
      needs: [["GET tags/v1", "GET git/refs/tags"], ["DELETE tags/v1"], ["GET tags/v1"]],
      async check({ data }) {
        assert.deepEqual(data.deleted, { name: "v1", sha: sha.slice(0, 10) });
        assert.deepEqual(await project.get("tags"), []);
      },
    };
  },
  async "issue develop"(project) {
    const sha = await project.init();
    await project.issue({ title: "Fix the login!" });
    return {
      argv: "issue develop 1",
      requests: 5,
      needs: [["GET issues/1"], [["POST branches", { new_branch_name: "1-fix-the-login" }]]],
      check: async ({ data }) =>
        assert.deepEqual([data.branch.name, await tipOf(project, "1-fix-the-login")], [
          "1-fix-the-login",
          sha,
        ]),
    };
  },
  async "repo sync"(project) {
    await project.init();
    const fork = new Project(
      contributor,
      (await project.rest("POST", "forks", {}, contributor)).full_name,
    );
    const sha = await project.commit("main", { "a.txt": "a\n" });
    return {
      argv: "repo sync",
      options: { as: contributor, cwd: fork.dir },
      requests: 9,
      needs: [[[`POST /repos/${fork.fullName}/merge-upstream`, { branch: "main", ff_only: true }]]],
      check: async ({ data }) =>
        assert.deepEqual([data.synced.sha, await tipOf(fork, "main")], [sha.slice(0, 10), sha]),
    };
  },
} satisfies Scenarios;
