import assert from "node:assert/strict";
import type { Scenarios } from "../support/scenario.ts";

const LIST = "GET issues?type=issues&state=open&limit=30&page=1";

async function threeIssues(project) {
  for (const title of ["Login fails", "Crash on save", "Add dark mode"]) {
    await project.issue({ title });
  }
}

const block = (project, parent, index) => {
  const [owner, repo] = project.fullName.split("/");
  return project.rest("POST", `issues/${parent}/dependencies`, { owner, repo, index });
};

function marking(verb, field, on, request, undo = undefined) {
  return async (project) => {
    await project.issue();
    if (undo) await project.rest(...undo);
    return {
      argv: `issue ${verb} 1`,
      requests: 3,
      needs: [["GET issues/1"], [request], ["GET issues/1"]],
      async check({ data }) {
        assert.deepEqual(data, { issue: { number: 1, state: "open", [field]: on } });
        const { is_locked, pin_order } = await project.get("issues/1");
        assert.equal(field === "locked" ? is_locked : pin_order > 0, on);
      },
    };
  };
}

export default {
  async "issue list"(project) {
    await threeIssues(project);
    return {
      argv: "issue list",
      requests: 1,
      needs: [[LIST]],
      tea: ["issues", "list"],
      check: ({ data }) => assert.deepEqual(data.issues.map(({ number }) => number), [3, 2, 1]),
    };
  },
  async "issue view"(project) {
    const { id } = await project.label("bug");
    await project.issue({ title: "Login fails", body: "Steps: sign in.", labels: [id] });
    await project.comment(1, "Seen here too.");
    return {
      argv: "issue view 1",
      requests: 2,
      needs: [["GET issues/1", "GET issues/1/timeline"]],
      tea: ["issues", 1],
      check({ data: { issue } }) {
        assert.deepEqual([issue.body, issue.labels, issue.comment_count], [
          "Steps: sign in.",
          "bug",
          1,
        ]);
      },
    };
  },
  async "issue edit"(project) {
    const { id } = await project.label("bug");
    await project.issue();
    return {
      argv: 'issue edit 1 --title "Login fails" --add-label bug',
      requests: 4,
      needs: [
        ["GET issues/1", "GET labels"],
        [["POST issues/1/labels", { labels: [id] }]],
        [["PATCH issues/1", { title: "Login fails" }]],
      ],
      tea: ["issues", "edit", "--title", "Login fails", "--add-labels", "bug", 1],
      async check({ data }) {
        const { title, labels } = await project.get("issues/1");
        assert.deepEqual([title, labels[0].name, data.issue.labels], ["Login fails", "bug", "bug"]);
      },
    };
  },
  async "issue reopen"(project) {
    await project.issue({ closed: true });
    return {
      argv: "issue reopen 1",
      requests: 2,
      needs: [["GET issues/1"], [["PATCH issues/1", { state: "open" }]]],
      tea: ["issues", "reopen", 1],
      check: async () => assert.equal((await project.get("issues/1")).state, "open"),
    };
  },
  async "issue comment"(project) {
    await project.issue();
    const body = "Fixed in 1.4, thanks.";
    return {
      argv: ["issue", "comment", 1, "--body", body],
      requests: 2,
      needs: [["GET issues/1"], [["POST issues/1/comments", { body }]]],
      tea: ["comment", 1, body],
      async check({ data }) {
        const [stored] = await project.get("issues/1/comments");
        assert.deepEqual([stored.id, stored.body], [data.comment.id, body]);
      },
    };
  },
  async "issue delete"(project) {
    await project.issue();
    return {
      argv: "issue delete 1",
      requests: 2,
      needs: [["GET issues/1"], ["DELETE issues/1"]],
      check: async () => assert.deepEqual(await project.get("issues?state=all"), []),
    };
  },
  async "issue status"(project) {
    await project.issue({ title: "Mine", assignees: ["maintainer"] });
    return {
      argv: "issue status",
      requests: 5,
      needs: [
        ["assigned_by", "mentioned_by", "created_by"].map((key) =>
          `GET issues?type=issues&${key}=maintainer`
        ),
      ],
      check({ data }) {
        const mine = [{ number: 1, title: "Mine" }];
        assert.deepEqual(data, { assigned: mine, mentioned: [], created_by: mine });
      },
    };
  },
  "issue lock": marking("lock", "locked", true, ["PUT issues/1/lock", { lock_reason: "" }]),
  "issue unlock": marking("unlock", "locked", false, "DELETE issues/1/lock", [
    "PUT",
    "issues/1/lock",
    {},
  ]),
  "issue pin": marking("pin", "pinned", true, "POST issues/1/pin"),
  "issue unpin": marking("unpin", "pinned", false, "DELETE issues/1/pin", ["POST", "issues/1/pin"]),
  "issue transfer": () => ({
    argv: "issue transfer 1 --to-repo other/repo",
    fails: "NOT_SUPPORTED",
    requests: 0,
    needs: [],
    check: ({ help }) => assert.match(help[0], /^fix: tea-axi issue create /),
  }),
  async "issue subissue add"(project) {
    await threeIssues(project);
    const [owner, repo] = project.fullName.split("/");
    return {
      argv: "issue subissue add 1 2",
      requests: 5,
      needs: [
        ["GET issues/1", "GET issues/2", "GET issues/1/dependencies", "GET issues/1/blocks"],
        [["POST issues/1/dependencies", { owner, repo, index: 2 }]],
      ],
      check: async () => assert.equal((await project.get("issues/1/dependencies"))[0].number, 2),
    };
  },
  async "issue subissue remove"(project) {
    await threeIssues(project);
    await block(project, 1, 2);
    const [owner, repo] = project.fullName.split("/");
    return {
      argv: "issue subissue remove 1 2",
      requests: 4,
      needs: [["GET issues/1", "GET issues/1/dependencies"], [["DELETE issues/1/dependencies", {
        owner,
        repo,
        index: 2,
      }]]],
      check: async () => assert.deepEqual(await project.get("issues/1/dependencies"), []),
    };
  },
  async "issue subissue list"(project) {
    await threeIssues(project);
    await block(project, 1, 2);
    return {
      argv: "issue subissue list 1",
      requests: 3,
      needs: [["GET issues/1", "GET issues/1/dependencies"]],
      check: ({ data }) =>
        assert.deepEqual(data.subissues, [{ number: 2, title: "Crash on save", state: "open" }]),
    };
  },
  async "issue create"(project) {
    const { id } = await project.label("bug");
    const [title, body] = ["Login fails", "Steps: open the page, then sign in."];
    return {
      argv: ["issue", "create", "--title", title, "--body", body, "--label", "bug"],
      requests: 3,
      needs: [["GET labels"], [["POST issues", { title, body, labels: [id] }]]],
      tea: ["issues", "create", "--title", title, "--description", body, "--labels", "bug"],
      async check({ data }) {
        const stored = await project.get(`issues/${data.issue.number}`);
        assert.deepEqual([stored.title, stored.body, stored.labels[0].name], [title, body, "bug"]);
        assert.equal(data.issue.url, stored.html_url);
      },
    };
  },
  async "issue close"(project) {
    await project.issue();
    return {
      argv: "issue close 1",
      requests: 2,
      needs: [["GET issues/1"], [["PATCH issues/1", { state: "closed" }]]],
      tea: ["issues", "close", 1],
      async check({ data }) {
        assert.deepEqual(data, { issue: { number: 1, state: "closed" } });
        assert.equal((await project.get("issues/1")).state, "closed");
      },
    };
  },
} satisfies Scenarios;
