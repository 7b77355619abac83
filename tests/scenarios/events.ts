import assert from "node:assert/strict";
import type { Scenarios } from "../support/scenario.ts";
import { contributor, scratch } from "../support/server.ts";

const TIMELINE = "GET issues/1/timeline";

function downloading(noun, open) {
  return async (project) => {
    await open(project);
    const { uuid } = await project.attach("issues/1", "trace.txt", "It broke");
    const dir = scratch();
    return {
      argv: [noun, "download", 1, "--dir", dir],
      requests: 5,
      needs: [["GET issues/1"], [`GET ${project.owner.server.url}/attachments/${uuid}`]],
      check({ data }) {
        assert.deepEqual(data.files, [{ path: `${dir}/trace.txt`, size: 8 }]);
        assert.equal(Deno.readTextFileSync(`${dir}/trace.txt`), "It broke");
      },
    };
  };
}

/** A cursor holds the time of its call. */
const varies = /cursor: .*/;

export default {
  async "issue wait"(project) {
    await project.issue();
    await project.comment(1, "Any news?", contributor);
    return {
      argv: "issue wait 1",
      requests: 4,
      needs: [["GET issues/1", "GET /user", TIMELINE]],
      varies,
      check({ data }) {
        assert.deepEqual(data.events.map(({ who, text }) => [who, text]), [[
          "contributor",
          "Any news?",
        ]]);
      },
    };
  },
  async "pr wait"(project) {
    await project.invite(contributor);
    await project.pull();
    await project.rest("POST", "pulls/1/reviews", { event: "APPROVED" }, contributor);
    return {
      argv: "pr wait 1 --for review",
      requests: 7,
      needs: [["GET pulls/1", "GET /user", TIMELINE, "GET pulls/1/reviews"]],
      varies,
      check({ data }) {
        assert.deepEqual([data.pull_request.review, data.events.at(-1).what], [
          "approved",
          "approved",
        ]);
      },
    };
  },
  async activity(project) {
    await project.issue({ title: "Login fails" });
    await project.comment(1, "Here too", contributor);
    return {
      argv: "activity --since 2020-01-01",
      requests: 3,
      needs: [["GET issues?state=all"], [TIMELINE]],
      varies,
      check({ data }) {
        assert.deepEqual(data.activity.map(({ title, what }) => [title, what]), [[
          "Login fails",
          "opened; comment",
        ]]);
      },
    };
  },
  "issue download": downloading("issue", (project) => project.issue()),
  "pr download": downloading("pr", (project) => project.pull()),
} satisfies Scenarios;
