import assert from "node:assert/strict";
import { newProject } from "../support/project.ts";
import type { Scenarios } from "../support/scenario.ts";
import { newAccount } from "../support/server.ts";

export default {
  async ""(project) {
    for (const title of ["One", "Two", "Three", "Four"]) await project.issue({ title });
    await project.pull();
    return {
      argv: [],
      requests: 3,
      needs: [["GET issues?state=open&type=issues&limit=3", "GET pulls?state=open&limit=3"]],
      check({ data }) {
        assert.deepEqual([data.repo, data.login, data.open_issues, data.open_prs], [
          project.fullName,
          "maintainer",
          4,
          1,
        ]);
        assert.deepEqual(data.issues.map(({ title }) => title), ["Four", "Three", "Two"]);
        assert.deepEqual(data.prs, [{
          number: 5,
          title: "A change",
          author: "maintainer",
          review: "none",
        }]);
      },
    };
  },
  async status() {
    const as = await newAccount();
    const project = await newProject({ owner: as });
    await project.issue({ title: "Mine", assignees: [as.name] });
    const { head } = await project.pull();
    await project.status(head.sha, "ci", "failure");
    const [search, repo] = ["GET /repos/issues/search?limit=10&", project.fullName];
    return {
      argv: "status",
      options: { as },
      requests: 8,
      needs: [
        [
          ...[
            "type=issues&assigned",
            "type=pulls&created",
            "type=pulls&review_requested",
            "mentioned",
          ].map((filter) => `${search}${filter}=true`),
          "GET /notifications",
        ],
        [`GET /repos/${repo}/pulls/2`],
        [`GET /repos/${repo}/commits/${head.sha}/status`, `GET /repos/${repo}/branches/main`],
      ],
      check: ({ data }) =>
        assert.deepEqual(data, {
          repo,
          assigned: [{ number: 1, title: "Mine" }],
          my_prs: [{ number: 2, title: "A change", review: "none", checks: "fail" }],
        }),
    };
  },
} satisfies Scenarios;
