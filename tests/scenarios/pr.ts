import assert from "node:assert/strict";
import type { Scenarios } from "../support/scenario.ts";
import { contributor, draftPrefix } from "../support/server.ts";

const statusOf = (pull) => `GET commits/${pull.head.sha}/status?limit=50`;

export default {
  async "pr list"(project) {
    await project.pull({ title: "Fix the login" });
    await project.pull({ title: `${draftPrefix} Add a dark theme` });
    await project.invite(contributor);
    await project.rest("POST", "pulls/1/reviews", { event: "APPROVED" }, contributor);
    return {
      argv: "pr list",
      requests: 3,
      needs: [["GET pulls?state=open&limit=30"], ["GET pulls/1/reviews", "GET branches/main"]],
      tea: ["pulls", "list"],
      check({ data }) {
        const rows = data.pull_requests.map(({ number, draft, review }) => [number, draft, review]);
        assert.deepEqual(rows, [[2, "yes", "none"], [1, "no", "approved"]]);
      },
    };
  },
  async "pr view"(project) {
    const pull = await project.pull({ title: "Fix the login", body: "The session was lost." });
    await project.status(pull.head.sha, "test", "success");
    await project.tested(1);
    return {
      argv: "pr view 1",
      requests: 6,
      needs: [["GET pulls/1", "GET pulls/1/reviews"], [
        statusOf(pull),
        "GET branches/main",
        "GET issues/1/dependencies",
      ]],
      tea: ["pulls", 1],
      check({ data: { pull_request: { title, head_sha, checks, mergeable } } }) {
        assert.deepEqual(
          [title, head_sha, checks, mergeable],
          [pull.title, pull.head.sha, "1 passed, 0 failed, 1 total", "yes"],
        );
      },
    };
  },
  async "pr create"(project) {
    await project.commit("topic", { "a.txt": "a\n" }, { from: "main" });
    const title = "Fix the login";
    return {
      argv: ["pr", "create", "--head", "topic", "--title", title],
      requests: 4,
      needs: [["GET ."], [["POST pulls", { title, head: "topic", base: "main" }]]],
      tea: ["pulls", "create", "--head", "topic", "--title", title],
      async check({ data }) {
        const stored = await project.get("pulls/1");
        assert.deepEqual(data, { created: { number: 1, url: stored.html_url } });
        assert.deepEqual([stored.title, stored.head.ref], [title, "topic"]);
      },
    };
  },
  async "pr edit"(project) {
    await project.pull();
    const title = "Fix the login";
    return {
      argv: ["pr", "edit", 1, "--title", title],
      requests: 2,
      needs: [["GET pulls/1"], [["PATCH pulls/1", { title }]]],
      async check({ data }) {
        assert.deepEqual(data, { edited: { number: 1, status: "ok" } });
        assert.equal((await project.get("pulls/1")).title, title);
      },
    };
  },
  async "pr merge"(project) {
    const pull = await project.pull();
    await project.status(pull.head.sha, "test", "success");
    await project.tested(1);
    return {
      argv: "pr merge 1 --squash",
      requests: 5,
      needs: [["GET pulls/1"], [statusOf(pull), "GET branches/main"], [["POST pulls/1/merge", {
        Do: "squash",
      }]], ["GET pulls/1"]],
      tea: ["pulls", "merge", "--style", "squash", 1],
      async check({ data }) {
        const { merged, merge_commit_sha } = await project.get("pulls/1");
        assert.equal(merged, true);
        assert.deepEqual(data.merged, {
          number: 1,
          status: "ok",
          method: "squash",
          head: "change-1",
          base: "main",
          merge_commit_sha,
        });
      },
    };
  },
  async "pr checks"(project) {
    const pull = await project.pull();
    await project.status(pull.head.sha, "lint", "success");
    await project.status(pull.head.sha, "test", "failure", { description: "2 tests failed" });
    return {
      argv: "pr checks 1",
      requests: 3,
      needs: [["GET pulls/1"], [statusOf(pull), "GET branches/main"]],
      check({ data }) {
        assert.deepEqual(data, {
          summary: "1 passed, 1 failed, 2 total",
          checks: [{ name: "test", conclusion: "fail", description: "2 tests failed" }],
          passed: "lint",
        });
      },
    };
  },
  async "pr diff"(project) {
    await project.pull({ files: { "README.md": "# A project\n\nIt does things.\n" } });
    return {
      argv: "pr diff 1",
      requests: 1,
      needs: [["GET pulls/1.diff"]],
      check({ stdout }) {
        assert.equal(
          stdout,
          "pr_diff:\n  number: 1\ndiff[5]:\n" +
            "diff --git a/README.md b/README.md\n@@ -1 +1,3 @@\n # A project\n+\n+It does things.\n",
        );
      },
    };
  },
  async "pr review"(project) {
    await project.invite(contributor);
    await project.pull({}, contributor);
    return {
      argv: "pr review 1 --approve",
      requests: 3,
      needs: [["GET pulls/1"], [["POST pulls/1/reviews", { event: "APPROVED" }]]],
      tea: ["pulls", "approve", 1],
      async check({ data }) {
        assert.deepEqual(data, { review: { number: 1, action: "approved" } });
        assert.equal((await project.get("pulls/1/reviews"))[0].state, "APPROVED");
      },
    };
  },
  async "pr review-comment"(project) {
    await project.pull({ files: { "a.txt": "a\n" } });
    const comments = [{ path: "a.txt", new_position: 1, body: "Why this letter?" }];
    const { id } = await project.rest("POST", "pulls/1/reviews", { event: "COMMENT", comments });
    return {
      argv: "pr review-comment 1",
      requests: 3,
      needs: [["GET pulls/1/reviews"], [`GET pulls/1/reviews/${id}/comments`]],
      check({ data }) {
        const rows = data.threads.map(({ path, line, body }) => [path, line, body]);
        assert.deepEqual(rows, [["a.txt", 1, "Why this letter?"]]);
      },
    };
  },
  async "pr comment"(project) {
    await project.pull();
    const body = "Rebased on main";
    return {
      argv: ["pr", "comment", 1, "--body", body],
      requests: 2,
      needs: [["GET pulls/1"], [["POST issues/1/comments", { body }]]],
      tea: ["comment", 1, body],
      async check({ data }) {
        const [stored] = await project.get("issues/1/comments");
        assert.deepEqual(data, { commented: { number: 1, status: "ok", id: stored.id } });
        assert.equal(stored.body, body);
      },
    };
  },
  async "pr status"(project) {
    await project.pull({ title: "Mine" });
    return {
      argv: "pr status",
      requests: 7,
      needs: [["GET pulls?state=open", "GET branches/main"]],
      check: ({ data }) =>
        assert.deepEqual(data, {
          current_branch: null,
          created_by: [{ number: 1, title: "Mine", review: "none", checks: "none" }],
          needs_review: [],
        }),
    };
  },
  async "pr lock"(project) {
    await project.pull();
    return {
      argv: "pr lock 1",
      requests: 4,
      needs: [["GET pulls/1"], [["PUT issues/1/lock", { lock_reason: "" }]], ["GET pulls/1"]],
      async check({ data }) {
        assert.deepEqual(data, { locked: { number: 1, status: "ok" } });
        assert.equal((await project.get("pulls/1")).is_locked, true);
      },
    };
  },
  async "pr unlock"(project) {
    await project.pull();
    await project.rest("PUT", "issues/1/lock", {});
    return {
      argv: "pr unlock 1",
      requests: 4,
      needs: [["GET pulls/1"], ["DELETE issues/1/lock"], ["GET pulls/1"]],
      async check({ data }) {
        assert.deepEqual(data, { unlocked: { number: 1, status: "ok" } });
        assert.equal((await project.get("pulls/1")).is_locked, false);
      },
    };
  },
  async "pr ready"(project) {
    await project.pull({ title: `${draftPrefix} Fix the login` });
    return {
      argv: "pr ready 1",
      requests: 2,
      needs: [["GET pulls/1"], [["PATCH pulls/1", { title: "Fix the login" }]]],
      async check({ data }) {
        assert.deepEqual(data, { ready: { number: 1, status: "ok" } });
        assert.equal((await project.get("pulls/1")).title, "Fix the login");
      },
    };
  },
  async "pr close"(project) {
    await project.pull();
    return {
      argv: "pr close 1",
      requests: 2,
      needs: [["GET pulls/1"], [["PATCH pulls/1", { state: "closed" }]]],
      tea: ["pulls", "close", 1],
      async check({ data }) {
        assert.deepEqual(data, { closed: { number: 1, status: "ok" } });
        assert.equal((await project.get("pulls/1")).state, "closed");
      },
    };
  },
  async "pr reopen"(project) {
    await project.pull();
    await project.rest("PATCH", "pulls/1", { state: "closed" });
    return {
      argv: "pr reopen 1",
      requests: 4,
      needs: [["GET pulls/1"], [["PATCH pulls/1", { state: "open" }]]],
      tea: ["pulls", "reopen", 1],
      async check({ data }) {
        assert.deepEqual(data, { reopened: { number: 1, status: "ok" } });
        assert.equal((await project.get("pulls/1")).state, "open");
      },
    };
  },
  async "pr update-branch"(project) {
    await project.pull();
    const sha = await project.commit("main", { "later.txt": "later\n" });
    return {
      argv: "pr update-branch 1",
      requests: 3,
      needs: [["GET pulls/1"], ["POST pulls/1/update"], ["GET pulls/1"]],
      async check({ data }) {
        const { parents } = await project.get(`git/commits/${data.updated.head_sha}`);
        assert.equal(parents[1].sha, sha);
      },
    };
  },
} satisfies Scenarios;
