import assert from "node:assert/strict";
import { newProject } from "../support/project.ts";
import type { Scenarios } from "../support/scenario.ts";
import { contributor, newOrg, scratch, unique } from "../support/server.ts";

export default {
  async "repo list"() {
    const org = await newOrg();
    const { fullName } = await newProject({ org });
    return {
      argv: ["repo", "list", org],
      requests: 1,
      needs: [[`GET /users/${org}/repos`]],
      tea: ["repos", "search", "--owner", org, "project"],
      check: ({ data }) => assert.deepEqual(data.repos.map((row) => row.full_name), [fullName]),
    };
  },
  async "repo view"(project) {
    await project.issue();
    return {
      argv: "repo view",
      requests: 1,
      needs: [["GET ."]],
      tea: ["repos", project.fullName],
      check({ data: { repo } }) {
        assert.deepEqual(
          [repo.full_name, repo.default_branch, repo.visibility, repo.stars, repo.open_issues],
          [project.fullName, "main", "public", 0, 1],
        );
      },
    };
  },
  "repo default": (project) => ({
    argv: "repo default",
    requests: 0,
    needs: [],
    check: ({ data }) =>
      assert.deepEqual([data.repo, data.repo_from], [project.fullName, "remote origin"]),
  }),
  async "repo file"(project) {
    await project.init();
    return {
      argv: "repo file README.md",
      requests: 1,
      needs: [["GET contents/README.md"]],
      check: ({ stdout }) =>
        assert.equal(stdout, "file:\n  lines: 1\ncontent[1]:\n1:# A project\n"),
    };
  },
  async "repo branches"(project) {
    const sha = await project.init();
    return {
      argv: "repo branches",
      requests: 1,
      needs: [["GET branches"]],
      tea: ["branches", "ls"],
      check: ({ data: { branches: [main] } }) =>
        assert.deepEqual([main.name, main.sha], ["main", sha.slice(0, 10)]),
    };
  },
  async "repo commits"(project) {
    const sha = await project.init();
    return {
      argv: "repo commits",
      requests: 1,
      needs: [["GET commits?stat=false&files=false&verification=false"]],
      check: ({ data: { commits: [first] } }) =>
        assert.deepEqual([first.sha, first.subject], [sha.slice(0, 10), "First commit"]),
    };
  },
  "repo create"({ owner }) {
    const name = unique("made");
    return {
      argv: ["repo", "create", name, "--private"],
      requests: 1,
      needs: [[["POST /user/repos", { name, private: true }]]],
      tea: ["repos", "create", "--name", name, "--private"],
      async check({ data }) {
        const stored = await owner.rest("GET", `repos/${owner.name}/${name}`);
        assert.deepEqual([stored.private, stored.clone_url], [true, data.repo.clone_url]);
      },
    };
  },
  "repo edit": (project) => ({
    argv: "repo edit --enable-squash-merge=false",
    requests: 2,
    needs: [["GET ."], [["PATCH .", { has_pull_requests: true, allow_squash_merge: false }]]],
    async check({ data }) {
      assert.equal(data.repo.changed, "enable-squash-merge");
      assert.equal((await project.get("")).allow_squash_merge, false);
    },
  }),
  async "repo fork"(project) {
    await project.init();
    return {
      argv: "repo fork",
      options: { as: contributor },
      requests: 1,
      needs: [[["POST forks", {}]]],
      tea: ["repos", "fork"],
      async check({ data }) {
        const forks = await project.get("forks");
        assert.deepEqual(forks.map((fork) => fork.full_name), [data.repo.full_name]);
      },
    };
  },
  async "repo clone"(project) {
    await project.init();
    const dir = `${scratch()}/clone`;
    const tea = ["clone", project.fullName, dir];
    return {
      argv: ["repo", "clone", project.fullName, dir],
      requests: 2,
      needs: [[{ tea }]],
      tea,
      check({ data }) {
        assert.deepEqual(data, { clone: { dir, branch: "main" } });
        assert.equal(Deno.readTextFileSync(`${dir}/README.md`), "# A project\n");
      },
    };
  },
} satisfies Scenarios;
