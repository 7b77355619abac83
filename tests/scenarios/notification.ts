import assert from "node:assert/strict";
import { eventually } from "../../scripts/lib/repository.ts";
import type { Scenarios } from "../support/scenario.ts";
import { newAccount } from "../support/server.ts";

async function mentioned(project) {
  const as = await newAccount();
  await project.issue({ title: "Login fails", body: `@${as.name}, have a look` });
  const { id } = await eventually(async () => (await as.rest("GET", "notifications"))[0]);
  return { as, id };
}

export default {
  async "notification list"(project) {
    const { as, id } = await mentioned(project);
    return {
      argv: "notification list",
      options: { as },
      requests: 1,
      needs: [["GET /notifications"]],
      tea: ["notifications", "ls", "--mine"],
      check({ data }) {
        const [{ updated: _, ...row }] = data.notifications;
        const subject = { type: "issue", number: 1, title: "Login fails", state: "open" };
        assert.deepEqual(row, { id, repo: project.fullName, ...subject });
      },
    };
  },
  async "notification read"(project) {
    const { as, id } = await mentioned(project);
    return {
      argv: ["notification", "read", id],
      options: { as },
      requests: 2,
      needs: [[`GET /notifications/threads/${id}`], [`PATCH /notifications/threads/${id}`]],
      tea: ["notifications", "read", id],
      async check({ data }) {
        assert.deepEqual(data, { notification: { id, state: "read" } });
        assert.equal((await as.rest("GET", `notifications/threads/${id}`)).unread, false);
      },
    };
  },
} satisfies Scenarios;
